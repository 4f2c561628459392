#include <gmock/gmock.h>

#include <cmath>

#include "core/base/random.h"
#include "core/io/mat/mat_export.h"
#include "core/io/video/alignment.h"
#include "core/io/video/frame_source.h"
#include "core/io/video/tracker.h"
#include "core/io/video/video_writer.h"
#include "tests/video/sliding_tiles.h"

namespace escm {
namespace {

using test::saveFrame;
using test::slidingTiles;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr int kFilmFrames = 30;

class MadeVideo : public testing::Test {
 protected:
  std::filesystem::path film(std::string_view name) {
    writeVideo(folder / name, kFilmFrames, 25, [](int index) { return slidingTiles(index); });
    return folder / name;
  }

  test::ScratchFolder folder;
  const Reader video = videoReader();
};

TEST_F(MadeVideo, TracksFollowTheTrueMotionAndAreReplaced) {
  for (int index = 0; index < kFilmFrames; ++index)
    saveFrame(folder / fmt::format("frame{}.ppm", index), slidingTiles(index));
  const Dataset tracks = loadDataset({folder.path()}, {}, {}, {&video, 1});
  ASSERT_EQ(tracks.stepCount(), kFilmFrames);
  for (int step = 1; step < kFilmFrames; ++step) {
    int followed = 0;
    for (int point = 0; point < tracks.pointCount(); ++point) {
      if (!tracks.seen(step - 1, point) || !tracks.seen(step, point)) continue;
      ++followed;
      EXPECT_NEAR(tracks.steps[step](0, point) - tracks.steps[step - 1](0, point), -3, 0.5);
      EXPECT_NEAR(tracks.steps[step](1, point) - tracks.steps[step - 1](1, point), 1, 0.5);
    }
    EXPECT_GT(followed, 120) << step;
  }
}

TEST_F(MadeVideo, UnrelatedPicturesAreNotAShot) {
  for (int index = 0; index < 4; ++index) {
    Frame noise = slidingTiles(0);
    Random random(index);
    for (std::uint8_t& value : noise.rgb) value = random.below(256);
    saveFrame(folder / fmt::format("{}.ppm", index), noise);
  }
  EXPECT_FALSE(video.accepts(folder.path()));
}

TEST_F(MadeVideo, FramesComeBackInAnyOrder) {
  for (const char* name : {"a film.mp4", "фильм.avi"}) {
    FrameSource source(film(name));
    EXPECT_EQ(source.count(), kFilmFrames);
    for (const int index : {0, 1, 25, 7, 9, 29, 0}) {
      EXPECT_LT(test::meanDifference(source.frame(index).rgb, slidingTiles(index).rgb), 8)
          << name << " frame " << index;
    }
    EXPECT_TRUE(source.frame(kFilmFrames).rgb.empty());
  }
}

TEST_F(MadeVideo, SavedTracksOpenAgainOnTheirVideo) {
  const Dataset followed = trackPoints(film("shot.avi"));
  writeTracksMat(folder / "shot.mat", followed);
  Dataset opened = loadDataset({folder / "shot.mat"});
  ASSERT_EQ(opened.stepCount(), followed.stepCount());
  for (int step = 0; step < opened.stepCount(); ++step) {
    const auto saved = followed.steps[step].array();
    EXPECT_TRUE(
        (opened.steps[step].array() == saved || (saved.isNaN() && opened.steps[step].array().isNaN())).all());
  }
  EXPECT_TRUE(alignPictures(opened).videoMatches);
  EXPECT_FALSE(alignPictures(opened).yUp);
  for (Matrix& step : opened.steps) step.row(1) = 150 - step.row(1).array();
  EXPECT_TRUE(alignPictures(opened).yUp);
}

TEST_F(MadeVideo, APartCanBeFollowed) {
  EXPECT_EQ(trackPoints(film("shot.avi"), {.firstFrame = 20, .frames = 6}).stepCount(), 6);
}

TEST_F(MadeVideo, BadVideosAreNamed) {
  for (const char* name : {"cut.avi", "cut.mp4"}) {
    resize_file(folder / name, file_size(film(name)) / 2);
    EXPECT_THAT([&] { trackPoints(folder / name); },
                ThrowsMessage<Error>(HasSubstr(std::string(name) + " is cut short")));
  }
  test::writeBytes(folder / "words.avi", "not a film");
  EXPECT_THAT([&] { trackPoints(folder / "words.avi"); }, ThrowsMessage<Error>(HasSubstr("not a video")));
  writeVideo(folder / "blank.avi", 5, 25,
             [](int) { return Frame{64, 64, std::vector<std::uint8_t>(64 * 64 * 3)}; });
  EXPECT_THAT([&] { trackPoints(folder / "blank.avi"); }, ThrowsMessage<Error>(HasSubstr("blank")));
}

TEST_F(MadeVideo, ACutShortJpegFrameIsNamed) {
  // Each frame of Motion JPEG is a whole JPEG file.
  const std::string frames = test::readBytes(film("whole.avi"));
  const std::size_t start = frames.find("\xFF\xD8\xFF");
  const std::string jpeg = frames.substr(start, frames.find("\xFF\xD9", start) + 2 - start);
  test::writeBytes(folder / "1.jpg", jpeg + "a camera's trailer");
  EXPECT_EQ(FrameSource(folder / "1.jpg").frame(0).width, 200);
  test::writeBytes(folder / "1.jpg", jpeg.substr(0, jpeg.size() * 3 / 4));
  EXPECT_THAT([&] { FrameSource(folder / "1.jpg").frame(0); },
              ThrowsMessage<Error>(HasSubstr("1.jpg is cut short")));
}

TEST_F(MadeVideo, AStoppedExportLeavesTheEarlierFile) {
  test::writeBytes(folder / "play.mp4", "earlier");
  std::stop_source stop;
  const auto frameThenStop = [&](int index) {
    if (index == 3) stop.request_stop();
    return slidingTiles(index);
  };
  EXPECT_THROW(writeVideo(folder / "play.mp4", 9, 25, frameThenStop, {.stop = stop.get_token()}), Stopped);
  EXPECT_EQ(test::readBytes(folder / "play.mp4"), "earlier");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace escm
