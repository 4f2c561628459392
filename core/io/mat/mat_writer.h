#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/base/matrix.h"

namespace escm::io {

enum class MatStorage { Plain, Compressed };

/// Adds variables to a MAT file that writeMatFile has opened.
class MatWriter {
 public:
  /// With the first index running fastest.
  void array(const char* name, std::vector<std::size_t> shape, const double* values);
  void matrix(const char* name, const Eigen::MatrixXd& values);
  void number(const char* name, double value);
  void text(const char* name, std::string text);
  /// A row of cells, each a sparse matrix.
  void sparseCells(const char* name, const std::vector<const SparseMatrix*>& matrices);

 private:
  friend void writeMatFile(const std::filesystem::path&, MatStorage, const std::function<void(MatWriter&)>&);
  struct Output;
  explicit MatWriter(Output& output) : output_(output) {}

  Output& output_;
};

/// Saves what `fill` adds, and a format_version, whole or not at all.
void writeMatFile(const std::filesystem::path& target, MatStorage storage,
                  const std::function<void(MatWriter&)>& fill);

}  // namespace escm::io
