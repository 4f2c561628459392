#include "core/io/images/plain_netpbm.h"

#include <gdal_priv.h>

#include <fstream>
#include <limits>

#include "core/io/input_file.h"

namespace escm::io {

bool isPlainNetpbm(const std::filesystem::path& file) {
  const std::string mark = firstBytes(file, 2);
  return mark == "P2" || mark == "P3";
}

GDALDataset* readPlainNetpbm(const std::filesystem::path& file) {
  std::ifstream text(file);
  const int bands = text.ignore().get() == '3' ? 3 : 1;
  const auto number = [&] {
    while ((text >> std::ws).peek() == '#') text.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    int value = 0;
    text >> value;
    return value;
  };
  const int width = number();
  const int height = number();
  const int white = number();
  std::vector<int> levels;
  while (text && static_cast<double>(levels.size()) < 1.0 * bands * width * height)
    levels.push_back(number());
  if (!text || width < 1 || height < 1) {
    CPLError(CE_Failure, CPLE_FileIO, "it is cut short");
    return nullptr;
  }
  GDALDatasetUniquePtr image(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", width, height, bands, white > 255 ? GDT_UInt16 : GDT_Byte, nullptr));
  const bool filled =
      image && image->RasterIO(GF_Write, 0, 0, width, height, levels.data(), width, height, GDT_Int32, bands,
                               nullptr, bands * GSpacing{sizeof(int)}, 0, sizeof(int), nullptr) == CE_None;
  return filled ? image.release() : nullptr;
}

}  // namespace escm::io
