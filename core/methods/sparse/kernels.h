#pragma once

#include <span>

// The loops over all atoms. Every array holds `size` values, a multiple of kAtomPadding.
namespace escm::core {

inline constexpr int kAtomPadding = 16;

constexpr int paddedCount(int atoms) {
  return (atoms + kAtomPadding - 1) / kAtomPadding * kAtomPadding;
}

/// An atom whose squared length outside the chosen span is below this is lost in rounding, and not chosen.
inline constexpr float kLeastOutside = 1e-5F;

/// A column and its weight in a sum.
struct WeightedColumn {
  const float* values;
  float weight;
};

void sumColumns(std::span<const WeightedColumn> columns, int size, float* sum);

/// The inner product of a vector with each of `count` consecutive columns.
void dotColumns(const float* columns, int count, const float* vector, int size, float* products);

/// The second half of an ADMM step: soft-thresholds fitted + dual, or clears it where `usable` is 0. What was
/// taken off is the new dual, and `start` is what was kept less that.
void shrinkAndReflect(const float* fitted, const float* usable, float threshold, int size, float* dual,
                      float* start);

/// Takes a new unit direction out of the residual, of which it explains `gain`, and out of every atom.
/// `along` holds each atom's component on it.
void removeDirection(const float* along, float gain, int size, float* correlations, float* outside);

/// Squared correlations, divided by `outside` if asked; 0 for atoms with nothing outside.
void scoreAtoms(const float* correlations, const float* outside, bool divide, int size, float* scores);

/// Clears the first of the greatest scores and returns its place, or -1 if none is above the floor.
int takeBestScore(float* scores, int size, float floor);

}  // namespace escm::core
