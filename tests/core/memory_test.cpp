#include "core/base/memory.h"

#include <cmath>

#include "tests/support/files.h"

namespace escm {
namespace {

/// The layouts are those of the kernel's documents on control groups.
class ControlGroups : public testing::Test {
 protected:
  void write(const std::string& file, std::string_view text) const {
    std::filesystem::create_directories((root / file).parent_path());
    test::writeBytes(root / file, text);
  }

  test::ScratchFolder root;
};

TEST_F(ControlGroups, TheTightestGroupAboveTheProcessCounts) {
  write("proc/self/mountinfo", "35 24 0:30 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
  write("proc/self/cgroup", "0::/jobs/job7/step\n");
  write("sys/fs/cgroup/jobs/job7/step/memory.max", "max\n");
  EXPECT_TRUE(std::isinf(roomInControlGroups(root.path())));
  write("sys/fs/cgroup/jobs/job7/memory.max", "5000\n");
  write("sys/fs/cgroup/jobs/job7/memory.stat", "anon 1000\nfile 3000\nshmem 100\n");
  write("sys/fs/cgroup/jobs/job8/memory.max", "10\n");
  EXPECT_EQ(roomInControlGroups(root.path()), 3900);
  write("sys/fs/cgroup/jobs/memory.max", "9000\n");
  write("sys/fs/cgroup/jobs/memory.stat", "anon 8000\n");
  EXPECT_EQ(roomInControlGroups(root.path()), 1000);
}

TEST_F(ControlGroups, VersionOneCountsBesideAnEmptyVersionTwo) {
  write("proc/self/mountinfo",
        "37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
        "40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
        "46 36 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n");
  write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job\n0::/\n");
  write("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "7000\n");
  write("sys/fs/cgroup/memory/slurm/memory.stat", "rss 5\ntotal_cache 4000\ntotal_rss 2000\n");
  EXPECT_EQ(roomInControlGroups(root.path()), 5000);
}

TEST_F(ControlGroups, AContainerSeesItsOwnGroupAtTheTop) {
  write("proc/self/mountinfo", "40 36 0:36 /docker/abc /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n");
  write("proc/self/cgroup", "4:memory:/docker/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "8000\n");
  write("sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 6000\ntotal_rss 500\n");
  EXPECT_EQ(roomInControlGroups(root.path()), 5500);
}

}  // namespace
}  // namespace escm
