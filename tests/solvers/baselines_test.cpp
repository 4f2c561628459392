#include "core/methods/baselines.h"

#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "core/cluster/scores.h"
#include "core/methods/sparse/forgetting.h"
#include "core/methods/sparse/history.h"
#include "tests/solvers/subspace_problem.h"

namespace escm {
namespace {

/// At each step `turnover` points leave and as many arrive.
Problem evolvingProblem(int count, int turnover, float noise) {
  Random random(7);
  Problem problem;
  for (int t = 0; t < 5; ++t)
    problem.snapshots.push_back(test::subspaceSnapshot(t * turnover, count, noise, random));
  return problem;
}

Solution solved(const Problem& problem, std::string_view method, Solver solver, const Monitor& monitor = {}) {
  const Recipe recipe{.amongNeighbours = problem.snapshots.back().neighbours.size() > 0, .solver = {solver}};
  return methodNamed(method).solve({problem, recipe, monitor});
}

double lastError(const Problem& problem, const Solution& solution) {
  Labels truth = problem.snapshots.back().points;
  for (int& label : truth) label %= 3;
  return score(solution.snapshots.back().partition.labels, truth).value_or(Score{1, 0}).error;
}

class Baseline : public testing::TestWithParam<std::tuple<const char*, Solver>> {
 protected:
  static Solution solve(const Problem& problem, const Monitor& monitor = {}) {
    return solved(problem, std::get<0>(GetParam()), std::get<1>(GetParam()), monitor);
  }
};

INSTANTIATE_TEST_SUITE_P(All, Baseline,
                         testing::Combine(testing::Values("static", "affect", "cesm"),
                                          testing::Values(Solver::Omp, Solver::Aols, Solver::Bp)));

TEST_P(Baseline, FindsSubspacesWhilePointsComeAndGo) {
  for (const int turnover : {0, 40, 150}) {
    const Problem problem = evolvingProblem(150, turnover, 0.002F);
    EXPECT_LT(lastError(problem, solve(problem)), 0.03) << turnover;
  }
}

TEST_P(Baseline, IsTheSameAtAnyThreadCountAndNeverLooksAhead) {
  Problem problem = evolvingProblem(400, 20, 0.1F);
  const Solution whole = solve(problem);
  problem.snapshots.resize(3);
  withThreads(1, [&] {
    const SnapshotSolution last = solve(problem).snapshots.back();
    EXPECT_EQ(last.partition.labels, whole.snapshots[2].partition.labels);
    EXPECT_EQ(Matrix(last.coefficients), Matrix(whole.snapshots[2].coefficients));
  });
}

TEST_P(Baseline, SurvivesFewBlankAndEqualPoints) {
  Random random(1);
  Problem problem;
  for (const int count : {0, 1, 2, 30, 30, 0, 30})
    problem.snapshots.push_back(test::subspaceSnapshot(0, count, 0, random));
  problem.snapshots[3].features.setZero();
  problem.snapshots[4].features.setConstant(1 / std::sqrt(12.0F));
  problem.snapshots[6].features.col(3).setZero();
  const Solution solution = solve(problem);
  for (size_t t = 0; t < problem.snapshots.size(); ++t) {
    const SnapshotSolution& answer = solution.snapshots[t];
    EXPECT_EQ(answer.partition.labels.size(), problem.snapshots[t].points.size());
    EXPECT_THAT(answer.partition.labels, testing::Each(testing::AnyOf(0, 1, 2)));
    EXPECT_TRUE(Matrix(answer.coefficients).allFinite());
    EXPECT_TRUE(std::isfinite(answer.alpha.value_or(0)));
  }
}

TEST_P(Baseline, Stops) {
  std::stop_source source;
  const Monitor monitor{.stop = source.get_token(),
                        .onProgress = [&](const Progress&) { source.request_stop(); }};
  EXPECT_THROW(solve(evolvingProblem(60, 0, 0), monitor), Stopped);
}

TEST(Baselines, MemoryHelpsInNoise) {
  const Problem problem = evolvingProblem(150, 0, 0.25F);
  const double alone = lastError(problem, solved(problem, "static", Solver::Omp));
  EXPECT_LT(lastError(problem, solved(problem, "cesm", Solver::Omp)), alone);
  EXPECT_LT(lastError(problem, solved(problem, "affect", Solver::Omp)), alone);
}

TEST(Baselines, CesmCanStartFromSsc) {
  const Problem problem = evolvingProblem(60, 0, 0.1F);
  EXPECT_EQ(Matrix(kCesm.solve({problem, {.firstSolver = Solver::Bp}, {}}).snapshots[0].coefficients),
            Matrix(solved(problem, "static", Solver::Bp).snapshots[0].coefficients));
}

TEST(History, FollowsIdentities) {
  Snapshot before, now;
  before.points = {2, 5, 9};
  now.points = {5, 7, 9};
  const Matrix past{{0, 1, 2}, {3, 0, 4}, {5, 6, 0}}, present{{0, 8, 0}, {2, 0, 0}, {0, 0, 0}};
  const History history(past.sparseView(), before, now);
  EXPECT_EQ(Matrix(history.blendedWith(present.sparseView(), 0.5F)),
            (Matrix{{0, 8, 2}, {1, 0, 0}, {3, 0, 0}}));
}

TEST(Forgetting, IsTheShareOfVarianceInTheExpectedError) {
  // One cluster with links 1, 2, 3: each has variance 2/3 about 2, from which a past of 4s is 2 away.
  const Matrix present{{0, 1, 2}, {1, 0, 3}, {2, 3, 0}}, past{{0, 4, 4}, {4, 0, 4}, {4, 4, 0}};
  EXPECT_NEAR(forgettingFactor(present.sparseView(), past.sparseView(), {0, 0, 0}), (2 / 3.0) / (2 / 3.0 + 4),
              1e-6);
}

TEST(Methods, HaveTitlesAndRefuseOtherNames) {
  Options options;
  options.method = "cesm";
  EXPECT_EQ(methodTitle(options), "CESM, AOLS-3");
  options.method = "isasp";
  options.preset = Preset::Paper;
  EXPECT_EQ(methodTitle(options), "ISASP + SSC (paper)");
  EXPECT_THROW(methodNamed("dbscan"), UsageError);
}

}  // namespace
}  // namespace escm
