#include <gmock/gmock.h>

#include <cmath>

#include "core/kinds/tracks/random_scene.h"
#include "core/methods/link/expression_loss.h"
#include "core/methods/link/lessons.h"
#include "core/run/conditioning.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

/// The link network for one link at a time, in double precision, sharing no arithmetic with LinkPass.
struct PlainLinkNetwork {
  const LinkNetwork& shape;
  Eigen::VectorXd weights = shape.weights.cast<double>();

  Eigen::ArrayXd layer(LinkNetwork::Layer which, const Eigen::VectorXd& input) const {
    const Eigen::MatrixXd all = shape.layerOf(weights, which);
    return all.leftCols(input.size()) * input + all.rightCols<1>();
  }

  std::vector<Eigen::VectorXd> states(const TileEvidence& evidence, int link) const {
    const int hidden = shape.hidden;
    std::vector<Eigen::VectorXd> all;
    Eigen::ArrayXd cell;
    for (const auto [own, reach] : evidence.steps) {
      const bool first = all.size() % evidence.snapshots == 0;
      if (first) cell.setZero(hidden);
      Eigen::VectorXd input = Eigen::VectorXd::Zero(shape.inputs);
      input.head(evidence.channels) =
          evidence.sheets.row(link).segment(own, evidence.channels).cast<double>();
      if (reach >= 0)
        input.tail(evidence.channels) =
            evidence.sheets.row(link).segment(reach, evidence.channels).cast<double>();
      Eigen::VectorXd joined(shape.encoded() + hidden);
      joined << layer(LinkNetwork::Encoder, input).max(0),
          first ? Eigen::VectorXd::Zero(hidden).eval() : all.back();
      const Eigen::ArrayXd sums = layer(LinkNetwork::Gates, joined);
      const Eigen::ArrayXd gates = 1 / (1 + (-sums).exp());
      cell =
          gates.segment(hidden, hidden) * cell + gates.head(hidden) * sums.segment(2 * hidden, hidden).tanh();
      all.emplace_back(gates.tail(hidden) * cell.tanh());
    }
    return all;
  }

  double chance(const std::vector<Eigen::VectorXd>& states, int snapshots, Vantage vantage) const {
    Eigen::VectorXd paired = Eigen::VectorXd::Zero(2 * shape.hidden);
    if (vantage.past >= 0) paired.head(shape.hidden) = states[vantage.past];
    if (std::ssize(states) > snapshots && vantage.future >= 0 && vantage.future < snapshots)
      paired.tail(shape.hidden) = states[2 * snapshots - 1 - vantage.future];
    return 1 / (1 + std::exp(-layer(LinkNetwork::Output, layer(LinkNetwork::Mixer, paired).max(0))[0]));
  }
};

LinkNetwork anyLinkNetwork(const Problem& problem) {
  LinkNetwork network = untrainedLinkNetwork(problem.links->evidence(), 5, 1);
  Random random(2);
  for (float& weight : network.weights) weight += 0.15F * random.normal();
  return network;
}

void expectGradient(LinkPass& pass, double loss, PlainLinkNetwork& plain,
                    const std::function<double()>& plainLoss) {
  pass.finishLearning();
  const double before = plainLoss();
  EXPECT_NEAR(loss, before, 1e-4 * before);
  Random random(3);
  for (const LinkNetwork::Layer layer :
       {LinkNetwork::Encoder, LinkNetwork::Gates, LinkNetwork::Mixer, LinkNetwork::Output}) {
    const float greatest = plain.shape.layerOf(pass.gradient(), layer).cwiseAbs().maxCoeff();
    EXPECT_GT(greatest, 1e-6) << layer;
    const auto [rows, columns] = plain.shape.shapeOf(layer);
    for (int trial = 0; trial < 25; ++trial) {
      // The first is a bias.
      const int i =
          plain.shape.offsetOf(layer) + (trial == 0 ? rows * columns - 1 : random.below(rows * columns));
      constexpr double kNudge = 1e-6;
      plain.weights[i] += kNudge;
      EXPECT_NEAR(pass.gradient()[i], (plainLoss() - before) / kNudge, 3e-3 * greatest)
          << layer << ", weight " << i;
      plain.weights[i] -= kNudge;
    }
  }
}

TEST(LinkGradient, OfLessonsAgreesWithFiniteDifferences) {
  const Dataset scene = test::withGaps(randomScene(3), 0.3F, 1);
  const Plan plan = planRun(scene, test::optionsOf({{"window", "3"}}));
  const Problem problem = prepare(scene, plan, {}).problem;
  Labels labels;
  for (const int point : problem.origin) labels.push_back(scene.truth[0][point]);
  const Lesson lesson =
      lessonsFrom(problem, std::vector(plan.snapshots.size(), labels), 1, Random(1), {}).front();
  const LinkNetwork network = anyLinkNetwork(problem);
  LinkPass pass(network, true);
  TileEvidence evidence;
  const double loss = learnLesson(lesson, pass, evidence).total();
  ASSERT_TRUE(evidence.bothWays());

  PlainLinkNetwork plain{network};
  expectGradient(pass, loss, plain, [&] {
    double sum = 0;
    for (int link = 0; link < kLinks; ++link) {
      const auto states = plain.states(evidence, link);
      for (int t = 0; t < evidence.snapshots; ++t) {
        for (const int future : {-1, t}) {
          const double chance = plain.chance(states, evidence.snapshots, {t, future});
          if (lesson.together(link, t) != 0)
            sum -= std::log(lesson.together(link, t) > 0 ? chance : 1 - chance);
        }
      }
    }
    return sum / 2 / lesson.together.cwiseAbs().sum();
  });
}

TEST(LinkGradient, OfSelfExpressionAgreesWithFiniteDifferences) {
  constexpr double kLambda = 0.2;
  const Dataset table = test::driftingBlobs(3, 30, 4, 7, 1);
  const Problem problem =
      prepare(table, planRun(table, test::optionsOf({{"structure", "compact"}})), {}).problem;
  const LinkNetwork network = anyLinkNetwork(problem);
  for (const int known : {7, 1}) {
    const std::vector<Passage> passages = passagesOf(*problem.links, 7, known, true, {});
    const ExpressionExample example =
        anyExample(problem, std::span(passages).last(1), {.lambda = kLambda}, Random(known));
    LinkPass pass(network, true);
    TileEvidence evidence;
    const double loss = learnToExpress(example, pass, evidence).total();

    PlainLinkNetwork plain{network};
    expectGradient(pass, loss, plain, [&] {
      double sum = 0;
      double unit = 0;
      for (const int t : example.targets) {
        const Eigen::MatrixXd points = problem.snapshots[t].features.cast<double>();
        const Eigen::VectorXd point = points.col(example.tile.from[0]);
        const int count = static_cast<int>((example.tile.to >= 0).count());
        Eigen::VectorXd coefficients(count);
        for (int link = 0; link < count; ++link)
          coefficients[link] = plain.chance(plain.states(evidence, link), 7, {t - 1, t + 1});
        coefficients /= coefficients.sum();
        const Eigen::MatrixXd others = points(Eigen::all, example.tile.to.head(count));
        const Eigen::VectorXd squares = (others.colwise() - point).colwise().squaredNorm();
        sum += (point - others * coefficients).squaredNorm() / 2 + kLambda * squares.dot(coefficients);
        unit += squares.mean();
      }
      return sum / unit;
    });
  }
}

}  // namespace
}  // namespace escm
