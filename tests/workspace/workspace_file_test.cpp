#include "core/io/workspace/workspace_file.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/io/workspace/digest.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Matrix anyMatrix(Random& random, int rows, int columns) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.reshaped()) value = random.below(9) == 0 ? std::nanf("") : random.normal();
  return matrix;
}

Options anyOptions(Random& random) {
  Options options;
  options.method = random.below(2) == 0 ? "cesm" : "lstm-escm";
  options.seed = random.below(1000);
  if (random.below(2) == 0) options.lambda = random.uniform();
  if (random.below(2) == 0) options.clusters = random.below(5);
  if (random.below(2) == 0) options.preset = Preset::Paper;
  if (random.below(2) == 0) options.selection.latitude = {-55 * random.uniform(), 12.5};
  if (random.below(2) == 0) options.selection.variables = {"température", "depth, m"};
  return options;
}

std::shared_ptr<const Result> anyResult(Random& random, int points) {
  Result result;
  result.options = anyOptions(random);
  result.used = anyOptions(random);
  result.clusters = 1 + random.below(5);
  result.seconds = random.uniform();
  result.notes = {"A \"note\"\non two lines"};
  result.loss.resize(random.below(4), {random.uniform(), random.uniform()});
  if (random.below(2) == 0) result.score = {random.uniform(), random.uniform()};
  if (random.below(2) == 0) result.filters = anyMatrix(random, 4, 2);
  for (int index = 0, count = 1 + random.below(3); index < count; ++index) {
    SnapshotResult& snapshot = result.snapshots.emplace_back();
    snapshot.steps = {2 * index, 2};
    snapshot.confidence = anyMatrix(random, points, 1);
    snapshot.embedding = anyMatrix(random, 3, points);
    snapshot.spectrum = anyMatrix(random, random.below(4), 1);
    snapshot.coefficients.resize(points, points);
    snapshot.heldOut = random.below(2) == 0;
    if (random.below(2) == 0) snapshot.alpha = random.uniform();
    for (int point = 0; point < points; ++point) {
      snapshot.labels.push_back(random.below(result.clusters + 1) - 1);
      if (random.below(3) > 0) snapshot.coefficients.insert(random.below(points), point) = random.normal();
    }
  }
  return std::make_shared<const Result>(std::move(result));
}

SavedWork anyWork(int seed) {
  Random random(seed);
  SavedWork work;
  int number = 0;
  for (int index = 0, count = 1 + random.below(3); index < count; ++index) {
    Source& source = work.sources.emplace_back();
    source.inputs = {fmt::format("/no such folder/данные {}.nc", index)};
    source.selection = anyOptions(random).selection;
    source.name = "海 <b>";
    source.classNames[4] = {"", "=AAIW"};
    if (random.below(2) == 0) source.yUp = random.below(2) == 0;
    const int points = 1 + random.below(12);
    for (int run = random.below(3); run >= 0; --run)
      source.runs.push_back({++number, random.next(), anyResult(random, points)});
    if (random.below(2) == 0) continue;
    Dataset tracks;
    tracks.geometry.emplace<TrackGeometry>().width = 640;
    tracks.channels = {{"x", "px"}, {"y", "px"}};
    tracks.steps = {anyMatrix(random, 2, points), anyMatrix(random, 2, points)};
    source.followed.tracks = std::make_shared<const Dataset>(std::move(tracks));
  }
  for (PaneChoice& pane : work.panes)
    pane = {anyOptions(random), number, random.below(2) == 0, random.below(2) == 0};
  work.view = {random.below(9),        "errors",     1,      {0, 1}, 3, 4, {1, 2},
               {{random.normal(), 2}}, {0, 1, 2, 3}, "Flow", true};
  return work;
}

void expectSameBits(const Matrix& found, const Matrix& wanted) {
  EXPECT_EQ(rawBytes(found.data(), found.size()), rawBytes(wanted.data(), wanted.size()));
  EXPECT_TRUE(wanted.size() == 0 || found.rows() == wanted.rows());
}

