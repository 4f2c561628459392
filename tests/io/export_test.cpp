#include "core/io/export.h"

#include <cmath>
#include <locale>
#include <nlohmann/json.hpp>

#include "core/io/mat/mat_file.h"
#include "core/io/mat/matio_calls.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

using testing::ElementsAre;

struct CommaDecimals : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
};

class Export : public testing::Test {
 protected:
  Export() {
    dataset.inputs = {"café \xFF.csv"};
    dataset.steps = {Matrix::Zero(1, 3)};
    dataset.pointNames = {"=a", "b", "c, d"};
    result.clusters = 2;
    result.used.method = "cesm";
    result.score = {0.25, 0.5};
    SnapshotResult& snapshot = result.snapshots.emplace_back();
    snapshot.steps = {0, 1};
    snapshot.labels = {1, kNoLabel, 0};
    snapshot.confidence = Vector{{0.5, NAN, 1}};
    snapshot.coefficients.resize(3, 3);
    snapshot.coefficients.insert(2, 0) = 0.75;
  }

  test::ScratchFolder folder;
  Dataset dataset;
  Result result;
};

TEST_F(Export, CsvCountsFromOneInAnyLocale) {
  const std::locale before = std::locale::global({std::locale(), new CommaDecimals});
  writeResult(folder / "r.CSV", dataset, result, {"cold"});
  std::locale::global(before);
  EXPECT_EQ(test::readBytes(folder / "r.CSV"),
            "snapshot,point,label,confidence,id,class\n1,1,2,0.5000,'=a,\n1,3,1,1.0000,\"c, d\",cold\n");
}

TEST_F(Export, AFileReadAsPartOfAFolderIsNotOverwritten) {
  dataset.inputs = {folder.path()};
  for (const char* name : {"1.png", "r.csv"}) test::writeBytes(folder / name, "data");
  EXPECT_THAT([&] { requireNotAnInput(folder / "1.png", dataset); }, test::failsWith("also an input"));
  EXPECT_NO_THROW(requireNotAnInput(folder / "r.csv", dataset));
  test::writeBytes(folder / "cars_truth.mat", "data");
  EXPECT_THAT([&] { writeResult(folder / "cars_truth.mat", dataset, result); },
              test::failsWith("also an input"));
}

TEST_F(Export, JsonHoldsOptionsAndScores) {
  dataset.simulated = true;
  writeResult(folder / "r.json", dataset, result, {}, &result);
  const auto json = nlohmann::json::parse(test::readBytes(folder / "r.json"));
  EXPECT_EQ(json["error_percent"], 25);
  EXPECT_EQ(json["data"]["simulated"], true);
  EXPECT_EQ(json["options"]["seed"], 0);
  EXPECT_EQ(json["versus"]["snapshots"][0]["points"], 2);
}

TEST_F(Export, MatHoldsLabelsAndSparseCoefficients) {
  writeResult(folder / "r.mat", dataset, result);
  const MatFile file(folder / "r.mat");
  EXPECT_THAT(file.read(*file.find("labels")), ElementsAre(2, 0, 1));
  const MatioHandle<mat_t> raw(Mat_Open(file.path().c_str(), MAT_ACC_RDONLY));
  const MatioHandle<matvar_t> cells(Mat_VarRead(raw.get(), "coefficients"));
  const auto& sparse = *static_cast<const mat_sparse_t*>(Mat_VarGetCell(cells.get(), 0)->data);
  EXPECT_THAT(std::vector(sparse.jc, sparse.jc + sparse.njc), ElementsAre(0, 1, 1, 1));
  EXPECT_EQ(sparse.ir[0], 2U);
  EXPECT_EQ(*static_cast<const double*>(sparse.data), 0.75);
}

}  // namespace
}  // namespace escm
