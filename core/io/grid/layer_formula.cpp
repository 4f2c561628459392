#include "core/io/grid/layer_formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "core/base/text.h"
#include "core/io/grid/cf_levels.h"
#include "core/io/grid/unpacker.h"
#include "core/io/grid/words.h"

namespace escm::io {
namespace {

/// Finds the terms of one variable's formula, and remembers those that the file lacks.
class FormulaTerms {
 public:
  FormulaTerms(const GriddedVariable& source, const FormulaSources& sources, std::string list)
      : source_(source), sources_(sources) {
    std::ranges::replace(list, ':', ' ');
    std::istringstream words(list);
    for (std::string term, name; words >> term >> name;) names_[lowerCase(term)] = name;
  }

  const std::set<std::string>& lacking() const { return lacking_; }

  /// Lengths are in metres. Empty if there are not `count` of them.
  std::vector<double> optionalValues(const std::string& term, std::size_t count) const {
    // Older versions of ROMS keep these as global attributes.
    std::vector<double> values = sources_.attributes.values(lowerCase(nameOf(term)));
    if (const NetcdfVariable* variable = variableOf(term); variable && variable->dimensions.size() <= 1) {
      if (!variable->dimensions.empty() && variable->dimensions[0].size != count) return {};
      std::vector<float> stored;
      const std::size_t rank = variable->dimensions.size();
      sources_.file.readRaw(*variable, std::vector<std::size_t>(rank), std::vector(rank, count), stored);
      RangeTally unused;
      Unpacker(*variable, RangeUse::Ignored).unpack(stored, unused);
      values.clear();
      for (const float value : stored) values.push_back(value * metresOf(*variable));
    }
    return values.size() == count ? values : std::vector<double>();
  }

  /// CF takes a term that is not listed as 0.
  std::vector<double> values(const std::string& term, std::size_t count) {
    std::vector<double> found = optionalValues(term, count);
    if (found.empty() && names_.contains(term)) lacking_.insert(nameOf(term));
    found.resize(count);
    return found;
  }

  double number(const std::string& term) { return values(term, 1)[0]; }

  /// On the variable's own cells or, for the velocities of a C grid, on those to either side.
  std::optional<BoundingSurface> surface(const std::string& term) const {
    if (const std::vector<double> flat = optionalValues(term, 1); !flat.empty()) return {{{}, flat[0]}};
    const NetcdfVariable* variable = variableOf(term);
    const auto found = std::ranges::find(sources_.gridded, variable ? variable->path() : "",
                                         [](const GriddedVariable& it) { return it.variable.path(); });
    if (found == sources_.gridded.end()) return std::nullopt;
    const auto excess = [&](int DimensionRoles::* role) {
      return found->length(role) - source_.length(role);
    };
    const bool fits = std::ranges::all_of(std::array{&DimensionRoles::row, &DimensionRoles::column},
                                          [&](auto role) { return excess(role) == 0 || excess(role) == 1; });
    if (!fits || (found->length(&DimensionRoles::time) > 1 && excess(&DimensionRoles::time) != 0))
      return std::nullopt;
    return {{*found, metresOf(*variable)}};
  }

  std::string nameOf(const std::string& term) const { return names_.contains(term) ? names_.at(term) : term; }

 private:
  static double metresOf(const NetcdfVariable& variable) {
    const std::string units = variable.attributes.text("units");
    return isAmong(units, "1 nondimensional") ? 1 : metresIn(units).value_or(1);
  }

  const NetcdfVariable* variableOf(const std::string& term) const {
    return names_.contains(term) ? referredVariable(sources_.variables, source_.variable, nameOf(term))
                                 : nullptr;
  }

