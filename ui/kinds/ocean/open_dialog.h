#pragma once

#include <QDialog>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/options.h"
#include "core/io/grid/grid_summary.h"
#include "ui/model/jobs/job.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QListWidget;
class QProgressBar;
class QSpinBox;

namespace escm::ui {

class RegionPicker;

/// Shows what grid files hold, and asks which part to open. It reads their headers in the background.
class OceanDialog : public QDialog {
 public:
  /// Starts from the choices in `options` that suit the files.
  OceanDialog(std::vector<std::string> inputs, Options options, QWidget* parent = nullptr);

  /// Those that were given, with the selection, window and clusters as chosen.
  Options options() const;
  /// True until the files' contents, or the reason that they cannot be read, are shown.
  bool busy() const { return job_.running(); }

 private:
  QWidget* makeChoices();
  void showSummary(io::GridSummary summary);
  /// Offers the levels, dates, slices and extent of the chosen variables, keeping what it can of a selection.
  void offerAxes(const Selection& wanted);
  void offerLevels(const io::GridVariable* variable, const Selection& selection);
  void offerMonths(const io::GridVariable& variable, const Selection& wanted);
  void offerSlices(const std::vector<const io::GridVariable*>& variables, const Selection& wanted);
  void checkChoices();
  std::vector<const io::GridVariable*> chosenVariables() const;

  Options given_;
  io::GridSummary summary_;
  std::optional<Options> paper_;
  bool paperChosen_ = false;
  QLabel* heading_;
  QLabel* status_;
  QProgressBar* progress_;
  QWidget* body_;
  QListWidget* variables_;
  QLabel* details_;
  QListWidget* levels_;
  QComboBox* from_;
  QComboBox* to_;
  QFormLayout* form_ = nullptr;
  /// By the name of the dimension.
  std::map<std::string, QSpinBox*> slices_;
  QSpinBox* window_;
  QSpinBox* classes_;
  RegionPicker* region_;
  QPushButton* paperButton_;
  QPushButton* open_;
  Job job_;
};

}  // namespace escm::ui
