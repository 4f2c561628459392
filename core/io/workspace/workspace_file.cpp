#include "core/io/workspace/workspace_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fstream>

#include "core/base/atomic_file.h"
#include "core/base/memory.h"
#include "core/io/grid/grid_summary.h"
#include "core/io/input_file.h"
#include "core/io/workspace/archive.h"
#include "core/methods/method.h"

namespace escm::io {
namespace {

static_assert(std::endian::native == std::endian::little, "The binary block is little-endian.");

constexpr std::string_view kWorkspaceMark = "ESCM-workspace";
constexpr int kWorkspaceVersion = 3;

struct WorkspaceHeader {
  int version = 0;
  std::uint64_t checksum = 0;
};

std::optional<WorkspaceHeader> readWorkspaceHeader(std::istream& stream) {
  std::string mark;
  WorkspaceHeader header;
  stream.width(kWorkspaceMark.size() + 1);
  if (!(stream >> mark >> header.version >> header.checksum) || mark != kWorkspaceMark ||
      stream.get() != '\n')
    return {};
  return header;
}

std::filesystem::path folderOfWorkspace(const std::filesystem::path& file) {
  return std::filesystem::absolute(file).lexically_normal().parent_path();
}

void checkSavedResult(const Result& result) {
  archive::require(!result.snapshots.empty() && result.clusters >= 1 &&
                   result.clusters <= optionNamed("clusters").maximum);
  for (const Options& options : {result.options, result.used}) core::methodOf(options);
  archive::require(!result.classes ||
                   (result.classes->isSound() && result.classes->count() == result.clusters));
  int end = 0;
  for (const SnapshotResult& snapshot : result.snapshots) {
    const Eigen::Index points = std::ssize(snapshot.labels);
    const auto perPoint = [&](Eigen::Index count) { return count == 0 || count == points; };
    archive::require(snapshot.steps.first >= end && snapshot.steps.count > 0 &&
                     snapshot.steps.count <= std::numeric_limits<int>::max() - snapshot.steps.first);
    archive::require(snapshot.confidence.size() == points && perPoint(snapshot.coefficients.cols()) &&
                     perPoint(snapshot.graph.cols()) &&
                     (snapshot.embedding.size() == 0 ||
                      (snapshot.embedding.rows() == 3 && snapshot.embedding.cols() == points)));
    archive::require(std::ranges::all_of(
        snapshot.labels, [&](int label) { return label >= kNoLabel && label < result.clusters; }));
    archive::require(
        snapshot.probabilities.size() == 0 ||
        (snapshot.probabilities.rows() == result.clusters && snapshot.probabilities.cols() == points));
    end = snapshot.steps.end();
  }
}

void checkSavedTracks(const Dataset& tracks) {
  archive::require(tracks.channels.size() == 2 && tracks.pointCount() > 0);
  for (const Matrix& step : tracks.steps) {
    archive::require(step.rows() == 2 && step.cols() == tracks.pointCount());
  }
}

void checkSavedWork(const SavedWork& work) {
  archive::require(!work.sources.empty());
  for (const Source& source : work.sources) {
    archive::require(!source.inputs.empty());
    if (source.followed.tracks) checkSavedTracks(*source.followed.tracks);
    for (const KeptRun& run : source.runs) {
      archive::require(run.result && run.number > 0);
      checkSavedResult(*run.result);
    }
    for (const Sweep& sweep : source.sweeps) {
      archive::require(sweep.pane == 0 || sweep.pane == 1);
      optionNamed(sweep.option);
    }
  }
  for (const PaneChoice& pane : work.panes) core::methodOf(pane.options);
}

std::string inputFoundAgain(const std::string& input, const std::filesystem::path& oldFolder,
                            const std::filesystem::path& folder) {
  if (isDemoInput(input)) return input;
  const std::filesystem::path path = input;
  const std::filesystem::path movedAlong = (folder / path.lexically_relative(oldFolder)).lexically_normal();
  for (const std::filesystem::path& place : {movedAlong, path, folder / path.filename()}) {
    if (!missingInput({place})) return place;
  }
  return input;
}

/// Version 1 knew only classes for each window, and other default windows. Naming both keeps each run's
/// options true of it.
void keepFirstDefaultsOfGrids(SavedWork& work) {
  for (Source& source : work.sources) {
    if (!areGridInputs(source.inputs)) continue;
    for (KeptRun& run : source.runs) {
      Result result = *run.result;
      result.options.classes = result.used.classes = ClassRule::PerWindow;
      result.options.window = result.used.window;
      for (PaneChoice& pane : work.panes) {
        if (pane.run == run.number && !pane.options.window) pane.options.window = result.used.window;
      }
      run.result = std::make_shared<const Result>(std::move(result));
    }
    if (&source != &work.sources.back()) continue;
    for (PaneChoice& pane : work.panes) pane.options.classes = ClassRule::PerWindow;
  }
}

SavedWork parseWorkspace(std::string_view contents, const std::filesystem::path& folder) {
  const std::size_t lineEnd = contents.find('\n');
  archive::require(lineEnd != std::string_view::npos);
  const nlohmann::json json = nlohmann::json::parse(contents.substr(0, lineEnd));
  SavedWork work;
  archive::Reader(contents.substr(lineEnd + 1)).read(json, work);
  checkSavedWork(work);
  const auto oldFolder = json.at("folder").get<std::string>();
  for (Source& source : work.sources) {
    for (std::string& input : source.inputs) input = inputFoundAgain(input, oldFolder, folder);
  }
  for (Collection& collection : work.collections) {
    for (ScoredSequence& sequence : collection.sequences)
      sequence.input = inputFoundAgain(sequence.input, oldFolder, folder);
  }
  return work;
}

}  // namespace

bool isWorkspaceFile(const std::filesystem::path& file) {
  if (file.extension() == kWorkspaceExtension) return true;
  std::error_code unreadable;
  std::string start(kWorkspaceMark.size(), '\0');
  return std::filesystem::is_regular_file(file, unreadable) &&
         std::ifstream(file).read(start.data(), std::ssize(start)) && start == kWorkspaceMark;
}

std::uint64_t workspaceChecksum(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return readWorkspaceHeader(stream).value_or(WorkspaceHeader()).checksum;
}

std::uint64_t writeWorkspace(const std::filesystem::path& file, const SavedWork& work) {
  archive::Writer writer;
  nlohmann::json json = writer.write(work);
  json["folder"] = folderOfWorkspace(file).string();
  json["program"] = "ESCM Studio " ESCM_VERSION;
  std::string contents = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  contents += writer.block();
  const std::uint64_t checksum = digestOf(contents);
  contents.insert(0, fmt::format("{} {} {}\n", kWorkspaceMark, kWorkspaceVersion, checksum));
  saveBytes(file, contents);
  return checksum;
}

SavedWork readWorkspace(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("{} cannot be opened: {}.", file.string(), std::generic_category().message(errno));
  const std::optional<WorkspaceHeader> header = readWorkspaceHeader(stream);
  if (!header) throw Error("{} is not an ESCM Studio workspace.", file.string());
  if (header->version > kWorkspaceVersion) {
    throw Error("{} was saved by a later ESCM Studio. Update the program to open it.", file.string());
  }
  const std::uintmax_t size = std::filesystem::file_size(file) - static_cast<std::uintmax_t>(stream.tellg());
  requireMemory(2 * static_cast<double>(size), file.string(), "Close other programs, and try again.");
  std::string contents(size, '\0');
  stream.read(contents.data(), std::ssize(contents));
  try {
    if (digestOf(contents) != header->checksum) throw Error("it was cut short or altered");
    SavedWork work = parseWorkspace(contents, folderOfWorkspace(file));
    if (header->version == 1) keepFirstDefaultsOfGrids(work);
    return work;
  } catch (const std::exception& failure) {
    throw Error("{} is damaged: {}. Open an earlier copy.", file.string(), failure.what());
  }
}

}  // namespace escm::io
