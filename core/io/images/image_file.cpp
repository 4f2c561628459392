#include "core/io/images/image_file.h"

#include <gdal_frmts.h>
#include <gdal_priv.h>

#include <fmt/format.h>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "core/base/errors.h"
#include "core/features/pictures.h"
#include "core/io/images/plain_netpbm.h"
#include "core/io/input_file.h"

namespace escm::io {
namespace {

namespace fs = std::filesystem;

constexpr int kOpacityChannel = 3;

GDALDataset* openWithImageDrivers(const fs::path& file) {
  static constexpr std::array<const char*, 8> kDrivers{"PNG", "JPEG", "PNM", "BMP", "GIF", "GTiff", "WEBP"};
  // Naming no other file saves GDAL from listing the folder for every image.
  const std::string name = file.filename().string();
  const std::array<const char*, 2> siblings{name.c_str()};
  return GDALDataset::Open(fs::absolute(file).c_str(), GDAL_OF_RASTER | GDAL_OF_INTERNAL, kDrivers.data(),
                           nullptr, siblings.data());
}

/// Given the tag, libtiff would flip a CMYK or YCbCr picture strip by strip. It gets a copy marked upright.
GDALDataset* openTiffAsStored(const fs::path& file, OrientationTag tag) {
  GByte* bytes = nullptr;
  vsi_l_offset size = 0;
  if (!VSIIngestFile(nullptr, fs::absolute(file).c_str(), &bytes, &size, -1)) return nullptr;
  if (tag.position < size) bytes[tag.position] = 1;
  const std::string copy = fmt::format("/vsimem/{}.tif", fmt::ptr(bytes));
  VSIFCloseL(VSIFileFromMemBuffer(copy.c_str(), bytes, size, TRUE));
  GDALDataset* image = openWithImageDrivers(copy);
  VSIUnlink(copy.c_str());
  return image;
}

GDALDataset* openImageDataset(const fs::path& file, OrientationTag tag) {
  [[maybe_unused]] static const bool kRegistered = [] {
    for (auto* const add : {GDALRegister_PNG, GDALRegister_JPEG, GDALRegister_PNM, GDALRegister_BMP,
                            GDALRegister_GIF, GDALRegister_GTiff, GDALRegister_WEBP, GDALRegister_MEM}) {
      add();
    }
    return true;
  }();
  CPLErrorReset();
  if (isPlainNetpbm(file)) return readPlainNetpbm(file);
  const std::string mark = firstBytes(file, 2);
  if (tag.value != 1 && (mark == "II" || mark == "MM")) return openTiffAsStored(file, tag);
  return openWithImageDrivers(file);
}

float whiteOfBand(GDALRasterBand& band) {
  if (GDALDataTypeIsFloating(band.GetRasterDataType())) return 1;
  const char* stated = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  const int bits =
      stated ? static_cast<int>(CPLAtoGIntBig(stated)) : GDALGetDataTypeSizeBits(band.GetRasterDataType());
  return std::exp2(static_cast<float>(bits)) - 1;
}

float paletteLevel(const GDALColorTable& palette, float entry, int channel) {
  const GDALColorEntry* colour = palette.GetColorEntry(static_cast<int>(entry));
  if (!colour) return channel == kOpacityChannel ? 1 : 0;
  return std::array{colour->c1, colour->c2, colour->c3, colour->c4}.at(channel) / 255.0F;
}

}  // namespace

bool isImageFile(const fs::path& file) {
  return hasExtension(
      file, {".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".pnm", ".bmp", ".gif", ".tif", ".tiff", ".webp"});
}

void sortByNumber(std::vector<fs::path>& files) {
  std::ranges::sort(files, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
}

ImageFile::ImageFile(const fs::path& file) : file_(file) {
  const OrientationTag tag = findOrientationTag(file);
  orientation_ = tag.orientation();
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  image_ = GDALDatasetUniquePtr(openImageDataset(file, tag));
  check(image_ && image_->GetRasterCount() > 0);
  constexpr double kMostPixels = 2.5e8;
  if (static_cast<double>(image_->GetRasterXSize()) * image_->GetRasterYSize() > kMostPixels) {
    throw Error("{} claims {} x {} pixels; the limit is 250 million.", file.string(),
                image_->GetRasterXSize(), image_->GetRasterYSize());
  }
}

void ImageFile::check(bool succeeded) const {
  const std::string_view cause = CPLGetLastErrorMsg();
  // The JPEG decoder only warns, and paints the rest grey.
  if (cause.find("remature end") != std::string_view::npos)
    throw Error("{} is cut short. Replace it or move it out of the folder.", file_.string());
  if (succeeded) return;
  throw Error(
      "{} is cut short, or not an image that can be read ({}). Replace it or move it out of the folder.",
      file_.string(), cause.empty() ? "it is not a PNG, JPEG, TIFF, BMP, GIF, WebP, PGM or PPM file" : cause);
}

ImageGeometry ImageFile::size() const {
  return orientation_.turned({image_->GetRasterXSize(), image_->GetRasterYSize()});
}

bool ImageFile::isDeep() const {
  GDALRasterBand& band = *image_->GetRasterBand(1);
  return band.GetRasterDataType() != GDT_Byte && !band.GetColorTable();
}

bool ImageFile::isGrey() const {
  return image_->GetRasterCount() < 3 && !image_->GetRasterBand(1)->GetColorTable();
}

Matrix ImageFile::channel(int index, ImageGeometry storedSize) const {
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const int bands = image_->GetRasterCount();
  GDALRasterBand& band = *image_->GetRasterBand(index == kOpacityChannel ? bands : bands < 3 ? 1 : index + 1);
  const GDALColorTable* palette = band.GetColorTable();
  Matrix values(storedSize.width, storedSize.height);
  if (index == kOpacityChannel && !palette && band.GetColorInterpretation() != GCI_AlphaBand)
    return values.setOnes();
  GDALRasterIOExtraArg how;
  INIT_RASTERIO_EXTRA_ARG(how);
  how.eResampleAlg = palette ? GRIORA_NearestNeighbour : GRIORA_Average;
  CPLErrorReset();
  check(band.RasterIO(GF_Read, 0, 0, band.GetXSize(), band.GetYSize(), values.data(), storedSize.width,
                      storedSize.height, GDT_Float32, 0, 0, &how) == CE_None);
  if (palette) return values.unaryExpr([&](float entry) { return paletteLevel(*palette, entry, index); });
  const float white = whiteOfBand(band);
  return values.unaryExpr([&](float value) { return std::isfinite(value) ? value / white : 0.0F; });
}

RgbImage<std::uint8_t> ImageFile::bytes() const {
  GDALRasterBand& first = *image_->GetRasterBand(1);
  if (first.GetColorTable() || whiteOfBand(first) != 255) return bytesOf(colours(size()));
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const ImageGeometry stored = orientation_.turned(size());
  const std::ptrdiff_t stride = 3 * stored.width;
  std::vector<std::uint8_t> levels(stride * stored.height);
  std::array bands = isGrey() ? std::array{1, 1, 1} : std::array{1, 2, 3};
  CPLErrorReset();
  check(image_->RasterIO(GF_Read, 0, 0, stored.width, stored.height, levels.data(), stored.width,
                         stored.height, GDT_Byte, 3, bands.data(), 3, stride, 1, nullptr) == CE_None);
  return {size().width, size().height, orientation_.upright<3>(levels.data(), stored, stride)};
}

RgbImage<float> ImageFile::colours(ImageGeometry size) const {
  const ImageGeometry stored = orientation_.turned(size);
  Matrix levels = channel(0, stored).reshaped().transpose().replicate(3, 1);
  for (int index = 1; index < 3 && !isGrey(); ++index) levels.row(index) = channel(index, stored).reshaped();
  return {size.width, size.height, orientation_.upright<3>(levels.data(), stored, 3 * stored.width)};
}

Matrix ImageFile::grey(ImageGeometry wanted, LevelRange range) const {
  // GDAL shrinks a large image while decoding it; the exact averaging is left for a small one.
  constexpr int kOversampling = 4;
  const ImageGeometry read{std::min(size().width, kOversampling * wanted.width),
                           std::min(size().height, kOversampling * wanted.height)};
  const ImageGeometry stored = orientation_.turned(read);
  Matrix levels = channel(0, stored);
  if (!isGrey()) levels = 0.299F * levels + 0.587F * channel(1, stored) + 0.114F * channel(2, stored);
  if (isDeep()) levels = levels.unaryExpr([&](float level) { return range.brightness(level); });
  levels.array() += (1 - levels.array()) * (1 - channel(kOpacityChannel, stored).array());
  const std::vector<float> rows = orientation_.upright<1>(levels.data(), stored, stored.width);
  return core::resampled(Eigen::Map<const Matrix>(rows.data(), read.width, read.height).transpose(), wanted);
}

RgbImage<std::uint8_t> bytesOf(const RgbImage<float>& image, LevelRange range) {
  RgbImage<std::uint8_t> rounded{image.width, image.height, std::vector<std::uint8_t>(image.rgb.size())};
  std::ranges::transform(image.rgb, rounded.rgb.begin(), [&](float level) {
    return static_cast<std::uint8_t>(std::rint(255 * range.brightness(level)));
  });
  return rounded;
}

}  // namespace escm::io
