#include "core/io/grid/catalogue.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/demo/ocean_demo.h"
#include "core/io/grid/climatology.h"
#include "core/io/grid/file_parts.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/gunzip.h"
#include "core/io/grid/roemmich_gilson.h"
#include "core/io/input_file.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

constexpr std::size_t kMostGridFiles = 20000;

std::vector<GridFile> readableFiles(const std::vector<std::filesystem::path>& paths, const Monitor& monitor) {
  std::vector<GridFile> files(paths.size());
  const int count = static_cast<int>(paths.size());
  // One file speaks for all, so that the progress bar does not jump between them.
  const Monitor silent = monitor.silent();
  parallelFor(count, [&](int i) {
    requireReadable(paths[i]);
    files[i] = namingFile(paths[i], [&] {
      if (signatureOf(firstBytes(paths[i], 4)) != FileSignature::Gzip) return GridFile{paths[i], paths[i]};
      if (count > 2) monitor.report("Unpacking", i, count);
      return GridFile{paths[i], unpackedCopy(paths[i], i == 0 && count <= 2 ? monitor : silent)};
    });
  });
  return files;
}

std::string whyNoGrid(const NetcdfAttributes& attributes, const std::vector<NetcdfVariable>& variables) {
  const bool profiles =
      lowerCase(attributes.text("featuretype")).find("profile") != std::string::npos ||
      std::ranges::any_of(variables, [](const auto& it) { return it.dimensionNamed("N_PROF") >= 0; });
  return profiles
             ? "it holds float profiles, not a grid. Use a gridded product, such as the Roemmich-Gilson Argo "
               "climatology, BOA-Argo, ISAS or EN4"
             : "it holds no variable on a grid of latitude and longitude";
}

class CatalogueBuilder {
 public:
  explicit CatalogueBuilder(Catalogue& catalogue) : catalogue_(catalogue) {}

  /// Returns why the file gave no field, or nothing if it did.
  std::string add(const GridFile& file) {
    const NetcdfFile netcdf(file.readable);
    const NetcdfAttributes attributes = netcdf.attributes();
    const std::vector<NetcdfVariable> variables = netcdf.variables();
    auto parts = partsOfFile(file, netcdf, attributes, variables);
    if (parts.empty()) return whyNoGrid(attributes, variables);
    for (auto& [name, part] : parts) {
      part.mesh = shared(part.mesh);
      fieldNamed(name, part.meaning).parts.push_back(std::move(part));
    }
    credit(attributes);
    return {};
  }

 private:
  /// Monthly files repeat their grid, which is then kept once.
  std::shared_ptr<const Mesh> shared(const std::shared_ptr<const Mesh>& mesh) {
    const auto known = std::ranges::find_if(meshes_, [&](const auto& it) { return sameMesh(*it, *mesh); });
    return known == meshes_.end() ? meshes_.emplace_back(mesh) : *known;
  }

  Field& fieldNamed(const std::string& name, const Meaning& meaning) {
    const auto known = std::ranges::find(catalogue_.fields, name, &Field::name);
    return known == catalogue_.fields.end() ? catalogue_.fields.emplace_back(Field{name, meaning}) : *known;
  }

  void credit(const NetcdfAttributes& attributes) {
    const std::string title = attributes.text("title");
    if (lowerCase(title).find("simulated") != std::string::npos) {
      catalogue_.simulated = true;
      catalogue_.credit = title;
    }
    if (catalogue_.credit.empty()) catalogue_.credit = attributes.text("institution");
  }

  Catalogue& catalogue_;
  std::vector<std::shared_ptr<const Mesh>> meshes_;
};

/// What the files' names share, or else the name of their folder.
std::string nameOfFiles(const std::vector<std::filesystem::path>& files) {
  const auto stemOf = [](const std::filesystem::path& file) {
    return (file.extension() == ".gz" ? file.stem() : file).stem().string();
  };
  std::string name = stemOf(files.front());
  if (files.size() == 1) return name;
  for (const auto& file : files) name.erase(std::ranges::mismatch(name, stemOf(file)).in1, name.end());
  const std::size_t lastBreak = name.find_last_of("_-. ");
  if (lastBreak != std::string::npos && lastBreak >= 3) return name.substr(0, lastBreak);
  return folderName(std::filesystem::absolute(files.front()).parent_path());
}

