#include <gmock/gmock.h>

#include <set>

#include "sim/report/story.h"
#include "sim/report/wording.h"
#include "tests/sim/report/recorded.h"

namespace levelsim {
namespace {

using EventText = Recorded;

template <class What>
void expect_sentence(const What& what) {
  // An action is worded by its kind. The others are a real game's, and no story tells them.
  const std::set<std::string_view> untold{"offered", "scene_seen", "shaded", "player_seen", "booted",
                                          "rested",  "counted",    "tried",  "action"};
  if (What::name == "engine_failed") return;  // it is told in the engine's own words
  const std::optional<std::string_view> found = event_sentence(What::name);
  if (!found) {
    EXPECT_TRUE(untold.contains(What::name) || !game_event_text(what, Names()).empty()) << What::name;
    return;
  }
  std::set<std::string> keys{"content"};
  const auto collect = [&](std::string_view key, const auto& /*value*/) { keys.emplace(key); };
  What::fields(what, collect);
  const std::string sentence(*found);
  for (std::size_t open = sentence.find('{'); open != std::string::npos; open = sentence.find('{', open + 1))
    EXPECT_TRUE(keys.contains(sentence.substr(open + 1, sentence.find('}', open) - open - 1))) << sentence;
}

TEST_F(EventText, EveryEventHasASentenceThatNamesItsOwnFields) {
  []<class... Kinds>(std::variant<Kinds...>* /*all*/) {
    (expect_sentence(Kinds{}), ...);
  }(static_cast<Happening*>(nullptr));
}

TEST_F(EventText, LeavesOutWhatIsAbsentAndPicksTheSentenceByAValue) {
  const auto text = [&](const Happening& what) { return happening_text(what, setup->world, names); };
  EXPECT_EQ(text(ev::Paused{p1}), "p1: paused the game");
  EXPECT_EQ(text(ev::Paused{p1, door, names.intern("a.lua:3")}),
            "p1: paused the game, through door (a.lua:3)");
  EXPECT_EQ(text(ev::WaitClosed{door, Phase::restart_pre, WaitEnd::reported}), "door reports in restart.pre");
  EXPECT_EQ(text(ev::WaitClosed{door, Phase::restart_pre, WaitEnd::timeout}),
            "the wait for door in restart.pre times out");
}

TEST_F(EventText, AUsersTextIsNoPattern) {
  const Name line = names.intern("[{who}] hp=3]");
  EXPECT_EQ(happening_text(ev::Logged{door, {}, line}, setup->world, names), "[{who}] hp=3]");
}

}  // namespace
}  // namespace levelsim
