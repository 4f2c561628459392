#include "ui/plot/figure_picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/errors.h"
#include "core/methods/method.h"
#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

constexpr int kPageMargin = 16;
constexpr int kLineHeight = 20;
constexpr int kMethodColumn = 22;
constexpr int kBandGap = 8;

/// Points at something that outlives the figure.
template <typename Value>
std::shared_ptr<const Value> borrowed(const Value* value) {
  return {std::shared_ptr<void>(), value};
}

/// The number of columns that fills its rows best on a page a little wider than it is tall.
int figureColumns(int snapshots, int methods, double panelShape) {
  int best = 1;
  double least = std::numeric_limits<double>::infinity();
  for (int columns = 1; columns <= snapshots; ++columns) {
    const int bands = (snapshots + columns - 1) / columns;
    const double pageShape = columns * panelShape / (bands * methods);
    const double cost = std::abs(std::log(pageShape / 1.7)) + 2.0 * (columns * bands - snapshots) / snapshots;
    if (cost < least) {
      least = cost;
      best = columns;
    }
  }
  return best;
}

/// Snapshots run across in bands, and each band has a row for each method. A single snapshot's methods stand
/// side by side.
class Figure {
 public:
  Figure(const Dataset& dataset, const std::vector<const Result*>& results, const Look& look)
      : dataset_(dataset), results_(results), look_(look), panel_(drawing_.makePanel(dataset)) {
    font_.setPixelSize(13);
    plot_.setFont(font_);
    plot_.fixTheme(&theme_);
    for (const Result* result : results)
      snapshots_ = std::max(snapshots_, static_cast<int>(result->snapshots.size()));
    for (int method = 0; method < methods(); ++method) {
      panel_->setContent(contentOf(method, results[method]->snapshots.back()), theme_);
      if (panel_->colouring().key.entries.size() >= key_.entries.size()) key_ = panel_->colouring().key;
    }
    if (drawing_.sortsByCluster && look.overlay == Overlay::Clusters) {
      key_ = {};
      if (!dataset.truth.empty()) key_.entries = {{"In the wrong cluster", theme_.alarm.rgb()}};
    }
    layOut();
  }

  QSize size() const { return {width_, creditArea_.bottom() + kPageMargin}; }

  void paint(QCPPainter& painter) {
    painter.fillRect(QRect(QPoint(), size()), theme_.background);
    for (int method = 0; method < methods(); ++method) {
      for (int index = 0; index < std::ssize(results_[method]->snapshots); ++index)
        paintPanel(painter, method, index);
    }
    const QRect heading(kPageMargin, kPageMargin - 4, width_ - 2 * kPageMargin, kLineHeight);
    write(painter, heading.adjusted(0, 0, -130, 0), title(), Qt::AlignLeft, true);
    painter.setFont(font_);
    if (dataset_.simulated) paintSimulatedLabel(painter, heading.topRight(), theme_);
    paintKey(painter, key_, keyArea_, theme_);
    painter.setFont(plot_.smallFont());
    painter.setPen(theme_.faintText);
    painter.drawText(creditArea_, Qt::TextWordWrap, credit());
  }

 private:
  int methods() const { return static_cast<int>(results_.size()); }
  bool sideBySide() const { return snapshots_ == 1 && methods() > 1; }
  bool namesRows() const { return snapshots_ > 1 && methods() > 1; }
  QMargins marginsFor(Qt::Edges numbered) const { return panel_->margins(numbered, plot_.smallFont()); }

  PaneContent contentOf(int method, const SnapshotResult& snapshot) const {
    return {.dataset = borrowed(&dataset_),
            .result = borrowed(results_[method]),
            .other = borrowed(methods() == 2 ? results_[1 - method] : nullptr),
            .step = snapshot.steps.end() - 1,
            .look = look_};
  }

  QString title() const {
    std::string text = dataset_.name;
    if (const std::string subject = drawing_.subject ? drawing_.subject(dataset_) : ""; !subject.empty())
      text += " · " + subject;
    if (methods() == 1) text += " · " + core::methodTitle(results_.front()->used);
    return QString::fromStdString(text);
  }

  QString credit() const {
    QStringList parts{QString::fromStdString(dataset_.credit), drawing_.credit};
    parts.removeAll(QString());
    if (parts.size() > 1 && !parts.first().endsWith('.')) parts.first() += '.';
    return parts.join(' ');
  }

