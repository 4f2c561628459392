#pragma once

#include <optional>

#include "core/data/dataset.h"

namespace escm::io {

/// How tracks lie on the pictures beside them.
struct Alignment {
  /// If so, a point's row in the picture is TrackGeometry::height - y.
  bool yUp = false;
  /// Whether the video has the size of the tracks' picture, and moves as they do from their first frame.
  bool videoMatches = false;
  /// The step that the preview shows; empty if it shows another scene, or if the video makes it needless.
  std::optional<int> previewStep{};
};

/// The data must be tracks. Works the alignment out from the video's motion, or else from the corners in the
/// preview. Pictures that are missing or unreadable match nothing.
Alignment alignPictures(const Dataset& dataset);

}  // namespace escm::io
