#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "core/base/text.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Programs : public testing::Test {
 protected:
  /// Runs shell commands in the scratch folder, with no display.
  Outcome shell(std::string_view commands) {
    const std::string line = fmt::format("cd '{}' && unset DISPLAY && PATH='{}':$PATH && ({}) >'{}' 2>'{}'",
                                         folder.path().string(), ESCM_PROGRAMS, commands,
                                         (logs / "out").string(), (logs / "err").string());
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), test::readBytes(logs / "out"), test::readBytes(logs / "err")};
  }

  void expectRefusal(std::string_view commands, int status, std::string_view cause) {
    const Outcome outcome = shell(commands);
    EXPECT_EQ(outcome.status, status) << commands;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << commands;
    EXPECT_EQ(outcome.out, "") << commands;
  }

  std::string file(std::string_view name) { return test::readBytes(folder / name); }

  test::ScratchFolder folder;
  test::ScratchFolder logs;
};

TEST_F(Programs, RunWritesEveryFormat) {
  const Outcome outcome = shell(
      "escm run 'demo:motion?objects=2' --versus cesm --out 'метки 1.csv' --out r.json --out r.mat "
      "--out r.png --out r.pdf --census c.csv");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("simulated"), HasSubstr("LSTM-ESCM: 2 clusters, error"),
                                          HasSubstr("CESM")));
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(file("метки 1.csv"), StartsWith("snapshot,point,label,confidence,simulated\n1,1,"));
  EXPECT_THAT(file("r.json"), HasSubstr("\"versus\""));
  EXPECT_THAT(file("r.mat"), StartsWith("MATLAB"));
  EXPECT_THAT(file("r.png"), StartsWith("\x89PNG"));
  EXPECT_THAT(file("r.pdf"), StartsWith("%PDF"));
  EXPECT_THAT(file("c.csv"), StartsWith("snapshot,"));
}

TEST_F(Programs, TheCommandInAResultGivesItAgain) {
  ASSERT_EQ(
      shell(
          "escm run demo:ocean --lat -50,-35 --method cesm --clusters 3 --out a.csv --out a.nc --out a.json")
          .status,
      0);
  EXPECT_THAT(file("a.csv"), StartsWith("snapshot,point,label,confidence,lat,lon"));
  ASSERT_EQ(
      shell(R"sh(eval "$(sed -n 's/.*"command": "\(.*\)",/\1/p' a.json) --threads 1 --out b.csv")sh").status,
      0);
  EXPECT_EQ(file("a.csv"), file("b.csv"));
}

TEST_F(Programs, SeveralTablesAreOneDataSet) {
  test::writeBytes(folder / "1.csv", "id,time,x,y\na,1,0,0\nb,1,0,1\nc,1,9,9\nd,1,9,8\n");
  test::writeBytes(folder / "2.csv", "id,time,x,y\na,2,0,0\nb,2,1,0\nc,2,8,9\ne,2,9,8\n");
  EXPECT_THAT(shell("escm info 2.csv 1.csv").out, HasSubstr("5 points, 2 features, 2 steps"));
  ASSERT_EQ(shell("escm run --out r.csv 2.csv 1.csv --clusters 2 --method kmeans").status, 0);
  EXPECT_EQ(split(trimmed(file("r.csv")), '\n').size(), 9U);
  expectRefusal("escm run 1.csv --out ./1.csv", 1, "also an input");
  EXPECT_THAT(file("1.csv"), StartsWith("id,time"));
}

TEST_F(Programs, InfoSaysWhatARunWouldUse) {
  EXPECT_THAT(shell("escm info demo:motion --window 16").out, HasSubstr("4 clusters and 4 snapshots"));
  EXPECT_THAT(shell("escm info demo:ocean --json").out,
              testing::AllOf(StartsWith("{"), HasSubstr("\"variables\""), HasSubstr("\"snapshots\"")));
}

TEST_F(Programs, BadUsageIsStatusTwo) {
  expectRefusal("escm", 2, "subcommand");
  expectRefusal("escm run", 2, "INPUT");
  expectRefusal("escm run demo:motion --colour red", 2, "--colour");
  expectRefusal("escm run demo:motion --window 0", 2, "--window");
  expectRefusal("escm run absent.mat --versus guess", 2, "guess");
  expectRefusal("escm run demo:motion --out r.xlsx", 2, "r.xlsx");
  expectRefusal("escm run demo:motion --out r.csv --census r.csv", 2, "twice");
  expectRefusal("escm-track a.avi", 2, "--out");
  expectRefusal("escm-track a.avi b.avi --out t.mat", 2, "one VIDEO");
  EXPECT_EQ(shell("escm --help && escm --version && escm run --help && escm-track --help").status, 0);
}

