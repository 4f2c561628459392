#include "core/io/mat/mat_writer.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "core/base/atomic_file.h"
#include "core/base/errors.h"
#include "core/io/mat/mat_file.h"
#include "core/io/mat/matio_calls.h"

namespace escm::io {
namespace {

constexpr const char* kMatVersionName = "format_version";

std::system_error matWriteFailure() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

matvar_t* sparseVariable(const SparseMatrix& matrix) {
  std::vector<mat_uint32_t> starts{0};
  std::vector<mat_uint32_t> rows;
  std::vector<double> values;
  for (int column = 0; column < matrix.cols(); ++column) {
    for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) {
      rows.push_back(entry.index());
      values.push_back(entry.value());
    }
    starts.push_back(rows.size());
  }
  // MATLAB wants room for one entry even in a matrix that has none.
  const auto room = static_cast<mat_uint32_t>(std::max<std::size_t>(rows.size(), 1));
  rows.resize(room);
  values.resize(room);
  mat_sparse_t sparse{room, rows.data(),  room, starts.data(), static_cast<mat_uint32_t>(starts.size()),
                      room, values.data()};
  std::array shape{static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols())};
  return Mat_VarCreate(nullptr, MAT_C_SPARSE, MAT_T_DOUBLE, 2, shape.data(), &sparse, 0);
}

/// matio does not report a failed write, so the last variable is looked for again.
bool wasWrittenWhole(const std::filesystem::path& file) {
  try {
    return MatFile(file).find(kMatVersionName) != nullptr;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

struct MatWriter::Output {
  MatioHandle<mat_t> file;
  matio_compression compression;

  void write(matvar_t* created) const {
    const MatioHandle<matvar_t> variable(created);
    if (variable && Mat_VarGetSize(created) >= std::size_t{1} << 31) {
      throw Error("{} is larger than the 2 GB that a MAT variable can hold.", variable->name);
    }
    if (!variable || Mat_VarWrite(file.get(), created, compression) != 0) throw matWriteFailure();
  }
};

void MatWriter::array(const char* name, std::vector<std::size_t> shape, const double* values) {
  output_.write(Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, static_cast<int>(shape.size()), shape.data(),
                              const_cast<double*>(values), MAT_F_DONT_COPY_DATA));
}

void MatWriter::matrix(const char* name, const Eigen::MatrixXd& values) {
  array(name, {static_cast<std::size_t>(values.rows()), static_cast<std::size_t>(values.cols())},
        values.data());
}

void MatWriter::number(const char* name, double value) {
  array(name, {1, 1}, &value);
}

void MatWriter::text(const char* name, std::string text) {
  const std::size_t letters = std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  std::array<std::size_t, 2> shape{1, letters};
  // matio takes up to four bytes for each letter, even if the text is not sound UTF-8.
  text.resize(4 * letters);
  output_.write(Mat_VarCreate(name, MAT_C_CHAR, MAT_T_UTF8, 2, shape.data(), text.data(), 0));
}

void MatWriter::sparseCells(const char* name, const std::vector<const SparseMatrix*>& matrices) {
  std::array<std::size_t, 2> shape{1, matrices.size()};
  MatioHandle<matvar_t> cells(Mat_VarCreate(name, MAT_C_CELL, MAT_T_CELL, 2, shape.data(), nullptr, 0));
  for (int cell = 0; cell < std::ssize(matrices); ++cell)
    Mat_VarSetCell(cells.get(), cell, sparseVariable(*matrices[cell]));
  output_.write(cells.release());
}

void writeMatFile(const std::filesystem::path& target, MatStorage storage,
                  const std::function<void(MatWriter&)>& fill) {
  writeAtomically(target, [&](const std::filesystem::path& temporary) {
    matioComplained();
    errno = 0;
    MatWriter::Output output{
        MatioHandle<mat_t>(
            Mat_CreateVer(temporary.c_str(), "MATLAB 5.0 MAT-file, written by ESCM Studio", MAT_FT_MAT5)),
        storage == MatStorage::Compressed ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE};
    if (!output.file) throw matWriteFailure();
    MatWriter writer(output);
    fill(writer);
    writer.number(kMatVersionName, 1);
    output.file.reset();
    const std::error_code cause = matWriteFailure().code();
    if (!wasWrittenWhole(temporary)) throw std::system_error(cause);
  });
}

}  // namespace escm::io
