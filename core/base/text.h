#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace escm {

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Changes ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// Changes an ASCII first letter only.
std::string capitalised(std::string text);
/// "1 step", "2 steps".
std::string counted(long count, std::string_view noun);

}  // namespace escm
