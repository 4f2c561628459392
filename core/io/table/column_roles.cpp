#include "core/io/table/column_roles.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/io/table/cell_text.h"

namespace escm::io {
namespace {

struct RoleNames {
  std::string_view flag;
  std::optional<std::string> Selection::* chosen;
  /// Best first. "*id" is any name whose last word is id, and "+" joins the parts of one value.
  std::string_view names;
};

constexpr std::array<RoleNames, 3> kRoleNames{{
    {"--id-column", &Selection::idColumn,
     "id identity identifier pointid point *id entity track subject object item station sensor site node "
     "user "
     "individual name particle trajectory"},
    {"--time-column", &Selection::timeColumn,
     "datetime timestamp date+time date time timestep frame snapshot year+month+day year+month year+quarter "
     "step period year quarter month week day t frameid frameindex frameidx framenumber framenum frameno"},
    {"--label-column", &Selection::labelColumn,
     "label labels truelabel trueclass truecluster truth groundtruth gnd class classlabel classid labelid "
     "cluster clusterid group "
     "category"},
}};

bool isListed(Role role, const std::string& key) {
  return std::ranges::count(split(kRoleNames[static_cast<int>(role)].names, ' '), key) > 0;
}

/// "buoy_id", "buoyId" or "TRACKID", but not "acid".
bool endsInId(std::string_view name) {
  if (name.size() < 3 || !lowerCase(name).ends_with("id")) return false;
  const std::string_view stem = name.substr(0, name.size() - 2);
  return std::string_view(" _-.").find(stem.back()) != std::string_view::npos ||
         (name[stem.size()] == 'I' && stem.back() >= 'a' && stem.back() <= 'z') ||
         isListed(Role::Identity, columnKey(stem));
}

}  // namespace

std::string columnKey(std::string_view name) {
  std::string key = foldedText(name.substr(0, name.find_first_of("([")));
  std::erase_if(
      key, [](char letter) { return std::string_view(" _-./#").find(letter) != std::string_view::npos; });
  return key;
}

bool namesFrames(std::string_view name) {
  return columnKey(name).starts_with("frame");
}

std::optional<int> columnNamed(std::span<const std::string> names, std::string_view name) {
  auto column = std::ranges::find(names, name);
  if (column == names.end()) column = std::ranges::find(names, foldedText(name), foldedText);
  return column == names.end() ? std::nullopt : std::optional(static_cast<int>(column - names.begin()));
}

std::vector<int> columnsFor(Role role, std::span<const std::string> names, const Selection& selection) {
  if (const auto& chosen = chosenColumn(role, selection)) {
    const std::optional<int> column = columnNamed(names, *chosen);
    return column ? std::vector{*column} : std::vector<int>();
  }
  // A column that was chosen for something else is not on offer.
  std::vector<std::string> keys;
  for (const std::string& name : names) keys.push_back(columnKey(name));
  std::vector<std::string> taken = selection.variables;
  for (const RoleNames& other : kRoleNames) {
    if (const auto& chosen = selection.*other.chosen) taken.push_back(*chosen);
  }
  for (const std::string& name : taken) {
    if (const auto column = columnNamed(names, name)) keys[*column].clear();
  }

  for (const std::string_view candidate : split(kRoleNames[static_cast<int>(role)].names, ' ')) {
    const std::vector<std::string_view> parts = split(candidate, '+');
    std::vector<int> columns;
    for (const std::string_view part : parts) {
      std::vector<int> found;
      for (int column = 0; column < std::ssize(keys); ++column) {
        const std::string& key = keys[column];
        if (part == "*id" ? !key.empty() && endsInId(names[column]) && !isListed(Role::Label, key) &&
                                !isListed(Role::Time, key)
                          : key == part)
          found.push_back(column);
      }
      // Of t and T, the time is t.
      if (role == Role::Time && found.size() > 1) found = {columnNamed(names, part).value_or(found.front())};
      columns.insert(columns.end(), found.begin(), found.end());
    }
    if (columns.size() >= parts.size()) return columns;
  }
  return {};
}

bool namesARole(std::string_view name) {
  const std::string key = columnKey(name);
  // Beside another time, these are likelier to be measurements.
  if (key == "t" || key == "period" || key == "step") return false;
  return endsInId(name) || key == "index" || key == "row" || key.starts_with("unnamed:") ||
         std::ranges::any_of(std::array{Role::Identity, Role::Time, Role::Label},
                             [&](Role role) { return isListed(role, key); });
}

const std::optional<std::string>& chosenColumn(Role role, const Selection& selection) {
  return selection.*kRoleNames[static_cast<int>(role)].chosen;
}

std::string_view roleFlag(Role role) {
  return kRoleNames[static_cast<int>(role)].flag;
}

}  // namespace escm::io