void expectSameResult(const Result& found, const Result& wanted) {
  EXPECT_EQ(found.options, wanted.options);
  EXPECT_EQ(found.used, wanted.used);
  EXPECT_EQ(std::tie(found.clusters, found.seconds, found.notes),
            std::tie(wanted.clusters, wanted.seconds, wanted.notes));
  EXPECT_EQ(found.score.value_or(Score{-1}).error, wanted.score.value_or(Score{-1}).error);
  expectSameBits(found.filters, wanted.filters);
  EXPECT_EQ(rawBytes(found.loss.data(), found.loss.size()), rawBytes(wanted.loss.data(), wanted.loss.size()));
  ASSERT_EQ(found.snapshots.size(), wanted.snapshots.size());
  for (std::size_t index = 0; index < wanted.snapshots.size(); ++index) {
    const SnapshotResult& one = found.snapshots[index];
    const SnapshotResult& other = wanted.snapshots[index];
    EXPECT_EQ(std::tie(one.steps, one.labels, one.alpha, one.heldOut),
              std::tie(other.steps, other.labels, other.alpha, other.heldOut));
    expectSameBits(one.confidence, other.confidence);
    expectSameBits(one.spectrum, other.spectrum);
    expectSameBits(one.embedding, other.embedding);
    expectSameBits(one.coefficients, other.coefficients);
  }
}

void expectSameWork(const SavedWork& found, const SavedWork& wanted) {
  EXPECT_EQ(found.panes, wanted.panes);
  EXPECT_EQ(found.view, wanted.view);
  ASSERT_EQ(found.sources.size(), wanted.sources.size());
  for (std::size_t index = 0; index < wanted.sources.size(); ++index) {
    const Source& one = found.sources[index];
    const Source& other = wanted.sources[index];
    EXPECT_EQ(std::tie(one.inputs, one.selection, one.name, one.classNames, one.yUp),
              std::tie(other.inputs, other.selection, other.name, other.classNames, other.yUp));
    ASSERT_EQ(one.followed.tracks != nullptr, other.followed.tracks != nullptr);
    if (other.followed.tracks) {
      EXPECT_EQ(fingerprintOf(*one.followed.tracks), fingerprintOf(*other.followed.tracks));
      EXPECT_EQ(one.followed.tracks->as<TrackGeometry>().width, 640);
    }
    ASSERT_EQ(one.runs.size(), other.runs.size());
    for (std::size_t run = 0; run < other.runs.size(); ++run) {
      EXPECT_EQ(one.runs[run].number, other.runs[run].number);
      EXPECT_EQ(one.runs[run].fingerprint, other.runs[run].fingerprint);
      expectSameResult(*one.runs[run].result, *other.runs[run].result);
    }
  }
}

class WorkspaceFileTest : public testing::Test {
 protected:
  void expectRefusal(std::string_view bytes, const char* cause) {
    test::writeBytes(file_, bytes);
    EXPECT_THAT([&] { readWorkspace(file_); },
                ThrowsMessage<Error>(testing::AllOf(HasSubstr("work.escm"), HasSubstr(cause))));
  }

  test::ScratchFolder folder_;
  std::filesystem::path file_ = folder_ / "work.escm";
};

TEST_F(WorkspaceFileTest, WhatIsSavedIsWhatOpens) {
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    writeWorkspace(file_, anyWork(seed));
    expectSameWork(readWorkspace(file_), anyWork(seed));
  }
}

TEST_F(WorkspaceFileTest, AFileOfTheFirstReleaseOpens) {
  const SavedWork work = readWorkspace(WORKSPACE_TESTS_FOLDER "/version1.escm");
  ASSERT_EQ(work.sources.size(), 1);
  const Source& source = work.sources.front();
  EXPECT_THAT(source.inputs, ElementsAre(WORKSPACE_TESTS_FOLDER "/version1.csv"));
  EXPECT_THAT(source.classNames.at(2), ElementsAre("Low"));
  ASSERT_EQ(source.runs.size(), 2);
  EXPECT_EQ(work.panes[1].options.method, "cesm");
  EXPECT_EQ(work.view.overlay, "confidence");
  const Labels& labels = source.runs.front().result->snapshots.back().labels;
  EXPECT_EQ(std::ranges::count(labels, 0), 6);
  EXPECT_EQ(std::ranges::count(labels, 1), 6);
}

TEST_F(WorkspaceFileTest, RunsOnAGridOfTheFirstReleaseKeepItsDefaults) {
  const SavedWork work = readWorkspace(WORKSPACE_TESTS_FOLDER "/version1_grid.escm");
  for (const PaneChoice& pane : work.panes) {
    EXPECT_EQ(pane.options.classes, ClassRule::PerWindow);
    EXPECT_EQ(pane.options.window, 6);
  }
  ASSERT_EQ(work.sources.at(0).runs.size(), 2);
  for (const KeptRun& kept : work.sources[0].runs) {
    EXPECT_EQ(kept.result->options.classes, ClassRule::PerWindow);
    EXPECT_EQ(kept.result->options.window, 6);
    EXPECT_EQ(kept.result->snapshots.size(), 6);
  }
}

