#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

class GDALDataset;
class GDALMDArray;

namespace escm {

/// Attributes by their names in lower case.
struct NetcdfAttributes {
  std::map<std::string, std::string> texts;
  std::map<std::string, std::vector<double>> numbers;

  /// Empty if there is none.
  std::string text(const std::string& name) const;
  std::vector<double> values(const std::string& name) const;
};

struct NetcdfDimension {
  std::string name;
  std::size_t size = 0;
  /// The length of a stored chunk; 0 if the variable is not in chunks.
  std::size_t chunk = 0;
};

struct NetcdfVariable {
  std::string name;
  std::vector<NetcdfDimension> dimensions;
  NetcdfAttributes attributes;
  bool integer = false;

  /// Its position among the dimensions, or -1.
  int dimensionNamed(const std::string& dimension) const;
};

/// A NetCDF file's root group, through GDAL's multidimensional API. The classic API would flip rows, shift
/// longitudes and fold time and depth into bands. Errors are clauses for namingFile.
class NetcdfFile {
 public:
  explicit NetcdfFile(const std::filesystem::path& path);
  ~NetcdfFile();
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;

  NetcdfAttributes attributes() const;
  /// Those that hold numbers.
  std::vector<NetcdfVariable> variables() const;

  /// A whole axis or coordinate, unpacked, with no test for fill or range.
  std::vector<double> readAxis(const NetcdfVariable& variable) const;
  /// A block of values as they are stored, with the last dimension running fastest.
  void readRaw(const std::string& variable, std::span<const std::size_t> start,
               std::span<const std::size_t> count, std::vector<float>& values) const;

 private:
  const GDALMDArray& array(const std::string& name) const;

  std::shared_ptr<GDALDataset> dataset_;
  mutable std::map<std::string, std::shared_ptr<GDALMDArray>> arrays_;
};

}  // namespace escm
