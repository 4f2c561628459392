#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/kinds/kind.h"

namespace escm::ui {

inline constexpr int kNoPoint = -1;

/// What the colours of points stand for.
enum class Overlay {
  Clusters,
  Confidence,
  Changed,       ///< Points whose label differs from the snapshot before.
  Disagreement,  ///< Points that the two panes label differently.
  Truth,
  Errors,
  Field,          ///< One channel's values.
  Anomaly,        ///< Those less the usual for the place and season.
  GainedAndLost,  ///< Where one class has come and gone between two dates.
};

enum class OverlayOf { Nothing, Channel, Class };

struct OverlaySpec {
  Overlay overlay;
  /// In saved workspaces.
  std::string_view name;
  /// %1 stands for the channel or the class.
  const char* title;
  /// Whether the data has what it needs.
  bool (*suits)(const Dataset&) = [](const Dataset&) { return true; };
  OverlayOf of = OverlayOf::Nothing;
};

inline bool hasFields(const Dataset& data) {
  return core::kindOf(data).hasFields;
}

inline bool hasChangingFields(const Dataset& data) {
  return hasFields(data) && data.stepCount() > 1;
}

/// In the order of the enumeration.
inline constexpr std::array kOverlays{
    OverlaySpec{Overlay::Clusters, "clusters", "Clusters"},
    OverlaySpec{Overlay::Confidence, "confidence", "Confidence"},
    OverlaySpec{Overlay::Changed, "changed", "What changed",
                [](const Dataset& data) { return data.stepCount() > 1; }},
    OverlaySpec{Overlay::Disagreement, "disagreement", "Disagreement"},
    OverlaySpec{Overlay::Truth, "truth", "True labels",
                [](const Dataset& data) { return !data.truth.empty(); }},
    OverlaySpec{Overlay::Errors, "errors", "Errors", [](const Dataset& data) { return !data.truth.empty(); }},
    OverlaySpec{Overlay::Field, "field", "%1", hasFields, OverlayOf::Channel},
    OverlaySpec{Overlay::Anomaly, "anomaly", "Anomaly of %1", hasChangingFields, OverlayOf::Channel},
    OverlaySpec{Overlay::GainedAndLost, "gained-and-lost", "%1 gained and lost", hasChangingFields,
                OverlayOf::Class}};

inline const OverlaySpec& specOf(Overlay overlay) {
  return kOverlays.at(static_cast<std::size_t>(overlay));
}

/// How a snapshot is drawn, in a pane or a figure.
struct Look {
  Overlay overlay = Overlay::Clusters;
  /// The channel or the class that the overlay is of.
  int channel = 0;
  /// The channels along a table's axes; the leading principal components where unset.
  std::optional<int> xChannel{};
  std::optional<int> yChannel{};
  /// Whether the tracks' y runs up the picture.
  bool flipY = false;
  /// By label; a missing or empty name is "Class 3" on a grid and "Cluster 3" elsewhere.
  std::vector<std::string> classNames{};

  bool operator==(const Look&) const = default;
};

/// The user's name for a cluster, or "Cluster 3".
inline std::string clusterName(const Dataset& dataset, const std::vector<std::string>& names, int label) {
  if (label < std::ssize(names) && !names[label].empty()) return names[label];
  return fmt::format("{} {}", capitalised(core::kindOf(dataset).nouns.cluster), label + 1);
}

}  // namespace escm::ui
