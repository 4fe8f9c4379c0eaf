// The calls are held against the bindings in tests/sim/script. This is for the rest of what `init` writes.

#include <gmock/gmock.h>

#include "sim/base/input_error.h"
#include "sim/model/enum_names.h"
#include "sim/script/scenario_file.h"
#include "tests/sim/app/starter/words.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

// From that line up to the next alias or the next empty line.
std::string annotation(const std::string& opening) {
  const std::string text = starter_text(".levelsim/levelsim.lua");
  const std::size_t start = text.find(opening);
  return text.substr(start, std::min(text.find("\n---@alias", start), text.find("\n\n", start)) - start);
}

template <class Enum>
Words words_of() {
  return {names_of<Enum>.begin(), names_of<Enum>.end()};
}

TEST(StarterAnnotations, SpellEachPhaseStateAndOutcome) {
  EXPECT_EQ(quoted_words(annotation("---@alias Phase")), words_of<Phase>());
  EXPECT_EQ(quoted_words(annotation("---@alias SceneState")), words_of<SceneState>());
  EXPECT_EQ(quoted_words(annotation("---@alias Outcome")), words_of<Outcome>());
}

TEST(StarterAnnotations, HaveEachFieldOfAScenario) {
  Words declared, accepted;
  std::istringstream lines(annotation("---@class Scenario"));
  for (std::string word; lines >> word;) {
    if (word == "---@field" && lines >> word) declared.insert(word.substr(0, word.find('?')));
  }
  const Scratch scratch;
  try {
    read_scenario(scratch.write("s.lua", "return { zzzzzz = 1 }"), {});
  } catch (const InputError& error) {
    accepted = choices_in(error.what());
  }
  EXPECT_TRUE(declared.contains("world"));
  EXPECT_EQ(declared, accepted);
}

}  // namespace
}  // namespace levelsim
