#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, APlayerWalksToPointsAndScenes) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1", {at = {10, 10, 3}, speed = 5})
    same(player.name, "p1") same(player:scene(), "hall")
    local start = sim:now()
    same(player:walk_to({20, 10}), true)
    same(sim:now() - start, 2000000) same(table.concat(player:position(), " "), "20.0 10.0 3.0")
    player:walk_to({x = 40, y = 10}, {sprint = true})
    same(sim:now() - start, 3000000)
    local there = player:position()
    there.y = there.y + 1
    player:walk_to(there) same(player:position()[2], 11)
    player:walk_to("cave") same(player:position().x, 150)
    player:walk_to({scene = "cave", at = {190, 5}}) same(player:position().x, 190))"),
            "");
}

TEST_F(Scripted, AWalkThatIsCutShortGivesFalse) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1")
    sim:spawn(function() sim:wait("1s") same(player:is_walking(), true) player:stop() end)
    same(player:walk_to({0, 10}), false)
    same(player:position().x, 40) same(player:is_walking(), false))"),
            "");
}

TEST_F(Scripted, APlayerComesAndGoes) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1")
    same(sim:player("p1"), player) same(sim:player("p2"), nil)
    same(player:teleport("cave"), true) same(sim:state("cave"), "active")
    same(player:fast_travel({5, 5}), true) same(player:scene(), "hall")
    player:die() same(player:presence(), "dead") same(player:scene(), nil)
    same(player:walk_to("cave"), false)
    same(player:respawn(), true) same(player:position().x, 50)
    player:die() player:respawn({7, 7}) same(player:position().x, 7)
    player:leave() same(#sim:players(), 0))"),
            "");
}

TEST_F(Scripted, VolumesFollowTheViewpoint) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1", {viewpoint = {20, 0}})
    sim:wait("1s") same(sim:state("cave"), "active")
    player:look({0, 0})
    sim:wait("5s") same(sim:state("cave"), "unloaded"))"),
            "");
}

TEST_F(Scripted, RoamingReturnsAfterItsDuration) {
  EXPECT_EQ(outcome(R"(
    sim:wait_ready()
    local start = sim:now()
    sim:roam({players = 2, duration = "20s", actions = {"walk"}})
    same(sim:now() - start, 20000000) same(sim:players()[2].name, "p2"))"),
            "");
}

}  // namespace
}  // namespace levelsim::script
