#include "app/program/console.h"
#include "app/program/program.h"
#include "core/base/atomic_file.h"
#include "core/io/input_file.h"
#include "core/io/mat/mat_export.h"
#include "core/io/video/tracker.h"

namespace escm::app {
namespace {

void trackToFile(const Arguments& arguments) {
  const std::string target = arguments.value("out").value_or("");
  if (!io::hasExtension(target, {".mat"})) throw UsageError("--out takes a .mat file, not '{}'.", target);
  io::TrackerSettings settings;
  settings.points = arguments.number("points", 10).value_or(settings.points);
  settings.firstFrame = arguments.number("first", 1).value_or(1) - 1;
  settings.frames = arguments.number("frames", 2);
  requireWritable(target, arguments.inputs);

  Console console;
  const Dataset tracks = io::trackPoints(arguments.inputs.front(), settings, console.monitor());
  for (const std::string& note : tracks.notes) console.note(note);
  console.monitor().report("Writing");
  io::writeTracksMat(target, tracks);
  console.print(fmt::format("{}: {} tracks through {} frames of {} x {}\n", tracks.name, tracks.pointCount(),
                            tracks.stepCount(), tracks.as<TrackGeometry>().width,
                            tracks.as<TrackGeometry>().height));
}

}  // namespace
}  // namespace escm::app

int main(int argc, char** argv) {
  return escm::app::runProgram(
      argc, argv,
      {.name = "escm-track",
       .summary = "Follow points through a video, and save their tracks for escm run.",
       .inputName = "VIDEO",
       .inputHelp = "A video, or a folder of numbered frames.",
       .mostInputs = 1,
       .takesRunOptions = false,
       .flags = {{.name = "out", .value = "TRACKS.mat", .help = "The file to write.", .required = true},
                 {"points", "N", "The most points followed at one time. Default: 600."},
                 {"first", "N", "The first frame to read, counting from 1. Default: 1."},
                 {"frames", "N", "The most frames to read. Default: all."}},
       .action = escm::app::trackToFile});
}
