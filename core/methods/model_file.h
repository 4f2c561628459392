#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>

#include "core/methods/recipe.h"

namespace escm::core {

/// The usual extension of a saved network.
inline constexpr const char* kModelExtension = ".escm-model";

/// docs/methods.md describes the format.
void saveModel(const std::filesystem::path& file, const Model& model);

/// Throws Error, naming the file and the cause.
std::shared_ptr<const Model> loadModel(const std::filesystem::path& file);

/// The same from a file's bytes.
std::shared_ptr<const Model> readModel(std::istream& stream, const std::string& name);

/// The same from the first bytes alone.
Wiring modelWiring(const std::filesystem::path& file);

/// Tells one network from another by the file's first bytes; 0 if there is no such network.
std::uint32_t checksumOfModelFile(const std::filesystem::path& file);

}  // namespace escm::core
