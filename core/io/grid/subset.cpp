#include "core/io/grid/subset.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/io/grid/meaning.h"
#include "core/io/grid/roemmich_gilson.h"
#include "core/io/grid/slices.h"
#include "core/io/grid/valid_range.h"
#include "core/kinds/ocean/levels.h"

namespace escm::io {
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

void noteOtherGroups(const Catalogue& catalogue, Subset& subset) {
  std::vector<std::string_view> names;
  for (const Field& field : catalogue.fields) {
    if (&field != subset.fields[0] && field.bareName() == subset.fields[0]->bareName())
      names.push_back(field.name);
  }
  if (names.empty()) return;
  subset.notes.push_back(
      fmt::format("Other groups hold {}. Choose with --variables.", fmt::join(names, ", ")));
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
  throw Error(AtFault{"variables"},
              "No temperature or salinity was recognised in {}. Choose with --variables from: {}.",
              catalogue.source, fieldNames(catalogue));
}

bool sameLevel(double first, double second) {
  return std::abs(first - second) <= 1e-3 + 1e-5 * first;
}

void shareLevels(std::span<const FieldPart* const> parts, Subset& subset) {
  const FieldPart* first = nullptr;
  std::size_t most = 0;
  for (const FieldPart* part : parts) {
    if (part->levels.empty() || (first && part->levels == first->levels)) continue;
    most = std::max(most, part->levels.size());
    if (!first) {
      first = part;
      subset.allLevels = part->levels;
      subset.levelUnit = part->levelUnit;
    }
    std::erase_if(subset.allLevels, [&](double level) {
      return !sameLevel(level, part->levels[core::nearestLevel(part->levels, level)]);
    });
    if (subset.allLevels.empty()) {
      throw Error("The variables in {} have no levels in common.",
                  first->file == part->file ? first->file : first->file + " and " + part->file);
    }
  }
  if (subset.allLevels.size() < most) {
    subset.notes.push_back(
        fmt::format("The variables differ in their levels; they share {}.", subset.allLevels.size()));
  }
  std::ranges::sort(subset.allLevels);
}

void chooseLevels(std::span<const FieldPart* const> parts, const Selection& selection, Subset& subset) {
  if (subset.allLevels.empty()) {
    if (!selection.levels.empty() || selection.levelRange)
      subset.notes.emplace_back("The variables have no levels, so none was chosen.");
    return;
  }
  if (const std::optional<Interval>& range = selection.levelRange) {
    std::ranges::copy_if(subset.allLevels, std::back_inserter(subset.levels), [&](double level) {
      return sameLevel(level, std::clamp(level, range->from, range->to));
    });
    if (!subset.levels.empty()) return;
    throw Error(AtFault{"level"}, "{} has no level from {:g} to {:g}. The nearest is {}.", parts[0]->file,
                range->from, range->to,
                core::levelText(subset.allLevels[core::nearestLevel(subset.allLevels, range->from)],
                                subset.levelUnit));
  }
  std::vector<double> wanted = selection.levels;
  if (wanted.empty()) wanted = {core::defaultLevel(subset.allLevels, subset.levelUnit)};
  const bool anyDepth =
      std::ranges::all_of(parts, [](const FieldPart* it) { return it->anyDepth || it->levels.empty(); });
  for (const double level : selection.levels) {
    const double depth = std::abs(level);
    if (anyDepth && !std::ranges::binary_search(subset.allLevels, depth)) {
      subset.allLevels.insert(std::ranges::lower_bound(subset.allLevels, depth), depth);
    } else if (subset.levelUnit.empty() && depth >= subset.allLevels.back() + 1) {
      throw Error(
          "The levels of {} are numbered from {:g} to {:g} and have no depths, so there is no level {:g}. {}",
          parts[0]->file, subset.allLevels.front(), subset.allLevels.back(), depth,
          fmt::join(parts[0]->notes, " "));
    }
  }
  for (const double level : wanted) {
    const double used = subset.allLevels[core::nearestLevel(subset.allLevels, level)];
    if (std::ranges::find(subset.levels, used) == subset.levels.end()) subset.levels.push_back(used);
    if (!sameLevel(used, std::abs(level)) && (subset.allLevels.size() > 1 || !selection.levels.empty())) {
      subset.notes.push_back(fmt::format("The level nearest {:g} is {}.", std::abs(level),
                                         core::levelText(used, subset.levelUnit)));
    }
  }
  std::ranges::sort(subset.levels);
}

PlaneRequest requestFor(const Subset& subset, const FieldPart& part, std::span<const double> levels) {
  PlaneRequest request{
      {}, {}, subset.region.patches.at(part.mesh.get()), {levels.begin(), levels.end()}, subset.slices};
  if (part.levels.empty()) request.depths = {0};
  if (subset.ranges.contains(&part)) request.range = subset.ranges.at(&part);
  for (const double level : request.depths)
    request.levels.push_back(part.levels.empty() ? 0 : core::nearestLevel(part.levels, level));
  return request;
}

PlaneRequest requestFor(const Subset& subset, const StoredStep& step, std::span<const double> levels) {
  PlaneRequest request = requestFor(subset, *step.part, levels);
  request.steps = {step.index};
  return request;
}

void judgeRange(const std::string& name, std::span<const FieldPart> parts, const StoredStep& first,
                Subset& subset) {
  const std::span<const double> top(subset.levels.data(), subset.levels.empty() ? 0 : 1);
  const RangeUse use = judgeValidRange(parts, *first.part, requestFor(subset, first, top));
  for (const FieldPart& part : parts) subset.ranges[&part] = use;
  if (use == RangeUse::Ignored) {
    subset.notes.push_back(
        fmt::format("The valid range of {} would hide every value, so it was ignored.", name));
  } else if (use == RangeUse::Opposite) {
    subset.notes.push_back(fmt::format(
        "The valid range of {} has the wrong type for its packing, and was taken in the units that fit.",
        name));
  }
}

std::vector<float> valuesOfStep(const Subset& subset, const StoredStep& step) {
  const PlaneRequest request = requestFor(subset, step, subset.levels);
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
void requireSameRepeats(Subset& subset) {
  const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  std::set<Date> dates;
  const auto text = subset.timeline.monthly ? monthText : dayText;
  for (const auto& [field, kept, dropped] : subset.timeline.repeats) {
    if (!std::ranges::equal(valuesOfStep(subset, kept), valuesOfStep(subset, dropped), same))
      refuseRepeat(*subset.fields[field], kept, dropped, text(kept.date()));
    dates.insert(kept.date());
  }
  if (dates.empty()) return;
  subset.notes.push_back(
      fmt::format("Steps that repeat with the same values were read once: {}, the first being {}.",
                  dates.size(), text(*dates.begin())));
}

/// Every part that will be read, in the order of the fields.
std::vector<const FieldPart*> partsOfSubset(const Subset& subset) {
  std::vector<const FieldPart*> parts;
  const auto add = [&](const Field& field, const FieldPart* part) {
    if (!parts.empty() && parts.back() == part) return;
    if (part->levels.empty() == hasLevels(field)) {
      throw Error("{} has levels in only one of {} and {}.", field.name, field.parts[0].file, part->file);
    }
    parts.push_back(part);
  };
  for (std::size_t field = 0; field < subset.fields.size(); ++field) {
    const Field& chosen = *subset.fields[field];
    for (const StoredStep& step : subset.timeline.steps[field]) add(chosen, step.part);
    if (chosen.baseline) parts.push_back(&*chosen.baseline);
  }
  for (const RepeatedStep& repeat : subset.timeline.repeats)
    add(*subset.fields[repeat.field], repeat.dropped.part);
  return parts;
}

}  // namespace

bool hasLevels(const Field& field) {
  return !field.parts[0].levels.empty();
}

int firstChannel(const Subset& subset, int field) {
  std::size_t channels = 0;
  for (const Field* earlier : std::span(subset.fields).first(field))
    channels += hasLevels(*earlier) ? subset.levels.size() : 1;
  return static_cast<int>(channels);
}

Subset planSubset(const Catalogue& catalogue, const Selection& selection) {
  Subset subset;
  subset.notes = catalogue.notes;
  subset.fields = chosenFields(catalogue, selection);
  if (selection.variables.empty()) noteOtherGroups(catalogue, subset);
  subset.timeline = sharedTimeline(subset.fields, selection, subset.notes);
  const std::vector<const FieldPart*> parts = partsOfSubset(subset);
  ReadingNotes ofParts;
  for (const FieldPart* part : parts) ofParts.insert(part->notes.begin(), part->notes.end());
  subset.notes.insert(subset.notes.end(), ofParts.begin(), ofParts.end());
  subset.slices = chooseSlices(parts, selection, subset.notes);
  shareLevels(parts, subset);
  chooseLevels(parts, selection, subset);
  subset.region = cutRegion(parts, selection);
  if (subset.region.trimmed) {
    subset.notes.push_back(fmt::format("The grids differ; the {} x {} cells that they share are used.",
                                       subset.region.geometry.latitude.rows(),
                                       subset.region.geometry.latitude.cols()));
  }
  for (std::size_t at = 0; at < subset.fields.size(); ++at) {
    const Field& field = *subset.fields[at];
    judgeRange(field.name, field.parts, subset.timeline.steps[at][0], subset);
    if (field.baseline) judgeRange(field.name, {&*field.baseline, 1}, {&*field.baseline, 0}, subset);
  }
  requireSameRepeats(subset);
  return subset;
}

std::optional<int> salinityToConvert(const Subset& subset, int field) {
  if (!subset.fields[field]->meaning.conservative) return std::nullopt;
  const auto salinity = std::ranges::find_if(subset.fields, [&](const Field* it) {
    return it->meaning.quantity == Quantity::Salinity && hasLevels(*it) == hasLevels(*subset.fields[field]);
  });
  if (salinity == subset.fields.end()) return std::nullopt;
  return static_cast<int>(salinity - subset.fields.begin());
}

void readField(const Subset& subset, int field, StepRange steps, std::span<const double> levels,
               const PlaneSink& sink, ReadingNotes& notes) {
  const Field& source = *subset.fields[field];
  const double noLevel = 0;
  if (!hasLevels(source)) levels = {&noLevel, 1};
  RangeTally tally;
  std::vector<std::vector<float>> baseline(levels.size());
  if (source.baseline) {
    source.baseline->read(
        requestFor(subset, {&*source.baseline, 0}, levels),
        [&](int, int level, std::span<float> mean) { baseline[level].assign(mean.begin(), mean.end()); },
        tally);
  }

  std::int64_t impossible = 0;
  const std::vector<StoredStep>& stored = subset.timeline.steps[field];
  for (int first = steps.first; first < steps.end();) {
    const FieldPart& part = *stored[first].part;
    PlaneRequest request = requestFor(subset, part, levels);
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

}  // namespace escm::io
