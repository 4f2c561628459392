#include "core/io/table/text_file.h"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include "core/base/errors.h"
#include "core/io/input_file.h"

namespace escm::io {
namespace {

bool isUtf8(const std::string& bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string encodingOf(const std::string& bytes) {
  // A table has few words, so a less certain guess is worse than taking what Excel writes in the West.
  constexpr int kLeastConfidence = 80;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  return match && ucsdet_getConfidence(match, &status) >= kLeastConfidence ? ucsdet_getName(match, &status)
                                                                           : "windows-1252";
}

}  // namespace

TextFile readTextFile(const std::filesystem::path& file, std::size_t bytes) {
  std::string stored = firstBytes(file, bytes);
  if (isUtf8(stored)) return {std::move(stored)};
  TextFile decoded{{}, encodingOf(stored)};
  const icu::UnicodeString text(stored.data(), static_cast<int>(stored.size()), decoded.encoding.c_str());
  if (text.isBogus())
    throw Error("{} cannot be read as {}. Save it as CSV UTF-8.", file.string(), decoded.encoding);
  text.toUTF8String(decoded.text);
  return decoded;
}

}  // namespace escm::io
