#include "core/io/grid/netcdf_file.h"

#include <gdal_priv.h>

#include <algorithm>
#include <array>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/classic_header.h"
#include "core/io/grid/gdal_scope.h"
#include "core/io/grid/grid_files.h"
#include "core/io/input_file.h"

namespace escm {
namespace {

constexpr std::array<const char*, 2> kShowAll{"SHOW_ALL=YES", nullptr};

NetcdfAttributes attributesOf(const GDALIHasAttribute& owner) {
  NetcdfAttributes attributes;
  for (const auto& attribute : owner.GetAttributes(kShowAll.data())) {
    const std::string name = lowerCase(attribute->GetName());
    const GDALExtendedDataTypeClass kind = attribute->GetDataType().GetClass();
    if (kind == GEDTC_NUMERIC) {
      attributes.numbers[name] = attribute->ReadAsDoubleArray();
    } else if (const char* text = kind == GEDTC_STRING ? attribute->ReadAsString() : nullptr) {
      attributes.texts[name] = trimmed(text);
    }
  }
  return attributes;
}

/// Reads in the stored type and converts afterwards, as GDAL would convert one value at a time.
template <typename Value>
void readBlock(const GDALMDArray& array, std::span<const std::size_t> start,
               std::span<const std::size_t> count, std::vector<Value>& values) {
  constexpr GDALDataType kWanted = sizeof(Value) == 4 ? GDT_Float32 : GDT_Float64;
  std::size_t size = 1;
  for (const std::size_t length : count) size *= length;
  values.resize(size);
  if (size == 0) return;
  const GDALExtendedDataType& type = array.GetDataType();
  std::vector<std::byte> stored(type.GetNumericDataType() == kWanted ? 0 : size * type.GetSize());
  const std::vector<GUInt64> first(start.begin(), start.end());
  void* buffer = stored.empty() ? static_cast<void*>(values.data()) : stored.data();
  if (!array.Read(first.data(), count.data(), nullptr, nullptr, type, buffer)) {
    throw Error("the values of {} are damaged or cut short. Download it again", array.GetName());
  }
  if (stored.empty()) return;
  GDALCopyWords64(stored.data(), type.GetNumericDataType(), static_cast<int>(type.GetSize()), values.data(),
                  kWanted, sizeof(Value), static_cast<GPtrDiff_t>(size));
}

}  // namespace

std::string NetcdfAttributes::text(const std::string& name) const {
  const auto found = texts.find(name);
  return found == texts.end() ? std::string() : found->second;
}

std::vector<double> NetcdfAttributes::values(const std::string& name) const {
  if (const auto found = numbers.find(name); found != numbers.end()) return found->second;
  // Some writers store numbers as text.
  const std::string spelled = text(name);
  char* end = nullptr;
  const double value = CPLStrtod(spelled.c_str(), &end);
  return end == spelled.c_str() ? std::vector<double>() : std::vector{value};
}

int NetcdfVariable::dimensionNamed(const std::string& dimension) const {
  const auto found = std::ranges::find(dimensions, dimension, &NetcdfDimension::name);
  return found == dimensions.end() ? -1 : static_cast<int>(found - dimensions.begin());
}

NetcdfFile::NetcdfFile(const std::filesystem::path& path) {
  const FileSignature signature = signatureOf(firstBytes(path, 4));
  if (!isNetcdf(signature)) throw Error("it is not a NetCDF file");
  if (signature == FileSignature::Classic) requireWholeClassicFile(path);
  const GdalScope gdal;
  // A canonical path cannot be taken for a URL, and the prefix admits every version and extension.
  const std::string name = "NETCDF:" + std::filesystem::canonical(path).string();
  dataset_.reset(GDALDataset::Open(name.c_str(), GDAL_OF_MULTIDIM_RASTER | GDAL_OF_READONLY));
  if (!dataset_) throw Error("it is cut short or damaged. Download it again");
}

NetcdfFile::~NetcdfFile() {
  const GdalScope gdal;
  arrays_.clear();
  dataset_.reset();
}

NetcdfAttributes NetcdfFile::attributes() const {
  const GdalScope gdal;
  return attributesOf(*dataset_->GetRootGroup());
}

std::vector<NetcdfVariable> NetcdfFile::variables() const {
  const GdalScope gdal;
  std::vector<NetcdfVariable> variables;
  for (const std::string& name : dataset_->GetRootGroup()->GetMDArrayNames(kShowAll.data())) {
    const GDALMDArray& stored = array(name);
    if (stored.GetDataType().GetClass() != GEDTC_NUMERIC) continue;
    NetcdfVariable variable{name,
                            {},
                            attributesOf(stored),
                            GDALDataTypeIsInteger(stored.GetDataType().GetNumericDataType()) != 0};
    const std::vector<GUInt64> chunks = stored.GetBlockSize();
    for (const auto& dimension : stored.GetDimensions()) {
      const std::size_t at = variable.dimensions.size();
      variable.dimensions.push_back(
          {dimension->GetName(), dimension->GetSize(), at < chunks.size() ? chunks[at] : 0});
    }
    variables.push_back(std::move(variable));
  }
  return variables;
}

std::vector<double> NetcdfFile::readAxis(const NetcdfVariable& variable) const {
  const GdalScope gdal;
  std::vector<std::size_t> count;
  count.reserve(variable.dimensions.size());
  for (const NetcdfDimension& dimension : variable.dimensions) count.push_back(dimension.size);
  std::vector<double> values;
  readBlock(array(variable.name), std::vector<std::size_t>(count.size()), count, values);
  for (const double scale : variable.attributes.values("scale_factor")) {
    for (double& value : values) value *= scale;
  }
  for (const double offset : variable.attributes.values("add_offset")) {
    for (double& value : values) value += offset;
  }
  return values;
}

void NetcdfFile::readRaw(const std::string& variable, std::span<const std::size_t> start,
                         std::span<const std::size_t> count, std::vector<float>& values) const {
  const GdalScope gdal;
  const GDALMDArray& stored = array(variable);
  if (stored.GetDimensionCount() != count.size()) throw Error("it changed while it was being read");
  readBlock(stored, start, count, values);
}

const GDALMDArray& NetcdfFile::array(const std::string& name) const {
  std::shared_ptr<GDALMDArray>& opened = arrays_[name];
  if (!opened) opened = dataset_->GetRootGroup()->OpenMDArray(name);
  if (!opened) throw Error("its variable {} is damaged", name);
  return *opened;
}

}  // namespace escm
