#pragma once

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/io/load.h"
#include "tests/support/files.h"

namespace escm::test {

/// Matches a callable that throws Error with all these words.
auto failsWith(const auto&... words) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(words)...));
}

/// A few random edits, which draw on these bytes and on the text itself.
inline std::string mutated(std::string text, Random& random, std::string_view alphabet) {
  for (int edits = 1 + random.below(4); edits > 0 && !text.empty(); --edits) {
    const int at = random.below(static_cast<int>(text.size()));
    const char byte = alphabet[random.below(static_cast<int>(alphabet.size()))];
    switch (random.below(4)) {
      case 0:
        text[at] = byte;
        break;
      case 1:
        text.insert(at, 1 + random.below(3), byte);
        break;
      case 2:
        text.erase(at, 1 + random.below(6));
        break;
      default:
        text.insert(at, text.substr(random.below(static_cast<int>(text.size())), random.below(20)));
    }
  }
  return text;
}

/// Eight frames of a 6 x 5 grid of points, which slides further in a frame than its points are apart.
inline std::vector<Matrix> slidingGrid() {
  std::vector<Matrix> steps(8, Matrix(2, 30));
  for (int frame = 0; frame < 8; ++frame) {
    for (int point = 0; point < 30; ++point)
      steps[frame].col(point) =
          Eigen::Vector2i(10 * (point % 6) + 12 * frame, 10 * (point / 6) + frame).cast<float>();
  }
  return steps;
}

/// Two tight groups that drift, measured afresh at each of twelve steps.
inline std::vector<Matrix> noisyGroups() {
  Random random(1);
  std::vector<Matrix> steps;
  for (int step = 0; step < 12; ++step) {
    Matrix& values = steps.emplace_back(2, 60);
    for (float& value : values.reshaped()) value = static_cast<float>(step) + random.normal();
    values.rightCols(30).array() += 200;
  }
  return steps;
}

/// What every reader promises of a data set that it returns.
inline void expectSound(const Dataset& dataset) {
  ASSERT_GT(dataset.pointCount(), 0);
  for (const Matrix& step : dataset.steps) {
    ASSERT_EQ(step.rows(), std::ssize(dataset.channels));
    ASSERT_EQ(step.cols(), dataset.pointCount());
    for (const auto point : step.colwise()) ASSERT_TRUE(point.allFinite() || point.array().isNaN().all());
  }
  for (const Labels& labels : dataset.truth) ASSERT_EQ(std::ssize(labels), dataset.pointCount());
  ASSERT_EQ(trueClassCount(dataset), std::ssize(dataset.truthNames));
}

}  // namespace escm::test
