#include "app/cli/commands.h"

int main(int argc, char** argv) {
  using namespace escm;
  using namespace escm::app;
  const std::vector<Command> subcommands{runCommand(), benchCommand(), infoCommand(), trainCommand()};
  return runProgram(argc, argv, {.name = "escm", .summary = "Cluster data that changes over time."},
                    subcommands);
}
