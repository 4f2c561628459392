#pragma once

#include <filesystem>

#include "core/data/monitor.h"
#include "core/io/grid/field.h"

namespace escm::io {

/// Every gridded variable of some inputs, ready to be read.
struct Catalogue {
  std::string name;
  /// What messages call the inputs: the one file or folder, or the first few.
  std::string source;
  int files = 0;
  std::vector<Field> fields{};
  bool simulated = false;
  std::string credit{};
  std::vector<std::string> notes{};
};

/// Reads headers and axes, and no field. Inputs are files and folders, or the ocean demo.
Catalogue openCatalogue(std::span<const std::filesystem::path> inputs, const Monitor& monitor);

/// Temperature and salinity, or whichever there is, or else the only field; empty if there is no such choice.
std::vector<const Field*> defaultFields(const Catalogue& catalogue);

/// Whether two meshes have the same cells in the same order.
bool sameMesh(const Mesh& first, const Mesh& second);

}  // namespace escm::io
