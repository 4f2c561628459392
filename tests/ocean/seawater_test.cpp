#include "core/kinds/ocean/seawater.h"

#include <gtest/gtest.h>

#include <vector>

namespace escm {
namespace {

// Values are those of the GSW toolbox 3.6.16: pt0_from_t, pt_from_CT, rho_t_exact and p_from_z, with
// SR_from_SP.

TEST(Seawater, AgreesWithTheGswToolbox) {
  struct Sample {
    double salinity, temperature, pressure, theta, density;
  };
  const std::vector<Sample> samples{
      {35, 10, 1000, 9.879149285, 26.974686245},      {34.7, 1.7, 4000, 1.374646338, 27.779025668},
      {34.3, 3, 1000, 2.932330489, 27.332820159},     {36.5, 28, 10, 27.997630643, 23.524241349},
      {40.5, 21.6, 1800, 21.230638190, 28.622591151}, {7, 4, 200, 3.996494460, 5.562577537},
      {34.65, -1.8, 600, -1.814587138, 27.899200732}, {0, 20, 0, 20.000000000, -1.792854236},
      {34.7, 1.2, 9000, 0.203291063, 27.854010126},
  };
  for (const Sample& it : samples) {
    EXPECT_NEAR(potentialTemperature(it.salinity, it.temperature, it.pressure), it.theta, 1e-7);
    EXPECT_NEAR(potentialDensity(it.salinity, it.theta), it.density, 1e-7);
  }
}

TEST(Seawater, ConservativeTemperatureAgreesWithTheGswToolbox) {
  EXPECT_NEAR(potentialFromConservative(7, 13), 12.453368989, 1e-7);
  EXPECT_NEAR(potentialFromConservative(35, 10), 10.010192890, 1e-7);
  EXPECT_NEAR(potentialFromConservative(0, 25), 23.774758384, 1e-7);
  EXPECT_NEAR(potentialFromConservative(40, 30), 30.209229661, 1e-7);
  EXPECT_NEAR(potentialFromConservative(34, -1.8), -1.803977205, 1e-7);
}

TEST(Seawater, PressureAgreesWithTheGswToolbox) {
  EXPECT_NEAR(pressureAtDepth(1000, -40), 1010.17, 1);
  EXPECT_NEAR(pressureAtDepth(4000, 10), 4061.16, 3);
  EXPECT_NEAR(pressureAtDepth(100, 70), 101.05, 0.2);
}

}  // namespace
}  // namespace escm
