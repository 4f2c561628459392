#pragma once

// The TEOS-10 Gibbs function of seawater (IOC, SCOR and IAPSO 2010, appendices G and H). Salinity is
// practical salinity, taken as Reference Salinity: the Absolute Salinity anomaly would need an atlas.
// Temperatures are ITS-90 degrees Celsius, and pressure is sea pressure in dbar.

namespace escm::core {

/// The temperature that the water would have if it rose to the surface and exchanged no heat.
double potentialTemperature(double salinity, double inSituTemperature, double pressure);

/// The same from Conservative Temperature.
double potentialFromConservative(double salinity, double conservativeTemperature);

/// Potential density at the surface less 1000 kg/m³ (sigma-0).
double potentialDensity(double salinity, double potentialTemperature);

/// Saunders 1981, for a depth in metres.
double pressureAtDepth(double depth, double latitude);

/// Absolute or Reference Salinity in g/kg for each unit of practical salinity.
inline constexpr double kGramsPerPracticalUnit = 35.16504 / 35;

}  // namespace escm::core
