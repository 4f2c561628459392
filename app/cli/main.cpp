#include "app/cli/info_command.h"
#include "app/cli/run_command.h"

int main(int argc, char** argv) {
  using namespace escm;
  const std::vector<Command> subcommands{runCommand(), infoCommand()};
  return runProgram(argc, argv, {.name = "escm", .summary = "Cluster data that changes over time."}, subcommands);
}
