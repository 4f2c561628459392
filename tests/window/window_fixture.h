#pragma once

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <memory>

#include "tests/support/files.h"
#include "ui/window/main_window.h"

namespace escm::test {

/// A real window, with settings of its own, and the things that a user does to it.
class WindowTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// As a crash, and starting again.
  void restart();
  /// Where windows keep unsaved work; empty, so nowhere, unless a test says otherwise.
  virtual std::filesystem::path recoveryFolder() const { return {}; }
  Workspace& workspace() { return session_->workspace(); }

  template <typename Part>
  Part* find(const char* name, const char* within = nullptr) const {
    const QObject* parent = within ? find<QObject>(within) : window_.get();
    Part* part = parent->findChild<Part*>(name);
    if (!part) throw Error("The window has no {}.", name);
    return part;
  }
  /// Empty if the label is hidden.
  std::string textOf(const char* label, const char* within = nullptr) const;

  static void waitUntil(const std::function<bool()>& condition);
  void settle();
  void press(const char* keys);
  void trigger(const char* action);
  static void click(QWidget* widget);
  /// Replaces the text of a setting's field, and presses Enter.
  void type(const char* option, const char* text, const char* within = nullptr);
  void chooseInPane(const char* pane, const QString& start);
  void drop(const std::filesystem::path& file);
  /// Answers the file dialog that is open.
  void giveFile(const std::filesystem::path& file);
  /// Presses a button of the dialog that is open.
  static void answer(const QString& button);
  void open(const std::string& input, const Options& options = {});

  /// Twelve points in two groups, at four times.
  std::filesystem::path writeTable(const char* name, const char* header = "id,time,a,b,c",
                                   double shift = 0) const;
  /// Two bands of random squares that slide past each other.
  static Frame slidingFrame(int time);
  std::filesystem::path writeClip(const char* name, int frames) const;
  /// A folder of three labelled sequences.
  std::filesystem::path writeCollection(const char* name) const;
  /// Saves the work under this name in the folder.
  std::filesystem::path saveAs(const char* name);

  ScratchFolder folder_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<MainWindow> window_;
};

inline constexpr const char* kSmallScene = "demo:motion?objects=2&density=0.5";

}  // namespace escm::test
