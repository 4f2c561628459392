#include "ui/views/ocean/ocean_views.h"

namespace escm {

std::vector<ViewSpec> oceanViews() {
  return {tsViewSpec(),     profilesViewSpec(), sectionViewSpec(),
          censusViewSpec(), seriesViewSpec(),   namesViewSpec()};
}

}  // namespace escm
