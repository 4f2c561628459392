#include <gmock/gmock.h>

#include <cstdlib>

#include "core/io/mat/mat_export.h"
#include "core/io/video/alignment.h"
#include "core/io/video/tracker.h"
#include "tests/video/sliding_tiles.h"

// Videos are made by the ffmpeg program, and what it decodes from them is the truth.

namespace escm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class FfmpegVideo : public testing::Test {
 protected:
  static constexpr int kFrames = 60;

  void SetUp() override {
    for (int index = 0; index < kFrames; ++index)
      test::saveFrame(folder / fmt::format("{}.ppm", index), test::slidingTiles(index));
  }

  /// In the script, `ff` is ffmpeg, and `film` is ffmpeg with the sliding tiles as its first input.
  void make(std::string_view script) {
    const std::string line = fmt::format(
        R"(set -e; cd '{}'; ff() {{ ffmpeg -nostdin -y -v fatal "$@"; }}; film() {{ ff -i %d.ppm "$@"; }}; {})",
        folder.path().string(), script);
    ASSERT_EQ(std::system(line.c_str()), 0) << line;
  }

  void expectFramesOfFfmpeg(std::string_view name, std::string_view options = "") {
    make(fmt::format("ff -i {} {} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 truth", name, options));
    const std::string truth = test::readBytes(folder / "truth");
    FrameSource inOrder(folder / name);
    std::vector<Frame> frames;
    for (Frame frame; !(frame = inOrder.frame(std::ssize(frames))).rgb.empty();) frames.push_back(frame);
    const int count = static_cast<int>(frames.size());
    ASSERT_GT(count, 10);
    const auto bytes = std::ssize(frames[0].rgb);
    ASSERT_EQ(count * bytes, std::ssize(truth)) << count << " frames";
    for (int index = 0; index < count; ++index) {
      const auto start = truth.begin() + index * bytes;
      ASSERT_LT(test::meanDifference(frames[index].rgb, {start, start + bytes}), 2) << "frame " << index;
    }
    EXPECT_FALSE(inOrder.faults().cutShort);
    EXPECT_EQ(inOrder.faults().patchedFrames, 0);

    FrameSource seeking(folder / name);
    for (int turn = 0; turn < 2 * count; ++turn) {
      const int index = turn < count ? (turn + 1) * 37 % count : 2 * count - 1 - turn;
      ASSERT_TRUE(seeking.frame(index).rgb == frames[index].rgb) << "seeking frame " << index;
    }
    EXPECT_THAT(seeking.frame(count + 100).rgb, IsEmpty());
    EXPECT_TRUE(seeking.frame(count - 1).rgb == frames.back().rgb);
    EXPECT_EQ(seeking.count(), count);
  }

  test::ScratchFolder folder;
};

struct VideoRecipe {
  const char* name;
  const char* file;
  const char* script;
  const char* decoding = "";
};

void PrintTo(const VideoRecipe& recipe, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << recipe.script;
}