  const GriddedVariable& source_;
  const FormulaSources& sources_;
  std::map<std::string, std::string> names_;
  std::set<std::string> lacking_;
};

/// The standard name and formula_terms of a vertical dimension; empty if it has none.
std::pair<std::string, std::string> declaredFormula(const GriddedVariable& source,
                                                    const FormulaSources& sources) {
  const NetcdfVariable& variable = source.variable;
  const std::string& dimension = variable.dimensions[source.roles.level].name;
  const NetcdfVariable* axis = nullptr;
  for (const NetcdfVariable& it : sources.variables) {
    if (it.dimensions.size() == 1 && it.dimensions[0].name == dimension &&
        it.attributes.text("standard_name").starts_with("ocean_") &&
        !it.attributes.text("formula_terms").empty() &&
        (!axis || std::pair(nearness(variable, it), it.name == dimension) >
                      std::pair(nearness(variable, *axis), axis->name == dimension))) {
      axis = &it;
    }
  }
  if (axis) return {axis->attributes.text("standard_name"), axis->attributes.text("formula_terms")};
  if (dimension != "s_rho" && dimension != "s_w") return {};

  // ROMS and CROCO files that declare no formula still use these names.
  const std::vector<double> transform = FormulaTerms(source, sources, "v: Vtransform").optionalValues("v", 1);
  const bool second =
      transform.empty() ? isAmong(sources.attributes.text("vertcoordtype"), "new sm09") : transform[0] == 2;
  return {second ? "ocean_s_coordinate_g2" : "ocean_s_coordinate_g1",
          fmt::format("s: {} C: Cs_{} eta: zeta depth: h depth_c: hc", dimension, dimension[2])};
}

/// The C of the plain s-coordinate, which the generic forms store.
double stretchingAt(double s, double a, double b) {
  if (a == 0) return s;
  return (1 - b) * std::sinh(a * s) / std::sinh(a) +
         b * (std::tanh(a * (s + 0.5)) / (2 * std::tanh(a / 2)) - 0.5);
}

void readStretchedTerms(const std::string& name, const NetcdfDimension& layers, FormulaTerms& terms,
                        LayerFormula& formula) {
  formula.kind = name.starts_with("ocean_s_coordinate_g2") ? LayerFormula::Kind::StretchedForm2
                                                           : LayerFormula::Kind::StretchedForm1;
  formula.criticalDepth = terms.number("depth_c");
  formula.sigma = terms.optionalValues("s", layers.size);
  // CROCO may name an s that it does not save. It is evenly spaced, if the file holds every layer.
  const bool interfaces = layers.name == "s_w";
  if (formula.sigma.empty() && (interfaces || layers.name == "s_rho")) {
    const auto count = static_cast<double>(layers.size);
    for (std::size_t k = 0; k < layers.size; ++k)
      formula.sigma.push_back(interfaces ? k / (count - 1) - 1 : (k + 0.5) / count - 1);
  }
  if (formula.sigma.empty()) formula.sigma = terms.values("s", layers.size);
  if (name.starts_with("ocean_s_coordinate_g")) {
    formula.stretching = terms.values("c", layers.size);
    return;
  }
  formula.kind = LayerFormula::Kind::Stretched;
  const double a = terms.number("a");
  const double b = terms.number("b");
  for (const double s : formula.sigma) formula.stretching.push_back(stretchingAt(s, a, b));
}

void readSigmaOverZTerms(std::size_t layers, FormulaTerms& terms, LayerFormula& formula) {
  formula.kind = LayerFormula::Kind::SigmaOverZ;
  formula.criticalDepth = terms.number("depth_c");
  formula.fixedDepths = terms.values("zlev", layers);
  // Before CF 1.9 the sigma layers were counted; since then they are those that have no zlev.
  const auto isMissing = [](double value) { return std::isnan(value); };
  if (std::ranges::any_of(formula.fixedDepths, isMissing)) return;
  const bool counted = std::ranges::none_of(formula.sigma, isMissing);
  const double upper = counted ? terms.number("nsigma") : 0;
  for (std::size_t k = 0; k < layers; ++k) {
    if (counted ? k < upper : !isMissing(formula.sigma[k])) formula.fixedDepths[k] = NAN;
  }
}

}  // namespace

double LayerFormula::depthOf(int layer, double surface, double floor) const {
  // Some models count sigma downward from 0 to 1.
  const double s = -std::abs(sigma[layer]);
  switch (kind) {
    case Kind::Sigma:
      return -(surface + s * (floor + surface));
    case Kind::Stretched:
      return -(surface * (1 + s) + criticalDepth * s + (floor - criticalDepth) * stretching[layer]);
    case Kind::StretchedForm1: {
      const double still = criticalDepth * s + (floor - criticalDepth) * stretching[layer];
      return -(still + surface * (1 + still / floor));
    }
    case Kind::StretchedForm2:
      return -(surface +
               (surface + floor) * (criticalDepth * s + floor * stretching[layer]) / (criticalDepth + floor));
    case Kind::SigmaOverZ:
      return std::isnan(fixedDepths[layer]) ? -(surface + s * (std::min(criticalDepth, floor) + surface))
                                            : std::abs(fixedDepths[layer]);
    case Kind::DoubleSigma:
      break;
  }
  // CF calls this a height, but with a positive floor it is a depth.
  const double f = (z1 + z2) / 2 + (z1 - z2) / 2 * std::tanh(2 * a / (z1 - z2) * (floor - href));
  return std::abs(layer < upperLayers ? sigma[layer] * f : f + (sigma[layer] - 1) * (floor - f));
}

std::optional<LayerFormula> layerFormulaOf(const GriddedVariable& source, const FormulaSources& sources,
                                           ReadingNotes& notes) {
  if (source.length(&DimensionRoles::level) < 2) return std::nullopt;
  const NetcdfDimension& layers = source.variable.dimensions[source.roles.level];
  const auto [name, list] = declaredFormula(source, sources);
  FormulaTerms terms(source, sources, list);
  LayerFormula formula{.sigma = terms.values("sigma", layers.size)};
  if (name.starts_with("ocean_s_coordinate")) {
    readStretchedTerms(name, layers, terms, formula);
  } else if (name == "ocean_sigma_z_coordinate") {
    readSigmaOverZTerms(layers.size, terms, formula);
  } else if (name == "ocean_double_sigma_coordinate") {
    formula.kind = LayerFormula::Kind::DoubleSigma;
    formula.z1 = terms.number("z1");
    formula.z2 = terms.number("z2");
    formula.a = terms.number("a");
    formula.href = terms.number("href");
    formula.upperLayers = terms.number("k_c");
  } else if (!name.starts_with("ocean_sigma")) {
    return std::nullopt;
  }

  std::set<std::string> lacking = terms.lacking();
  const std::optional<BoundingSurface> depth = terms.surface("depth");
  if (!depth || !lacking.empty()) {
    if (!depth) lacking.insert(terms.nameOf("depth"));
    notes.insert(fmt::format("The depths of {} need {}, which the file lacks.", layers.name,
                             fmt::join(lacking, " and ")));
    return std::nullopt;
  }
  formula.depth = *depth;
  const std::optional<BoundingSurface> eta = terms.surface("eta");
  formula.eta = eta.value_or(BoundingSurface());
  notes.insert(fmt::format("The layers of {} were interpolated linearly to each depth, by {}{}.", layers.name,
                           name, eta ? "" : " with a flat sea surface"));
  return formula;
}

}  // namespace escm::io
