#include <charconv>

#include "core/base/text.h"
#include "core/io/demo/motion_demo.h"

namespace escm::io {
namespace {

constexpr std::string_view kMotionDemo = "demo:motion";

/// Calls visit(name, field, least, most) for each setting.
void forEachSceneSetting(const auto& visit) {
  visit("objects", &MotionScene::objects, MotionScene::kFewestObjects, MotionScene::kMostObjects);
  visit("noise", &MotionScene::noise, 0, MotionScene::kMostNoise);
  visit("change", &MotionScene::change, 0, 1);
  visit("density", &MotionScene::density, 0.5, 100);
  visit("seed", &MotionScene::seed, 0, 1e9);
}

}  // namespace

std::string motionSceneName(const MotionScene& scene) {
  std::string input(kMotionDemo);
  forEachSceneSetting([&](std::string_view name, auto field, double /*least*/, double /*most*/) {
    if (scene.*field == MotionScene().*field) return;
    input += fmt::format("{}{}={}", input == kMotionDemo ? '?' : '&', name, +(scene.*field));
  });
  return input;
}

std::optional<MotionScene> motionSceneNamed(std::string_view input) {
  MotionScene scene;
  if (input == kMotionDemo) return scene;
  if (split(input, '?').front() != kMotionDemo) return std::nullopt;
  for (const std::string_view setting : split(input.substr(kMotionDemo.size() + 1), '&')) {
    bool known = false;
    forEachSceneSetting([&](std::string_view name, auto field, double least, double most) {
      if (!setting.starts_with(std::string(name) + '=')) return;
      known = true;
      decltype(+(scene.*field)) value{};
      const auto [end, failure] = std::from_chars(setting.begin() + name.size() + 1, setting.end(), value);
      if (failure != std::errc() || end != setting.end() || !(value >= least && value <= most)) {
        throw UsageError("{} takes {} from {} to {}, not '{}'.", kMotionDemo, name, least, most, setting);
      }
      scene.*field = value;
    });
    if (!known) {
      throw UsageError(
          "{} takes objects, noise, change, density and seed, as in {}?objects=3&noise=0.5, not '{}'.",
          kMotionDemo, kMotionDemo, setting);
    }
  }
  return scene;
}

}  // namespace escm::io