TEST_F(Programs, BadInputIsStatusOne) {
  expectRefusal("escm run absent.mat", 1, "absent.mat");
  expectRefusal("escm run demo:motion --window 1000", 1, "window");
  expectRefusal("escm run demo:motion --out r.nc", 1, "grids");
  expectRefusal("escm run demo:motion --out absent/r.csv", 1, "absent/r.csv");
  expectRefusal("echo words >a.avi; escm run a.avi", 1, "escm-track");
  expectRefusal("escm-track a.avi --out t.mat", 1, "a.avi");
  expectRefusal("escm info demo:motion >/dev/full", 1, "standard output");
}

TEST_F(Programs, AFullDiskLeavesTheEarlierFile) {
  for (const std::string name : {"r.csv", "r.json", "r.mat", "r.nc", "r.png", "r.pdf"}) {
    test::writeBytes(folder / name, "earlier");
    expectRefusal("ulimit -f 2; escm run demo:ocean --lat=-45,-35 --method kmeans --out " + name, 1,
                  "Cannot write " + name);
    EXPECT_EQ(file(name), "earlier");
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 6);
}

TEST_F(Programs, CtrlCIsStatus130AndWritesNothing) {
  const Outcome outcome =
      shell("timeout --preserve-status -k 60 -s INT 1 escm run demo:motion --epochs 1000000 --out r.csv");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Programs, CtrlCDuringASaveLeavesEveryEarlierFile) {
  for (const char* name : {"r.csv", "r.pdf"}) test::writeBytes(folder / name, "earlier");
  // The signal comes once the second file has been begun, and so after the first is whole.
  const Outcome outcome = shell(
      "env --default-signal=INT escm run demo:ocean --method kmeans --window 2 --out r.csv --out r.pdf & "
      "until [ -s .escm-*.csv -a -e .escm-*.pdf ] || ! kill -0 $!; do :; done; kill -INT $!; wait $!");
  EXPECT_EQ(file("r.csv") == "earlier", outcome.status == 130);
  EXPECT_EQ(file("r.pdf") == "earlier", outcome.status == 130);
  EXPECT_THAT(outcome.status, testing::AnyOf(0, 130));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Programs, UnderAnyLimitOnMemoryARunEndsOrIsRefused) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "The sanitizer maps terabytes";
#endif
  ASSERT_EQ(shell("escm run demo:motion --out free.csv").status, 0);
  int done = 0;
  for (const char* limit : {"-v 350000", "-v 400000", "-v 450000", "-v 500000", "-v 600000", "-v 2000000",
                            "-d 60000", "-d 150000", "-d 300000"}) {
    const Outcome outcome =
        shell(fmt::format("ulimit {}; timeout 100 escm run demo:motion --out r.csv", limit));
    if (outcome.status == 0) {
      ++done;
      EXPECT_EQ(file("r.csv"), file("free.csv")) << limit;
    } else {
      EXPECT_EQ(outcome.status, 1) << limit;
      EXPECT_THAT(outcome.err, HasSubstr("memory")) << limit;
    }
  }
  EXPECT_GE(done, 2);
}

TEST_F(Programs, ASavedNetworkIsTitledAsWhatItIs) {
  constexpr std::string_view kScene = "'demo:motion?objects=2&density=0.5'";
  ASSERT_EQ(
      shell(fmt::format("escm train {0} --out tuned && escm train {0} --preset paper --epochs 3 --out paper",
                        kScene))
          .status,
      0);
  const Outcome untrained =
      shell(fmt::format("escm run {} --model tuned --epochs 0 --versus lstm-escm", kScene));
  EXPECT_THAT(untrained.out, testing::ContainsRegex("LSTM-ESCM, saved network:.*LSTM-ESCM, no training:"));
  EXPECT_THAT(untrained.err, HasSubstr("--epochs has no effect"));
  for (const char* command : {"run {} --model paper", "run {} --model paper --method cesm --versus lstm-escm",
                              "bench {} --model paper"}) {
    EXPECT_THAT(shell("escm " + fmt::format(fmt::runtime(command), kScene)).out,
                HasSubstr("LSTM-ESCM (paper), saved network"))
        << command;
  }
  expectRefusal(fmt::format("escm run {} --model paper --method cesm", kScene), 2, "--model");
  expectRefusal(fmt::format("escm-studio {} --model paper --method cesm", kScene), 2, "--model");
}

TEST_F(Programs, AVideoIsTrackedAndSegmented) {
  ESCM_NEEDS_REAL_DATA();
  const Outcome outcome = shell(fmt::format("escm-track '{}' --out t.mat && escm run t.mat --clusters 2",
                                            test::realData("video/cars1.avi").string()));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("20 frames of 640 x 480"));
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace escm
