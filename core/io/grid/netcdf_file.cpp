#include "core/io/grid/netcdf_file.h"

#include <gdal_priv.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/classic_header.h"
#include "core/io/grid/gdal_scope.h"
#include "core/io/grid/grid_files.h"
#include "core/io/input_file.h"

namespace escm::io {
namespace {

constexpr std::array<const char*, 2> kShowAll{"SHOW_ALL=YES", nullptr};
constexpr std::array<const char*, 2> kWithDefaultFill{"USE_DEFAULT_FILL_AS_NODATA=YES", nullptr};

bool holdsIntegers(const GDALExtendedDataType& type) {
  return GDALDataTypeIsInteger(type.GetNumericDataType()) != 0;
}

NetcdfAttributes attributesOf(const GDALIHasAttribute& owner) {
  NetcdfAttributes attributes;
  for (const auto& attribute : owner.GetAttributes(kShowAll.data())) {
    const std::string name = lowerCase(attribute->GetName());
    const GDALExtendedDataTypeClass kind = attribute->GetDataType().GetClass();
    if (kind == GEDTC_NUMERIC) {
      attributes.numbers[name] = attribute->ReadAsDoubleArray();
      if (holdsIntegers(attribute->GetDataType())) attributes.integers.insert(name);
    } else if (const char* text = kind == GEDTC_STRING ? attribute->ReadAsString() : nullptr) {
      attributes.texts[name] = trimmed(text);
    }
  }
  return attributes;
}

/// Each with the start of its variables' paths, outermost first.
std::vector<std::pair<std::string, std::shared_ptr<GDALGroup>>> groupsOf(const GDALDataset& dataset) {
  std::vector groups{std::pair(std::string(), dataset.GetRootGroup())};
  for (std::size_t next = 0; next < groups.size(); ++next) {
    const auto [path, group] = groups[next];
    for (const std::string& name : group->GetGroupNames()) {
      if (auto inner = group->OpenGroup(name)) groups.emplace_back(path + name + "/", std::move(inner));
    }
  }
  return groups;
}

/// The NC_FILL_* of netcdf.h.
double defaultFillOf(const GDALMDArray& array) {
  switch (array.GetDataType().GetNumericDataType()) {
    case GDT_Byte:
      return 255;
    case GDT_Int16:
      // GDAL widens signed bytes to this type. It has a default for shorts alone, which tells them apart
      // unless a fill is declared.
      return array.GetRawNoDataValue() ? -32767 : -127;
    case GDT_UInt16:
      return 65535;
    case GDT_Int32:
      return -2147483647;
    case GDT_UInt32:
      return 4294967295;
    case GDT_Int64:
      return -9223372036854775806.0;
    case GDT_UInt64:
      return 18446744073709551614.0;
    default:
      return 9.9692099683868690e36;
  }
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
    if (std::string_view(CPLGetLastErrorMsg()).find("undefined filter") != std::string_view::npos) {
      throw Error("{} is compressed in a way that this NetCDF library lacks. Save it again with zlib",
                  array.GetName());
    }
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

int nearness(const NetcdfVariable& from, const NetcdfVariable& to) {
  return from.group.starts_with(to.group) ? 1 + static_cast<int>(to.group.size()) : 0;
}

const NetcdfVariable* referredVariable(std::span<const NetcdfVariable> variables, const NetcdfVariable& from,
                                       std::string_view reference) {
  const bool bare = reference.find('/') == std::string_view::npos;
  const std::string path =
      bare ? "" : (std::filesystem::path("/" + from.group) / reference).lexically_normal().string().substr(1);
  const NetcdfVariable* best = nullptr;
  for (const NetcdfVariable& variable : variables) {
    if (bare ? variable.name != reference : variable.path() != path) continue;
    if (!best || nearness(from, variable) > nearness(from, *best)) best = &variable;
  }
  return best;
}

NetcdfFile::NetcdfFile(const std::filesystem::path& path)
    : stream_(std::fopen(path.c_str(), "rbe"), std::fclose) {
  if (!stream_) throw Error("it cannot be opened ({})", std::generic_category().message(errno));
  const FileSignature signature = signatureOf(firstBytes(path, 4));
  if (!isNetcdf(signature)) throw Error("it is not a NetCDF file");
  if (signature == FileSignature::Classic) requireWholeClassicFile(path);
  const GdalScope gdal;
  // By descriptor, as NetCDF turns the backslashes of a name into slashes and may take it for a URL. The
  // prefix admits every version.
  const int descriptor = fileno(stream_.get());
  const std::string name = fmt::format("NETCDF:/proc/self/fd/{}", descriptor);
  dataset_.reset(GDALDataset::Open(name.c_str(), GDAL_OF_MULTIDIM_RASTER | GDAL_OF_READONLY));
  if (dataset_) return;
  if (flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error("another program has it open for writing. Close it there first");
  }
  throw Error("it is cut short or damaged. Download it again");
}

NetcdfFile::~NetcdfFile() {
  const GdalScope gdal;
  arrays_.clear();
  dataset_.reset();
}

NetcdfAttributes NetcdfFile::attributes() const {
  const GdalScope gdal;
  NetcdfAttributes all;
  for (const auto& [path, group] : groupsOf(*dataset_)) {
    NetcdfAttributes own = attributesOf(*group);
    all.texts.merge(own.texts);
    all.numbers.merge(own.numbers);
  }
  return all;
}

std::vector<NetcdfVariable> NetcdfFile::variables() const {
  const GdalScope gdal;
  std::vector<NetcdfVariable> variables;
  for (const auto& [path, group] : groupsOf(*dataset_)) {
    for (const std::string& name : group->GetMDArrayNames(kShowAll.data())) {
      const GDALMDArray& stored = array(path + name);
      const GDALExtendedDataType& type = stored.GetDataType();
      if (type.GetClass() != GEDTC_NUMERIC) continue;
      const int bits = holdsIntegers(type) ? 8 * static_cast<int>(type.GetSize()) : 0;
      NetcdfVariable variable{name, path, {}, attributesOf(stored), bits, defaultFillOf(stored)};
      const std::vector<GUInt64> chunks = stored.GetBlockSize();
      for (const auto& dimension : stored.GetDimensions()) {
        const std::size_t at = variable.dimensions.size();
        variable.dimensions.push_back(
            {dimension->GetName(), dimension->GetSize(), at < chunks.size() ? chunks[at] : 0});
      }
      variables.push_back(std::move(variable));
    }
  }
  return variables;
}

std::vector<double> NetcdfFile::readAxis(const NetcdfVariable& variable) const {
  const GdalScope gdal;
  std::vector<std::size_t> count;
  count.reserve(variable.dimensions.size());
  for (const NetcdfDimension& dimension : variable.dimensions) count.push_back(dimension.size);
  std::vector<double> values;
  readBlock(array(variable.path()), std::vector<std::size_t>(count.size()), count, values);
  for (const double scale : variable.attributes.values("scale_factor")) {
    for (double& value : values) value *= scale;
  }
  for (const double offset : variable.attributes.values("add_offset")) {
    for (double& value : values) value += offset;
  }
  return values;
}

void NetcdfFile::readRaw(const NetcdfVariable& variable, std::span<const std::size_t> start,
                         std::span<const std::size_t> count, std::vector<float>& values) const {
  const GdalScope gdal;
  const GDALMDArray& stored = array(variable.path());
  if (stored.GetDimensionCount() != count.size()) throw Error("it changed while it was being read");
  readBlock(stored, start, count, values);
}

const GDALMDArray& NetcdfFile::array(const std::string& path) const {
  std::shared_ptr<GDALMDArray>& opened = arrays_[path];
  if (!opened)
    opened = dataset_->GetRootGroup()->OpenMDArrayFromFullname("/" + path, kWithDefaultFill.data());
  if (!opened) throw Error("its variable {} is damaged", path);
  return *opened;
}

}  // namespace escm::io
