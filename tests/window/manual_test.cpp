#include <QComboBox>
#include <QToolButton>

#include "tests/window/window_fixture.h"

// The build copies this from docs/architecture.md.
#include "manual_method.inc"

namespace escm::test {
namespace {

TEST_F(WindowTest, TheManualsMethodHasItsTitleAndItsOptions) {
  methods().push_back(&kNearest);
  const auto unlist = qScopeGuard([] { methods().pop_back(); });
  open(writeTable("groups.csv"));
  chooseInPane("rightPane", "Nearest");
  settle();
  EXPECT_EQ(find<QToolButton>("title", "rightPane")->text(), "Nearest");
  EXPECT_EQ(workspace().snapshot(Side::Right)->labels, workspace().snapshot(Side::Left)->labels);
  for (const char* option : {"preset", "seed", "aols-l"})
    EXPECT_FALSE(find<QWidget>(option, "rightSettings")->isHidden()) << option;
  for (const char* option : {"solver", "epochs", "mode"})
    EXPECT_TRUE(find<QWidget>(option, "rightSettings")->isHidden()) << option;

  for (const int links : {2, 4}) {
    session_->setOption(Side::Right, optionNamed("aols-l"), std::to_string(links));
    trigger("run");
    settle();
    EXPECT_EQ(workspace().snapshot(Side::Right)->coefficients.col(0).nonZeros(), links);
  }
  restart();
}

}  // namespace
}  // namespace escm::test
