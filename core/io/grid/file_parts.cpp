#include "core/io/grid/file_parts.h"

#include <algorithm>
#include <limits>

#include "core/io/grid/grid_files.h"
#include "core/io/grid/layer_planes.h"
#include "core/io/grid/meaning.h"
#include "core/io/grid/roemmich_gilson.h"
#include "core/io/grid/unpacker.h"
#include "core/io/grid/words.h"

namespace escm::io {
namespace {

/// Masks that are 1 in water, of products whose fields may hold numbers elsewhere too.
bool isWaterMask(const std::string& name) {
  return name == kSeaFloorMask || isAmong(name, "mask_rho mask_u mask_v");
}

/// The file is opened for each read, as a folder may hold more files than a process can keep open.
auto planeReader(const GridFile& file, const GriddedVariable& source,
                 const std::optional<LayerFormula>& formula, const std::optional<GriddedVariable>& mask) {
  return [file, source, formula, mask](const PlaneRequest& request, const PlaneSink& sink,
                                       RangeTally& tally) {
    namingFile(file.given, [&] {
      const NetcdfFile netcdf(file.readable);
      std::vector<std::vector<std::size_t>> dry(request.levels.size());
      if (mask) {
        const auto findDry = [&](int, int level, std::span<float> wet) {
          for (std::size_t cell = 0; cell < wet.size(); ++cell) {
            if (!(wet[cell] > 0)) dry[level].push_back(cell);
          }
        };
        RangeTally unused;
        readPlanes(netcdf, *mask, {{0}, request.levels, request.patch, {}, request.slices, RangeUse::Ignored},
                   findDry, unused);
      }
      const auto passOn = [&](int step, int level, std::span<float> values) {
        for (const std::size_t cell : dry[level]) values[cell] = std::numeric_limits<float>::quiet_NaN();
        sink(step, level, values);
      };
      if (formula) {
        readPlanesAtDepths(netcdf, source, *formula, request, passOn, tally);
      } else {
        readPlanes(netcdf, source, request, passOn, tally);
      }
    });
  };
}

}  // namespace

std::vector<std::pair<std::string, FieldPart>> partsOfFile(const GridFile& file, const NetcdfFile& netcdf,
                                                           const NetcdfAttributes& attributes,
                                                           const std::vector<NetcdfVariable>& variables) {
  CfAxes axes(netcdf, variables);
  std::vector<GriddedVariable> sources;
  std::vector<std::pair<std::string, FieldPart>> parts;
  std::vector<std::size_t> masks;
  for (const NetcdfVariable& variable : variables) {
    FieldPart part{file.given.string(), meaningOf(variable.name, variable.attributes), {}};
    const std::optional<DimensionRoles> roles = axes.place(variable, part);
    if (!roles) continue;
    part.hasValidRange = Unpacker(variable, RangeUse::ByType).hasRange();
    if (isWaterMask(variable.name)) masks.push_back(parts.size());
    sources.push_back({variable, *roles});
    parts.emplace_back(variable.path(), std::move(part));
  }

  const std::optional<Date> named = dateInName(file.given.filename().string());
  std::map<std::string, std::vector<double>> depthsOfDimension;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const GriddedVariable& source = sources[at];
    FieldPart& part = parts[at].second;
    const auto mask = std::ranges::find_if(masks, [&](std::size_t it) {
      const FieldPart& other = parts[it].second;
      return other.mesh == part.mesh && (other.levels.empty() || other.levels == part.levels);
    });
    const std::optional<LayerFormula> formula =
        layerFormulaOf(source, {netcdf, attributes, variables, sources}, part.notes);
    if (formula) {
      const NetcdfVariable& variable = source.variable;
      std::vector<double>& depths =
          depthsOfDimension[variable.group + variable.dimensions[source.roles.level].name];
      if (depths.empty()) depths = depthsToOffer(netcdf, *formula);
      part.levels = depths;
      part.levelUnit = "m";
      part.anyDepth = true;
    }
    part.read = planeReader(file, source, formula,
                            mask == masks.end() ? std::nullopt : std::optional(sources[*mask]));
    if (named && part.steps == 1 && part.time.dates.empty()) part.time.dates = {*named};
  }
  return parts;
}

}  // namespace escm::io
