#include "ui/window/start_page.h"

#include <QPainter>
#include <QPushButton>
#include <cmath>

#include "ui/panels/widgets.h"
#include "ui/plot/markers.h"
#include "ui/plot/resources.h"
#include "ui/plot/theme.h"
#include "ui/window/recent.h"

namespace escm::ui {
namespace {

constexpr int kStartWidth = 820;

void paintMotionEmblem(QPainter& painter, QSizeF size) {
  constexpr std::array<QPointF, 3> kCentres{{{0.24, 0.6}, {0.56, 0.36}, {0.8, 0.66}}};
  constexpr std::array<QPointF, 3> kMoves{{{22, -9}, {20, 8}, {-6, -18}}};
  std::vector<Marker> markers;
  for (int body = 0; body < 3; ++body) {
    painter.setPen(QPen(withAlpha(clusterColour(body), 110), 1.5));
    for (int point = 0; point < 13; ++point) {
      const QPointF offset =
          10 * std::sqrt(point) * QPointF(1.2 * std::cos(2.4 * point), 0.8 * std::sin(2.4 * point));
      const QPointF at =
          offset + QPointF(kCentres[body].x() * size.width(), kCentres[body].y() * size.height());
      painter.drawLine(at - kMoves[body], at);
      markers.push_back({at, clusterColour(body).rgb(), body});
    }
  }
  paintMarkers(painter, markers, 3.5);
}

void paintOceanEmblem(QPainter& painter, QSizeF size) {
  constexpr int kCell = 8;
  for (int y = 0; y < size.height(); y += kCell) {
    for (int x = 0; x + kCell <= size.width() + 1; x += kCell) {
      const double east = x / size.width();
      const double south = y / size.height() + 0.06 * std::sin(9 * east) + 0.03 * std::sin(23 * east);
      const int water = south > 0.76 ? 3 : south > 0.3 + 0.3 * east ? 2 : east > 0.45 ? 0 : 1;
      const bool land = y / size.height() < 0.36 - 14 * (east - 0.45) * (east - 0.45);
      painter.fillRect(x, y, kCell - 1, kCell - 1, land ? currentTheme().land : clusterColour(water));
    }
  }
}

/// A drawing that suggests a demo; it shows no data.
class Emblem : public QWidget {
 public:
  explicit Emblem(void (*paint)(QPainter&, QSizeF)) : paint_(paint) { setFixedHeight(112); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_(painter, size());
  }

 private:
  void (*paint_)(QPainter&, QSizeF);
};

QPushButton* demoCard(QAction* action, void (*emblem)(QPainter&, QSizeF), const QString& title,
                      const QString& text) {
  auto* card = new QPushButton;
  setRole(card, "card");
  card->setObjectName(action->objectName() + "Card");
  card->setAccessibleName(title);
  card->setCursor(Qt::PointingHandCursor);
  card->setFocusPolicy(Qt::TabFocus);
  card->setFixedHeight(150 + 4 * card->fontMetrics().height());
  auto* layout = boxLayout<QVBoxLayout>(card, {16, 16, 16, 12}, 5);
  layout->addWidget(new Emblem(emblem));
  layout->addSpacing(4);
  layout->addWidget(paragraph(title, "heading"));
  layout->addWidget(paragraph(text, "faint"));
  layout->addStretch();
  QObject::connect(card, &QPushButton::clicked, action, &QAction::trigger);
  return card;
}

QPushButton* startLink(const QString& text, const std::function<void()>& act) {
  auto* link = new QPushButton;
  link->setText(plainCaption(link->fontMetrics().elidedText(text, Qt::ElideMiddle, kStartWidth / 2 - 40)));
  setRole(link, "link");
  link->setCursor(Qt::PointingHandCursor);
  link->setFocusPolicy(Qt::TabFocus);
  QObject::connect(link, &QPushButton::clicked, act);
  return link;
}

QLayout* startHeading() {
  auto* icon = new QLabel;
  icon->setPixmap(applicationIcon().pixmap(56));
  auto* words = boxLayout<QVBoxLayout>(nullptr);
  words->addWidget(paragraph("ESCM Studio", "title"));
  words->addWidget(paragraph(
      "See how clusters change over time: moving objects, ocean water masses, your own data.", "faint"));
  auto* heading = boxLayout<QHBoxLayout>(nullptr, {}, 14);
  heading->addWidget(icon);
  heading->addLayout(words, 1);
  return heading;
}

}  // namespace

StartPage::StartPage(const Actions& actions, Documents& documents) : dropTarget_(makeDropTarget(actions)) {
  auto* links = boxLayout<QVBoxLayout>(nullptr, {4, 0, 0, 0});
  links->addWidget(paragraph("Learn", "strong"));
  links->addWidget(startLink("Take the guided tour", [tour = actions.tour] { tour->trigger(); }));
  links->addSpacing(8);
  links->addWidget(paragraph("Recent", "strong"));
  const std::vector<Recent> recents = recentWork();
  if (recents.empty()) links->addWidget(paragraph("What you open or save will be listed here.", "faint"));
  for (const Recent& recent : std::span(recents).first(std::min<std::size_t>(recents.size(), 5))) {
    QPushButton* link = startLink(recent.title(), [&documents, recent] { documents.open(recent.request); });
    link->setToolTip(plainTip(toQt(recent.request.inputs.front())));
    links->addWidget(link);
  }
  links->addStretch();

  auto* sheet = new QWidget;
  sheet->setMaximumWidth(kStartWidth);
  auto* grid = boxLayout<QGridLayout>(sheet, {}, 18);
  grid->addLayout(startHeading(), 0, 0, 1, 2);
  grid->addWidget(
      demoCard(actions.motionDemo, paintMotionEmblem, "Motion demo",
               "Rigid objects under a moving camera, with true labels to score against. Simulated."),
      1, 0);
  grid->addWidget(demoCard(actions.oceanDemo, paintOceanEmblem, "Ocean demo",
                           "Water masses south of Africa at 1000 m. An observed mean with simulated months."),
                  1, 1);
  grid->addWidget(dropTarget_, 2, 0);
  grid->addLayout(links, 2, 1);
  for (const int column : {0, 1}) grid->setColumnStretch(column, 1);

  auto* layout = boxLayout<QGridLayout>(this, {20, 12, 20, 12});
  layout->addWidget(sheet, 1, 1);
  layout->setRowStretch(0, 2);
  layout->setRowStretch(2, 3);
  for (const int column : {0, 1, 2}) layout->setColumnStretch(column, column == 1 ? 100 : 1);
}

QFrame* StartPage::makeDropTarget(const Actions& actions) {
  auto* target = new QFrame;
  setRole(target, "drop");
  auto* layout = boxLayout<QVBoxLayout>(target, {20, 22, 20, 22}, 8);
  layout->addStretch();
  for (QLabel* label :
       {paragraph("Drop files or a folder here", "heading"),
        paragraph("Tracks, video, NetCDF grids, images, CSV tables or a saved workspace", "faint")}) {
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(label);
  }
  auto* buttons = boxLayout<QHBoxLayout>(nullptr, {0, 6, 0, 0}, 8);
  buttons->addStretch();
  for (QAction* action : {actions.open, actions.openFolder}) {
    auto* button = new QPushButton(action->text().remove('&'));
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons->addWidget(button);
  }
  buttons->addStretch();
  layout->addLayout(buttons);
  layout->addStretch();
  return target;
}

void StartPage::setDropping(bool dropping) {
  setRole(dropTarget_, dropping ? "dropping" : "drop");
}

}  // namespace escm::ui
