#include "ui/plot/figure.h"

#include <gmock/gmock.h>

#include <QProcess>

#include "core/base/errors.h"
#include "tests/drawing/pictures.h"
#include "tests/support/files.h"
#include "ui/plot/figure_picture.h"

namespace escm::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Figures : public DrawingTest {
 protected:
  Labels all(int label) const { return Labels(sea->pointCount(), label); }
  /// What one of Poppler's tools makes of the PDF.
  std::string poppler(const QString& tool, const QStringList& options, const QStringList& after = {}) const {
    QProcess process;
    process.start(tool, options + QStringList{pdf.c_str()} + after);
    EXPECT_TRUE(process.waitForFinished()) << "The tests need poppler-utils.";
    return process.readAllStandardOutput().toStdString();
  }

  const std::shared_ptr<Dataset> sea = gridOver({-10, -55, 70, 30}, 2);
  const std::shared_ptr<Result> first = resultWith({all(0), all(1)});
  const std::shared_ptr<Result> second = resultWith({all(2), all(3)});
  ScratchFolder folder;
  const std::filesystem::path pdf = folder / "figure.pdf";
};

TEST_F(Figures, HaveARowForEachMethodAndAColumnForEachSnapshot) {
  writeFigure(folder / "figure.png", *sea, {first.get(), second.get()});
  const QImage page((folder / "figure.png").c_str());
  // The key, in the same colours, is cut off.
  const QImage panels = page.copy(0, 0, page.width(), page.height() - 130);
  const auto panel = [&](int label) { return boundsOf(panels, clusterColour(label)); };
  EXPECT_GT(panel(0).width(), 600);
  EXPECT_EQ(panel(0).size(), panel(3).size());
  EXPECT_EQ(panel(0).top(), panel(1).top());
  EXPECT_LT(panel(0).right(), panel(1).left());
  EXPECT_EQ(panel(0).left(), panel(2).left());
  EXPECT_LT(panel(0).bottom(), panel(2).top());
}

TEST_F(Figures, AsPdfAreVectorsThatLookLikeThePng) {
  writeFigure(pdf, *sea, {first.get(), second.get()});
  EXPECT_THAT(readBytes(pdf), Not(HasSubstr("/Subtype /Image")));
  const QImage drawn =
      QImage::fromData(QByteArray::fromStdString(poppler("pdftoppm", {"-png", "-r", "192"})));
  const auto png = std::get<QImage>(figurePicture(PictureFormat::Png, *sea, {first.get(), second.get()}));
  for (const QColor& colour : {clusterColour(0), clusterColour(3), lightTheme().land}) {
    EXPECT_NEAR(pixelsLike(drawn, colour), pixelsLike(png, colour), 0.15 * pixelsLike(png, colour));
  }
}

TEST_F(Figures, SayWhatTheyShowInPlainText) {
  sea->simulated = true;
  sea->credit = "After Levitus";
  writeFigure(pdf, *sea, {first.get()}, {.classNames = {"<b>Deep</b> & cold"}});
  const std::string text = poppler("pdftotext", {}, {"-"});
  for (const char* words : {"Simulated data", "After Levitus", "Natural Earth", "<b>Deep</b> & cold",
                            "Class 2", "Static", "40°S", "20°E"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
}

TEST_F(Figures, OfManySnapshotsStayNearlySquare) {
  sea->steps.resize(120, sea->steps.front());
  const auto result = resultWith(std::vector(120, all(0)));
  const auto page = std::get<QImage>(figurePicture(PictureFormat::Png, *sea, {result.get()}));
  EXPECT_LT(page.width(), 2 * page.height());
  EXPECT_LT(page.height(), 2 * page.width());
}

TEST_F(Figures, ThatCannotBeMadeLeaveTheOldFile) {
  writeBytes(pdf, "earlier");
  const Result empty;
  EXPECT_THROW(writeFigure(pdf, *sea, {&empty}), Error);
  EXPECT_EQ(readBytes(pdf), "earlier");
  EXPECT_THROW(writeFigure(folder / "figure.gif", *sea, {first.get()}), UsageError);
  EXPECT_THROW(writeFigure(folder / "absent/figure.png", *sea, {first.get()}), Error);
}

}  // namespace
}  // namespace escm::test
