#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/matrix.h"

namespace escm::io {

/// A real numeric or logical array in a MAT file. A field of a struct is named as "Data.ySparse".
struct MatVariable {
  std::string name;
  std::vector<std::size_t> shape;

  /// 1 beyond the last dimension, as in MATLAB.
  std::size_t extent(std::size_t dimension) const { return dimension < shape.size() ? shape[dimension] : 1; }
  double count() const;
  /// Its three axes, less a leading axis of 1 before them; empty if it has more or fewer.
  std::optional<std::array<Eigen::Index, 3>> cubeShape() const;
  /// The name without its struct's.
  std::string_view field() const { return std::string_view(name).substr(name.rfind('.') + 1); }
  /// "y (3 x 307 x 20)".
  std::string describe() const;
};

/// A MAT file of version 5 to 7.3, whose arrays are read on demand. Several may be open on different threads.
/// Errors name the file.
class MatFile {
 public:
  explicit MatFile(const std::filesystem::path& path);
  ~MatFile();

  const std::filesystem::path& path() const { return path_; }
  const std::vector<MatVariable>& variables() const { return variables_; }
  /// Null if there is none.
  const MatVariable* find(std::string_view name) const;
  /// The values of one of variables(), with the first index running fastest.
  Vector read(const MatVariable& variable) const;

 private:
  struct Handles;

  std::filesystem::path path_;
  std::vector<MatVariable> variables_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace escm::io
