#include <gmock/gmock.h>

#include <cstdlib>

#include "core/io/images/image_file.h"
#include "core/io/input_file.h"
#include "tests/support/files.h"

namespace escm {
namespace {

/// Saves one picture in each orientation and format, and as Pillow turns it upright.
constexpr std::string_view kOrientedPictures = R"(
from PIL import Image, ImageOps
picture = Image.new('RGB', (48, 32))
picture.paste((250, 200, 150), (0, 0, 16, 16))
picture.paste((60, 90, 120), (16, 0, 48, 16))
for orientation in range(1, 9):
    exif = Image.Exif()
    exif[274] = orientation
    for kind in 'jpg', 'png', 'webp':
        picture.save(f'pictures/{orientation}.{kind}', exif=exif.tobytes(), lossless=True, quality=98)
    picture.save(f'pictures/{orientation}.tif', tiffinfo={274: orientation})
    picture.save(f'pictures/{orientation}.tiff', tiffinfo={274: orientation}, compression='tiff_lzw')
    picture.convert('CMYK').save(f'pictures/{orientation}.TIF', tiffinfo={274: orientation})
    ImageOps.exif_transpose(Image.open(f'pictures/{orientation}.png')).save(f'{orientation}.ppm')
)";

TEST(ImageOrientation, AllEightAreTurnedUprightInEveryFormat) {
  const test::ScratchFolder folder;
  create_directory(folder / "pictures");
  test::writeBytes(folder / "make.py", kOrientedPictures);
  ASSERT_EQ(std::system(fmt::format("cd '{}' && /usr/bin/python3 make.py", folder.path().string()).c_str()),
            0);
  const std::vector<std::filesystem::path> files = folderEntries(folder / "pictures");
  ASSERT_EQ(files.size(), 48);
  for (const std::filesystem::path& file : files) {
    const ImageFile image(file);
    const ImageFile upright(folder / (file.stem().string() + ".ppm"));
    ASSERT_EQ(image.size().width, upright.size().width) << file;
    EXPECT_LT((image.grey(image.size()) - upright.grey(image.size())).cwiseAbs().mean(), 0.01) << file;
    for (const auto& frame : {image.bytes(), bytesOf(image.colours(image.size()))}) {
      const std::vector<std::uint8_t> truth = upright.bytes().rgb;
      double difference = 0;
      for (std::size_t i = 0; i < truth.size(); ++i) difference += std::abs(frame.rgb.at(i) - truth[i]);
      EXPECT_LT(difference / static_cast<double>(truth.size()), 3) << file;
    }
  }
}

}  // namespace
}  // namespace escm
