#include "core/features/motion_similarity.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/columns.h"
#include "core/base/knob.h"
#include "core/base/random.h"
#include "core/features/preferences.h"
#include "core/features/subspaces.h"

namespace escm {
namespace {

/// One batch of hypotheses between two frames.
struct Trial {
  int from = 0;
  int to = 0;
  MotionModel model = MotionModel::Affine;
};

std::vector<Trial> trialsFor(int frames) {
  std::vector<Trial> trials;
  const auto add = [&](int mask, int from, int to) {
    for (int m = 0; m < 4; ++m)
      if (mask >> m & 1) trials.push_back({from, to, static_cast<MotionModel>(m)});
  };
  for (int frame = 0; frame + 1 < frames; ++frame) add(KNOB(M1, 4), frame, frame + 1);
  const int half = std::max(2, frames / 2);
  for (int frame = 0; frame + half < frames; ++frame) add(KNOB(M2, 4), frame, frame + half);
  add(KNOB(M3, 4), 0, frames - 1);
  return trials;
}

/// Each further member is the nearest to the first of a few drawn at random: a local sample whose reach
/// varies, without a search structure.
void drawSample(std::span<const Match> matches, float flowWeight, Random& random, std::span<Match> sample) {
  const int size = static_cast<int>(matches.size());
  std::array<int, 8> chosen{random.below(size)};
  const Match seed = sample[0] = matches[chosen[0]];
  const int draws =
      std::min(size / 4 + 1, static_cast<int>(KNOB(Q0, 8) * std::exp2(KNOB(QR, 2) * random.uniform())));
  for (int member = 1; member < std::ssize(sample); ++member) {
    float nearest = INFINITY;
    for (int draw = 0; draw < draws || nearest == INFINITY; ++draw) {
      const int index = random.below(size);
      const Match& match = matches[index];
      const float dx = match.x - seed.x;
      const float dy = match.y - seed.y;
      const float du = match.u - seed.u - dx;
      const float dv = match.v - seed.v - dy;
      const float distance = dx * dx + dy * dy + flowWeight * (du * du + dv * dv);
      if (distance >= nearest ||
          std::find(chosen.begin(), chosen.begin() + member, index) != chosen.begin() + member)
        continue;
      nearest = distance;
      chosen[member] = index;
    }
    sample[member] = matches[chosen[member]];
  }
}

float flowWeightOf(std::span<const Match> matches) {
  Eigen::Array4d sum = Eigen::Array4d::Zero();
  Eigen::Array4d square = sum;
  for (const Match& match : matches) {
    const Eigen::Array4d values(match.x, match.y, match.u - match.x, match.v - match.y);
    sum += values;
    square += values.square();
  }
  const Eigen::Array4d spread = square - sum.square() / static_cast<double>(matches.size());
  return static_cast<float>(KNOB(FLOW, 1) * spread.head<2>().sum() / (spread.tail<2>().sum() + 1e-9));
}

}  // namespace

SparseMatrix motionNeighbours(const Window& window, const Matrix& features, int stream,
                              const Monitor& monitor) {
  const int size = window.size();
  const int stride = (size + 7) / 8 * 8;
  const std::vector<Trial> trials = trialsFor(window.steps());
  const int preferred = static_cast<int>(kBatch * KNOB(TOP, 0.1));
  std::vector<std::uint64_t> words(trials.size() * kBatchWords * stride);
  const SparseMatrix guide =
      KNOB(GUIDE, 1) > 0
          ? correlatedNeighbours(features, std::min<int>(KNOB(GK, 16), size / 8 + 3), 0, monitor)
          : SparseMatrix();
  const auto batch = std::make_unique<HypothesisBatch>();
  Eigen::ArrayXf trialCount = Eigen::ArrayXf::Zero(size);
  std::vector<std::uint64_t> tried((trials.size() + 63) / 64 * stride);
  for (std::size_t index = 0; index < trials.size(); ++index) {
    monitor.checkStop();
    const Trial& trial = trials[index];
    std::vector<int> tracks;
    std::vector<Match> matches;
    for (int track = 0; track < size; ++track) {
      if (window.seen(0, track) > trial.from || window.seen(1, track) <= trial.to) continue;
      const auto positions = window.values.col(track);
      tracks.push_back(track);
      matches.push_back({positions[2 * trial.from], positions[2 * trial.from + 1], positions[2 * trial.to],
                         positions[2 * trial.to + 1]});
    }
    if (std::ssize(matches) <= sampleSize(trial.model)) continue;
    Random random(stream + 1000 * KNOB(STREAM, 0), index);
    std::vector<int> place(size, -1);
    for (std::size_t i = 0; i < tracks.size(); ++i) place[tracks[i]] = i;
    const float flowWeight = flowWeightOf(matches);
    for (int h = 0; h < kBatch; ++h) {
      std::array<Match, 8> storage;
      const std::span<Match> sample(storage.data(), sampleSize(trial.model));
      bool ok = h < KNOB(GUIDE, 1) * kBatch;
      if (ok) {
        std::array<int, 8> chosen{tracks[random.below(tracks.size())]};
        const int walk = 1 + random.below(KNOB(WALK, 4));
        int have = 1;
        for (int attempt = 0; attempt < 30 && have < std::ssize(sample); ++attempt) {
          int at = chosen[KNOB(CHAIN, 0) ? random.below(have) : 0];
          for (int step = 0; step < walk; ++step) {
            const int begin = guide.outerIndexPtr()[at], n = guide.outerIndexPtr()[at + 1] - begin;
            if (n > 0) at = guide.innerIndexPtr()[begin + random.below(n)];
          }
          if (place[at] >= 0 && std::find(chosen.begin(), chosen.begin() + have, at) == chosen.begin() + have)
            chosen[have++] = at;
        }
        ok = have == std::ssize(sample);
        for (int i = 0; i < have; ++i) sample[i] = matches[place[chosen[i]]];
      }
      if (!ok) drawSample(matches, flowWeight, random, sample);
      const Hypothesis hypothesis = fitMotion(trial.model, sample);
      for (int entry = 0; entry < 9; ++entry) batch->entries[entry][h] = hypothesis[entry];
    }
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      std::array<std::uint64_t, kBatchWords> bits{};
      markPreferred(*batch, isEpipolar(trial.model), matches[i], preferred, bits.data());
      for (int word = 0; word < kBatchWords; ++word)
        words[(index * kBatchWords + word) * stride + tracks[i]] = bits[word];
      tried[index / 64 * stride + tracks[i]] |= std::uint64_t{1} << (index % 64);
    }
  }

