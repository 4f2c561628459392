#pragma once

#include "core/methods/method.h"

// What the methods that solve for sparse coefficients share. None looks ahead in time.
namespace escm::core {

inline constexpr std::string_view kSolverOptions = "mode holdout solver aols-l";

/// "CESM, AOLS-3".
std::string titleWithSolver(const Options& options);

/// The coefficients of one snapshot by itself.
SparseMatrix staticCoefficients(const Task& task, const Snapshot& snapshot);

/// Fills in the partition of every snapshot from its coefficients.
void partitionAll(const Task& task, Solution& solution);

}  // namespace escm::core
