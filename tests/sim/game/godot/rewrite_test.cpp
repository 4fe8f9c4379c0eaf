#include "sim/game/godot/rewrite.h"

#include <gmock/gmock.h>

namespace levelsim::game::godot {
namespace {

std::string rewritten(std::string_view source, bool has_own_randomize = false) {
  return ScriptRewriter(has_own_randomize).script(source, "a.gd");
}

TEST(ScriptRewriter, PointsLoadsTimeAndThreadsAtTheAgent) {
  EXPECT_EQ(rewritten("var s = load(p)\n"), "var s = LevelsimHooks.load_resource(p)\n");
  EXPECT_EQ(rewritten("ResourceLoader.load_threaded_get_status(p)"),
            "LevelsimHooks.load_threaded_get_status(p)");
  EXPECT_EQ(rewritten("x = 1/Time.get_ticks_msec()"), "x = 1/LevelsimHooks.get_ticks_msec()");
  EXPECT_EQ(rewritten("var t: Thread = Thread.new()"), "var t: LevelsimThread = LevelsimThread.new()");
  EXPECT_EQ(rewritten("get_tree().quit.call_deferred()"),
            "LevelsimHooks.tree(get_tree()).quit.call_deferred()");
  EXPECT_EQ(rewritten("OS.execute_with_pipe(a, b)"), "LevelsimHooks.open_no_pipe(a, b)");
}

TEST(ScriptRewriter, LeavesWhatOnlyLooksAlike) {
  for (const char* source : {"preload(p)", "config.load(p)", "func load(slot):", "static func randomize():",
                             "reload(p)", "# load(p)\n", "print(\"load(p)\")", "'it\\'s load(p)'",
                             "\"\"\"a \" load(p)\n\"\"\"", "$Thread.show()", "$Lock/Mutex", "ThreadPool",
                             "ResourceLoader.THREAD_LOAD_LOADED", "\"never closed load(p)"})
    EXPECT_EQ(rewritten(source), source);
}

TEST(ScriptRewriter, SeedsGeneratorsUnlessTheMethodMayBeTheGamesOwn) {
  EXPECT_EQ(rewritten("rng.randomize()"), "rng.set_seed(LevelsimHooks.next_seed())");
  EXPECT_EQ(rewritten("deck.randomize()", true), "deck.randomize()");
  EXPECT_EQ(rewritten("randomize()", true), "LevelsimHooks.reseed()");
}

TEST(ScriptRewriter, RewritesScriptsThatAreBuiltIntoAScene) {
  EXPECT_EQ(
      ScriptRewriter(false).resource(
          "text = \"load(a)\"\nscript/source = \"load(\\\"load(\\\\n\\\")\n\"\nnext = 1", "a.tscn"),
      "text = \"load(a)\"\nscript/source = \"LevelsimHooks.load_resource(\\\"load(\\\\n\\\")\n\"\nnext = 1");
}

TEST(ScriptRewriter, NotesKeysBuiltInActionsAndWorkThatCannotBeTimed) {
  ScriptRewriter rewriter(false);
  rewriter.script("if key == KEY_ESCAPE or pressed(\"ui_left\"):\n\tWorkerThreadPool.add_group_task(f, 4)",
                  "a.gd");
  rewriter.script("KEY_F5", "addons/editor/a.gd");
  EXPECT_THAT(rewriter.facts().inputs, testing::ElementsAre("key Escape", "ui_left"));
  EXPECT_THAT(rewriter.facts().unrepeatable_lines, testing::ElementsAre("a.gd:2"));
}

}  // namespace
}  // namespace levelsim::game::godot
