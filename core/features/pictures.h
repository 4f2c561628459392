#pragma once

#include "core/data/monitor.h"

namespace escm::core {

/// Images of one size: a column of grey levels for each, laid out as in ImageGeometry.
struct Pictures {
  Matrix pixels;
  ImageGeometry size;

  int count() const { return static_cast<int>(pixels.cols()); }
};

/// The same shape with about this many pixels, if it has more.
ImageGeometry reducedSize(ImageGeometry size, int mostPixels);

/// One image, with its rows down the matrix, at another size. A new pixel is the mean of the area it covers.
Matrix resampled(const Eigen::Ref<const Matrix>& image, ImageGeometry size);

/// The pictures at the scale that the patch sizes are meant for, that of 32 x 32.
Pictures atWorkingSize(const Matrix& pixels, ImageGeometry size, const Monitor& monitor);

/// The pictures, then all of them again with left and right exchanged.
Pictures withMirrorImages(const Pictures& pictures);

}  // namespace escm::core
