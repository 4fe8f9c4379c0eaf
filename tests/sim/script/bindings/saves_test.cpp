#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, StateKeepsItsTypeThroughASaveAndAPowerCut) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1")
    local values = {true, false, "true", "", '"', "7", 7, 7.0, 0.1, 1e300, math.mininteger}
    for i, value in ipairs(values) do same(sim:set_state("hall", "k" .. i, value), true) end
    same(sim:set_state("cave", "k", 1), false) same(sim:get_state("cave", "k"), nil)
    same(sim:save("slot"), true)
    sim:power_cut() sim:wait_ready() same(sim:get_state("hall", "k1"), nil)
    sim:wait_until(function() return player:presence() == "present" end)
    same(sim:restore("slot"), true)
    for i, value in ipairs(values) do
      same(sim:get_state("hall", "k" .. i), value)
      same(tostring(sim:get_state("hall", "k" .. i)), tostring(value))
    end)"),
            "");
}

TEST_F(Scripted, ASaveOrRestoreThatFailsGivesItsReason) {
  EXPECT_EQ(outcome(R"(
    sim:join("p1")
    local ok, reason = sim:restore("slot") same(ok, false) same(type(reason), "string")
    sim:set_state("hall", "k", 1) sim:save("slot")
    sim:set_state("hall", "k", 2)
    sim:fill_disk() ok, reason = sim:save("slot") same(ok, false) assert(reason:find("full"))
    sim:fill_disk("1MB") same(sim:save("slot"), true)
    sim:restore("slot", 1) same(sim:get_state("hall", "k"), 1)
    sim:fill_disk() sim:free_disk() same(sim:save("other"), true))"),
            "");
}

TEST_F(Scripted, AnObjectIsCarriedAndMoved) {
  EXPECT_EQ(outcome(R"(
    local player = sim:join("p1")
    same(sim:object("key").scene, "hall") same(sim:object("key").instances, 1)
    same(player:drop("key"), false) same(player:pick_up("key"), true)
    same(sim:object("key").carrier, player) same(sim:object("key").scene, nil)
    player:walk_to("cave") same(player:drop("key"), true) same(sim:object("key").scene, "cave")
    sim:move_object("key", "attic") sim:wait("1s")
    same(sim:object("key").scene, "attic") same(sim:object("key").instances, 0))"),
            "");
}

}  // namespace
}  // namespace levelsim::script
