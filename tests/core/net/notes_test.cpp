#include "net/notes.h"

#include <gtest/gtest.h>

#include <random>

namespace levelsim::core {
namespace {

World world_of_two_scenes() {
  World world;
  world.scenes.add({.name = "hall"});
  world.scenes.add({.name = "cave"});
  world.levels.add({.name = "one"});
  return world;
}

std::string message_of(const std::vector<Note>& notes) {
  std::string message;
  for (const Note& note : notes) append_note(message, note);
  return message;
}

std::string one_of_each() {
  return message_of({note::Status{Epoch(300), Phase::transition_main, {UINT64_MAX}, LevelId(0), {1.5, -2, 0}},
                     note::Reset{{}, Generation{7}}, note::Change{SceneId(1), "door", std::string("a\0b", 3)},
                     note::Need{SceneId(0), Want::loaded}, note::CaughtUp{},
                     note::Report{Epoch(0), Trouble::timed_out}});
}

TEST(Notes, ComeBackAsTheyWereSent) {
  const std::vector<Note> notes = read_notes(one_of_each(), world_of_two_scenes()).value();
  ASSERT_EQ(notes.size(), 6U);
  EXPECT_EQ(std::get<note::Status>(notes[0]).offset, (Point{1.5, -2, 0}));
  EXPECT_EQ(std::get<note::Change>(notes[2]).value.size(), 3U);
  EXPECT_EQ(message_of(notes), one_of_each());
}

TEST(Notes, KeepTheirBytes) {
  EXPECT_EQ(message_of({note::Need{SceneId(1), Want::active}, note::Report{Epoch(200)}}),
            std::string("\1\4\2\3\6\xc9\1\0", 8));
}

TEST(Notes, OfAnotherVersionOrWorldAreRefused) {
  const World world = world_of_two_scenes();
  EXPECT_FALSE(read_notes("", world));
  EXPECT_FALSE(read_notes("\2\5", world));
  EXPECT_FALSE(read_notes(message_of({note::Need{SceneId(2), Want::active}}), world));
  EXPECT_FALSE(read_notes(message_of({note::Need{{}, Want::active}}), world));
  EXPECT_FALSE(read_notes(message_of({note::Status{.phase = Phase::transition_pre}}), world));
  EXPECT_FALSE(read_notes(message_of({note::Status{.offset = {infinity, 0, 0}}}), world));
}

TEST(Notes, ThatAreDamagedNameNothingOutsideTheWorld) {
  const World world = world_of_two_scenes();
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same damage every time
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string message = one_of_each();
    message[random() % message.size()] = static_cast<char>(random());
    message.resize(message.size() - random() % 3);
    const auto notes = read_notes(message, world);
    refused += notes ? 0 : 1;
    for (const Note& note : notes.value_or(std::vector<Note>{})) {
      if (const auto* need = std::get_if<note::Need>(&note)) {
        EXPECT_TRUE(world.scenes.has(need->scene));
      }
    }
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace levelsim::core
