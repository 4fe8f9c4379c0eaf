#include "sim/driver/lua/port_tables.h"

#include <gtest/gtest.h>

#include "sim/script/sandbox/sandbox.h"
#include "tests/support/scratch.h"

namespace levelsim::foreign {
namespace {

class LuaCommand : public testing::Test {
 protected:
  static World cave_and_fort() {
    World world;
    world.scenes.add({.name = "road"});
    world.scenes.add({.name = "cave"});
    world.levels.add({.name = "fort"});
    world.objects.add({.name = "key"});
    return world;
  }

  template <class Kind>
  Kind read(const std::string& table) {
    sandbox_.reset();
    program_.emplace(scratch_.write("command.lua", "return " + table));
    sandbox_.emplace(*program_, script::ScriptLimits{}).run_file();
    return std::get<Kind>(read_command(script::Value(sandbox_->host(), -1, "command"), names_, entries_));
  }

 private:
  World world_ = cave_and_fort();
  WorldNames names_{world_};
  Scratch scratch_;
  std::optional<script::Program> program_;
  std::optional<script::Sandbox> sandbox_;
  std::vector<StateEntry> entries_;
};

TEST_F(LuaCommand, FieldsThatAreLeftOutHaveTheirDefaults) {
  const auto work = read<cmd::Work>("{ kind = 'work', scene = 'cave', step = 'tear_down', counts = {} }");
  EXPECT_EQ(work.batch, 1);
  EXPECT_EQ(work.pool, Step::tear_down);
  EXPECT_FALSE(work.limit);
  EXPECT_FALSE(read<cmd::SpawnObject>("{ kind = 'spawn_object', object = 'key' }").owner);
}

TEST_F(LuaCommand, FieldsAreReadByName) {
  const auto work = read<cmd::Work>(
      "{ pool = 'disable', batch = 7, limit_us = 2.9, counts = { bodies = 3 }, step = 'activate', "
      "scene = 'cave', kind = 'work' }");
  EXPECT_EQ(work.scene, SceneId(1));
  EXPECT_EQ(work.counts, Counts{.bodies = 3});
  EXPECT_EQ(work.limit, 2us);
  EXPECT_EQ(work.batch, 7);
  EXPECT_EQ(work.pool, Step::disable);

  const auto need = read<cmd::Need>(
      "{ kind = 'need', scene = 'road', holder_kind = 'level', holder = 'fort', want = 'kept' }");
  EXPECT_EQ(need.holder, (Holder{Holder::Kind::level, 0}));

  const auto restored = read<cmd::SaveRestored>(
      "{ kind = 'save_restored', request = 2, "
      "entries = { { scene = 'cave', key = 'door', value = 'open' } } }");
  ASSERT_EQ(restored.entries.size(), 1U);
  EXPECT_EQ(restored.entries[0].value, "open");
}

}  // namespace
}  // namespace levelsim::foreign
