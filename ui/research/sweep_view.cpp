#include "ui/research/sweep_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <cmath>

#include "core/base/text.h"
#include "core/methods/method.h"
#include "core/run/run.h"
#include "ui/panels/widgets.h"
#include "ui/research/sweep.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

struct SweepMeasure {
  const char* title;
  std::optional<double> (*of)(const core::Quality&);
};

/// In order of worth; the first three that the runs have are drawn.
std::array<SweepMeasure, 5> sweepMeasures(const Dataset& dataset) {
  using Share = std::optional<double>;
  const SweepMeasure error{
      "Error (%)", [](const core::Quality& run) { return run.score ? Share(run.score->error) : Share(); }};
  const SweepMeasure accuracy{"Accuracy (%)", [](const core::Quality& run) {
                                return run.score ? Share(1 - run.score->error) : Share();
                              }};
  return {{core::kindOf(dataset).arePictures ? accuracy : error,
           {"NMI (%)", [](const core::Quality& run) { return run.score ? Share(run.score->nmi) : Share(); }},
           {"Variance explained (%)", [](const core::Quality& run) { return run.varianceExplained; }},
           {"Mean confidence (%)", [](const core::Quality& run) { return Share(run.confidence); }},
           {"Change cluster (%)", [](const core::Quality& run) { return run.changed; }}}};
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
    connect(sides_, &QComboBox::currentIndexChanged, this, [this] {
      listSettings();
      invalidate();
    });
    connect(settings_, &QComboBox::currentIndexChanged, this, [this] {
      values_->setModified(false);
      suggest();
      invalidate();
    });
    connect(values_, &QLineEdit::returnPressed, this, [this] { start(); });
    connect(button_, &QPushButton::clicked, this, [this] {
      if (job_.running()) return job_.stop();
      start();
    });
    plot().onClickAt = [this](QPointF pixel) { adopt(valueAt(pixel)); };
    plot().describeAt = [this](QPointF pixel) { return describe(valueAt(pixel)); };
    connect(&session, &Session::optionsChanged, this, &SweepView::listSettings);
    connect(&session, &Session::resultsChanged, this, [this] {
      listSettings();
      if (drawnStale_ != isStale(drawn_)) invalidate();
    });
    workspace().onChange(this, Change::Data, [this](Changes) { followData(); });
    followData();
  }

 protected:
  void build() override {
    rects_.clear();
    drawn_ = job_.running() ? running_ : keptSweep();
    drawnStale_ = isStale(drawn_);
    const auto first =
        std::ranges::find_if(drawn_.trials, [](const io::Trial& trial) { return trial.quality.has_value(); });
    if (first == drawn_.trials.end()) {
      plot().setMessage(job_.running() ? "Running the first value…"
                                       : "Choose a setting and its values, then press Sweep. A click on the "
                                         "curve tries that value in the pane.");
      return;
    }
    for (const SweepMeasure& measure : sweepMeasures(*workspace().dataset())) {
      if (rects_.size() < 3 && measure.of(first->quality.value_or(core::Quality()))) addMeasure(measure);
    }
  }

 private:
  Side side() const { return kSides.at(sides_->currentIndex()); }
  const OptionSpec& setting() const { return optionNamed(settings_->currentData().toString().toStdString()); }

  /// That of the chosen side and setting, or else the latest.
  io::Sweep keptSweep() const {
    const std::vector<io::Sweep>& sweeps = session_.log().current().sweeps;
    const auto chosen = std::ranges::find_if(sweeps, [&](const io::Sweep& sweep) { return isChosen(sweep); });
    return chosen != sweeps.end() ? *chosen : sweeps.empty() ? io::Sweep() : sweeps.back();
  }

  bool isChosen(const io::Sweep& sweep) const {
    return sweep.pane == sides_->currentIndex() && sweep.option == setting().name;
  }

  bool isStale(const io::Sweep& sweep) const {
    return session_.outdated(sweep.fingerprint) || modelChangedSince(sweep.modelChecksum, sweep.options);
  }

  void followData() {
    job_.stop();
    drawn_ = {};
    rects_.clear();
    values_->setModified(false);
    listSettings();
    const std::vector<io::Sweep>& sweeps = session_.log().current().sweeps;
    if (sweeps.empty()) return;
    sides_->setCurrentIndex(sweeps.back().pane);
    settings_->setCurrentIndex(std::max(0, settings_->findData(toQt(sweeps.back().option))));
  }

  void listSettings() {
    for (const Side each : kSides) {
      sides_->setItemText(static_cast<int>(each),
                          sideName(each) + ": " +
                              toQt(core::methodTitle(core::effectiveOptions(session_.pane(each).options))));
    }
    const std::vector<const OptionSpec*> options =
        sweptOptions(*workspace().dataset(), session_.pane(side()).options);
    if (options != listed_) {
      const QSignalBlocker quiet(settings_);
      const QVariant chosen = settings_->currentData();
      listed_ = options;
      settings_->clear();
      for (const OptionSpec* option : options) settings_->addItem(toQt(option->title), toQt(option->name));
      settings_->setCurrentIndex(std::max(0, settings_->findData(chosen)));
      values_->setModified(false);
    }
    suggest();
  }

  void suggest() {
    if (values_->isModified() || job_.running()) return;
    if (const io::Sweep kept = keptSweep(); isChosen(kept)) {
      QStringList values;
      for (const io::Trial& trial : kept.trials) values << toQt(trial.value);
      values_->setText(values.join(", "));
      return;
    }
    const io::KeptRun* run = session_.log().run(session_.pane(side()).run);
    values_->setText(
        toQt(suggestedValues(setting(), *workspace().dataset(), run ? run->result->used : Options())));
  }

  void start() {
    std::vector<io::Trial> trials;
    const std::string text = values_->text().replace(';', ',').simplified().replace(' ', ',').toStdString();
    try {
      Options checked;
      for (const std::string_view value : split(text, ',')) {
        setting().set(checked, value);
        if (!value.empty()) trials.push_back({std::string(value)});
      }
    } catch (const UsageError& failure) {
      session_.tell({.text = failure.what()});
      return;
    }
    job_.stop();
    session_.whenCurrent([view = QPointer(this), sweep = io::Sweep{.pane = sides_->currentIndex(),
                                                                   .option = std::string(setting().name),
                                                                   .trials = std::move(trials)}] {
      if (view) view->sweepThrough(sweep);
    });
  }

  void sweepThrough(const io::Sweep& sweep) {
    job_.stop();
    running_ = sweep;
    running_.options = core::effectiveOptions(session_.pane(kSides.at(sweep.pane)).options);
    running_.fingerprint = session_.fingerprint();
    running_.modelChecksum = modelChecksumOf(running_.options);
    runTrial(0);
  }

  void runTrial(std::size_t index) {
    const bool more = index < running_.trials.size();
    button_->setText(more ? "Stop" : "Sweep");
    invalidate();
    if (!more) return;
    Options options = running_.options;
    optionNamed(running_.option).set(options, running_.trials[index].value);
    job_.start(
        fmt::format("Sweep {} of {}", index + 1, running_.trials.size()),
        [dataset = workspace().dataset(), options](const Monitor& monitor) {
          const Result result = core::run(*dataset, options, monitor);
          return std::pair(core::qualityOf(*dataset, result), result.used);
        },
        [this, index](const Outcome<std::pair<core::Quality, Options>>& outcome) {
          if (outcome.stopped()) return runTrial(running_.trials.size());
          io::Trial& trial = running_.trials[index];
          trial.error = outcome.error;
          if (outcome.value) {
            trial.quality = outcome.value->first;
            // The swept option is no part of the title.
            Options used = outcome.value->second;
            const OptionSpec& swept = optionNamed(running_.option);
            swept.set(used, swept.get(running_.options));
            running_.title = core::methodTitle(used);
          } else {
            session_.tell({.kind = Notice::Kind::Warning,
                           .text = fmt::format("The sweep leaves out {}. {}", trial.value, trial.error)});
          }
          session_.keep(running_);
          runTrial(index + 1);
        });
  }

  void addMeasure(const SweepMeasure& measure) {
    const QString title = toQt(drawn_.title) + (drawnStale_ ? " · stale" : "");
    QCPAxisRect* rect =
        plot().addAxes(toQt(optionNamed(drawn_.option).title), measure.title, rects_.empty() ? title : " ");
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    QVector<double> places;
    QVector<double> percents;
    for (int index = 0; index < std::ssize(drawn_.trials); ++index) {
      ticker->addTick(index, toQt(drawn_.trials[index].value));
      const std::optional<core::Quality>& quality = drawn_.trials[index].quality;
      if (const std::optional<double> share = quality ? measure.of(*quality) : std::nullopt) {
        places << index;
        percents << 100 * *share;
      }
    }
    plot().addCurve(rect, places, percents, colourOf(kSides.at(drawn_.pane)), {}, true);
    rect->axis(QCPAxis::atBottom)->setTicker(ticker);
    rect->axis(QCPAxis::atBottom)->setRange(-0.4, static_cast<double>(drawn_.trials.size()) - 0.6);
    // At least a point of per cent, so that noise does not look like a trend.
    const auto [low, high] = std::ranges::minmax(percents);
    const double bottom = std::min(low, 99.0);
    setPaddedRange(rect->axis(QCPAxis::atLeft), bottom, std::max(high, bottom + 1));
    rects_.push_back(rect);
  }

  const io::Trial* valueAt(QPointF pixel) const {
    for (const QCPAxisRect* rect : rects_) {
      if (!rect->rect().contains(pixel.toPoint())) continue;
      const auto index = std::lround(toCoordinates(rect, pixel).x());
      if (index >= 0 && index < std::ssize(drawn_.trials)) return &drawn_.trials[index];
    }
    return nullptr;
  }

  QString describe(const io::Trial* trial) const {
    if (!trial) return {};
    QStringList lines{toQt(optionNamed(drawn_.option).title) + ' ' + toQt(trial->value)};
    for (const SweepMeasure& measure : sweepMeasures(*workspace().dataset())) {
      const std::optional<double> share = trial->quality ? measure.of(*trial->quality) : std::nullopt;
      if (share) lines << QString(measure.title).remove("(%)") + percentText(*share);
    }
    lines << (trial->error.empty() ? "Click to try it in the pane" : toQt(trial->error));
    return lines.join('\n');
  }

  void adopt(const io::Trial* trial) {
    if (!trial || !trial->quality) return;
    session_.setOption(kSides.at(drawn_.pane), optionNamed(drawn_.option), trial->value);
    session_.run();
  }

  Session& session_;
  TrackedJob job_;
  QComboBox* sides_ = new QComboBox;
  QComboBox* settings_ = new QComboBox;
  QLineEdit* values_ = new QLineEdit;
  QPushButton* button_ = new QPushButton("Sweep");
  std::vector<const OptionSpec*> listed_;
  io::Sweep running_;
  io::Sweep drawn_;
  bool drawnStale_ = false;
  std::vector<const QCPAxisRect*> rects_;
};

}  // namespace

ViewSpec sweepView(Session& session) {
  return {"Sweep",
          "How does one setting, such as λ or the number of clusters, change the result?",
          {},
          [&session](Workspace&) { return new SweepView(session); }};
}

}  // namespace escm::ui