constexpr VideoRecipe kVideoRecipes[] = {
    {"BFrames", "v.mp4", "film -g 12 -bf 3 -pix_fmt yuv420p v.mp4"},
    {"OpenGroups", "v.mkv", "film -x264-params open-gop=1:keyint=12:b-adapt=0:scenecut=0:bframes=4 v.mkv"},
    {"OpenGroupsInAvi", "v.avi", "film -c:v mpeg4 -q:v 3 -g 12 -bf 2 v.avi"},
    {"H264InAvi", "v.avi", "film -c:v libx264 -x264-params open-gop=1:keyint=10:b-adapt=0 v.avi"},
    {"PackedBFrames", "v.avi", "film -c:v libxvid -q:v 3 -g 12 -bf 2 v.avi"},
    {"TenBitHevc", "v.mp4",
     "film -c:v libx265 -preset ultrafast -x265-params keyint=14:log-level=0 -pix_fmt yuv420p10le v.mp4"},
    {"GradualRefresh", "v.mp4", "film -x264-params intra-refresh=1:keyint=12 v.mp4"},
    {"EditList", "v.mp4", "film -g 25 a.mp4; ff -ss 0.5 -i a.mp4 -t 1.3 -c copy v.mp4"},
    {"CutAtAnOpenGroup", "v.mkv",
     "film -c:v mpeg2video -q:v 3 -g 12 -bf 2 a.mkv; ff -i a.mkv -ss 0.3 -c copy v.mkv"},
    {"JoinedInMidGroup", "v.ts", "film -g 20 a.ts; tail -c +$((188 * 30 + 1)) a.ts > v.ts"},
    {"VariableRate", "v.mp4", "film -vf 'setpts=PTS+3*max(N-20\\,0)' -fps_mode vfr -g 15 v.mp4"},
    {"DroppedFramesInAvi", "v.avi", "film -vf 'setpts=5*PTS' -fps_mode vfr -c:v msmpeg4 -q:v 3 v.avi"},
    {"PipedWebm", "v.webm", "film -c:v libvpx -g 10 -f webm - > v.webm"},
    {"PipedAvi", "v.avi", "film -c:v msmpeg4 -q:v 3 -f avi - > v.avi"},
    {"AviWithoutItsIndex", "v.avi", "film -q:v 3 v.avi; truncate -s -$((8 + 16 * 60)) v.avi"},
    {"HiddenReferences", "v.webm",
     "for pass in 1 2; do film -c:v libvpx -g 25 -auto-alt-ref 1 -lag-in-frames 16 -pass $pass v.webm; done"},
    {"Fragments", "v.mp4", "film -g 10 -movflags frag_keyframe+empty_moov v.mp4"},
    {"BareStream", "v.h264", "film -g 10 v.h264"},
    {"ProgramStream", "v.mpg", "film -c:v mpeg2video -q:v 12 -g 9 -bf 2 v.mpg"},
    {"Theora", "v.ogv", "film -q:v 5 -g 10 v.ogv"},
    {"WindowsMedia", "v.wmv", "film -q:v 3 v.wmv"},
    {"Flash", "v.flv", "film -c:v libx264 -g 10 v.flv"},
    {"Gif", "v.gif", "film -frames 20 v.gif"},
    {"LongerSound", "v.mkv", "film -f lavfi -i sine=d=5 -c:a aac v.mkv"},
    {"Cover", "v.mp4", "film -i 5.ppm -map 1 -map 0 -c:v:0 png -disposition:v:0 attached_pic v.mp4",
     "-map 0:V"},
    {"CoverAsFirstTrack", "v.mkv", "film -i 5.ppm -map 1 -map 0 -c:v:0 mjpeg -disposition:v:0 default v.mkv",
     "-map 0:1"},
    {"ChangeOfSize", "v.ts",
     "film -frames 30 -c:v libx264 -g 9 a.ts; film -vf trim=start_frame=30,setpts=N,scale=320:240 -c:v "
     "libx264 -g 9 b.ts; "
     "cat a.ts b.ts > v.ts"},
    {"OblongPixels", "v.mp4", "film -vf setsar=4/3 v.mp4"},
    {"ColourOfHdAtAnOddSize", "v.mkv",
     "ff -f lavfi -i testsrc=s=101x75:d=1 -vf scale=out_color_matrix=bt709:out_range=pc -colorspace bt709 "
     "-color_range pc -pix_fmt yuv420p -c:v ffv1 v.mkv"},
};

class KindOfVideo : public FfmpegVideo, public testing::WithParamInterface<VideoRecipe> {};

TEST_P(KindOfVideo, GivesTheFramesOfFfmpegInAnyOrder) {
  make(GetParam().script);
  expectFramesOfFfmpeg(GetParam().file, GetParam().decoding);
}

INSTANTIATE_TEST_SUITE_P(, KindOfVideo, testing::ValuesIn(kVideoRecipes),
                         [](const auto& recipe) { return recipe.param.name; });

