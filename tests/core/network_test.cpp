#include <gmock/gmock.h>

#include <cmath>

#include "core/base/components.h"
#include "core/methods/lstm/trainer.h"

namespace escm {
namespace {

constexpr int kNetworkPoints = 37;
constexpr int kNetworkFeatures = 3;
constexpr int kNetworkHidden = 9;

struct NetworkCase {
  const char* name;
  double lambda;
  int subsequence;
  int sequences;
};

/// The paper's equations 7 and 11 written out in double precision, sharing no arithmetic with the trainer.
class ReferenceNetwork {
 public:
  ReferenceNetwork(HeadNetwork& model, std::vector<Sequence> runs, const Training& training)
      : model_(model), runs_(std::move(runs)), training_(training) {
    for (int layer = 0; layer < 3; ++layer) {
      const std::span<float> values = model.parameters()[layer]->value.span();
      weights[layer].assign(values.begin(), values.end());
    }
  }

  /// The sum over all runs and snapshots.
  double loss() const {
    double sum = 0;
    const int h = kNetworkHidden;
    const auto sigmoid = [](double z) { return 1 / (1 + std::exp(-z)); };
    for (const Sequence& run : runs_) {
      const Matrix inputs = lstmInputs(model_, run);
      std::vector<double> state(h + 1);
      state[h] = 1;
      std::vector<double> cell(h);
      for (int t = 0; t < std::ssize(run); ++t) {
        const std::vector<double> input(inputs.col(t).begin(), inputs.col(t).end());
        const std::vector<double> previous = state;
        const auto gate = [&](int index) {
          return output(0, 0, index, input) + output(1, 0, index, previous);
        };
        for (int i = 0; i < h; ++i) {
          cell[i] = sigmoid(gate(h + i)) * cell[i] + sigmoid(gate(i)) * std::tanh(gate(2 * h + i));
          state[i] = sigmoid(gate(3 * h + i)) * std::tanh(cell[i]);
        }
        sum += snapshotLoss(*run[t], state);
      }
    }
    return sum;
  }

  std::array<std::vector<double>, 3> weights;

 private:
  double output(int layer, std::size_t offset, int index, const std::vector<double>& input) const {
    double sum = 0;
    for (std::size_t i = 0; i < input.size(); ++i) {
      sum += input[i] * weights[layer][offset + (index / kTile * input.size() + i) * kTile + index % kTile];
    }
    return sum;
  }

  double snapshotLoss(const Snapshot& snapshot, const std::vector<double>& state) const {
    const Head& head = model_.head;
    const std::vector<int> columns = columnsByIdentity(snapshot.points, head.points);
    double sum = 0;
    for (int column = 0; column < snapshot.size(); ++column) {
      const int point = snapshot.points[column];
      Eigen::Vector3d residual = snapshot.features.col(column).cast<double>();
      for (int i = 0; i < head.tiles() * kTile; ++i) {
        const int atom = head.atom(point, i);
        if (atom < 0 || columns[atom] < 0) continue;
        const double coefficient = output(2, point * head.weightsPerPoint(), i, state);
        residual -= coefficient * snapshot.features.col(columns[atom]).cast<double>();
        sum += training_.lambda * std::abs(coefficient);
      }
      sum += residual.squaredNorm() / 2;
    }
    return sum;
  }

  const HeadNetwork& model_;
  std::vector<Sequence> runs_;
  Training training_;
};

class Network : public testing::TestWithParam<NetworkCase> {
 protected:
  Network() : model_(randomModel()) {
    snapshots_.resize(5 * GetParam().sequences);
    for (Snapshot& snapshot : snapshots_) {
      for (int point = 0; point < kNetworkPoints; ++point) {
        if (random_.uniform() < 0.85F) snapshot.points.push_back(point);
      }
      snapshot.features.resize(kNetworkFeatures, snapshot.size());
      for (float& value : snapshot.features.reshaped()) value = random_.normal();
      snapshot.features = unitColumns(snapshot.features);
      if (sequences_.empty() || sequences_.back().size() == 5) sequences_.emplace_back();
      sequences_.back().push_back(&snapshot);
    }
  }

  HeadNetwork randomModel() {
    HeadNetwork model = newHeadNetwork(kNetworkFeatures, kNetworkPoints, kNetworkHidden, 1, {});
    fillUniform(model.head.weights.value.span(), 0.3F, 2);
    return model;
  }

  std::vector<Sequence> runs() const {
    const int length = GetParam().subsequence > 0 ? GetParam().subsequence : 5;
    std::vector<Sequence> all;
    for (const Sequence& sequence : sequences_) {
      for (int start = 0; start + length <= 5; ++start)
        all.emplace_back(&sequence[start], &sequence[start] + length);
    }
    return all;
  }