  void layOut() {
    const QRectF extent = panel_->extent();
    const double aspect = panel_->aspect();
    const double shape = aspect > 0 ? std::clamp(aspect * extent.width() / extent.height(), 0.4, 6.0) : 1.3;
    columns_ = sideBySide() ? methods() : figureColumns(snapshots_, methods(), shape);
    const double width = std::clamp(1080.0 / columns_, 180.0, 520.0 * std::max(shape / 1.3, 0.6));
    picture_ = QSizeF(width, width / shape).toSize();
    const QMargins inner = marginsFor({});
    const QMargins outer = marginsFor(Qt::LeftEdge | Qt::BottomEdge);
    pitch_ = picture_.grownBy(inner) + QSize(0, kLineHeight);
    origin_ = {kPageMargin + (namesRows() ? kMethodColumn : 0) + outer.left(),
               kPageMargin + 2 * kLineHeight + inner.top()};
    bandHeight_ =
        (sideBySide() ? 1 : methods()) * pitch_.height() + outer.bottom() - inner.bottom() + kBandGap;
    width_ = std::max(origin_.x() + columns_ * pitch_.width() - inner.left() + kPageMargin, 480);

    const int bands = sideBySide() ? 1 : (snapshots_ + columns_ - 1) / columns_;
    const int room = width_ - 2 * kPageMargin;
    keyArea_ = {kPageMargin, kPageMargin + kLineHeight + bands * bandHeight_, room,
                keyHeight(key_, font_, room, 12)};
    const QRect below(kPageMargin, keyArea_.bottom() + 6, room, 0);
    creditArea_ = QFontMetrics(plot_.smallFont()).boundingRect(below, Qt::TextWordWrap, credit());
    creditArea_.setWidth(room);
  }

  void paintPanel(QCPPainter& painter, int method, int index) {
    const Result& result = *results_[method];
    const SnapshotResult& snapshot = result.snapshots[index];
    const int column = sideBySide() ? method : index % columns_;
    const int row = sideBySide() ? 0 : method;
    const int band = index / columns_;
    const QRect area(origin_ + QPoint(column * pitch_.width(), band * bandHeight_ + row * pitch_.height()),
                     picture_);
    Qt::Edges numbered;
    numbered.setFlag(Qt::LeftEdge, column == 0);
    numbered.setFlag(Qt::BottomEdge, sideBySide() || method == methods() - 1);

    const QRect outer = area.marginsAdded(marginsFor(numbered));
    panel_->setContent(contentOf(method, snapshot), theme_);
    plot_.onBuild = [this, numbered] { panel_->addTo(plot_, numbered); };
    plot_.resize(outer.size());
    painter.translate(outer.topLeft());
    plot_.paintForExport(painter);
    painter.translate(-outer.topLeft());

    const QString name = QString::fromStdString(core::methodTitle(result.used));
    QString caption = QString::fromStdString(core::describeSteps(dataset_, snapshot.steps));
    if (sideBySide()) caption.prepend(name + " · ");
    if (snapshot.score)
      caption += QString::fromStdString(fmt::format(" · error {:.1f} %", 100 * snapshot.score->error));
    write(painter, {area.left(), area.top() - kLineHeight - 1, area.width(), kLineHeight}, caption,
          Qt::AlignLeft, sideBySide());
    if (column == 0 && namesRows()) {
      painter.save();
      painter.translate(kPageMargin, area.center().y());
      painter.rotate(-90);
      write(painter, {-pitch_.height() / 2, 0, pitch_.height(), kLineHeight}, name, Qt::AlignHCenter, true);
      painter.restore();
    }
  }

  /// Text that is too long shrinks a little before it is cut.
  void write(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment side, bool bold) const {
    QFont font = font_;
    font.setBold(bold);
    while (font.pixelSize() > 9 && QFontMetrics(font).horizontalAdvance(text) > area.width()) {
      font.setPixelSize(font.pixelSize() - 1);
    }
    painter.setFont(font);
    painter.setPen(theme_.text);
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetrics(font).elidedText(text, Qt::ElideRight, area.width() + 2));
  }

  const Dataset& dataset_;
  const KindDrawing drawing_ = drawingOf(dataset_);
  const std::vector<const Result*>& results_;
  const Look& look_;
  const Theme& theme_ = lightTheme();
  QFont font_{"DejaVu Sans"};
  std::unique_ptr<Panel> panel_;
  PlotWidget plot_;
  Key key_;
  int snapshots_ = 0;
  int columns_ = 1;
  int width_ = 0;
  int bandHeight_ = 0;
  /// The first panel's corner, the size of each, and the distance from one to the next.
  QPoint origin_;
  QSize picture_;
  QSize pitch_;
  QRect keyArea_;
  QRect creditArea_;
};

}  // namespace

Picture figurePicture(PictureFormat format, const Dataset& dataset, const std::vector<const Result*>& results,
                      const Look& look) {
  constexpr double kMostPixels = 40e6;
  const auto blank = [](const Result* result) { return !result || result->snapshots.empty(); };
  if (results.empty() || std::any_of(results.begin(), results.end(), blank)) {
    throw Error("There is no result to draw. Run a method first.");
  }
  Figure figure(dataset, results, look);
  const QSize size = figure.size();
  const double scale = std::min(2.0, std::sqrt(kMostPixels / size.width() / size.height()));
  return paintPicture(format, size, scale, [&](QPaintDevice& page) {
    QCPPainter painter(&page);
    figure.paint(painter);
  });
}

}  // namespace escm::ui
