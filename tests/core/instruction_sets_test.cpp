#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "core/io/load.h"
#include "core/run/run.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

/// The kernels for older processors, which this one would otherwise never run.
TEST(InstructionSets, AllGiveTheSameClusters) {
  const Dataset scene = loadDataset({"demo:motion?objects=3&density=0.5"});
  const std::int64_t supported = hwy::SupportedTargets();
  for (const Options& options :
       {test::optionsOf({}), test::optionsOf({{"preset", "paper"}}), test::optionsOf({{"method", "cesm"}})}) {
    const Result expected = run(scene, options);
    for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_EMU128 | HWY_SCALAR}) {
      if ((supported & target) == 0) continue;
      hwy::SetSupportedTargetsForTest(supported & target);
      const Result found = run(scene, options);
      hwy::SetSupportedTargetsForTest(0);
      EXPECT_NEAR(found.score->error, expected.score->error, 0.005) << target;
      EXPECT_TRUE(
          found.snapshots[0].spectrum.head(4).isApprox(expected.snapshots[0].spectrum.head(4), 0.005F))
          << target;
    }
  }
}

}  // namespace
}  // namespace escm
