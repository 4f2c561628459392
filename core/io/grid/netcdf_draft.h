#pragma once

#include <gdal_priv.h>
#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/errors.h"
#include "core/base/matrix.h"
#include "core/base/text.h"

namespace escm::io {

using GdalDimensions = std::vector<std::shared_ptr<GDALDimension>>;
using TextAttributes = std::vector<std::pair<std::string, std::string>>;

template <typename Outcome>
Outcome gdalChecked(Outcome outcome) {
  // The later lines of the message name a place in GDAL's source.
  if (!outcome) throw Error("{}", split(CPLGetLastErrorMsg(), '\n').front());
  return outcome;
}

inline void putAttributes(GDALIHasAttribute& owner, const TextAttributes& attributes) {
  for (const auto& [name, text] : attributes) {
    if (text.empty()) continue;
    gdalChecked(gdalChecked(owner.CreateAttribute(name, {}, GDALExtendedDataType::CreateString()))
                    ->Write(text.c_str()));
  }
}

/// Holds the values back until all is defined, as NetCDF-3 would move them for each new definition.
class NetcdfDraft {
 public:
  explicit NetcdfDraft(const std::filesystem::path& file) {
    constexpr std::array<const char*, 3> kOptions{"FORMAT=NC2", "CONVENTIONS=CF-1.8", nullptr};
    GDALDriver* driver = gdalChecked(GetGDALDriverManager()->GetDriverByName("netCDF"));
    dataset_.reset(gdalChecked(driver->CreateMultiDimensional(file.c_str(), nullptr, kOptions.data())));
    root_ = dataset_->GetRootGroup();
  }

  GDALGroup& root() const { return *root_; }

  std::shared_ptr<GDALDimension> dimension(const std::string& name, Eigen::Index size) const {
    return gdalChecked(root_->CreateDimension(name, "", "", size));
  }

  GDALMDArray& add(const std::string& name, const GdalDimensions& dimensions, std::vector<double> values,
                   const TextAttributes& attributes = {}, GDALDataType type = GDT_Float64) {
    const auto array =
        gdalChecked(root_->CreateMDArray(name, dimensions, GDALExtendedDataType::Create(type)));
    putAttributes(*array, attributes);
    return *pending_.emplace_back(array, std::move(values)).first;
  }

  void finish() {
    for (const auto& [array, values] : pending_) {
      const GDALExtendedDataType& type = array->GetDataType();
      std::vector<std::byte> stored(values.size() * type.GetSize());
      GDALCopyWords64(values.data(), GDT_Float64, sizeof(double), stored.data(), type.GetNumericDataType(),
                      static_cast<int>(type.GetSize()), std::ssize(values));
      std::vector<std::size_t> count;
      for (const auto& dimension : array->GetDimensions()) count.push_back(dimension->GetSize());
      gdalChecked(array->Write(std::vector<GUInt64>(count.size()).data(), count.data(), nullptr, nullptr,
                               type, stored.data()));
    }
    CPLErrorReset();
    pending_.clear();
    root_.reset();
    dataset_.reset();
  }

 private:
  GDALDatasetUniquePtr dataset_;
  std::shared_ptr<GDALGroup> root_;
  std::vector<std::pair<std::shared_ptr<GDALMDArray>, std::vector<double>>> pending_;
};

}  // namespace escm::io
