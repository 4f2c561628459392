#include "core/base/atomic_file.h"

#include <csignal>

#include "core/io/input_file.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

namespace fs = std::filesystem;
using test::failsWith;

class AtomicFile : public testing::Test {
 protected:
  AtomicFile() { test::writeBytes(target, "earlier"); }

  test::ScratchFolder folder;
  const fs::path target = folder / "result.csv";
};

TEST_F(AtomicFile, KeepsPermissionsAndLinks) {
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(target, secret);
  fs::create_symlink(target, folder / "link.csv");
  saveBytes(folder / "link.csv", "later");
  EXPECT_EQ(test::readBytes(target), "later");
  EXPECT_EQ(fs::status(target).permissions(), secret);
  EXPECT_TRUE(fs::is_symlink(folder / "link.csv"));
}

TEST_F(AtomicFile, AFailureLeavesOnlyTheEarlierFile) {
  const auto failHalfWay = [](const fs::path& temporary) {
    test::writeBytes(temporary, "half");
    throw Error("the cause.");
  };
  EXPECT_THAT([&] { writeAtomically(target, failHalfWay); }, failsWith("result.csv: the cause."));
  EXPECT_EQ(test::readBytes(target), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(AtomicFile, AKillLeavesTheEarlierFile) {
  const auto dieHalfWay = [](const fs::path& temporary) {
    test::writeBytes(temporary, "half");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(writeAtomically(target, dieHalfWay), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(test::readBytes(target), "earlier");
  EXPECT_THAT(folderEntries(folder.path()), testing::ElementsAre(target));
}

TEST_F(AtomicFile, PendingFilesChangeNothingUntilTheyAreCommitted) {
  for (const bool committed : {false, true}) {
    {
      PendingFiles files;
      saveBytes(target, "later");
      EXPECT_EQ(test::readBytes(target), "earlier");
      if (committed) files.commit();
    }
    EXPECT_EQ(test::readBytes(target), committed ? "later" : "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  }
}

TEST_F(AtomicFile, WrongTargetsAreFoundBeforehand) {
  EXPECT_THAT([&] { requireWritable(folder / "absent/a.csv", {}); }, failsWith("a.csv", "No such file"));
  EXPECT_THAT([&] { requireWritable(folder.path(), {}); }, failsWith("folder"));
  EXPECT_THAT([&] { requireWritable(target, {folder / "./result.csv"}); }, failsWith("also an input"));
}

}  // namespace
}  // namespace escm