TEST_F(FfmpegVideo, EveryDisplayMatrixIsApplied) {
  make("film -frames 12 a.mp4");
  std::string bytes = test::readBytes(folder / "a.mp4");
  const std::size_t matrix = bytes.find("tkhd") + 44;
  for (int kind = 0; kind < 8; ++kind) {
    SCOPED_TRACE(kind);
    const int x = kind & 1 ? -1 : 1, y = kind & 2 ? -1 : 1;
    const std::array entries = kind & 4 ? std::array{0, x, 0, y, 0} : std::array{x, 0, 0, 0, y};
    for (int i = 0; i < 5; ++i)
      bytes.replace(matrix + 4 * i, 2, {entries[i] < 0 ? '\xFF' : '\0', static_cast<char>(entries[i])});
    test::writeBytes(folder / "v.mp4", bytes);
    EXPECT_EQ(FrameSource(folder / "v.mp4").frame(0).width, kind & 4 ? 150 : 200);
    expectFramesOfFfmpeg("v.mp4");
  }
}

TEST_F(FfmpegVideo, APartStartsAtItsFrameAndFindsItsBackdrop) {
  // The film stands still at first, so only the right frames move as the tracks do.
  make("film -vf tpad=start=40:start_mode=clone -c:v libvpx -b:v 1M -g 10 -f webm - > v.webm");
  writeTracksMat(folder / "v.mat", trackPoints(folder / "v.webm", {.firstFrame = 45, .frames = 20}));
  Dataset opened = loadDataset({folder / "v.mat"});
  EXPECT_EQ(opened.stepCount(), 20);
  EXPECT_EQ(opened.as<TrackGeometry>().firstFrame, 45);
  EXPECT_TRUE(alignPictures(opened).videoMatches);
  std::get<TrackGeometry>(opened.geometry).firstFrame = 0;
  EXPECT_FALSE(alignPictures(opened).videoMatches);
}

TEST_F(FfmpegVideo, WhatIsCutShortSaysSo) {
  make(
      "for v in v.avi v.mkv v.flv v.wmv v.ts; do film -q:v 3 $v; done; film -movflags faststart v.mp4; "
      "film -f matroska - > piped.mkv");
  for (const char* name : {"v.avi", "v.mkv", "v.flv", "v.wmv", "v.ts", "v.mp4", "piped.mkv"}) {
    EXPECT_THAT(trackPoints(folder / name, {.points = 10}).notes, IsEmpty()) << name;
    resize_file(folder / name, file_size(folder / name) * 2 / 3 | 1);
    std::string said;
    try {
      said = testing::PrintToString(trackPoints(folder / name, {.points = 10}).notes);
    } catch (const Error& error) {
      said = error.what();
    }
    EXPECT_THAT(said, HasSubstr(std::string(name) + " is cut short"));
    EXPECT_EQ(trackPoints(folder / name, {.points = 10, .frames = 5}).stepCount(), 5) << name;
  }
}

TEST_F(FfmpegVideo, SoundWithACoverIsNoVideo) {
  make("ff -f lavfi -i sine=d=1 -i 5.ppm -map 0 -map 1 -c:v png -disposition:v attached_pic v.mp4");
  EXPECT_THAT([&] { trackPoints(folder / "v.mp4"); }, testing::ThrowsMessage<Error>(HasSubstr("no video")));
}

TEST_F(FfmpegVideo, DeepFramesUseTheBitsThatTheyHave) {
  for (const int bits : {10, 12, 14, 16}) {
    make(
        fmt::format("mkdir -p png tif; film -frames 6 -vf format=gray16le,lut=val/{} png/%d.png; "
                    "ff -i png/%d.png tif/%d.tif; ff -i png/%d.png -c:v ffv1 v.mkv",
                    1 << (16 - bits)));
    for (const char* name : {"png", "tif", "v.mkv"}) {
      EXPECT_LT(test::meanDifference(FrameSource(folder / name).frame(4).rgb, test::slidingTiles(4).rgb), 1)
          << bits << " bits in " << name;
    }
    EXPECT_GT(trackPoints(folder / "png").pointCount(), 150) << bits;
  }
}

TEST_F(FfmpegVideo, ANarrowBandOfLevelsIsSpreadOut) {
  make("mkdir thermal; film -frames 6 -vf format=gray16le,lut=7000+val/512 thermal/%d.png");
  const auto [darkest, brightest] = std::ranges::minmax(FrameSource(folder / "thermal").frame(0).rgb);
  EXPECT_GT(brightest - darkest, 120);
  EXPECT_GT(trackPoints(folder / "thermal").pointCount(), 150);
}

}  // namespace
}  // namespace escm
