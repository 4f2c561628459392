#pragma once

#include <span>
#include <string>

#include "core/data/result.h"

namespace escm::io {

/// A row for each point present in each snapshot.
std::string resultCsv(const Dataset& dataset, const Result& result, std::span<const std::string> classNames);

/// Options, scores and timings. `versus` may be null.
std::string resultJson(const Dataset& dataset, const Result& result, std::span<const std::string> classNames,
                       const Result* versus);

}  // namespace escm::io
