#include <gmock/gmock.h>

#include <cmath>

#include "core/base/random.h"
#include "core/features/pictures.h"
#include "core/io/load.h"
#include "core/methods/isa/image_graph.h"
#include "core/methods/isa/isa_network.h"
#include "core/run/run.h"
#include "tests/support/files.h"

namespace escm {
namespace {

Matrix noiseMatrix(int rows, int columns, Random& random) {
  return Matrix::NullaryExpr(rows, columns, [&] { return random.normal(); });
}

IsaObjective smallObjective(float lambda) {
  Random random(3);
  const Matrix prior =
      (0.3F * noiseMatrix(20, 20, random)).unaryExpr([](float c) { return std::abs(c) > 0.4F ? c : 0; });
  return {{noiseMatrix(6, 60, random), noiseMatrix(6, 20, random)}, prior.sparseView(), lambda};
}

/// Stripes at three slopes, with random phase, contrast and noise: alike in texture but not in pixels.
Dataset stripes(int side) {
  Random random(5);
  Dataset dataset;
  dataset.geometry = ImageGeometry{side, side + 2};
  Matrix& pixels = dataset.steps.emplace_back(0.03F * noiseMatrix(side * (side + 2), 60, random));
  dataset.channels.resize(pixels.rows());
  Labels& truth = dataset.truth.emplace_back();
  for (int i = 0; i < pixels.cols(); ++i) {
    truth.push_back(i % 3);
    const float phase = random.uniform(0, 6.3F), contrast = random.uniform(0.2F, 0.3F),
                angle = 0.78F * (i % 3);
    for (int pixel = 0; pixel < pixels.rows(); ++pixel) {
      const int x = pixel / (side + 2), y = pixel % (side + 2);
      pixels(pixel, i) += 0.5F + contrast * std::sin(phase + x * std::cos(angle) + y * std::sin(angle));
    }
  }
  return dataset;
}

double accuracyOf(const Dataset& dataset, const Options& options) {
  return 1 - run(dataset, options).score.value_or(Score{1, 0}).error;
}

TEST(IsaNetwork, GradientMatchesFiniteDifferences) {
  for (const float lambda : {0.0F, 3.0F}) {
    const IsaObjective objective = smallObjective(lambda);
    const Eigen::MatrixXd weights = trainIsa(objective, 0, 1, {}).weights;
    const Eigen::MatrixXd gradient = objective.at(weights, {}).gradient;
    for (int i = 0; i < weights.size(); ++i) {
      Eigen::MatrixXd step = Eigen::MatrixXd::Zero(6, 6);
      step(i) = 2e-3;
      const double rise = objective.at(weights + step, {}).total() - objective.at(weights - step, {}).total();
      EXPECT_NEAR(gradient(i), rise / 4e-3, 1e-3 * gradient.cwiseAbs().maxCoeff());
    }
  }
}

TEST(IsaNetwork, TrainingLowersTheLossAndKeepsTheWeightsOrthogonal) {
  const TrainedIsa trained = trainIsa(smallObjective(3), 20, 1, {});
  EXPECT_TRUE((trained.weights * trained.weights.transpose()).isIdentity(1e-9));
  ASSERT_GT(trained.loss.size(), 5);
  for (size_t i = 1; i < trained.loss.size(); ++i) {
    EXPECT_LT(trained.loss[i].reconstruction + trained.loss[i].sparsity,
              trained.loss[i - 1].reconstruction + trained.loss[i - 1].sparsity);
  }
}

TEST(Pictures, ResamplingAveragesAreas) {
  EXPECT_TRUE(resampled(Matrix{{0, 3, 6}, {6, 9, 12}}, {2, 1}).isApprox(Matrix{{4, 8}}));
}

TEST(Isa, FindsTexturesThatKmeansOnPixelsMisses) {
  Options options;
  options.method = "kmeans";
  EXPECT_LT(accuracyOf(stripes(20), options), 0.8);
  for (const char* method : {"isa", "isasp"}) {
    for (const Finish finish : {Finish::Ssc, Finish::Kmeans}) {
      options.method = method;
      options.finish = finish;
      for (const int side : {10, 20, 48})
        EXPECT_GT(accuracyOf(stripes(side), options), 0.95) << method << side;
    }
  }
}

TEST(Isa, GivesTheSameFiltersAndLabelsAtAnyThreadCountAndOrder) {
  Dataset dataset = stripes(20);
  const Result result = run(dataset, {});
  EXPECT_EQ(result.filters.rows(), 36);
  dataset.steps[0].rowwise().reverseInPlace();
  Options options;
  options.threads = 1;
  const Result reversed = run(dataset, options);
  EXPECT_EQ(result.filters, reversed.filters);
  EXPECT_TRUE(std::equal(result.snapshots[0].labels.begin(), result.snapshots[0].labels.end(),
                         reversed.snapshots[0].labels.rbegin()));
}

TEST(Isa, SurvivesBlankImagesAndRefusesTinyOnes) {
  Dataset dataset = stripes(12);
  dataset.steps[0].leftCols(3).setConstant(0.5F);
  EXPECT_GT(accuracyOf(dataset, {}), 0.9);
  EXPECT_THAT([] { run(stripes(3), {}); }, testing::ThrowsMessage<Error>(testing::HasSubstr("3 x 5")));
}

TEST(Isa, CountsWellSeparatedPictures) {
  Random random(2);
  Problem problem;
  Snapshot& snapshot = problem.snapshots.emplace_back();
  snapshot.plain = noiseMatrix(144, 9, random).replicate(1, 8) + 0.2F * noiseMatrix(144, 72, random);
  snapshot.points.resize(72);
  EXPECT_EQ(imageClusterCount(problem, {12, 12}, {}), 9);
}

TEST(Isa, ClustersTheOrlFaces) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset faces = loadDataset({test::realData("faces/ORL_32x32.mat")});
  for (const auto& [preset, bar] : {std::pair{Preset::Tuned, 0.84}, {Preset::Paper, 0.71}}) {
    Options options;
    options.preset = preset;
    double sum = 0;
    for (; options.seed < 5; ++options.seed) sum += accuracyOf(faces, options);
    EXPECT_GT(sum / 5, bar);
  }
}

}  // namespace
}  // namespace escm
