#pragma once

#include "core/io/grid/catalogue.h"
#include "core/io/grid/region.h"
#include "core/io/grid/timeline.h"

namespace escm::io {

/// What a Selection picks from a Catalogue, which must outlive it.
struct Subset {
  std::vector<const Field*> fields;
  Timeline timeline;
  Region region;
  /// Those that the fields share and those chosen, from the surface down.
  std::vector<double> allLevels;
  std::vector<double> levels;
  std::string levelUnit;
  Slices slices;
  std::map<const FieldPart*, RangeUse> ranges;
  std::vector<std::string> notes;
};

/// Reads values only to judge valid ranges and repeated steps. Throws Error if the selection does not suit
/// the files.
Subset planSubset(const Catalogue& catalogue, const Selection& selection);

bool hasLevels(const Field& field);

/// Channels run through the chosen levels of one field, then those of the next.
int firstChannel(const Subset& subset, int field);

/// The salinity with which a field of Conservative Temperature becomes potential temperature; empty for other
/// fields, and if none was chosen.
std::optional<int> salinityToConvert(const Subset& subset, int field);

/// Hands over one field's planes in the project's units, by their positions in `steps` and `levels`. A field
/// without levels has the one level 0.
void readField(const Subset& subset, int field, StepRange steps, std::span<const double> levels,
               const PlaneSink& sink, ReadingNotes& notes);

}  // namespace escm::io
