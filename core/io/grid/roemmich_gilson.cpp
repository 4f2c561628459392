#include "core/io/grid/roemmich_gilson.h"

#include <algorithm>

#include "core/base/text.h"

namespace escm::io {
namespace {

/// "2019" in RG_ArgoClim_Salinity_2019.nc.gz and RG_ArgoClim_202301_2019.nc; empty in a renamed file.
std::string releaseOf(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  const std::vector<std::string_view> words = split(split(name, '.').front(), '_');
  const bool named = name.starts_with("RG_ArgoClim_") && words.size() == 4 && words[3].size() == 4 &&
                     words[3].starts_with("20");
  return named ? std::string(words[3]) : std::string();
}

[[noreturn]] void refuseMixedReleases(const FieldPart& first, const FieldPart& second) {
  throw Error(
      "{} and {} are from different releases of the Roemmich-Gilson climatology, whose baselines "
      "differ. Use the files of one release.",
      first.file, second.file);
}

void requireOneRelease(const Catalogue& catalogue) {
  const FieldPart* first = nullptr;
  for (const Field& field : catalogue.fields) {
    for (const FieldPart& part : field.parts) {
      if (!isArgoAnomaly(field.name) || releaseOf(part.file).empty()) continue;
      if (!first) first = &part;
      if (releaseOf(part.file) != releaseOf(first->file)) refuseMixedReleases(*first, part);
    }
  }
}

}  // namespace

bool isArgoAnomaly(std::string_view name) {
  return name == "ARGO_TEMPERATURE_ANOMALY" || name == "ARGO_SALINITY_ANOMALY";
}

void joinRoemmichGilson(Catalogue& catalogue) {
  requireOneRelease(catalogue);
  std::vector<Field>& fields = catalogue.fields;
  for (const auto& [name, quantity] : {std::pair<std::string, Quantity>{"ARGO_SALINITY", Quantity::Salinity},
                                       {"ARGO_TEMPERATURE", Quantity::InSituTemperature}}) {
    const auto mean = std::ranges::find(fields, name + "_MEAN", &Field::name);
    const auto anomaly = std::ranges::find(fields, name + "_ANOMALY", &Field::name);
    if (anomaly == fields.end()) continue;
    if (mean == fields.end()) {
      catalogue.notes.push_back(fmt::format(
          "{} holds {} but not its mean. Add the main file, RG_ArgoClim_{}_*.nc.gz.", anomaly->parts[0].file,
          anomaly->name, quantity == Quantity::Salinity ? "Salinity" : "Temperature"));
      continue;
    }
    const FieldPart& baseline = mean->parts.front();
    if (mean->parts.size() > 1) {
      throw Error("{} and {} both hold {}, so their months repeat. Give only one of them.", baseline.file,
                  mean->parts[1].file, mean->name);
    }
    for (const FieldPart& part : anomaly->parts) {
      if (!sameMesh(*part.mesh, *baseline.mesh)) refuseMixedReleases(baseline, part);
    }
    mean->meaning.rank = 0;
    const Meaning meaning{fmt::format("{} + {}", mean->name, anomaly->name), mean->meaning.unit, quantity, 9};
    Field joined{name, meaning, anomaly->parts, baseline};
    for (FieldPart& part : joined.parts) part.meaning = meaning;
    fields.insert(fields.begin(), std::move(joined));
    if (!catalogue.simulated) catalogue.credit = "Roemmich and Gilson 2009; Argo, doi:10.17882/42182";
  }
}

}  // namespace escm::io