TEST_F(WorkspaceFileTest, AFileOfVersionTwoOpens) {
  const SavedWork work = readWorkspace(WORKSPACE_TESTS_FOLDER "/version2.escm");
  ASSERT_EQ(work.collections.size(), 1);
  EXPECT_THAT(work.collections[0].titles, ElementsAre("LSTM-ESCM", "CESM, AOLS-3"));
  ASSERT_EQ(work.collections[0].sequences.size(), 2);
  EXPECT_EQ(work.collections[0].sequences[1].scores.value_or(SequenceScores()).points, 12);
  const Source& source = work.sources.back();
  EXPECT_EQ(source.runs.size(), 2);
  ASSERT_EQ(source.sweeps.size(), 1);
  EXPECT_EQ(source.sweeps[0].option, "lambda");
  EXPECT_GT(source.sweeps[0].trials.at(0).quality.value_or(Quality()).varianceExplained, 0.9);
}

TEST_F(WorkspaceFileTest, DamageIsNamed) {
  writeWorkspace(file_, anyWork(1));
  const std::string whole = test::readBytes(file_);
  expectRefusal("", "not an ESCM Studio workspace");
  expectRefusal("<!DOCTYPE html>", "not an ESCM Studio workspace");
  expectRefusal(whole.substr(0, whole.size() - 1), "cut short");
  expectRefusal(whole.substr(0, whole.size() - 1) + static_cast<char>(~whole.back()), "altered");
  expectRefusal("ESCM-workspace 4 0\n", "later");
}

TEST_F(WorkspaceFileTest, FuzzedFilesWithARightChecksumOpenSoundlyOrAreRefused) {
  writeWorkspace(file_, anyWork(2));
  const std::string whole = test::readBytes(file_);
  Random random(3);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string body = whole.substr(whole.find('\n') + 1);
    constexpr std::array kScraps{"9", "-", "0", "99999999999", "1e9", "null", "[", "\xff", "\"", ""};
    const std::size_t digit = body.find_first_of("0123456789", random.below(static_cast<int>(body.size())));
    body.replace(
        round % 4 == 0 || digit == std::string::npos ? random.below(static_cast<int>(body.size())) : digit, 1,
        kScraps.at(random.below(kScraps.size())));
    test::writeBytes(file_, fmt::format("ESCM-workspace 1 {}\n{}", digestOf(body), body));
    try {
      for (const Source& source : readWorkspace(file_).sources) {
        for (const KeptRun& run : source.runs) {
          for (const SnapshotResult& snapshot : run.result->snapshots) {
            EXPECT_THAT(snapshot.labels, testing::Each(testing::Lt(run.result->clusters)));
            EXPECT_EQ(snapshot.confidence.size(), snapshot.labels.size());
          }
        }
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST_F(WorkspaceFileTest, InputsAreFoundAfterMovingWithTheFileOrToItsSide) {
  std::filesystem::create_directories(folder_ / "old/data");
  test::writeBytes(folder_ / "old/data/a.csv", "a");
  SavedWork work = anyWork(4);
  work.sources.back().inputs = {folder_ / "old/data/a.csv", "/gone/b.csv"};
  writeWorkspace(folder_ / "old/work.escm", work);
  std::filesystem::rename(folder_ / "old", folder_ / "new");
  test::writeBytes(folder_ / "new/b.csv", "b");
  EXPECT_THAT(readWorkspace(folder_ / "new/work.escm").sources.back().inputs,
              ElementsAre(folder_ / "new/data/a.csv", folder_ / "new/b.csv"));
}

TEST_F(WorkspaceFileTest, LocatingOneInputFindsItsCompanions) {
  for (const char* name : {"t.nc", "s.nc", "renamed.nc"}) test::writeBytes(folder_ / name, "");
  EXPECT_THAT(relocated({"/gone/t.nc", "/gone/s.nc"}, folder_ / "s.nc"),
              ElementsAre(folder_ / "t.nc", folder_ / "s.nc"));
  EXPECT_THAT(relocated({"/gone/u.nc"}, folder_ / "renamed.nc"), ElementsAre(folder_ / "renamed.nc"));
}

}  // namespace
}  // namespace escm