std::string sourceOfInputs(std::vector<std::filesystem::path> inputs) {
  std::ranges::sort(inputs);
  if (inputs.size() == 1) return inputs[0].string();
  if (inputs.size() == 2) return fmt::format("{} and {}", inputs[0].string(), inputs[1].string());
  return fmt::format("{} and {} more", inputs[0].string(), inputs.size() - 1);
}

}  // namespace

bool sameMesh(const Mesh& first, const Mesh& second) {
  const auto same = [](double a, double b) {
    return std::abs(a - b) < 1e-4 || (std::isnan(a) && std::isnan(b));
  };
  return &first == &second ||
         (first.rows == second.rows && std::ranges::equal(first.latitudes, second.latitudes, same) &&
          std::ranges::equal(first.longitudes, second.longitudes, same));
}

Catalogue openCatalogue(std::span<const std::filesystem::path> inputs, const Monitor& monitor) {
  if (inputs.size() == 1 && inputs.front() == kOceanDemo) return oceanDemoCatalogue();
  const std::vector<std::filesystem::path> paths = gridFilesOf(inputs);
  if (inputs.empty()) throw Error("No file was given.");
  const std::string source = sourceOfInputs({inputs.begin(), inputs.end()});
  if (paths.empty() || paths.size() > kMostGridFiles) {
    throw Error("{} holds {} NetCDF files; from 1 to {} can be read.", source, paths.size(), kMostGridFiles);
  }
  const std::vector<GridFile> files = readableFiles(paths, monitor);

  Catalogue catalogue{nameOfFiles(paths), source};
  CatalogueBuilder builder(catalogue);
  std::vector<std::string> refusals;
  for (int i = 0; i < std::ssize(files); ++i) {
    monitor.report("Reading headers", i, static_cast<int>(files.size()));
    const std::filesystem::path& file = files[i].given;
    const std::string why = namingFile(file, [&] { return builder.add(files[i]); });
    if (why.empty()) {
      ++catalogue.files;
      continue;
    }
    refusals.push_back(fmt::format("Cannot read {}: {}.", file.string(), why));
    if (std::ranges::find(inputs, file) != inputs.end()) throw Error("{}", refusals.back());
  }
  if (catalogue.files == 0) throw Error("{}", refusals.front());
  if (!refusals.empty()) {
    catalogue.notes.push_back(
        fmt::format("Files that hold no grid were left out: {}. {}", refusals.size(), refusals.front()));
  }
  undateClimatologies(catalogue.fields);
  joinRoemmichGilson(catalogue);
  return catalogue;
}

std::vector<const Field*> defaultFields(const Catalogue& catalogue) {
  const auto best = [&](auto wanted, const Field* partner) {
    const Field* choice = nullptr;
    const auto merit = [&](const Field& it) {
      return std::tuple(partner && partner->group() == it.group(), it.parts[0].levels.size() > 1,
                        it.meaning.rank);
    };
    for (const Field& field : catalogue.fields) {
      if (field.meaning.rank == 0 || !wanted(field.meaning.quantity)) continue;
      if (!choice || merit(field) > merit(*choice)) choice = &field;
    }
    return choice;
  };
  const Field* temperature = best(core::isTemperature, nullptr);
  std::vector fields{temperature, best([](Quantity it) { return it == Quantity::Salinity; }, temperature)};
  std::erase(fields, nullptr);
  if (!fields.empty()) return fields;
  for (const Field& field : catalogue.fields) {
    if (field.meaning.rank > 0 || (catalogue.fields.size() == 1 && !isArgoAnomaly(field.name))) {
      fields.push_back(&field);
    }
  }
  if (fields.size() > 1) fields.clear();
  return fields;
}

}  // namespace escm::io
