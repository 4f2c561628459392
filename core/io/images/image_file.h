#pragma once

#include <filesystem>

#include "core/data/dataset.h"

namespace escm {

/// Judged by the name alone.
bool isImageFile(const std::filesystem::path& file);

/// The size of an image when upright. Throws Error if it cannot be read.
ImageGeometry imageSize(const std::filesystem::path& file);

/// Grey levels from 0 to 1, upright and stretched to this size, with rows down the matrix. What is
/// transparent is white. Throws Error if the file is damaged.
Matrix readGreyImage(const std::filesystem::path& file, ImageGeometry size);

}  // namespace escm
