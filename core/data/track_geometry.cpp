#include "core/data/track_geometry.h"

namespace escm {

TrackGeometry pictureGeometry(int width, int height) {
  TrackGeometry geometry;
  geometry.width = width;
  geometry.height = height;
  geometry.normalisation << 2.0 / width, 0, -1, 0, 2.0 / height, -1, 0, 0, 1;
  return geometry;
}

}  // namespace escm
