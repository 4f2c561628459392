#include "core/io/images/image_file.h"

#include <gdal_frmts.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "core/base/errors.h"
#include "core/io/input_file.h"
#include "core/methods/isa/pictures.h"

namespace escm {
namespace {

namespace fs = std::filesystem;

constexpr std::array<float, 3> kLuma{0.299F, 0.587F, 0.114F};

class ImageFile {
 public:
  explicit ImageFile(const fs::path& file) : file_(file) {
    [[maybe_unused]] static const bool kRegistered = [] {
      for (auto* const add : {GDALRegister_PNG, GDALRegister_JPEG, GDALRegister_PNM, GDALRegister_BMP,
                              GDALRegister_GIF, GDALRegister_GTiff, GDALRegister_WEBP}) {
        add();
      }
      return true;
    }();
    static constexpr std::array<const char*, 8> kDrivers{"PNG", "JPEG", "PNM", "BMP", "GIF", "GTiff", "WEBP"};
    // Naming no other file saves GDAL from listing the folder for every image.
    const std::string name = file.filename().string();
    const std::array<const char*, 2> siblings{name.c_str()};
    CPLErrorReset();
    image_.reset(GDALDataset::Open(fs::absolute(file).c_str(), GDAL_OF_RASTER | GDAL_OF_INTERNAL,
                                   kDrivers.data(), nullptr, siblings.data()));
    if (!image_ || image_->GetRasterCount() == 0) fail();
    constexpr double kMostPixels = 2.5e8;
    if (static_cast<double>(image_->GetRasterXSize()) * image_->GetRasterYSize() > kMostPixels) {
      throw Error("{} claims {} x {} pixels; the limit is 250 million.", file.string(),
                  image_->GetRasterXSize(), image_->GetRasterYSize());
    }
    if (const char* orientation = image_->GetMetadataItem("EXIF_Orientation")) {
      orientation_ = std::clamp(std::atoi(orientation), 1, 8);
    }
  }

  ImageGeometry size() const { return turned({image_->GetRasterXSize(), image_->GetRasterYSize()}); }

  Matrix grey(ImageGeometry wanted) const {
    // GDAL shrinks a large image while decoding it; the exact averaging is left for a small one.
    constexpr int kOversampling = 4;
    const ImageGeometry read = turned({std::min(size().width, kOversampling * wanted.width),
                                       std::min(size().height, kOversampling * wanted.height)});
    const int bands = image_->GetRasterCount();
    Matrix levels = brightness(1, read);
    if (bands >= 3)
      levels = kLuma[0] * levels + kLuma[1] * brightness(2, read) + kLuma[2] * brightness(3, read);
    if (image_->GetRasterBand(bands)->GetColorInterpretation() == GCI_AlphaBand) {
      levels = 1 - (1 - levels.array()) * brightness(bands, read).array();
    }
    // Floating-point images have no fixed range.
    levels.array() -= std::min(0.0F, levels.minCoeff());
    levels /= std::max(1.0F, levels.maxCoeff());
    return resampled(upright(std::move(levels)), wanted);
  }

 private:
  [[noreturn]] void fail() const {
    const std::string_view cause = CPLGetLastErrorMsg();
    throw Error(
        "Cannot read the image {}: {}. Replace it or move it out of the folder.", file_.string(),
        cause.empty() ? "it is not a PNG, JPEG, TIFF, BMP, GIF, WebP or binary PGM or PPM file" : cause);
  }

  ImageGeometry turned(ImageGeometry size) const {
    return orientation_ >= 5 ? ImageGeometry{size.height, size.width} : size;
  }

  /// From the stored pixels, which have a column for each row, by the eight orientations of Exif.
  Matrix upright(Matrix levels) const {
    if (orientation_ < 5) levels.transposeInPlace();
    if (orientation_ % 4 == 2 || orientation_ % 4 == 3) levels.rowwise().reverseInPlace();
    if (orientation_ % 4 == 3 || orientation_ % 4 == 0) levels.colwise().reverseInPlace();
    return levels;
  }

  /// Width x height, with white at 1.
  Matrix brightness(int number, ImageGeometry size) const {
    GDALRasterBand& band = *image_->GetRasterBand(number);
    const GDALColorTable* palette = band.GetColorTable();
    GDALRasterIOExtraArg how;
    INIT_RASTERIO_EXTRA_ARG(how);
    how.eResampleAlg = palette ? GRIORA_NearestNeighbour : GRIORA_Average;
    Matrix values(size.width, size.height);
    if (band.RasterIO(GF_Read, 0, 0, band.GetXSize(), band.GetYSize(), values.data(), size.width, size.height,
                      GDT_Float32, 0, 0, &how) != CE_None) {
      fail();
    }
    // The JPEG decoder only warns, and paints the rest grey.
    if (std::string_view(CPLGetLastErrorMsg()).find("remature end") != std::string_view::npos) {
      CPLError(CE_Failure, CPLE_FileIO, "it is cut short");
      fail();
    }
    if (palette) return values.unaryExpr([&](float index) { return paletteGrey(*palette, index); });
    const float white = whiteOf(band);
    return values.unaryExpr([&](float value) { return std::isfinite(value) ? value / white : 0.0F; });
  }

  static float paletteGrey(const GDALColorTable& palette, float index) {
    const GDALColorEntry* colour = palette.GetColorEntry(static_cast<int>(index));
    if (!colour) return 0;
    const float grey = (kLuma[0] * colour->c1 + kLuma[1] * colour->c2 + kLuma[2] * colour->c3) / 255;
    return 1 - (1 - grey) * colour->c4 / 255;
  }

  static float whiteOf(GDALRasterBand& band) {
    if (GDALDataTypeIsFloating(band.GetRasterDataType())) return 1;
    const char* bits = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
    return std::exp2(static_cast<float>(bits ? std::atoi(bits)
                                             : GDALGetDataTypeSizeBits(band.GetRasterDataType()))) -
           1;
  }

  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
  fs::path file_;
  GDALDatasetUniquePtr image_;
  int orientation_ = 1;
};

}  // namespace

bool isImageFile(const fs::path& file) {
  return hasExtension(
      file, {".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".pnm", ".bmp", ".gif", ".tif", ".tiff", ".webp"});
}

ImageGeometry imageSize(const fs::path& file) {
  return ImageFile(file).size();
}

Matrix readGreyImage(const fs::path& file, ImageGeometry size) {
  return ImageFile(file).grey(size);
}

}  // namespace escm
