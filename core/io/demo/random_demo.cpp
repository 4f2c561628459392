#include "core/io/demo/random_demo.h"

#include <charconv>

#include "core/base/text.h"
#include "core/kinds/tracks/random_scene.h"

namespace escm::io {
namespace {

constexpr std::string_view kRandomDemo = "demo:random?seed=";
constexpr int kMostScenes = 100000;

int seedIn(std::string_view text) {
  int seed = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), seed);
  if (failure != std::errc() || end != text.end() || seed < 0)
    throw UsageError("{} takes a whole number, or for bench and train a range A:B, not '{}'.", kRandomDemo,
                     text);
  return seed;
}

}  // namespace

Reader randomDemoReader() {
  return {"random scene",
          [](const std::filesystem::path& input) { return input.native().starts_with(kRandomDemo); },
          [](std::span<const std::filesystem::path> inputs, const Selection& /*selection*/,
             const Monitor& /*monitor*/) {
            return core::randomScene(seedIn(onlyInput(inputs).native().substr(kRandomDemo.size())));
          }};
}

std::vector<std::filesystem::path> randomScenesIn(std::string_view input) {
  if (!input.starts_with(kRandomDemo)) return {};
  const std::vector<std::string_view> ends = split(input.substr(kRandomDemo.size()), ':');
  if (ends.size() != 2) return {};
  const int first = seedIn(ends[0]);
  const int more = seedIn(ends[1]) - first;
  if (more < 0 || more >= kMostScenes)
    throw UsageError("{} must rise, and hold at most {} scenes.", input, kMostScenes);
  std::vector<std::filesystem::path> scenes;
  for (int scene = 0; scene <= more; ++scene)
    scenes.emplace_back(fmt::format("{}{}", kRandomDemo, first + scene));
  return scenes;
}

}  // namespace escm::io
