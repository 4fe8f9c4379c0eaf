#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, AScriptHoldsScenes) {
  EXPECT_EQ(outcome(R"(
    sim:join("p1") same(sim:memory(), 1000000)
    sim:need("attic", {as = "loaded", holder = "map"})
    sim:wait("100ms") same(sim:is_streaming(), true)
    sim:wait("1s") same(sim:state("attic"), "loaded") same(sim:memory(), 21000000) same(sim:is_streaming(), false)
    sim:need("attic") same(sim:wait_active("attic"), true)
    sim:release("attic") sim:wait("5s") same(sim:state("attic"), "loaded")
    sim:release("attic", {holder = "map"}) sim:wait("5s") same(sim:state("attic"), "unloaded"))"),
            "");
}

TEST_F(Scripted, ABlockingNeedStallsTheFrame) {
  EXPECT_EQ(outcome("sim:join('p1') sim:need('attic', {blocking = true})"), "hitch attic");
}

TEST_F(Scripted, AFailedLoadEndsTheWaitForIt) {
  EXPECT_EQ(outcome(R"(
    sim:join("p1") sim:fail_reads("attic", 3) sim:need("attic")
    same(sim:wait_active("attic"), false) same(sim:state("attic"), "failed")
    sim:release("attic"))"),
            "");
}

TEST_F(Scripted, AVolumeCanBeSwitched) {
  EXPECT_EQ(outcome(R"(
    sim:disable_volume("mouth") same(sim:is_enabled("mouth"), false)
    sim:join("p1", {at = {80, 10}})
    sim:wait("1s") same(sim:state("cave"), "unloaded")
    sim:enable_volume("mouth")
    sim:wait("1s") same(sim:state("cave"), "active"))"),
            "");
}

}  // namespace
}  // namespace levelsim::script
