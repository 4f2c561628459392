#include "core/io/grid/cut.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/io/grid/meaning.h"
#include "core/io/grid/roemmich_gilson.h"
#include "core/io/grid/slices.h"
#include "core/io/grid/valid_range.h"
#include "core/ocean/levels.h"

namespace escm {
namespace {

std::string fieldNames(const Catalogue& catalogue) {
  std::vector<std::string_view> names;
  names.reserve(catalogue.fields.size());
  for (const Field& field : catalogue.fields) names.push_back(field.name);
  return fmt::to_string(fmt::join(names, ", "));
}

/// By its exact name, or else in any case, or else without its groups.
const Field& requestedField(const Catalogue& catalogue, const std::string& name) {
  const std::string path = name.substr(name.starts_with('/') ? 1 : 0);
  auto found = std::ranges::find(catalogue.fields, path, &Field::name);
  if (found == catalogue.fields.end()) {
    found = std::ranges::find(catalogue.fields, lowerCase(path),
                              [](const Field& it) { return lowerCase(it.name); });
  }
  if (found != catalogue.fields.end()) return *found;
  const auto namesake = [&](const Field& it) { return lowerCase(it.bareName()) == lowerCase(name); };
  const auto namesakes = std::ranges::count_if(catalogue.fields, namesake);
  if (namesakes == 1) return *std::ranges::find_if(catalogue.fields, namesake);
  throw Error("There is {} gridded variable \"{}\" in {}. Choose from: {}.",
              namesakes == 0 ? "no" : "more than one", name, catalogue.source, fieldNames(catalogue));
}

void noteOtherGroups(const Catalogue& catalogue, Cut& cut) {
  std::vector<std::string_view> names;
  for (const Field& field : catalogue.fields) {
    if (&field != cut.fields[0] && field.bareName() == cut.fields[0]->bareName()) names.push_back(field.name);
  }
  if (names.empty()) return;
  cut.notes.push_back(fmt::format("Other groups hold {}. Choose with --variables.", fmt::join(names, ", ")));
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

void chooseLevels(std::span<const FieldPart* const> parts, const Selection& selection, Cut& cut) {
  if (cut.allLevels.empty()) {
    if (!selection.levels.empty())
      cut.notes.emplace_back("The variables have no levels, so none was chosen.");
    return;
  }
  std::vector<double> wanted = selection.levels;
  if (wanted.empty()) wanted = {defaultLevel(cut.allLevels, cut.levelUnit)};
  const bool anyDepth =
      std::ranges::all_of(parts, [](const FieldPart* it) { return it->anyDepth || it->levels.empty(); });
  for (const double level : selection.levels) {
    const double depth = std::abs(level);
    if (anyDepth && !std::ranges::binary_search(cut.allLevels, depth)) {
      cut.allLevels.insert(std::ranges::lower_bound(cut.allLevels, depth), depth);
    } else if (cut.levelUnit.empty() && depth >= cut.allLevels.back() + 1) {
      throw Error(
          "The levels of {} are numbered from {:g} to {:g} and have no depths, so there is no level {:g}. {}",
          parts[0]->file, cut.allLevels.front(), cut.allLevels.back(), depth,
          fmt::join(parts[0]->notes, " "));
    }
  }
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
  PlaneRequest request{
      {}, {}, cut.region.patches.at(part.mesh.get()), {levels.begin(), levels.end()}, cut.slices};
  if (part.levels.empty()) request.depths = {0};
  if (cut.ranges.contains(&part)) request.range = cut.ranges.at(&part);
  for (const double level : request.depths)
    request.levels.push_back(part.levels.empty() ? 0 : nearestLevel(part.levels, level));
  return request;
}

PlaneRequest requestFor(const Cut& cut, const StoredStep& step, std::span<const double> levels) {
  PlaneRequest request = requestFor(cut, *step.part, levels);
  request.steps = {step.index};
  return request;
}

void judgeRange(const std::string& name, std::span<const FieldPart> parts, const StoredStep& first,
                Cut& cut) {
  const std::span<const double> top(cut.levels.data(), cut.levels.empty() ? 0 : 1);
  const RangeUse use = judgeValidRange(parts, *first.part, requestFor(cut, first, top));
  for (const FieldPart& part : parts) cut.ranges[&part] = use;
  if (use == RangeUse::Ignored) {
    cut.notes.push_back(
        fmt::format("The valid range of {} would hide every value, so it was ignored.", name));
  } else if (use == RangeUse::Opposite) {
    cut.notes.push_back(fmt::format(
        "The valid range of {} has the wrong type for its packing, and was taken in the units that fit.",
        name));
  }
}

std::vector<float> valuesOfStep(const Cut& cut, const StoredStep& step) {
  const PlaneRequest request = requestFor(cut, step, cut.levels);
  std::vector<float> values(request.levels.size() * request.patch.size());
  RangeTally unused;
  step.part->read(
      request,
      [&](int, int level, std::span<float> plane) {
        std::ranges::copy(plane, &values[level * plane.size()]);
      },
      unused);
  return values;
}

/// Models that are restarted write their last record again.
void requireSameRepeats(Cut& cut) {
  const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  std::set<Date> dates;
  const auto text = cut.timeline.monthly ? monthText : dayText;
  for (const auto& [field, kept, dropped] : cut.timeline.repeats) {
    if (!std::ranges::equal(valuesOfStep(cut, kept), valuesOfStep(cut, dropped), same))
      refuseRepeat(*cut.fields[field], kept, dropped, text(kept.date()));
    dates.insert(kept.date());
  }
  if (dates.empty()) return;
  cut.notes.push_back(
      fmt::format("Steps that repeat with the same values were read once: {}, the first being {}.",
                  dates.size(), text(*dates.begin())));
}

/// Every part that will be read, in the order of the fields.
std::vector<const FieldPart*> partsOfCut(const Cut& cut) {
  std::vector<const FieldPart*> parts;
  const auto add = [&](const Field& field, const FieldPart* part) {
    if (!parts.empty() && parts.back() == part) return;
    if (part->levels.empty() == hasLevels(field)) {
      throw Error("{} has levels in only one of {} and {}.", field.name, field.parts[0].file, part->file);
    }
    parts.push_back(part);
  };
  for (std::size_t field = 0; field < cut.fields.size(); ++field) {
    const Field& chosen = *cut.fields[field];
    for (const StoredStep& step : cut.timeline.steps[field]) add(chosen, step.part);
    if (chosen.baseline) parts.push_back(&*chosen.baseline);
  }
  for (const RepeatedStep& repeat : cut.timeline.repeats) add(*cut.fields[repeat.field], repeat.dropped.part);
  return parts;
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
  if (selection.variables.empty()) noteOtherGroups(catalogue, cut);
  cut.timeline = sharedTimeline(cut.fields, selection, cut.notes);
  const std::vector<const FieldPart*> parts = partsOfCut(cut);
  ReadingNotes ofParts;
  for (const FieldPart* part : parts) ofParts.insert(part->notes.begin(), part->notes.end());
  cut.notes.insert(cut.notes.end(), ofParts.begin(), ofParts.end());
  cut.slices = chooseSlices(parts, selection, cut.notes);
  shareLevels(parts, cut);
  chooseLevels(parts, selection, cut);
  cut.region = cutRegion(parts, selection);
  if (cut.region.trimmed) {
    cut.notes.push_back(fmt::format("The grids differ; the {} x {} cells that they share are used.",
                                    cut.region.geometry.latitude.rows(),
                                    cut.region.geometry.latitude.cols()));
  }
  for (std::size_t at = 0; at < cut.fields.size(); ++at) {
    const Field& field = *cut.fields[at];
    judgeRange(field.name, field.parts, cut.timeline.steps[at][0], cut);
    if (field.baseline) judgeRange(field.name, {&*field.baseline, 1}, {&*field.baseline, 0}, cut);
  }
  requireSameRepeats(cut);
  return cut;
}

std::optional<int> salinityToConvert(const Cut& cut, int field) {
  if (!cut.fields[field]->meaning.conservative) return std::nullopt;
  const auto salinity = std::ranges::find_if(cut.fields, [&](const Field* it) {
    return it->meaning.quantity == Quantity::Salinity && hasLevels(*it) == hasLevels(*cut.fields[field]);
  });
  if (salinity == cut.fields.end()) return std::nullopt;
  return static_cast<int>(salinity - cut.fields.begin());
}

void readField(const Cut& cut, int field, StepRange steps, std::span<const double> levels,
               const PlaneSink& sink, ReadingNotes& notes) {
  const Field& source = *cut.fields[field];
  const double noLevel = 0;
  if (!hasLevels(source)) levels = {&noLevel, 1};
  RangeTally tally;
  std::vector<std::vector<float>> baseline(levels.size());
  if (source.baseline) {
    source.baseline->read(
        requestFor(cut, {&*source.baseline, 0}, levels),
        [&](int, int level, std::span<float> mean) { baseline[level].assign(mean.begin(), mean.end()); },
        tally);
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
    part.read(request, finish, tally);
    first = end;
  }
  if (tally.hidden > 0) {
    notes.insert(fmt::format("Values of {} outside its valid range were taken as missing: {}.", source.name,
                             tally.hidden));
  }
  if (impossible > 0) {
    notes.insert(
        fmt::format("Values of {} that no ocean has were taken as missing: {}.", source.name, impossible));
  }
}

}  // namespace escm
