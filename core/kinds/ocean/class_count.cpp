#include "core/kinds/ocean/class_count.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/components.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/mixture.h"
#include "core/cluster/scores.h"

namespace escm::core {
namespace {

constexpr int kMostJudged = 12;
constexpr int kThinnings = 6;
constexpr int kFewestThinnedCells = 250;
constexpr int kMostThinnedCells = 2000;

/// The distance, in rows and columns, at which cells' departures from their classes correlate by less than 1
/// / e.
int correlationDistance(const GridGeometry& grid, const DescribedWater& water, const Classes& classes) {
  const int count = water.starts[1];
  const Matrix first = water.cells.points.leftCols(count);
  const Matrix departures = first - classes.centres(Eigen::all, classify(classes, first).labels);
  Eigen::ArrayXXi columns = Eigen::ArrayXXi::Constant(grid.latitude.rows(), grid.latitude.cols(), -1);
  for (int column = 0; column < count; ++column)
    columns(grid.cells[water.points[column]].row, grid.cells[water.points[column]].column) = column;
  int lag = 1;
  for (; count / ((lag + 1) * (lag + 1)) >= kFewestThinnedCells; ++lag) {
    double shared = 0;
    double own = 0;
    for (int column = 0; column < count; ++column) {
      const GridCell cell = grid.cells[water.points[column]];
      for (const GridCell far : {GridCell{cell.row + lag, cell.column}, {cell.row, cell.column + lag}}) {
        if (far.row >= columns.rows() || far.column >= columns.cols() || columns(far.row, far.column) < 0)
          continue;
        shared += departures.col(column).dot(departures.col(columns(far.row, far.column)));
        own += departures.col(column).squaredNorm();
      }
    }
    if (shared <= own / std::numbers::e) break;
  }
  return lag;
}

/// One cell, in one window, from each square of this side: a cell's windows are not independent either.
WeightedPoints thinnedCells(const GridGeometry& grid, const DescribedWater& water, int side, Random random) {
  const int across = static_cast<int>(grid.latitude.cols()) / side + 1;
  std::vector<int> chosen(across * (grid.latitude.rows() / side + 1), -1);
  std::vector<int> met(chosen.size());
  for (int column = 0; column < std::ssize(water.points); ++column) {
    const GridCell cell = grid.cells[water.points[column]];
    const int square = cell.row / side * across + cell.column / side;
    if (random.below(++met[square]) == 0) chosen[square] = column;
  }
  std::erase(chosen, -1);
  // Without this, a single window that needs no thinning would give the same cells each time.
  for (std::size_t kept = 0; kept < chosen.size(); ++kept)
    std::swap(chosen[kept], chosen[kept + random.below(static_cast<int>(chosen.size() - kept))]);
  chosen.resize(std::min<std::size_t>(kMostThinnedCells, (4 * chosen.size() + 4) / 5));
  return {water.cells.points(Eigen::all, chosen), water.cells.weights(chosen)};
}

CountJudgement judgeCount(int count, const WeightedPoints& sample, std::span<const WeightedPoints> thinnings,
                          int seed, const Monitor& monitor) {
  const KmeansFit fit = fitKmeans(sample.points, count, seed, monitor);
  const double all = (sample.points.colwise() - sample.points.rowwise().mean()).squaredNorm();
  CountJudgement judgement{count,
                           1 - (sample.points - fit.centres(Eigen::all, fit.labels)).squaredNorm() / all};
  Eigen::ArrayXd criteria(thinnings.size());
  for (int index = 0; index < criteria.size(); ++index) {
    const WeightedPoints& cells = thinnings[index];
    const Classes other{
        .centres = fitKmeans(evenSample(cells, kMostThinnedCells).points, count, seed, monitor).centres};
    judgement.stability +=
        (1 - score(classify(other, sample.points).labels, fit.labels).value_or(Score{1}).error) / kThinnings;
    criteria[index] = informationCriterion(fitMixture(cells, count, seed, monitor), cells);
  }
  judgement.bic = criteria.mean();
  judgement.bicDeviation = std::sqrt((criteria - criteria.mean()).square().sum() / (kThinnings - 1));
  return judgement;
}

}  // namespace

ClassCounts judgeClassCounts(const GridGeometry& grid, const DescribedWater& water, int seed,
                             const Monitor& monitor) {
  constexpr int kUsualClasses = 4;
  constexpr int kCellsForClass = 4;
  constexpr double kSmallGain = 0.03;
  monitor.report("Choosing the number of classes");
  const WeightedPoints sample = evenSample(water.cells, kMostThinnedCells);
  const int most = std::min(distinctColumns(sample.points, kMostJudged), water.starts[1] / kCellsForClass);
  ClassCounts counts;
  if (most < 2) return counts;
  counts.thinning = correlationDistance(
      grid, water,
      {.centres = fitKmeans(sample.points, std::min(most, kUsualClasses), seed, monitor).centres});
  std::vector<WeightedPoints> thinnings(kThinnings);
  for (int index = 0; index < kThinnings; ++index)
    thinnings[index] = thinnedCells(grid, water, counts.thinning, Random(seed, index));
  std::vector<CountJudgement>& all = counts.judgements;
  all.resize(most - 1);
  parallelFor(most - 1,
              [&](int index) { all[index] = judgeCount(index + 2, sample, thinnings, seed, monitor); });

  auto bend = all.begin();
  while (bend + 1 != all.end() && bend[1].explained - bend->explained >= kSmallGain) ++bend;
  const bool steadierAfter = bend + 1 != all.end() && bend[1].stability > bend->stability + kSmallGain;
  counts.forCentres = bend->classes + (steadierAfter ? 1 : 0);
  const CountJudgement& least = *std::ranges::min_element(all, {}, &CountJudgement::bic);
  counts.forMixture = std::ranges::find_if(all, [&](const CountJudgement& it) {
                        return it.bic <= least.bic + least.bicDeviation;
                      })->classes;
  return counts;
}

}  // namespace escm::core
