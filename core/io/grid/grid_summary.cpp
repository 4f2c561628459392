#include "core/io/grid/grid_summary.h"

#include <algorithm>

#include "core/io/demo/ocean_demo.h"
#include "core/io/grid/catalogue.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/region.h"
#include "core/io/grid/timeline.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

GridVariable summaryOfField(const Field& field) {
  const FieldPart& first = field.parts.front();
  GridVariable variable;
  variable.name = field.name;
  variable.description = field.meaning.description;
  variable.unit = field.meaning.unit;
  variable.quantity = field.meaning.quantity;
  variable.levels = first.levels;
  variable.levelUnit = first.levelUnit;
  for (const FieldPart& part : field.parts) {
    variable.steps = std::max(variable.steps, part.steps);
    variable.dates.insert(variable.dates.end(), part.time.dates.begin(), part.time.dates.end());
  }
  std::ranges::sort(variable.levels);
  std::ranges::sort(variable.dates);
  variable.dates.erase(std::unique(variable.dates.begin(), variable.dates.end()), variable.dates.end());
  if (!variable.dates.empty()) variable.steps = static_cast<int>(variable.dates.size());
  std::ranges::copy_if(first.extraDimensions, std::back_inserter(variable.extraDimensions),
                       [](const ExtraDimension& it) { return it.size > 1; });
  variable.rows = first.mesh->rows;
  variable.columns = first.mesh->columns;
  variable.curvilinear = first.mesh->curvilinear;
  std::tie(variable.latitude, variable.longitude) = extentOf(*first.mesh);
  return variable;
}

}  // namespace

bool areGridInputs(const std::vector<std::string>& inputs) {
  return !inputs.empty() && std::ranges::all_of(inputs, [](const std::string& input) {
    return input == kOceanDemo || isGridInput(input);
  });
}

GridSummary describeGrids(const std::vector<std::string>& inputs, const Monitor& monitor) {
  const Catalogue catalogue =
      openCatalogue(std::vector<std::filesystem::path>(inputs.begin(), inputs.end()), monitor);
  const std::vector<const Field*> defaults = defaultFields(catalogue);
  GridSummary summary{catalogue.name,      catalogue.files,  {},
                      catalogue.simulated, catalogue.credit, catalogue.notes};
  for (const Field& field : catalogue.fields) {
    summary.variables.push_back(summaryOfField(field));
    summary.variables.back().byDefault = std::ranges::find(defaults, &field) != defaults.end();
  }
  return summary;
}

std::string describeVariable(const GridVariable& variable) {
  std::string text = variable.name;
  if (!variable.description.empty()) text += ": " + variable.description;
  if (!variable.unit.empty()) text += fmt::format(" [{}]", variable.unit);
  text +=
      fmt::format("\n{} x {} {}cells, latitudes {:.5g} to {:.5g}, longitudes {:.5g} to {:.5g}", variable.rows,
                  variable.columns, variable.curvilinear ? "curvilinear " : "", variable.latitude.from,
                  variable.latitude.to, variable.longitude.from, variable.longitude.to);
  if (const std::vector<double>& levels = variable.levels; levels.size() == 1) {
    text += "; at " + core::levelText(levels[0], variable.levelUnit);
  } else if (!levels.empty() && variable.levelUnit.empty()) {
    text +=
        fmt::format("; {} levels, numbered {:.6g} to {:.6g}", levels.size(), levels.front(), levels.back());
  } else if (!levels.empty()) {
    text += fmt::format("; {} levels, {:.6g} to {}", levels.size(), levels.front(),
                        core::levelText(levels.back(), variable.levelUnit));
  }
  const std::vector<std::string> dates = dateNames(variable.dates);
  if (variable.steps > 1) text += fmt::format("; {} steps", variable.steps);
  if (dates.size() == 1) text += "; " + dates[0];
  if (dates.size() > 1) text += fmt::format(", {} to {}", dates.front(), dates.back());
  for (const auto& [name, size] : variable.extraDimensions) text += fmt::format("; {} 1 to {}", name, size);
  return text;
}

}  // namespace escm::io
