#include "core/io/grid/cut.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/io/grid/meaning.h"
#include "core/io/grid/roemmich_gilson.h"
#include "core/ocean/levels.h"

namespace escm {
namespace {

std::string fieldNames(const Catalogue& catalogue) {
  std::vector<std::string_view> names;
  names.reserve(catalogue.fields.size());
  for (const Field& field : catalogue.fields) names.push_back(field.name);
  return fmt::to_string(fmt::join(names, ", "));
}

const Field& requestedField(const Catalogue& catalogue, const std::string& name) {
  auto found = std::ranges::find(catalogue.fields, name, &Field::name);
  if (found == catalogue.fields.end()) {
    found = std::ranges::find(catalogue.fields, lowerCase(name),
                              [](const Field& it) { return lowerCase(it.name); });
  }
  if (found == catalogue.fields.end()) {
    throw Error("There is no gridded variable \"{}\" in {}. Choose from: {}.", name, catalogue.source,
                fieldNames(catalogue));
  }
  return *found;
}

std::vector<const Field*> chosenFields(const Catalogue& catalogue, const Selection& selection) {
  std::vector<const Field*> fields;
  for (const std::string& name : selection.variables) {
    const Field* field = &requestedField(catalogue, name);
    if (std::ranges::find(fields, field) == fields.end()) fields.push_back(field);
  }
  if (fields.empty()) fields = defaultFields(catalogue);
  if (!fields.empty()) return fields;
  if (isArgoAnomaly(catalogue.fields[0].name)) throw Error("{}", fmt::join(catalogue.notes, " "));
  throw Error("No temperature or salinity was recognised in {}. Choose with --variables from: {}.",
              catalogue.source, fieldNames(catalogue));
}

bool sameLevel(double first, double second) {
  return std::abs(first - second) <= 1e-3 + 1e-5 * first;
}

void shareLevels(std::span<const FieldPart* const> parts, Cut& cut) {
  const FieldPart* first = nullptr;
  std::size_t most = 0;
  for (const FieldPart* part : parts) {
    if (part->levels.empty() || (first && part->levels == first->levels)) continue;
    most = std::max(most, part->levels.size());
    if (!first) {
      first = part;
      cut.allLevels = part->levels;
      cut.levelUnit = part->levelUnit;
    }
    std::erase_if(cut.allLevels, [&](double level) {
      return !sameLevel(level, part->levels[nearestLevel(part->levels, level)]);
    });
    if (cut.allLevels.empty()) {
      throw Error("The variables in {} have no levels in common.",
                  first->file == part->file ? first->file : first->file + " and " + part->file);
    }
  }
  if (cut.allLevels.size() < most) {
    cut.notes.push_back(
        fmt::format("The variables differ in their levels; they share {}.", cut.allLevels.size()));
  }
  std::ranges::sort(cut.allLevels);
}

void chooseLevels(const Selection& selection, Cut& cut) {
  if (cut.allLevels.empty()) {
    if (!selection.levels.empty())
      cut.notes.emplace_back("The variables have no levels, so none was chosen.");
    return;
  }
  std::vector<double> wanted = selection.levels;
  if (wanted.empty()) wanted = {defaultLevel(cut.allLevels, cut.levelUnit)};
  for (const double level : wanted) {
    const double used = cut.allLevels[nearestLevel(cut.allLevels, level)];
    if (std::ranges::find(cut.levels, used) == cut.levels.end()) cut.levels.push_back(used);
    if (!sameLevel(used, std::abs(level)) && (cut.allLevels.size() > 1 || !selection.levels.empty())) {
      cut.notes.push_back(
          fmt::format("The level nearest {:g} is {}.", std::abs(level), levelText(used, cut.levelUnit)));
    }
  }
  std::ranges::sort(cut.levels);
}

PlaneRequest requestFor(const Cut& cut, const FieldPart& part, std::span<const double> levels) {
  PlaneRequest request{{}, {}, cut.region.patches.at(part.mesh.get())};
  for (const double level : levels)
    request.levels.push_back(part.levels.empty() ? 0 : nearestLevel(part.levels, level));
  return request;
}

}  // namespace

bool hasLevels(const Field& field) {
  return !field.parts[0].levels.empty();
}

int firstChannel(const Cut& cut, int field) {
  std::size_t channels = 0;
  for (const Field* earlier : std::span(cut.fields).first(field))
    channels += hasLevels(*earlier) ? cut.levels.size() : 1;
  return static_cast<int>(channels);
}

Cut planCut(const Catalogue& catalogue, const Selection& selection) {
  Cut cut;
  cut.notes = catalogue.notes;
  cut.fields = chosenFields(catalogue, selection);
  cut.timeline = sharedTimeline(cut.fields, selection, cut.notes);
  std::vector<const FieldPart*> parts;
  for (std::size_t field = 0; field < cut.fields.size(); ++field) {
    const Field& chosen = *cut.fields[field];
    for (const StoredStep& step : cut.timeline.steps[field]) {
      if (!parts.empty() && parts.back() == step.part) continue;
      if (step.part->levels.empty() == hasLevels(chosen)) {
        throw Error("{} has levels in only one of {} and {}.", chosen.name, chosen.parts[0].file,
                    step.part->file);
      }
      parts.push_back(step.part);
    }
    if (chosen.baseline) parts.push_back(&*chosen.baseline);
  }
  shareLevels(parts, cut);
  chooseLevels(selection, cut);
  cut.region = cutRegion(parts, selection);
  if (cut.region.trimmed) {
    cut.notes.push_back(fmt::format("The grids differ; the {} x {} cells that they share are used.",
                                    cut.region.geometry.latitude.rows(),
                                    cut.region.geometry.latitude.cols()));
  }
  return cut;
}

std::int64_t readField(const Cut& cut, int field, StepRange steps, std::span<const double> levels,
                       const PlaneSink& sink, ReadingNotes& notes) {
  const Field& source = *cut.fields[field];
  const double noLevel = 0;
  if (!hasLevels(source)) levels = {&noLevel, 1};
  std::vector<std::vector<float>> baseline(levels.size());
  if (source.baseline) {
    PlaneRequest request = requestFor(cut, *source.baseline, levels);
    request.steps = {0};
    source.baseline->read(
        request,
        [&](int, int level, std::span<float> mean) { baseline[level].assign(mean.begin(), mean.end()); },
        notes);
  }

  std::int64_t impossible = 0;
  const std::vector<StoredStep>& stored = cut.timeline.steps[field];
  for (int first = steps.first; first < steps.end();) {
    const FieldPart& part = *stored[first].part;
    PlaneRequest request = requestFor(cut, part, levels);
    int end = first;
    while (end < steps.end() && stored[end].part == &part) request.steps.push_back(stored[end++].index);
    const auto finish = [&](int step, int level, std::span<float> values) {
      for (std::size_t cell = 0; cell < baseline[level].size(); ++cell) values[cell] += baseline[level][cell];
      impossible += toOceanUnits(source.name, part.meaning, values, notes);
      sink(first - steps.first + step, level, values);
    };
    part.read(request, finish, notes);
    first = end;
  }
  return impossible;
}

}  // namespace escm
