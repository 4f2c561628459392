#include "core/io/grid/classic_header.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <vector>

#include "core/base/errors.h"

namespace escm::io {
namespace {

/// Walks the header as laid out in the NetCDF classic format specification, versions 1, 2 and 5. Sizes are
/// doubles, so that no claim can overflow.
class ClassicHeader {
 public:
  explicit ClassicHeader(const std::filesystem::path& file)
      : stream_(file, std::ios::binary), length_(static_cast<double>(std::filesystem::file_size(file))) {}

  double length() const { return length_; }

  double promisedLength() {
    skip(3);
    version_ = static_cast<int>(number(1));
    const double records = count();
    std::vector<double> dimensions;
    for (auto left = listSize(); left > 0; --left) {
      skipName();
      dimensions.push_back(count());
    }
    skipAttributes();

    double fixedEnd = 0;
    double firstRecordEnd = 0;
    std::vector<double> recordParts;
    for (auto left = listSize(); left > 0; --left) {
      const auto [begin, bytes, byRecord] = variable(dimensions);
      double& end = byRecord ? firstRecordEnd : fixedEnd;
      end = std::max(end, begin + bytes);
      if (byRecord) recordParts.push_back(bytes);
    }
    if (recordParts.empty() || records == 0) return fixedEnd;
    double recordSize = 0;
    for (const double part : recordParts) recordSize += recordParts.size() == 1 ? part : padded(part);
    return std::max(fixedEnd, firstRecordEnd + (records - 1) * recordSize);
  }

 private:
  struct Extent {
    double begin;
    double bytes;
    bool byRecord;
  };

  static double padded(double bytes) { return 4 * std::ceil(bytes / 4); }

  static void require(bool sound) {
    if (!sound) throw Error("its NetCDF header is cut short or damaged. Download it again");
  }

  double number(int bytes) {
    std::array<char, 8> digits{};
    require(static_cast<bool>(stream_.read(digits.data(), bytes)));
    double value = 0;
    for (int i = 0; i < bytes; ++i) value = 256 * value + static_cast<unsigned char>(digits[i]);
    return value;
  }

  double count() { return number(version_ == 5 ? 8 : 4); }

  /// A count of things that each take room in the header.
  std::int64_t smallCount(double most) {
    const double value = count();
    require(value <= std::min(most, length_));
    return static_cast<std::int64_t>(value);
  }

  std::int64_t listSize() {
    skip(4);
    return smallCount(1e6);
  }

  void skip(double bytes) {
    require(bytes <= length_);
    stream_.ignore(static_cast<std::streamsize>(bytes));
  }

  void skipName() {
    const std::int64_t letters = smallCount(256);
    require(letters > 0);
    skip(padded(letters));
  }

  double typeSize() {
    constexpr std::array kSizes{1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const double type = number(4);
    require(type >= 1 && type <= kSizes.size());
    return kSizes[static_cast<std::size_t>(type) - 1];
  }

  void skipAttributes() {
    for (auto left = listSize(); left > 0; --left) {
      skipName();
      const double size = typeSize();
      skip(padded(size * count()));
    }
  }

  Extent variable(const std::vector<double>& dimensions) {
    skipName();
    double values = 1;
    bool byRecord = false;
    for (auto left = smallCount(1024); left > 0; --left) {
      const double size = dimensions[smallCount(static_cast<double>(dimensions.size()) - 1)];
      byRecord = byRecord || size == 0;
      values *= std::max(size, 1.0);
    }
    skipAttributes();
    const double bytes = values * typeSize();
    count();  // The stored size, which overflows for large variables.
    return {number(version_ == 1 ? 4 : 8), bytes, byRecord};
  }

  std::ifstream stream_;
  double length_;
  int version_ = 1;
};

}  // namespace

void requireWholeClassicFile(const std::filesystem::path& file) {
  ClassicHeader header(file);
  if (const double promised = header.promisedLength(); promised > header.length()) {
    throw Error(
        "it is cut short or damaged: its header promises {:.15g} bytes, and it has {:.15g}. Download it "
        "again",
        promised, header.length());
  }
}

}  // namespace escm::io
