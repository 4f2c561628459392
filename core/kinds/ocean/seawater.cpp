#include "core/kinds/ocean/seawater.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace escm::core {
namespace {

/// x^i y^j (g_ij0 + g_ij1 z + ...) in J/kg, with x^2, y and z the reduced salinity, temperature and pressure.
struct GibbsTerm {
  int i;
  int j;
  std::array<double, 6> g;
};

// Without the terms that change none of surface density, surface enthalpy and potential temperature.
constexpr auto kGibbsTerms = std::to_array<GibbsTerm>({
    {0, 0, {101.342743139674, 100015.695367145}},
    {0,
     1,
     {5.90578347909402, -270.983805184062, 776.153611613101, -196.51255088122, 28.9796526294175,
      -2.13290083518327}},
    {0,
     2,
     {-12357.785933039, 1455.0364540468, -756.558385769359, 273.479662323528, -55.5604063817218,
      4.34420671917197}},
    {0,
     3,
     {736.741204151612, -672.50778314507, 499.360390819152, -239.545330654412, 48.8012518593872,
      -1.66307106208905}},
    {0, 4, {-148.185936433658, 397.968445406972, -301.815380621876, 152.196371733841, -26.3748377232802}},
    {0, 5, {58.0259125842571, -194.618310617595, 120.520654902025, -55.2723052340152, 6.48190668077221}},
    {0, 6, {-18.9843846514172, 63.5113936641785, -22.2897317140459, 8.17060541818112}},
    {0, 7, {3.05081646487967, -9.63108119393062}},
    {2, 0, {1416.27648484197, -3310.49154044839}},
    {2,
     1,
     {168.072408311545, 729.116529735046, -343.956902961561, 124.687671116248, -31.656964386073,
      7.04658803315449}},
    {2,
     2,
     {880.031352997204, -860.764303783977, 337.409530269367, -178.314556207638, 44.2040358308,
      -7.92001547211682}},
    {2, 3, {-225.267649263401, 694.244814133268, -204.889641964903, 113.561697840594, -11.1282734326413}},
    {2, 4, {91.4260447751259, -297.728741987187, 74.726141138756, -36.4872919001588}},
    {2, 5, {-21.6603240875311}},
    {2, 6, {2.13016970847183}},
    {3, 0, {-2432.14662381794, 199.459603073901}},
    {3, 1, {-493.407510141682, -175.292041186547, 83.1923927801819, -29.483064349429}},
    {3, 2, {-43.0664675978042, 383.058066002476, -54.1917262517112, 25.6398487389914}},
    {3, 3, {-10.0227370861875, -460.319931801257}},
    {3, 4, {0.875600661808945, 234.565187611355}},
    {4, 0, {2025.80115603697, -54.7919133532887}},
    {4, 1, {543.835333000098, -22.6683558512829}},
    {4, 2, {-68.5572509204491}},
    {4, 3, {49.3667694856254}},
    {4, 4, {-17.1397577419788}},
    {4, 5, {2.49697009569508}},
    {5, 0, {-1091.66841042967, 36.0284195611086}},
    {5, 1, {-196.028306689776}},
    {6, 0, {374.60123787784}},
    {6, 1, {36.7571622995805}},
    {7, 0, {-48.5891069025409}},
});

constexpr double kReducingTemperature = 40;
constexpr double kReducingDbar = 1e4;
constexpr double kReducingPascals = 1e8;

/// Coefficients of rising powers of the reduced temperature.
using GibbsPolynomial = std::array<double, 8>;

template <std::size_t Size>
double polynomialAt(const std::array<double, Size>& coefficients, double at) {
  double sum = 0;
  for (std::size_t power = Size; power-- > 0;) sum = sum * at + coefficients[power];
  return sum;
}

GibbsPolynomial derivativeOf(const GibbsPolynomial& polynomial) {
  GibbsPolynomial slope{};
  for (int power = 1; power < std::ssize(polynomial); ++power) slope[power - 1] = power * polynomial[power];
  return slope;
}

/// Sums the terms at one salinity; `pressurePart` turns a term's g into a number.
template <typename PressurePart>
GibbsPolynomial gibbsAtSalinity(double salinity, PressurePart pressurePart) {
  const double x2 = std::max(salinity, 0.0) / 40;
  const double x = std::sqrt(x2);
  const std::array powers{1.0, x, x2, x2 * x, x2 * x2, x2 * x2 * x, x2 * x2 * x2, x2 * x2 * x2 * x};
  GibbsPolynomial sum{};
  for (const GibbsTerm& term : kGibbsTerms) sum[term.j] += powers[term.i] * pressurePart(term.g);
  return sum;
}

}  // namespace

double potentialTemperature(double salinity, double inSituTemperature, double pressure) {
  // Entropy is the Gibbs function's slope in temperature, and is the same at both pressures.
  const double z = pressure / kReducingDbar;
  double y = inSituTemperature / kReducingTemperature;
  const double entropy =
      polynomialAt(derivativeOf(gibbsAtSalinity(salinity, [z](auto& g) { return polynomialAt(g, z); })), y);
  const GibbsPolynomial surface = derivativeOf(gibbsAtSalinity(salinity, [](auto& g) { return g[0]; }));
  const GibbsPolynomial slope = derivativeOf(surface);
  for (int newtonStep = 0; newtonStep < 3; ++newtonStep) {
    y -= (polynomialAt(surface, y) - entropy) / polynomialAt(slope, y);
  }
  return y * kReducingTemperature;
}

double potentialFromConservative(double salinity, double conservativeTemperature) {
  // Conservative Temperature is the enthalpy at the surface, g - T dg/dT, over a fixed heat capacity.
  constexpr double kHeatCapacity = 3991.86795711963;
  const GibbsPolynomial gibbs = gibbsAtSalinity(salinity, [](auto& g) { return g[0]; });
  const GibbsPolynomial slope = derivativeOf(gibbs);
  const GibbsPolynomial curvature = derivativeOf(slope);
  double y = conservativeTemperature / kReducingTemperature;
  for (int newtonStep = 0; newtonStep < 3; ++newtonStep) {
    const double absolute = y + 273.15 / kReducingTemperature;
    const double enthalpy = polynomialAt(gibbs, y) - absolute * polynomialAt(slope, y);
    y += (enthalpy - kHeatCapacity * conservativeTemperature) / (absolute * polynomialAt(curvature, y));
  }
  return y * kReducingTemperature;
}

double potentialDensity(double salinity, double potentialTemperature) {
  const GibbsPolynomial volume = gibbsAtSalinity(salinity, [](auto& g) { return g[1]; });
  return kReducingPascals / polynomialAt(volume, potentialTemperature / kReducingTemperature) - 1000;
}

double pressureAtDepth(double depth, double latitude) {
  const double sine = std::sin(latitude * std::numbers::pi / 180);
  const double linear = 1 - 5.92e-3 - 5.25e-3 * sine * sine;
  return (linear - std::sqrt(linear * linear - 8.84e-6 * depth)) / 4.42e-6;
}

}  // namespace escm::core
