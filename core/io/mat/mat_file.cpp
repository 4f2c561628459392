#include "core/io/mat/mat_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "core/io/input_file.h"
#include "core/io/mat/mat_elements.h"
#include "core/io/mat/matio_calls.h"

namespace escm::io {
namespace {

Error damagedMat(const std::filesystem::path& path) {
  return Error("{} is cut short or damaged. Copy or download it again.", path.string());
}

template <typename Stored>
Vector matValuesAs(const matvar_t& array, Eigen::Index count) {
  using Values = Eigen::Map<const Eigen::Matrix<Stored, Eigen::Dynamic, 1>>;
  return Values(static_cast<const Stored*>(array.data), count).template cast<float>();
}

/// Null for a class that does not hold numbers.
auto matConverter(const matvar_t& array) -> Vector (*)(const matvar_t&, Eigen::Index) {
  switch (array.isComplex ? MAT_C_EMPTY : array.class_type) {
    case MAT_C_DOUBLE:
      return matValuesAs<double>;
    case MAT_C_SINGLE:
      return matValuesAs<float>;
    case MAT_C_INT8:
      return matValuesAs<std::int8_t>;
    case MAT_C_UINT8:
      return matValuesAs<std::uint8_t>;
    case MAT_C_INT16:
      return matValuesAs<std::int16_t>;
    case MAT_C_UINT16:
      return matValuesAs<std::uint16_t>;
    case MAT_C_INT32:
      return matValuesAs<std::int32_t>;
    case MAT_C_UINT32:
      return matValuesAs<std::uint32_t>;
    case MAT_C_INT64:
      return matValuesAs<std::int64_t>;
    case MAT_C_UINT64:
      return matValuesAs<std::uint64_t>;
    default:
      return nullptr;
  }
}

}  // namespace

double MatVariable::count() const {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>());
}

std::optional<std::array<Eigen::Index, 3>> MatVariable::cubeShape() const {
  if (shape.size() != 3 && (shape.size() != 4 || shape[0] != 1)) return std::nullopt;
  std::array<Eigen::Index, 3> axes{};
  std::copy(shape.end() - 3, shape.end(), axes.begin());
  return axes;
}

std::string MatVariable::describe() const {
  return fmt::format("{} ({})", name, fmt::join(shape, " x "));
}

struct MatFile::Handles {
  /// Held for version 7.3, which is HDF5: not every build of that library is safe on several threads.
  std::unique_lock<std::recursive_mutex> hdf5;
  MatioHandle<mat_t> file;
  std::vector<MatioHandle<matvar_t>> topLevel;
  /// In version 5, one for each of topLevel until it has been checked.
  std::vector<std::optional<MatElement>> unchecked;
  /// One for each of variables(), with the index of the top-level variable that holds it.
  std::vector<std::pair<matvar_t*, std::size_t>> arrays;
};

MatFile::MatFile(const std::filesystem::path& path) : path_(path), handles_(std::make_unique<Handles>()) {
  const std::string header = firstBytes(path, kMatHeaderBytes);
  const bool bigEndian = header.ends_with("MI");
  if (header.size() < kMatHeaderBytes || !(bigEndian || header.ends_with("IM"))) {
    if (header.starts_with("MATLAB")) throw damagedMat(path);
    throw Error("{} is not a MAT file. In MATLAB or Octave, save it with -v7.", path.string());
  }
  std::size_t listed = std::numeric_limits<std::size_t>::max();
  if (header[bigEndian ? 124 : 125] == MAT_FT_MAT73 >> 8) {
    static std::recursive_mutex mutex;
    handles_->hdf5 = std::unique_lock(mutex);
  } else if (const auto elements = matElements(path, header)) {
    for (const MatElement& element : *elements) {
      const bool now = needsCheckToList(path, element);
      if (now && !isSound(path, element)) throw damagedMat(path);
      handles_->unchecked.push_back(now ? std::nullopt : std::optional(element));
    }
    listed = elements->size();
  } else {
    throw damagedMat(path);
  }

  matioComplained();
  handles_->file.reset(Mat_Open(path.c_str(), MAT_ACC_RDONLY));
  if (!handles_->file) throw damagedMat(path);
  const auto list = [&](const std::string& name, matvar_t* array) {
    if (!array || !array->dims || !matConverter(*array)) return;
    MatVariable variable{name, {array->dims, array->dims + array->rank}};
    if (variable.count() == 0) return;
    variables_.push_back(std::move(variable));
    handles_->arrays.emplace_back(array, handles_->topLevel.size() - 1);
  };
  while (handles_->topLevel.size() < listed) {
    matvar_t* array = Mat_VarReadNextInfo(handles_->file.get());
    if (!array) break;
    handles_->topLevel.emplace_back(array);
    if (!array->name) continue;
    list(array->name, array);
    if (array->class_type != MAT_C_STRUCT || !array->data) continue;
    char* const* fields = Mat_VarGetStructFieldnames(array);
    for (unsigned field = 0; fields && field < Mat_VarGetNumberOfFields(array); ++field) {
      if (!fields[field]) continue;
      list(fmt::format("{}.{}", array->name, fields[field]), Mat_VarGetStructFieldByIndex(array, field, 0));
    }
  }
  if (matioComplained()) throw damagedMat(path);
  handles_->unchecked.resize(handles_->topLevel.size());
}

MatFile::~MatFile() = default;

const MatVariable* MatFile::find(std::string_view name) const {
  const auto variable = std::ranges::find(variables_, name, &MatVariable::name);
  return variable == variables_.end() ? nullptr : &*variable;
}

Vector MatFile::read(const MatVariable& variable) const {
  constexpr double kBestDeflateRatio = 1032;
  const double count = variable.count();
  if (count > kBestDeflateRatio * static_cast<double>(std::filesystem::file_size(path_))) {
    throw Error("{} is damaged: it is too small to hold {}.", path_.string(), variable.describe());
  }
  if (count > std::numeric_limits<int>::max()) {
    throw Error("{} in {} has more than 2^31 values. Save a part of it.", variable.describe(),
                path_.string());
  }
  requireMemory(16 * count, fmt::format("{} in {}", variable.describe(), path_.string()),
                "Save a part of it.");

  const auto [handle, holder] = handles_->arrays[&variable - variables_.data()];
  const std::optional<MatElement> element = std::exchange(handles_->unchecked[holder], std::nullopt);
  if (element && !isSound(path_, *element)) throw damagedMat(path_);
  matvar_t& array = *handle;
  const bool failed = !array.data && Mat_VarReadDataAll(handles_->file.get(), &array) != 0;
  if (matioComplained() || failed || !array.data ||
      static_cast<double>(array.nbytes) < count * static_cast<double>(Mat_SizeOfClass(array.class_type))) {
    throw damagedMat(path_);
  }
  return matConverter(array)(array, static_cast<Eigen::Index>(count));
}

}  // namespace escm::io
