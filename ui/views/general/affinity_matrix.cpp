#include "ui/views/general/affinity_matrix.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {
namespace {

template <typename Visit>
void forEachLink(const SortedAffinity& affinity, Visit visit) {
  const SnapshotResult& snapshot = affinity.snapshot;
  const SparseMatrix& links = snapshot.graph.size() > 0 ? snapshot.graph : snapshot.coefficients;
  for (const int point : affinity.order) {
    for (SparseMatrix::InnerIterator entry(links, point); entry; ++entry) {
      if (affinity.places[entry.index()] >= 0) visit(entry.index(), point, std::abs(entry.value()));
    }
  }
}

}  // namespace

SortedAffinity::SortedAffinity(const SnapshotResult& source)
    : snapshot(source), places(source.labels.size(), -1) {
  const Labels& labels = snapshot.labels;
  for (int point = 0; point < std::ssize(labels); ++point) {
    if (labels[point] != kNoLabel) order.push_back(point);
  }
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return labels[a] < labels[b]; });
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
}

QImage SortedAffinity::image(QSize most, const Theme& theme) const {
  const auto count = static_cast<int>(order.size());
  const QSize size = most.boundedTo({count, count}).expandedTo({1, 1});
  Matrix sums = Matrix::Zero(size.width(), size.height());
  const auto bin = [&](int point, int bins) {
    return static_cast<std::int64_t>(places[point]) * bins / count;
  };
  forEachLink(*this, [&](int from, int to, float weight) {
    sums(bin(from, size.width()), bin(to, size.height())) += weight;
    sums(bin(to, size.width()), bin(from, size.height())) += weight;
  });
  // Three times the mean link is full ink, so that a few strong ones do not wash out the rest.
  const float full =
      3 * sums.sum() / static_cast<float>(std::max<Eigen::Index>((sums.array() > 0).count(), 1));
  QImage image(size, QImage::Format_ARGB32);
  std::transform(sums.data(), sums.data() + sums.size(), reinterpret_cast<QRgb*>(image.bits()),
                 [&](float sum) {
                   const int ink = sum > 0 ? qRound(255 * std::sqrt(std::min(sum / full, 1.0F))) : 0;
                   return (theme.text.rgb() & RGB_MASK) | static_cast<QRgb>(ink) << 24;
                 });
  return image;
}

}  // namespace escm::ui