  return buildColumns(size, [&] {
    monitor.checkStop();
    return [&, shared = Eigen::ArrayXf(stride), both = Eigen::ArrayXf(stride), corr = Eigen::ArrayXf(size)](
               int track, std::vector<Entry>& entries) mutable {
      countShared(words, stride, track, shared.data());
      countShared(tried, stride, track, both.data());
      shared /= (both + KNOB(SHRINK, 0.5)) * static_cast<float>(preferred);
      if (KNOB(CP, 1) > 0) {
        corr.matrix().noalias() = features.transpose().lazyProduct(features.col(track));
        corr = corr.abs();
        if (KNOB(CP, 1) == 2) corr = corr.square();
        if (KNOB(CP, 1) == 3) corr = corr.cube();
        if (KNOB(ORK, 1) == 0)
          shared.head(size) = corr;
        else
          shared.head(size) = (shared.head(size) + KNOB(ADD, 0.3F)) * corr;
      }
      shared[track] = 0;
      appendGreatest({shared.data(), static_cast<std::size_t>(size)}, KNOB(NK, 48), entries);
      float top = 0;
      for (Entry& entry : entries) top = std::max(top, entry.value);
      for (Entry& entry : entries) {
        if (KNOB(ROWNORM, 0)) entry.value /= top;
        for (int i = 0; i < KNOB(SQ, 0); ++i) entry.value *= entry.value;
      }
    };
  });
}

}  // namespace escm
