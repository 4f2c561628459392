#include "core/features/pictures.h"

#include <algorithm>
#include <cmath>

#include "core/base/product.h"

namespace escm::core {
namespace {

/// After x before: the share of each new pixel that each old one covers, along one axis.
Matrix coverage(Eigen::Index before, int after) {
  const double width = static_cast<double>(before) / after;
  return Matrix::NullaryExpr(after, before, [=](Eigen::Index to, Eigen::Index from) {
    const double overlap = std::min(width * (to + 1), from + 1.0) - std::max<double>(width * to, from);
    return static_cast<float>(std::max(0.0, overlap) / width);
  });
}

}  // namespace

ImageGeometry reducedSize(ImageGeometry size, int mostPixels) {
  constexpr int kLeastSide = 8;
  const double scale = std::min(1.0, std::sqrt(mostPixels / (static_cast<double>(size.width) * size.height)));
  const auto reduced = [&](int side) {
    return std::clamp(static_cast<int>(std::lround(side * scale)), std::min(side, kLeastSide),
                      std::max(kLeastSide, mostPixels / kLeastSide));
  };
  return {reduced(size.width), reduced(size.height)};
}

Matrix resampled(const Eigen::Ref<const Matrix>& image, ImageGeometry size) {
  if (image.rows() == size.height && image.cols() == size.width) return image;
  return product(product(coverage(image.rows(), size.height), image), coverage(image.cols(), size.width),
                 Transpose::Right);
}

Pictures atWorkingSize(const Matrix& pixels, ImageGeometry size, const Monitor& monitor) {
  const ImageGeometry working = reducedSize(size, 32 * 32);
  Pictures pictures{Matrix(working.width * working.height, pixels.cols()), working};
  for (int i = 0; i < pixels.cols(); ++i) {
    monitor.checkStop();
    const Eigen::Map<const Matrix> image(pixels.col(i).data(), size.height, size.width);
    pictures.pixels.col(i) = resampled(image, working).reshaped();
  }
  return pictures;
}

Pictures withMirrorImages(const Pictures& pictures) {
  const auto [width, height] = pictures.size;
  Pictures both{pictures.pixels.replicate(1, 2), pictures.size};
  for (int x = 0; x < width; ++x) {
    both.pixels.block(x * height, pictures.count(), height, pictures.count()) =
        pictures.pixels.middleRows((width - 1 - x) * height, height);
  }
  return both;
}

}  // namespace escm::core
