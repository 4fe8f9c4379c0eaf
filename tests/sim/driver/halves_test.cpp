#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

// The least that a streaming driver can be. It gives no reasons and no wake times.
std::string plain_streamer(const std::string& unloads = "true") {
  return R"(return { version = 1, scope = 'streaming', patience = '3s', tick = function(host)
    for _, scene in ipairs(host.world.scenes) do
      local name = scene.name
      local wanted, state = host:wanted(name) ~= 'none', host:scene_state(name)
      for _, player in ipairs(host:players()) do wanted = wanted or host:distance(player.id, name) < 50 end
      if wanted and state == 'unloaded' then host:read(name)
      elseif wanted and (state == 'loaded' or state == 'activating') then host:activate(name, 4000)
      elseif not wanted and state ~= 'unloaded' and state ~= 'loading' and )" +
         unloads + R"( then host:unload(name) end
    end
  end })";
}

constexpr const char* with_driver = "driver = 'd.lua',";

TEST_F(Driven, CoreRunsTransitionsAndRestartsBesideAStreamingDriver) {
  scratch.write("d.lua", plain_streamer());
  const sim::Report report = sim::run({scenario(R"(
    local p = sim:join('p1')
    sim:participant('door', { ['transition.main'] = '200ms' })
    sim:transition('tower') sim:wait_ready()
    sim:check(p:scene() == 'tower_main' and sim:state('tower_gears') == 'active', 'there')
    sim:check(sim:state('garden_plants') == 'unloaded', 'the old level is gone')
    sim:set_state('tower_main', 'lever', 'up')
    sim:restart() sim:wait_ready()
    sim:check(sim:get_state('tower_main', 'lever') == nil, 'reset'))",
                                                "tutorial/puzzle.yaml", with_driver)});
  EXPECT_TRUE(report.passed) << report;
}

TEST_F(Driven, CoreKeepsStateAndSavesForADriverThatDoesNot) {
  scratch.write("d.lua", plain_streamer());
  const sim::Report report = sim::run({scenario(R"(
    local p = sim:join('p1')
    sim:set_state('village', 'well', 'dry')
    sim:check(sim:save('one'), 'saved')
    p:teleport({ 290, 10 }) sim:wait('1s')
    sim:check(sim:state('village') == 'unloaded', 'left')
    sim:need('village') sim:wait_active('village')
    sim:check(sim:get_state('village', 'well') == 'dry', 'kept')
    sim:power_cut() sim:wait('2s')
    sim:check(sim:restore('one') and sim:get_state('village', 'well') == 'dry', 'restored'))",
                                                "tutorial/valley.yaml", with_driver)});
  EXPECT_THAT(failures(report), testing::IsEmpty()) << report;
}

TEST_F(Driven, TheHostHoldsWhatAClientsDriverHolds) {
  scratch.write("d.lua", plain_streamer());
  const sim::Report report = sim::run({scenario(R"(
    sim:join('ben', { remote = true }):walk_to({ 230, 25 }) sim:wait('10s')
    sim:check(sim:state('farm') == 'active', 'the host holds the scene behind the client'))",
                                                "drivers/road.yaml", with_driver)});
  EXPECT_THAT(failures(report), testing::IsEmpty()) << report;
}

TEST_F(Driven, ASceneThatCoreNeedsAndNeverGetsIsNamed) {
  scratch.write("d.lua",
                "return { version = 1, scope = 'streaming', patience = '1s', tick = function() end }");
  const sim::Report report = sim::run({scenario("sim:join('p1')", "tutorial/valley.yaml", with_driver)});
  ASSERT_NE(report.find("soft_lock"), nullptr) << report;
  EXPECT_THAT(report.find("soft_lock")->message,
              testing::AllOf(testing::HasSubstr("village"), testing::HasSubstr("stuck")));
}

TEST_F(Driven, ADriverWithoutReasonsHasNoLeak) {
  scratch.write("d.lua", plain_streamer("false"));
  const sim::Report report =
      sim::run({scenario("sim:join('p1'):teleport({ 290, 10 })", "tutorial/valley.yaml", with_driver)});
  EXPECT_TRUE(report.passed) << report;
}

TEST_F(Driven, TheLuaExampleLosesARequestAndItsTwinDoesNot) {
  const auto roam_with = [&](const std::string& twin) {
    return sim::run({.path = scenario("sim:roam({ players = 2, duration = '1min' })", "tutorial/puzzle.yaml",
                                      "driver = '" LEVELSIM_ROOT "/scenarios"
                                      "/drivers/_lua/" +
                                          twin + ".lua',"),
                     .runs = 20});
  };
  EXPECT_NE(roam_with("buggy").find("lost_request"), nullptr);
  const sim::Report fixed = roam_with("fixed");
  EXPECT_TRUE(fixed.passed) << fixed;
}

}  // namespace
}  // namespace levelsim
