#include "core/methods/sparse/self_expression.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/parallel.h"
#include "core/methods/sparse/admm.h"
#include "core/methods/sparse/greedy.h"
#include "core/methods/sparse/lasso.h"

namespace escm::core {
namespace {

/// Expresses one point after another with the chosen solver.
class PointSolver {
 public:
  PointSolver(const ExpressionSettings& settings, float mu, const AdmmSolver* admm = nullptr)
      : settings_(settings),
        penalty_(mu / settings.fitWeight),
        admm_(admm),
        greedy_({settings.rounds, settings.solver == Solver::Aols ? settings.aolsL : 1,
                 settings.solver == Solver::Aols}) {}

  /// Lets this point's innovation, if there is one, choose the first atoms of the next solve.
  void open(const Matrix& atoms, const Matrix& innovation, int point) {
    if (innovation.size() == 0 || settings_.solver == Solver::Bp) return;
    opening_.setZero(paddedCount(static_cast<int>(atoms.cols())));
    opening_.head(atoms.cols()) = atoms.transpose().lazyProduct(innovation.col(point));
  }

  /// `lengths` holds the Gram matrix's diagonal. Atoms that are `points` apart are views of one point.
  std::vector<Entry> solve(const Matrix& gram, const Vector& lengths, int atom, int points) {
    usable_ = lengths;
    for (int view = atom; view < gram.cols(); view += points) usable_[view] = 0;
    barCopies(gram.col(atom), points);
    const Target target{gram, atom, usable_};
    if (settings_.solver != Solver::Bp) return greedy_.solve(target, opening_);
    return admm_ ? admm_->solve(target) : lasso_.solve(target, penalty_);
  }

 private:
  /// A copy explains a point perfectly, which would cut the pair off from its cluster. Many copies are a
  /// cluster of their own.
  void barCopies(const Eigen::Ref<const Vector>& correlations, int points) {
    constexpr float kCopy = 1 - 1e-6F;
    if (correlations.cwiseProduct(usable_).cwiseAbs().maxCoeff() < kCopy) return;
    const auto copies = correlations.array().abs() >= kCopy;
    if (2 * settings_.rounds * (copies.count() - 1) <= points) usable_ = copies.select(0, usable_);
  }

  ExpressionSettings settings_;
  float penalty_;
  const AdmmSolver* admm_;
  GreedySolver greedy_;
  LassoSolver lasso_;
  Vector usable_, opening_;
};

Vector paddedDiagonal(const Matrix& gram) {
  Vector lengths = Vector::Zero(gram.rows());
  lengths.head(gram.cols()) = gram.diagonal();
  return lengths;
}

/// BP's mu; greatest(j) is point j's greatest correlation with another atom.
float leastGreatestCorrelation(const ExpressionSettings& settings, int points,
                               const std::function<float(int)>& greatest) {
  if (settings.solver != Solver::Bp) return 0;
  Vector correlations(points);
  parallelBlocks(points, 256, [&](int first, int count) {
    for (int point = first; point < first + count; ++point) correlations[point] = greatest(point);
  });
  // Blank and isolated points would take the penalty to 0 for everyone.
  constexpr float kIsolated = 1e-2F;
  float mu = 1;
  for (const float correlation : correlations) {
    if (correlation > kIsolated) mu = std::min(mu, correlation);
  }
  return mu;
}

/// Turns weights on atoms into weights on the points that the atoms are views of.
void sumViews(std::vector<Entry>& entries, int points, Tally& tally) {
  for (const Entry& entry : entries) tally[entry.row % points] += entry.value;
  entries.clear();
  tally.moveTo(entries);
}

SparseMatrix expressionByAll(const Matrix& atoms, int points, const ExpressionSettings& settings,
                             const Monitor& monitor, const Matrix& innovation) {
  if (points == 0) return {};
  requireGramMemory(points, static_cast<int>(atoms.cols()) / points);
  const Matrix gram = paddedGram(atoms, monitor);
  const Vector lengths = paddedDiagonal(gram);
  const float mu = leastGreatestCorrelation(settings, points, [&](int point) {
    monitor.checkStop();
    Vector correlations = gram.col(point).cwiseAbs();
    for (int view = point; view < atoms.cols(); view += points) correlations[view] = 0;
    return correlations.maxCoeff();
  });
  const auto admm = settings.solver == Solver::Bp && settings.admm
                        ? std::make_unique<AdmmSolver>(atoms, settings.fitWeight, mu)
                        : nullptr;
  return buildColumns(points, [&] {
    return [&, solver = PointSolver(settings, mu, admm.get()), tally = Tally(points)](
               int point, std::vector<Entry>& entries) mutable {
      monitor.checkStop();
      solver.open(atoms, innovation, point);
      entries = solver.solve(gram, lengths, point, points);
      sumViews(entries, points, tally);
    };
  });
}

SparseMatrix expressionByNeighbours(const Snapshot& snapshot, const ExpressionSettings& settings,
                                    const Monitor& monitor, const Matrix& innovation) {
  const Matrix& features = snapshot.features;
  const float mu = leastGreatestCorrelation(settings, snapshot.size(), [&](int point) {
    float greatest = 0;
    for (SparseMatrix::InnerIterator other(snapshot.neighbours, point); other; ++other) {
      if (other.index() == point) continue;
      greatest = std::max(greatest, std::abs(features.col(point).dot(features.col(other.index()))));
    }
    return greatest;
  });
  return buildColumns(snapshot.size(), [&] {
    return [&, solver = PointSolver(settings, mu), members = std::vector<int>(), atoms = Matrix()](
               int point, std::vector<Entry>& entries) mutable {
      members.assign(1, point);
      for (SparseMatrix::InnerIterator other(snapshot.neighbours, point); other; ++other) {
        if (other.index() != point) members.push_back(other.index());
      }
      const int size = static_cast<int>(members.size());
      atoms.resize(features.rows(), size);
      for (int i = 0; i < size; ++i) atoms.col(i) = features.col(members[i]);
      const Matrix gram = paddedGram(atoms, monitor);
      solver.open(atoms, innovation, point);
      entries = solver.solve(gram, paddedDiagonal(gram), 0, size);
      for (Entry& entry : entries) entry.row = members[entry.row];
    };
  });
}

}  // namespace

ExpressionSettings expressionSettings(const SolverRecipe& recipe, const Snapshot& snapshot) {
  // The paper runs a round for each of its few clusters; many clusters do not make each one larger.
  const int rounds = std::clamp(snapshot.clusters, 1, 8);
  // ADMM costs 200 D N^2, which beyond these sizes means many minutes.
  const bool small = snapshot.features.rows() <= 128 && snapshot.size() <= 5000;
  return {recipe.solver, rounds, recipe.aolsL, recipe.fitWeight, recipe.admm && small};
}

SparseMatrix selfExpression(const Snapshot& snapshot, const ExpressionSettings& settings,
                            const Monitor& monitor, const Matrix& innovation) {
  if (snapshot.neighbours.size() > 0) return expressionByNeighbours(snapshot, settings, monitor, innovation);
  return expressionByAll(snapshot.features, snapshot.size(), settings, monitor, innovation);
}

SparseMatrix expressionByViews(const Matrix& atoms, int points, const ExpressionSettings& settings,
                               const Monitor& monitor) {
  return expressionByAll(atoms, points, settings, monitor, {});
}

}  // namespace escm::core
