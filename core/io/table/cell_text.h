#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/selection.h"

namespace escm::io {

/// Text for comparing: trimmed, in lower case, and with one form for accents, wide letters and spaces.
std::string foldedText(std::string_view text);

/// Whether the cell is empty or says that it has no value: NA, NaN, null, a spreadsheet's error and the like.
bool isMissingCell(std::string_view cell);

/// A number as people and spreadsheets write it, with this decimal mark: digits may be grouped, a negative
/// may be in brackets, and there may be a currency or percent sign.
std::optional<double> cellNumber(std::string_view cell, DecimalMark mark);

/// With either mark.
bool isNumberCell(std::string_view cell);

/// In quotes, and short enough for a message.
std::string quotedCell(std::string_view cell);

}  // namespace escm::io
