#pragma once

#include "core/kinds/kind.h"

namespace escm::core {

/// Compares cells by how their anomalies vary through each window, and scores the result on the window after.
Evidence regionEvidence(const Survey& survey);

/// Classes x the columns of `values`: each class's mean by area, of those that are not NaN.
Matrix meansByClass(const Matrix& values, const Labels& labels, int clusters, const Eigen::ArrayXd& areas);

}  // namespace escm::core
