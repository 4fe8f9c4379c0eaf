#include "sim/game/lua/game_script.h"

#include <gmock/gmock.h>

#include <sstream>

#include "sim/base/text_file.h"

namespace levelsim::game {
namespace {

TEST(GameScript, TheAnnotationsAndTheManualHaveEveryCall) {
  std::istringstream text(read_text_file(LEVELSIM_ROOT "/sim/game/lua/levelsim_game.lua"));
  constexpr std::string_view opening = "function game:";
  std::vector<std::string> declared;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with(opening))
      declared.push_back(line.substr(opening.size(), line.find(')') + 1 - opening.size()));
  }
  EXPECT_EQ(declared, game_script_calls());
  const std::string manual = read_text_file(LEVELSIM_ROOT "/docs/reference/games.md");
  for (const std::string& call : declared)
    EXPECT_THAT(manual, testing::HasSubstr("`sim:" + call.substr(0, call.find('(')))) << call;
}

}  // namespace
}  // namespace levelsim::game
