#include <QLineEdit>
#include <QPushButton>

#include "tests/window/window_fixture.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace escm::test {
namespace {

using testing::HasSubstr;

TEST_F(WindowTest, TheWindowOutlivesAnActionThatThrows) {
  open(kSmallScene);
#ifdef __SANITIZE_ADDRESS__
  // Qt Widgets is built without exceptions, so it never frees its copy of the click.
  const __lsan::ScopedDisabler leaksAllowed;
#endif
  auto* button = new QPushButton(window_.get());
  button->show();
  QObject::connect(button, &QPushButton::clicked, [] { throw std::out_of_range("Past the end."); });
  click(button);
  settle();
  EXPECT_EQ(textOf("message"), "Past the end.");
  chooseInPane("rightPane", "k-means");
  settle();
  EXPECT_EQ(workspace().shown(Side::Right).title, "k-means");
}

TEST_F(WindowTest, AFailedRunLeadsToTheFieldAtFault) {
  open(kSmallScene);
  session_->setOption(Side::Left, optionNamed("model"), (folder_ / "absent").c_str());
  trigger("run");
  settle();
  EXPECT_THAT(textOf("message"), HasSubstr("absent"));
  auto* field = find<QLineEdit>("model", "leftSettings");
  ASSERT_FALSE(field->isVisible());
  click(find<QAbstractButton>("remedy"));
  EXPECT_TRUE(field->isVisible());
  EXPECT_EQ(window_->focusWidget(), field);
}

}  // namespace
}  // namespace escm::test
