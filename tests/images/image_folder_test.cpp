#include <gdal_priv.h>
#include <gmock/gmock.h>

#include "core/io/images/image_file.h"
#include "core/io/load.h"
#include "tests/support/files.h"

namespace escm {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// Black, but for a top left quarter with these band values.
GDALDatasetUniquePtr cornerImage(const std::vector<double>& corner, int width = 16, int height = 8,
                                 GDALDataType type = GDT_Byte) {
  GDALAllRegister();
  GDALDatasetUniquePtr image(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", width, height, static_cast<int>(corner.size()), type, nullptr));
  for (int band = 0; band < std::ssize(corner); ++band) {
    double value = corner[band];
    EXPECT_EQ(image->GetRasterBand(band + 1)->RasterIO(GF_Write, 0, 0, width / 2, height / 2, &value, 1, 1,
                                                       GDT_Float64, 0, 0, nullptr),
              CE_None);
  }
  return image;
}

fs::path saved(const GDALDatasetUniquePtr& image, const char* format, const fs::path& file) {
  fs::create_directories(file.parent_path());
  GDALClose(
      GDALCreateCopy(GDALGetDriverByName(format), file.c_str(), image.get(), 0, nullptr, nullptr, nullptr));
  return file;
}

float cornerError(const fs::path& file, float level) {
  Matrix expected = Matrix::Zero(8, 16);
  expected.topLeftCorner(4, 8).setConstant(level);
  return (ImageFile(file).grey({16, 8}) - expected).cwiseAbs().mean();
}

TEST(ImageFile, EveryEncodingGivesTheSameGreys) {
  const test::ScratchFolder folder;
  for (const auto& [format, name] : {std::pair{"PNG", "a.png"},
                                     {"PNM", "a.pgm"},
                                     {"BMP", "a.bmp"},
                                     {"GIF", "a.gif"},
                                     {"GTiff", "a.tif"},
                                     {"JPEG", "a.jpg"},
                                     {"JPEG", "really a JPEG.png"}}) {
    EXPECT_LT(cornerError(saved(cornerImage({153}), format, folder / name), 0.6F), 0.01) << name;
  }
  EXPECT_LT(cornerError(saved(cornerImage({39321}, 16, 8, GDT_UInt16), "PNG", folder / "deep.png"), 0.6F),
            1e-6);
  EXPECT_LT(cornerError(saved(cornerImage({0, 255, 0}), "PNG", folder / "green.png"), 0.587F), 1e-6);
  EXPECT_LT(cornerError(saved(cornerImage({153}, 640, 480), "PNG", folder / "large.png"), 0.6F), 1e-5);

  const GDALDatasetUniquePtr indexed = cornerImage({1});
  GDALColorTable palette;
  const GDALColorEntry black{0, 0, 0, 255}, red{255, 0, 0, 255};
  palette.SetColorEntry(0, &black);
  palette.SetColorEntry(1, &red);
  indexed->GetRasterBand(1)->SetColorTable(&palette);
  EXPECT_LT(cornerError(saved(indexed, "PNG", folder / "indexed.png"), 0.299F), 1e-6);
}

TEST(ImageFile, TransparentIsWhite) {
  const test::ScratchFolder folder;
  const fs::path file = saved(cornerImage({0, 0, 0, 255}), "PNG", folder / "a.png");
  EXPECT_TRUE(ImageFile(file).grey({16, 8}).bottomRows(4).isOnes());
  EXPECT_TRUE(ImageFile(file).grey({16, 8}).topLeftCorner(4, 8).isZero());
}

TEST(ImageFile, TurnsAPhotographUpright) {
  const test::ScratchFolder folder;
  const GDALDatasetUniquePtr image = cornerImage({255}, 32, 16);
  image->SetMetadataItem("EXIF_Orientation", "6");
  const fs::path file = saved(image, "JPEG", folder / "a.jpg");
  EXPECT_EQ(ImageFile(file).size().width, 16);
  EXPECT_TRUE(ImageFile(file).grey({16, 32}).topRightCorner(16, 8).isOnes(0.02F));
}

TEST(ImageFolder, SubFoldersAreClassesAndStraysAreLeftOut) {
  const test::ScratchFolder folder;
  for (const char* name : {"set/s10/1.png", "set/s2/10.PNG", "set/s2/day two/é.png", "set/loose.png"}) {
    saved(cornerImage({255}), "PNG", folder / name);
  }
  saved(cornerImage({255, 255, 255}, 40, 40), "PNG", folder / "set/s2/9.png");
  fs::create_directories(folder / "__MACOSX");
  fs::create_directory_symlink(folder / "set", folder / "set/s10/again");
  for (const char* name : {"README", "set/s2/Thumbs.db", "set/s2/._9.png", "__MACOSX/1.png"}) {
    test::writeBytes(folder / name, "stray");
  }
  const Dataset dataset = loadDataset({folder.path()});
  EXPECT_THAT(dataset.pointNames,
              ElementsAre("loose.png", "s2/9.png", "s2/10.PNG", "s2/day two/é.png", "s10/1.png"));
  EXPECT_THAT(dataset.truth, ElementsAre(ElementsAre(kNoLabel, 0, 0, 0, 1)));
  EXPECT_THAT(dataset.truthNames, ElementsAre("s2", "s10"));
  EXPECT_THAT(dataset.notes, testing::Contains(HasSubstr("1 of 5 images were resized to 16 x 8")));
  EXPECT_TRUE(dataset.steps[0].col(1).isApprox(dataset.steps[0].col(0)));
  EXPECT_THAT(loadDataset({folder / "set/s2"}).truth, testing::IsEmpty());
}

TEST(ImageFolder, DeepImagesShareTheBitsThatTheyUse) {
  for (const int bits : {10, 12, 14, 16}) {
    const test::ScratchFolder folder;
    const double white = (1 << bits) - 1;
    const GDALDatasetUniquePtr dark = cornerImage({0.2 * white}, 16, 8, GDT_UInt16);
    double hot = 65535;
    ASSERT_EQ(dark->GetRasterBand(1)->RasterIO(GF_Write, 12, 6, 1, 1, &hot, 1, 1, GDT_Float64, 0, 0, nullptr),
              CE_None);
    saved(dark, "PNG", folder / "1.png");
    saved(cornerImage({0.8 * white}, 16, 8, GDT_UInt16), "GTiff", folder / "2.tif");
    saved(cornerImage({204}), "PNG", folder / "3.png");
    const Dataset dataset = loadDataset({folder.path()});
    EXPECT_TRUE(dataset.steps[0].row(0).isApprox(Eigen::RowVector3f(0.2F, 0.8F, 0.8F), 0.01F)) << bits;
    EXPECT_THAT(dataset.notes, testing::Contains(HasSubstr("taken as dark: 1.")));
  }
}

TEST(ImageFile, ReadsNetpbmWrittenAsText) {
  const test::ScratchFolder folder;
  test::writeBytes(folder / "a.ppm", "P3\n# two by two\n2 2 255\n1 2 3 4 5 6\n7 8 9 10 11 12");
  EXPECT_THAT(ImageFile(folder / "a.ppm").bytes().rgb, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
  test::writeBytes(folder / "a.pgm", "P2 2 2 255 1 2 3");
  EXPECT_THAT([&] { ImageFile(folder / "a.pgm").size(); },
              testing::ThrowsMessage<Error>(HasSubstr("cut short")));
}

TEST(ImageFolder, NamesADamagedImage) {
  for (const auto& [format, name] : {std::pair{"PNG", "bad.png"},
                                     {"JPEG", "bad.jpg"},
                                     {"PNM", "bad.pgm"},
                                     {"BMP", "bad.bmp"},
                                     {"GIF", "bad.gif"},
                                     {"GTiff", "bad.tif"}}) {
    const test::ScratchFolder folder;
    saved(cornerImage({255}), "PNG", folder / "good.png");
    const std::string bytes = test::readBytes(saved(cornerImage({200}, 500, 500), format, folder / name));
    for (const size_t kept : {size_t{0}, size_t{20}, bytes.size() * 9 / 10}) {
      test::writeBytes(folder / name, bytes.substr(0, kept));
      EXPECT_THAT([&] { loadDataset({folder.path()}); }, testing::ThrowsMessage<Error>(HasSubstr(name)))
          << kept;
    }
  }
}

TEST(ImageFolder, RefusesAHugeHeaderAndALoneImage) {
  const test::ScratchFolder folder;
  saved(cornerImage({255}), "PNG", folder / "good.png");
  EXPECT_THAT([&] { loadDataset({folder.path()}); },
              testing::ThrowsMessage<Error>(HasSubstr("only one image")));
  test::writeBytes(folder / "huge.pgm", "P5\n90000 90000\n255\n0123456789");
  EXPECT_THAT([&] { loadDataset({folder.path()}); }, testing::ThrowsMessage<Error>(HasSubstr("huge.pgm")));
}

}  // namespace
}  // namespace escm