  Random random_{7};
  HeadNetwork model_;
  std::vector<Snapshot> snapshots_;
  std::vector<Sequence> sequences_;
  Training training_{kNetworkHidden, 1, GetParam().lambda, 1e-3, 0, GetParam().subsequence};
};

TEST_P(Network, GradientsAgreeWithFiniteDifferences) {
  ReferenceNetwork reference(model_, runs(), training_);
  Trainer trainer(model_, sequences_, training_, {});
  const LossTerms mean = trainer.epoch({});
  const double loss = reference.loss();
  // The trainer's objective is this multiple of the summed loss.
  const double scale = (mean.reconstruction + mean.sparsity) * trainer.objectiveScale() / loss;
  const double examples = static_cast<double>(runs().size() * runs().front().size());
  EXPECT_NEAR(scale * kNetworkPoints * kNetworkPoints * examples, 1, 1e-5);

  for (int layer = 0; layer < 3; ++layer) {
    const Parameters& parameters = *model_.parameters()[layer];
    int moving = 0;
    for (int trial = 0; trial < 60; ++trial) {
      const int i = random_.below(static_cast<int>(parameters.value.size()));
      double& weight = reference.weights[layer][i];
      // No gradient is stored. After one step, Adam's second moment gives its size and the step its sign.
      const double size = std::sqrt(parameters.square.data()[i] / (1 - AdamStep::kSquareDecay)) / scale;
      const double gradient = std::copysign(size, weight - parameters.value.data()[i]);
      constexpr double kNudge = 1e-7;
      weight += kNudge;
      const double difference = (reference.loss() - loss) / kNudge;
      weight -= kNudge;
      EXPECT_NEAR(gradient, difference, 2e-4 + 1e-3 * std::abs(difference))
          << "layer " << layer << ", weight " << i;
      moving += std::abs(difference) > 0.01 ? 1 : 0;
    }
    EXPECT_GT(moving, 10) << "layer " << layer;
  }
}

TEST_P(Network, TrainingLowersTheLossThatItsCoefficientsShow) {
  training_.rate = 3e-3;
  training_.subsequence = 0;
  Trainer trainer(model_, std::span(sequences_).first(1), training_, {});
  const LossTerms first = trainer.epoch({});
  for (int epoch = 0; epoch < 60; ++epoch) trainer.epoch({});

  const Matrix states = hiddenStates(model_, sequences_[0], true);
  double squares = 0;
  double points = 0;
  for (int t = 0; t < 5; ++t) {
    const Matrix coefficients = coefficientsOf(model_.head, states.col(t), snapshots_[t], {});
    EXPECT_TRUE(coefficients.diagonal().isZero(0));
    squares += (snapshots_[t].features - snapshots_[t].features.lazyProduct(coefficients)).squaredNorm();
    points += snapshots_[t].size();
  }
  const LossTerms last = trainer.epoch({});
  EXPECT_NEAR(last.reconstruction, squares / 2 / points, 1e-5);
  EXPECT_LT(last.reconstruction + last.sparsity, 0.6 * (first.reconstruction + first.sparsity));
}

TEST_P(Network, GrowingKeepsWhatWasLearned) {
  const auto coefficients = [&] {
    return Matrix(
        coefficientsOf(model_.head, hiddenStates(model_, sequences_[0], true).col(4), snapshots_[4], {}));
  };
  const Matrix before = coefficients();
  grow(model_, 70);
  EXPECT_EQ(model_.head.points, 70);
  EXPECT_TRUE(coefficients().isApprox(before, 1e-5F));
}

INSTANTIATE_TEST_SUITE_P(Heads, Network,
                         testing::Values(NetworkCase{"AllPairsSparse", 0.1, 0, 1},
                                         NetworkCase{"AllPairsPlain", 0, 0, 1},
                                         NetworkCase{"SlidingRuns", 0.1, 3, 1},
                                         NetworkCase{"ManySequences", 0.1, 0, 2}),
                         [](const auto& instance) { return instance.param.name; });

TEST(Adam, FollowsKingmaAndBaAndDecaysWeightsButNotBiases) {
  Parameters parameters{FloatBuffer(2 * kTile)};
  std::ranges::fill(parameters.value.span(), 0.5F);
  parameters.startTraining();
  const std::array<float, 2 * kExampleGroup> input{1, 0, 0, 0, 1, 0, 0, 0};
  std::array<double, 2> weight{0.5, 0.5};
  std::array<double, 2> mean{};
  std::array<double, 2> square{};
  for (int step = 1; step <= 40; ++step) {
    const float gradient = std::sin(0.3F * static_cast<float>(step));
    const std::vector<float> gradients(kExampleGroup * kTile, gradient);
    layerBackward({1, 2, kExampleGroup, input.data()}, gradients.data(), updateOf(parameters, 0, 1),
                  AdamStep(step, 0.01, 2));
    for (int i = 0; i < 2; ++i) {
      const double full = gradient + (i == 0 ? 2 * weight[i] : 0);
      mean[i] = 0.9 * mean[i] + 0.1 * full;
      square[i] = 0.999 * square[i] + 0.001 * full * full;
      weight[i] -= 0.01 * mean[i] / (1 - std::pow(0.9, step)) /
                   (std::sqrt(square[i] / (1 - std::pow(0.999, step))) + 1e-8);
    }
  }
  for (int i = 0; i < 2 * kTile; ++i) EXPECT_NEAR(parameters.value.data()[i], weight[i / kTile], 1e-3);
}

}  // namespace
}  // namespace escm
