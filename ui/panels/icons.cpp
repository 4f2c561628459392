#include "ui/panels/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <vector>

#include "ui/plot/theme.h"

namespace escm::ui {
namespace {

struct GlyphStroke {
  /// On a grid of 16 x 16.
  QList<QPointF> corners;
  bool filled = false;
};

std::vector<GlyphStroke> strokesOf(Glyph glyph) {
  switch (glyph) {
    case Glyph::Open:
      return {{{{2, 13}, {2, 3}, {6, 3}, {7.5, 5}, {13, 5}, {13, 7.5}}},
              {{{2, 13}, {4.5, 7.5}, {15, 7.5}, {12.5, 13}, {2, 13}}}};
    case Glyph::Save:
      return {{{{2.5, 2.5}, {11, 2.5}, {13.5, 5}, {13.5, 13.5}, {2.5, 13.5}, {2.5, 2.5}}},
              {{{5, 13.5}, {5, 9}, {11, 9}, {11, 13.5}}},
              {{{5.5, 5.5}, {9, 5.5}}}};
    case Glyph::Export:
      return {{{{2.5, 10}, {2.5, 13.5}, {13.5, 13.5}, {13.5, 10}}},
              {{{8, 2}, {8, 10}}},
              {{{5, 7}, {8, 10}, {11, 7}}}};
    case Glyph::Play:
      return {{{{4.5, 3}, {13, 8}, {4.5, 13}}, true}};
    case Glyph::Pause:
      return {{{{4.5, 3.5}, {6, 3.5}, {6, 12.5}, {4.5, 12.5}}, true},
              {{{10, 3.5}, {11.5, 3.5}, {11.5, 12.5}, {10, 12.5}}, true}};
    case Glyph::Stop:
      return {{{{4, 4}, {12, 4}, {12, 12}, {4, 12}}, true}};
    case Glyph::Earlier:
      return {{{{4, 4}, {4, 12}}}, {{{12, 4.5}, {6.5, 8}, {12, 11.5}}, true}};
    case Glyph::Later:
      return {{{{12, 4}, {12, 12}}}, {{{4, 4.5}, {9.5, 8}, {4, 11.5}}, true}};
    case Glyph::Pan:
      return {{{{8, 1.5}, {8, 14.5}}},           {{{1.5, 8}, {14.5, 8}}},
              {{{6, 3.5}, {8, 1.5}, {10, 3.5}}}, {{{6, 12.5}, {8, 14.5}, {10, 12.5}}},
              {{{3.5, 6}, {1.5, 8}, {3.5, 10}}}, {{{12.5, 6}, {14.5, 8}, {12.5, 10}}}};
    case Glyph::Brush:
      return {{{{5, 10},
                {2.5, 8.5},
                {2, 6},
                {4, 3.5},
                {8, 2.5},
                {12, 3},
                {14, 5.5},
                {13, 8.5},
                {9, 10.3},
                {5, 10},
                {5.5, 12.5},
                {3.5, 14.5}}}};
    case Glyph::Section:
      return {{{{3, 13}, {13, 3}}},
              {{{2, 12}, {4, 12}, {4, 14}, {2, 14}}, true},
              {{{12, 2}, {14, 2}, {14, 4}, {12, 4}}, true}};
    case Glyph::Fit:
      return {{{{2.5, 6}, {2.5, 2.5}, {6, 2.5}}},
              {{{10, 2.5}, {13.5, 2.5}, {13.5, 6}}},
              {{{13.5, 10}, {13.5, 13.5}, {10, 13.5}}},
              {{{6, 13.5}, {2.5, 13.5}, {2.5, 10}}}};
    case Glyph::Flip:
      return {{{{2, 8}, {14, 8}}},
              {{{5, 5}, {8, 1.5}, {11, 5}}, true},
              {{{5, 11}, {8, 14.5}, {11, 11}, {5, 11}}}};

    case Glyph::Close:
      return {{{{4, 4}, {12, 12}}}, {{{12, 4}, {4, 12}}}};
    case Glyph::Tick:
      return {{{{4, 8.5}, {7, 11.5}, {12, 4.5}}}};
    case Glyph::Folded:
      return {{{{6, 3.5}, {10.5, 8}, {6, 12.5}}}};
    case Glyph::Unfolded:
      return {{{{3.5, 6}, {8, 10.5}, {12.5, 6}}}};
  }
  return {};
}

class GlyphEngine : public QIconEngine {
 public:
  explicit GlyphEngine(Glyph glyph) : glyph_(glyph) {}

  QIconEngine* clone() const override { return new GlyphEngine(glyph_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    const Theme& theme = currentTheme();
    const QColor colour = mode == QIcon::Disabled ? theme.muted
                          : glyph_ == Glyph::Play ? theme.accent
                                                  : theme.text;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(rect.topLeft());
    painter->scale(rect.width() / 16.0, rect.height() / 16.0);
    painter->setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->setBrush(colour);
    for (const GlyphStroke& stroke : strokesOf(glyph_)) {
      if (stroke.filled) {
        painter->drawPolygon(stroke.corners);
      } else {
        painter->drawPolyline(stroke.corners);
      }
    }
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
  }

 private:
  Glyph glyph_;
};

}  // namespace

QIcon iconOf(Glyph glyph) {
  return QIcon(new GlyphEngine(glyph));
}

}  // namespace escm::ui
