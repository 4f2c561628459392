#pragma once

#include "core/kinds/kind.h"

namespace escm::core {

/// Compares cells by their water. Under fixed classes it also defines those, or takes the saved ones.
Evidence waterEvidence(const Survey& survey);

}  // namespace escm::core
