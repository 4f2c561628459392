#include "core/io/grid/class_file.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/data/option_table.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/netcdf_draft.h"
#include "core/io/grid/netcdf_file.h"
#include "core/io/input_file.h"

namespace escm::io {
namespace {

constexpr int kClassFormatVersion = 1;
constexpr double kNoLevelInFile = -1;
constexpr std::array<std::string_view, 4> kQuantityWords{"other", "in_situ_temperature",
                                                         "potential_temperature", "salinity"};

std::vector<double> columnByColumn(const Eigen::Ref<const Matrix>& values) {
  const Vector flat = values.reshaped();
  return {flat.begin(), flat.end()};
}

Classes classesIn(const NetcdfFile& file) {
  const std::vector<NetcdfVariable> variables = file.variables();
  const auto find = [&](std::string_view name) {
    const auto found = std::ranges::find(variables, name, &NetcdfVariable::name);
    return found == variables.end() || found->dimensions.empty() ? nullptr : &*found;
  };
  // With a column for each place along the first dimension; empty if there is no such variable.
  const auto read = [&](std::string_view name) -> Matrix {
    const NetcdfVariable* variable = find(name);
    const std::vector<double> values = variable ? file.readAxis(*variable) : std::vector<double>();
    if (values.empty()) return {};
    const auto columns = static_cast<Eigen::Index>(variable->dimensions.front().size);
    return Eigen::MatrixXd::Map(values.data(), std::ssize(values) / columns, columns).cast<float>();
  };
  const NetcdfVariable* levels = find("feature_level");
  if (!levels) throw Error("it holds no classes. Only a result with fixed classes of water does");
  if (levels->attributes.text("format_version") != std::to_string(kClassFormatVersion))
    throw Error("its classes were saved by a later ESCM Studio");

  Classes classes{{},
                  read("feature_offset").reshaped(),
                  read("feature_projection"),
                  read("class_centre"),
                  read("class_reach").reshaped(),
                  read("class_share").reshaped(),
                  read("class_covariance")};
  const std::string names = levels->attributes.text("names");
  const std::string quantities = levels->attributes.text("quantities");
  const std::vector<std::string_view> nameList = split(names, '\n');
  const std::vector<std::string_view> quantityList = split(quantities, ' ');
  const std::vector<double> depths = file.readAxis(*levels);
  for (std::size_t at = 0; at < std::min({depths.size(), nameList.size(), quantityList.size()}); ++at) {
    const auto quantity = (std::ranges::find(kQuantityWords, quantityList[at]) - kQuantityWords.begin()) %
                          kQuantityWords.size();
    classes.channels.push_back({std::string(nameList[at]), "", static_cast<Quantity>(quantity),
                                depths[at] == kNoLevelInFile ? std::nullopt : std::optional(depths[at])});
  }
  if (!classes.isSound() || classes.count() > optionNamed("clusters").maximum)
    throw Error("the parts of its classes do not fit together");
  return classes;
}

}  // namespace

void addClasses(NetcdfDraft& file, const std::shared_ptr<GDALDimension>& classDimension,
                const Classes& classes) {
  const auto features = file.dimension("feature", classes.offset.size());
  const auto components = file.dimension("component", classes.centres.rows());
  std::vector<double> levels;
  std::vector<std::string_view> names;
  std::vector<std::string_view> quantities;
  for (const Channel& channel : classes.channels) {
    levels.push_back(channel.level.value_or(kNoLevelInFile));
    names.push_back(channel.name);
    quantities.push_back(kQuantityWords.at(static_cast<std::size_t>(channel.quantity)));
  }
  file.add("feature_level", {features}, levels,
           {{"long_name", "level of each feature that the classes are defined by; -1 for none"},
            {"names", fmt::to_string(fmt::join(names, "\n"))},
            {"quantities", fmt::to_string(fmt::join(quantities, " "))},
            {"format_version", std::to_string(kClassFormatVersion)}});
  const auto add = [&](const char* name, const GdalDimensions& dimensions,
                       const Eigen::Ref<const Matrix>& values, const char* meaning) {
    file.add(name, dimensions, columnByColumn(values), {{"long_name", meaning}}, GDT_Float32);
  };
  add("feature_offset", {features}, classes.offset, "taken from a window's mean before the projection");
  add("feature_projection", {features, components}, classes.projection, "from features to components");
  add("class_centre", {classDimension, components}, classes.centres, "centre of the class");
  add("class_reach", {classDimension}, classes.reach,
      "greatest distance from the centre among the water that defined the class");
  if (!classes.isMixture()) return;
  add("class_share", {classDimension}, classes.shares, "prior probability of the class");
  add("class_covariance", {classDimension, components, file.dimension("component2", classes.centres.rows())},
      classes.covariances, "covariance of the class");
}

std::shared_ptr<const Classes> readClasses(const std::filesystem::path& file, Selection& selection) {
  requireReadable(file);
  return namingFile(file, [&] {
    const NetcdfFile saved(file);
    auto classes = std::make_shared<const Classes>(classesIn(saved));
    // Temperature and salinity are recognised under any name.
    Options made;
    if (selection.variables.empty() &&
        std::ranges::count(classes->channels, Quantity::Other, &Channel::quantity) > 0) {
      optionNamed("variables").set(made, saved.attributes().text("option_variables"));
      selection.variables = made.selection.variables;
    }
    if (!selection.levels.empty() || selection.levelRange) return classes;
    for (const Channel& channel : classes->channels) {
      if (const double level = channel.level.value_or(0); std::ranges::count(selection.levels, level) == 0)
        selection.levels.push_back(level);
    }
    return classes;
  });
}

}  // namespace escm::io
