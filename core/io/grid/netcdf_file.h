#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

class GDALDataset;
class GDALMDArray;

namespace escm::io {

/// Attributes by their names in lower case.
struct NetcdfAttributes {
  std::map<std::string, std::string> texts;
  std::map<std::string, std::vector<double>> numbers;
  /// Those of the numbers that are stored as integers.
  std::set<std::string> integers;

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
  /// "ocean/monthly/", or empty in the root group.
  std::string group;
  std::vector<NetcdfDimension> dimensions;
  NetcdfAttributes attributes;
  /// The width of an integer type; 0 for floating point.
  int integerBits = 0;
  /// What NetCDF leaves in unwritten values of its type.
  double defaultFill = 0;

  std::string path() const { return group + name; }
  /// Its position among the dimensions, or -1.
  int dimensionNamed(const std::string& dimension) const;
};

/// How well a variable's group serves another that refers to it. CF looks in the same group first, then in
/// those that hold it, and last, with 0, anywhere else.
int nearness(const NetcdfVariable& from, const NetcdfVariable& to);

/// The variable that an attribute of `from` names, by a path or a bare name; null if there is none.
const NetcdfVariable* referredVariable(std::span<const NetcdfVariable> variables, const NetcdfVariable& from,
                                       std::string_view reference);

/// A NetCDF file and its groups, through GDAL's multidimensional API. The classic API would flip rows, shift
/// longitudes and fold time and depth into bands. Errors are clauses for namingFile.
class NetcdfFile {
 public:
  explicit NetcdfFile(const std::filesystem::path& path);
  ~NetcdfFile();
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;

  /// Those of all groups; the outermost has the say.
  NetcdfAttributes attributes() const;
  /// Those that hold numbers, in all groups.
  std::vector<NetcdfVariable> variables() const;

  /// A whole axis or coordinate, unpacked, with no test for fill or range.
  std::vector<double> readAxis(const NetcdfVariable& variable) const;
  /// A block of values as they are stored, with the last dimension running fastest.
  void readRaw(const NetcdfVariable& variable, std::span<const std::size_t> start,
               std::span<const std::size_t> count, std::vector<float>& values) const;

 private:
  const GDALMDArray& array(const std::string& path) const;

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::shared_ptr<GDALDataset> dataset_;
  mutable std::map<std::string, std::shared_ptr<GDALMDArray>> arrays_;
};

}  // namespace escm::io
