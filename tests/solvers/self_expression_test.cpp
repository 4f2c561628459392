#include "core/methods/sparse/self_expression.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/base/decompose.h"
#include "tests/solvers/subspace_problem.h"

namespace escm {
namespace {

Snapshot scatteredSnapshot(int seed) {
  Random random(seed);
  return test::subspaceSnapshot(0, 70, 0.2F, random);
}

/// Least squares on some atoms, as weights on all.
Eigen::VectorXd fitOn(const Eigen::MatrixXd& atoms, const std::vector<int>& chosen,
                      const Eigen::VectorXd& point) {
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(atoms.cols());
  if (chosen.empty()) return weights;
  const Eigen::MatrixXd some = atoms(Eigen::all, chosen);
  const Eigenpairs pairs = symmetricEigenpairs(some.transpose() * some);
  const Eigen::VectorXd rotated = (some * pairs.vectors).transpose() * point;
  weights(chosen) = pairs.vectors * rotated.cwiseQuotient(pairs.values);
  return weights;
}

/// The textbook algorithms: AOLS tries a least-squares fit for every atom.
Eigen::VectorXd textbookPursuit(const Eigen::MatrixXd& atoms, int point, const ExpressionSettings& settings) {
  std::vector<int> chosen;
  const auto residual = [&](const std::vector<int>& some) -> Eigen::VectorXd {
    return atoms.col(point) - atoms * fitOn(atoms, some, atoms.col(point));
  };
  for (int round = 0; round < settings.rounds; ++round) {
    std::vector<std::pair<double, int>> costs;
    for (int atom = 0; atom < atoms.cols(); ++atom) {
      if (atom == point || std::ranges::count(chosen, atom) > 0) continue;
      std::vector<int> tried = chosen;
      tried.push_back(atom);
      costs.emplace_back(settings.solver == Solver::Aols ? residual(tried).norm()
                                                         : -std::abs(residual(chosen).dot(atoms.col(atom))),
                         atom);
    }
    std::ranges::sort(costs);
    for (int i = 0; i < settings.aolsL; ++i) chosen.push_back(costs[i].second);
  }
  return fitOn(atoms, chosen, atoms.col(point));
}

float muOf(const Matrix& points) {
  Matrix correlations = (points.transpose() * points).cwiseAbs();
  correlations.diagonal().setZero();
  return correlations.colwise().maxCoeff().minCoeff();
}

TEST(SelfExpression, GreedySolversMatchTheTextbook) {
  const Snapshot snapshot = scatteredSnapshot(1);
  for (const auto& [solver, perRound] : {std::pair{Solver::Omp, 1}, {Solver::Aols, 1}, {Solver::Aols, 3}}) {
    const ExpressionSettings settings{.solver = solver, .rounds = 3, .aolsL = perRound};
    const Matrix found = selfExpression(snapshot, settings, {});
    for (int point = 0; point < snapshot.size(); point += 7) {
      const Eigen::VectorXd expected = textbookPursuit(snapshot.features.cast<double>(), point, settings);
      EXPECT_LT((found.col(point).cast<double>() - expected).norm(), 1e-3 * expected.norm()) << point;
    }
  }
}

TEST(SelfExpression, LassoMeetsTheConditionsForAnOptimum) {
  for (const float fitWeight : {5.0F, 20.0F, 800.0F}) {
    const Snapshot snapshot = scatteredSnapshot(static_cast<int>(fitWeight));
    const Matrix& points = snapshot.features;
    const Matrix found = selfExpression(snapshot, {.fitWeight = fitWeight}, {});
    Matrix pull = points.transpose() * (points - points * found) * fitWeight / muOf(points);
    pull.diagonal().setZero();
    EXPECT_TRUE(found.diagonal().isZero(0));
    EXPECT_LT(pull.cwiseAbs().maxCoeff(), 1.02);
    EXPECT_LT((found.array() != 0).select(pull - found.cwiseSign(), 0).cwiseAbs().maxCoeff(), 0.02);
  }
}

TEST(SelfExpression, AdmmNearsTheSameOptimum) {
  const Snapshot snapshot = scatteredSnapshot(2);
  const Matrix& points = snapshot.features;
  const auto cost = [&](bool admm) {
    const Matrix found = selfExpression(snapshot, {.fitWeight = 20, .admm = admm}, {});
    EXPECT_TRUE(found.diagonal().isZero(0));
    return 10 / muOf(points) * (points - points * found).squaredNorm() + found.cwiseAbs().sum();
  };
  EXPECT_NEAR(cost(true) / cost(false), 1.002, 0.0021);
}

TEST(SelfExpression, NeighbourhoodsOfEveryoneChangeNothing) {
  const Snapshot all = scatteredSnapshot(3);
  Snapshot near = all;
  near.neighbours = Matrix::Ones(all.size(), all.size()).sparseView();
  const Matrix innovation = scatteredSnapshot(4).features;
  for (const Solver solver : {Solver::Omp, Solver::Aols, Solver::Bp}) {
    const ExpressionSettings settings{.solver = solver, .rounds = 3, .aolsL = 2, .fitWeight = 20};
    EXPECT_TRUE(selfExpression(near, settings, {}, innovation)
                    .isApprox(selfExpression(all, settings, {}, innovation), 1e-3F));
  }
}

TEST(SelfExpression, UsesOnlyNeighbours) {
  Snapshot snapshot = scatteredSnapshot(5);
  const Matrix allowed = Matrix::NullaryExpr(
      70, 70, [](Eigen::Index i, Eigen::Index j) { return (i + j) % 5 == 0 ? 1.0F : 0.0F; });
  snapshot.neighbours = allowed.sparseView();
  const Matrix found = selfExpression(snapshot, {.solver = Solver::Aols, .rounds = 3}, {});
  EXPECT_EQ((found.array() != 0).count(), 3 * 70);
  EXPECT_EQ(found.cwiseProduct(allowed), found);
}

TEST(SelfExpression, ACopyDoesNotCutItsPointOff) {
  Snapshot snapshot = scatteredSnapshot(6);
  snapshot.features.col(1) = -snapshot.features.col(0);
  const SparseMatrix found = selfExpression(snapshot, {.solver = Solver::Omp, .rounds = 3}, {});
  EXPECT_EQ(found.coeff(1, 0), 0);
  EXPECT_EQ(found.col(0).nonZeros(), 3);
}

TEST(SelfExpression, RefusesAllPairsOfTooManyPoints) {
  EXPECT_THAT([] { expressionByViews(Matrix::Zero(1, 3'000'000), 3'000'000, {}, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("points would fit")));
}

}  // namespace
}  // namespace escm
