#include "ui/research/sweep_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <cmath>

#include "core/base/text.h"
#include "core/methods/method.h"
#include "ui/model/computing.h"
#include "ui/panels/widgets.h"
#include "ui/research/sweep.h"
#include "ui/views/general/plot_view.h"

namespace escm {
namespace {

struct SweepMeasure {
  const char* title;
  std::optional<double> (*of)(const Quality&);
};

/// In order of worth; the first three that the runs have are drawn.
std::array<SweepMeasure, 5> sweepMeasures(const Dataset& dataset) {
  using Share = std::optional<double>;
  const SweepMeasure error{"Error (%)",
                           [](const Quality& run) { return run.score ? Share(run.score->error) : Share(); }};
  const SweepMeasure accuracy{
      "Accuracy (%)", [](const Quality& run) { return run.score ? Share(1 - run.score->error) : Share(); }};
  return {{dataset.images() ? accuracy : error,
           {"NMI (%)", [](const Quality& run) { return run.score ? Share(run.score->nmi) : Share(); }},
           {"Variance explained (%)", [](const Quality& run) { return run.varianceExplained; }},
           {"Mean confidence (%)", [](const Quality& run) { return Share(run.confidence); }},
           {"Change cluster (%)", [](const Quality& run) { return run.changed; }}}};
}

class SweepView : public PlotView {
 public:
  explicit SweepView(Session& session)
      : PlotView(session.workspace(), {}), session_(session), job_(session.activity()) {
    sides_->setObjectName("sweepSide");
    settings_->setObjectName("sweepSetting");
    values_->setObjectName("sweepValues");
    button_->setObjectName("sweep");
    values_->setToolTip("The values to try, with commas between them");
    for (const Side side : kSides) sides_->addItem(sideName(side));
    for (QComboBox* box : {sides_, settings_}) box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    controls().setContentsMargins(8, 6, 8, 0);
    controls().setSpacing(6);
    for (QWidget* control : std::initializer_list<QWidget*>{sides_, settings_, values_, button_}) {
      controls().addWidget(control, control == values_ ? 1 : 0);
    }
    connect(sides_, &QComboBox::currentIndexChanged, this, [this] { listSettings(); });
    connect(settings_, &QComboBox::currentIndexChanged, this, [this] {
      values_->setModified(false);
      suggest();
    });
    connect(values_, &QLineEdit::returnPressed, this, [this] { start(); });
    connect(button_, &QPushButton::clicked, this, [this] { job_.running() ? job_.stop() : start(); });
    plot().onClickAt = [this](QPointF pixel) { adopt(valueAt(pixel)); };
    plot().describeAt = [this](QPointF pixel) { return describe(valueAt(pixel)); };
    session.observe(this, Change::Options | Change::Results, [this](Changes) { listSettings(); });
    workspace().observe(this, Change::Data, [this](Changes) {
      job_.stop();
      trials_.clear();
      values_->setModified(false);
    });
    listSettings();
  }

 protected:
  void build() override {
    rects_.clear();
    const auto first =
        std::ranges::find_if(trials_, [](const Trial& trial) { return trial.quality.has_value(); });
    if (first == trials_.end()) {
      plot().setMessage(job_.running() ? "Running the first value…"
                                       : "Choose a setting and its values, then press Sweep. A click on the "
                                         "curve tries that value in the pane.");
      return;
    }
    for (const SweepMeasure& measure : sweepMeasures(*workspace().dataset())) {
      if (rects_.size() < 3 && measure.of(first->quality.value_or(Quality()))) addMeasure(measure);
    }
  }

 private:
  struct Trial {
    std::string value;
    std::optional<Quality> quality{};
    std::string error{};
  };

  Side side() const { return kSides.at(sides_->currentIndex()); }
  const OptionSpec& setting() const { return optionNamed(settings_->currentData().toString().toStdString()); }

  void listSettings() {
    for (const Side each : kSides) {
      sides_->setItemText(static_cast<int>(each),
                          sideName(each) + ": " + toQt(methodTitle(session_.pane(each).options)));
    }
    const std::vector<const OptionSpec*> options =
        sweptOptions(*workspace().dataset(), session_.pane(side()).options.method.value_or(""));
    if (options != listed_) {
      const QSignalBlocker quiet(settings_);
      listed_ = options;
      settings_->clear();
      for (const OptionSpec* option : options) settings_->addItem(toQt(option->title), toQt(option->name));
      values_->setModified(false);
    }
    if (trials_.empty()) suggest();
  }

  void suggest() {
    if (values_->isModified()) return;
    const KeptRun* run = session_.log().run(session_.pane(side()).run);
    values_->setText(
        toQt(suggestedValues(setting(), *workspace().dataset(), run ? run->result->used : Options())));
  }

