#include <fstream>
#include <sstream>

#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

// The first word of each line under a heading of --help.
std::vector<std::string> listed_under(const std::string& heading, const std::string& help) {
  std::istringstream lines(help.substr(help.find(heading + "\n") + heading.size() + 1));
  std::vector<std::string> words;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    if (line[2] != ' ') words.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  return words;
}

TEST_F(Program, EachCommandHasAnExampleInItsHelpAndARowInTheManual) {
  const std::string manual =
      (std::ostringstream() << std::ifstream(LEVELSIM_ROOT "/docs/reference/cli.md").rdbuf()).str();
  const std::vector<std::string> commands = listed_under("Subcommands:", shell("levelsim --help").out);
  EXPECT_THAT(commands,
              testing::IsSupersetOf({"run", "fuzz", "replay", "import", "merge", "compare", "init"}));
  for (const std::string& command : commands) {
    const Finished help = shell("levelsim " + command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Example:\n  levelsim " + command + " "));
    EXPECT_NE(manual.find("| `levelsim " + command + " "), std::string::npos) << command;
  }
  for (const std::string& option : listed_under("Options:", shell("levelsim fuzz --help").out))
    EXPECT_NE(manual.find(option.substr(option.find("--"))), std::string::npos) << option;
  EXPECT_THAT(shell("levelsim --version").out, testing::MatchesRegex("levelsim [0-9.]+\n"));
}

}  // namespace
}  // namespace levelsim