  void start() {
    std::vector<Trial> trials;
    const std::string text = values_->text().replace(';', ',').simplified().replace(' ', ',').toStdString();
    try {
      Options checked;
      for (const std::string_view value : split(text, ',')) {
        setting().set(checked, value);
        if (!value.empty()) trials.push_back({std::string(value)});
      }
    } catch (const UsageError& failure) {
      session_.onNotice({.text = failure.what()});
      return;
    }
    job_.stop();
    trials_ = std::move(trials);
    swept_ = &setting();
    sweptSide_ = side();
    base_ = effectiveOptions(session_.pane(side()).options);
    base_.selection = session_.log().current().selection;
    runTrial(0);
  }

  void runTrial(std::size_t index) {
    const bool more = index < trials_.size();
    button_->setText(more ? "Stop" : "Sweep");
    invalidate();
    if (!more) return;
    Options options = base_;
    swept_->set(options, trials_[index].value);
    job_.start(
        fmt::format("Sweep {} of {}", index + 1, trials_.size()),
        [dataset = workspace().dataset(), options](const Monitor& monitor) {
          return qualityOf(*dataset, compute(*dataset, options, monitor));
        },
        [this, index](const Outcome<Quality>& outcome) {
          trials_[index].quality = outcome.value;
          trials_[index].error = outcome.error;
          if (!outcome.error.empty()) {
            session_.onNotice(
                {.kind = Notice::Kind::Warning,
                 .text = fmt::format("The sweep leaves out {}. {}", trials_[index].value, outcome.error)});
          }
          runTrial(outcome.stopped() ? trials_.size() : index + 1);
        });
  }

  void addMeasure(const SweepMeasure& measure) {
    QCPAxisRect* rect =
        plot().addAxes(toQt(swept_->title), measure.title, rects_.empty() ? toQt(methodTitle(base_)) : " ");
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    QVector<double> places;
    QVector<double> percents;
    for (int index = 0; index < std::ssize(trials_); ++index) {
      ticker->addTick(index, toQt(trials_[index].value));
      const std::optional<Quality>& quality = trials_[index].quality;
      if (const std::optional<double> share = quality ? measure.of(*quality) : std::nullopt) {
        places << index;
        percents << 100 * *share;
      }
    }
    plot().addCurve(rect, places, percents, colourOf(sweptSide_), {}, true);
    rect->axis(QCPAxis::atBottom)->setTicker(ticker);
    rect->axis(QCPAxis::atBottom)->setRange(-0.4, static_cast<double>(trials_.size()) - 0.6);
    // At least a point of per cent, so that noise does not look like a trend.
    const auto [low, high] = std::ranges::minmax(percents);
    const double bottom = std::min(low, 99.0);
    setPaddedRange(rect->axis(QCPAxis::atLeft), bottom, std::max(high, bottom + 1));
    rects_.push_back(rect);
  }

  const Trial* valueAt(QPointF pixel) const {
    for (const QCPAxisRect* rect : rects_) {
      if (!rect->rect().contains(pixel.toPoint())) continue;
      const auto index = std::lround(toCoordinates(rect, pixel).x());
      if (index >= 0 && index < std::ssize(trials_)) return &trials_[index];
    }
    return nullptr;
  }

  QString describe(const Trial* trial) const {
    if (!trial) return {};
    QStringList lines{toQt(swept_->title) + ' ' + toQt(trial->value)};
    for (const SweepMeasure& measure : sweepMeasures(*workspace().dataset())) {
      const std::optional<double> share = trial->quality ? measure.of(*trial->quality) : std::nullopt;
      if (share) lines << QString(measure.title).remove("(%)") + percentText(*share);
    }
    lines << (trial->error.empty() ? "Click to try it in the pane" : toQt(trial->error));
    return lines.join('\n');
  }

  void adopt(const Trial* trial) {
    if (!trial || !trial->quality) return;
    session_.setOption(sweptSide_, *swept_, trial->value);
    session_.run();
  }

  Session& session_;
  TrackedJob job_;
  QComboBox* sides_ = new QComboBox;
  QComboBox* settings_ = new QComboBox;
  QLineEdit* values_ = new QLineEdit;
  QPushButton* button_ = new QPushButton("Sweep");
  std::vector<const OptionSpec*> listed_;
  const OptionSpec* swept_ = nullptr;
  Side sweptSide_ = Side::Left;
  Options base_;
  std::vector<Trial> trials_;
  std::vector<const QCPAxisRect*> rects_;
};

}  // namespace

ViewSpec sweepView(Session& session) {
  return {"Sweep",
          "How does one setting, such as λ or the number of clusters, change the result?",
          {},
          [&session](Workspace&) { return new SweepView(session); }};
}

}  // namespace escm
