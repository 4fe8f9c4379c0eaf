#include "levelsim/c/driver.h"
#include "levelsim/c/manager.h"
#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

// Globals will do, since each instance has its own.
const levelsim_host* c_host = nullptr;
levelsim_manager* c_manager = nullptr;

void* keep_host(const levelsim_host* host) {
  c_host = host;
  return nullptr;
}

std::int64_t tick_core(void* /*self*/, const levelsim_tick* tick, const levelsim_input* inputs,
                       std::uint32_t count) {
  levelsim_error error{};
  levelsim_output output{};
  if ((c_manager == nullptr && levelsim_manager_create(c_host->world, &c_manager, &error) != LEVELSIM_OK) ||
      levelsim_manager_tick(c_manager, tick, inputs, count, &output, &error) != LEVELSIM_OK) {
    c_host->fail(c_host, error.text);
  }
  for (const levelsim_command& command : std::span(output.commands, output.command_count))
    c_host->command(c_host, &command);
  return output.wake_at_ns;
}

TEST_F(Driven, CoreBehindBothCInterfacesPlaysANetworkGame) {
  const levelsim_driver driver{LEVELSIM_C_VERSION, LEVELSIM_SCOPE_WHOLE_WITH_SAVES, keep_host, tick_core};
  const sim::Report report = sim::run({.path = LEVELSIM_ROOT "/scenarios"
                                                             "/../bench/scoreboard/twins/lobby.lua",
                                       .c_driver = &driver,
                                       .runs = 3});
  EXPECT_TRUE(report.passed) << report;
}

std::int64_t tick_and_tell(void* self, const levelsim_tick* tick, const levelsim_input* inputs,
                           std::uint32_t count) {
  for (const levelsim_input& input : std::span(inputs, count)) {
    if (input.kind == LEVELSIM_IN_DEAD_PLAYER_LEFT) levelsim_temporary(c_host, "mourning", 1);
    if (input.kind != LEVELSIM_IN_PLAYER_LEFT || input.how != LEVELSIM_DEPARTURE_DIED) continue;
    levelsim_log(c_host, "a death");
    levelsim_charge(c_host, 1'000'000'000);
  }
  return tick_core(self, tick, inputs, count);
}

TEST_F(Driven, ACDriverTellsADeathFromADepartureAndReportsOnItself) {
  const auto create = [](const levelsim_host* host) {
    levelsim_log(host, "created");
    return keep_host(host);
  };
  const levelsim_driver driver{LEVELSIM_C_VERSION, LEVELSIM_SCOPE_WHOLE_WITH_SAVES, create, tick_and_tell};
  const auto found = [&](const std::string& story) {
    return failures(sim::run({.path = scenario("local p = sim:join('p1') " + story), .c_driver = &driver}));
  };
  EXPECT_THAT(found("p:leave()"), testing::IsEmpty());
  EXPECT_THAT(found("p:die() p:leave()"),
              testing::UnorderedElementsAre("hitch charged", "soft_lock mourning"));
}

// A client sends "a" ordered and "b" unordered, and the host shows as its HUD how many it has had.
constexpr const char* hears_two_messages = R"(
  sim:join('p1') sim:join('p2', { remote = true }) sim:wait('2s') sim:check(sim:hud() == '2', 'both came'))";

std::int64_t tick_chatter(void* /*self*/, const levelsim_tick* tick, const levelsim_input* inputs,
                          std::uint32_t count) {
  static char heard = '0';
  static bool booted = false;
  const auto give = [](const levelsim_command& command) { c_host->command(c_host, &command); };
  if (!std::exchange(booted, true)) give({.kind = LEVELSIM_CMD_ANNOUNCE, .phase = LEVELSIM_PHASE_READY});
  for (const levelsim_input& input : std::span(inputs, count)) {
    if (input.kind == LEVELSIM_IN_CONNECTED && tick->client != 0) {
      give({.kind = LEVELSIM_CMD_SEND, .peer = input.peer, .ordered = 1, .data = {"a", 1}});
      give({.kind = LEVELSIM_CMD_SEND, .peer = input.peer, .data = {"b", 1}});
    } else if (input.kind == LEVELSIM_IN_MESSAGE && input.data.size == 1) {
      ++heard;
      give({.kind = LEVELSIM_CMD_SHOW_HUD, .hud = {&heard, 1}});
    }
  }
  return LEVELSIM_NEVER;
}

TEST_F(Driven, InstancesInCExchangeMessages) {
  const levelsim_driver driver{LEVELSIM_C_VERSION, LEVELSIM_SCOPE_TRANSITIONS, keep_host, tick_chatter};
  const sim::Report report = sim::run({.path = scenario(hears_two_messages), .c_driver = &driver});
  EXPECT_TRUE(report.passed) << report;
}

TEST_F(Driven, InstancesInLuaExchangeMessages) {
  scratch.write("d.lua", R"(
    local heard, booted = 0, false
    return { version = 1, scope = 'transitions', tick = function(host, tick, inputs)
      if not booted then host:command({ kind = 'announce', phase = 'ready', epoch = 0 }) end
      booted = true
      for _, input in ipairs(inputs) do
        if input.kind == 'connected' and tick.client then
          host:command({ kind = 'send', peer = input.peer, data = 'a', ordered = true })
          host:command({ kind = 'send', peer = input.peer, data = 'b' })
        elseif input.kind == 'message' and #input.data == 1 then
          heard = heard + 1
          host:command({ kind = 'show_hud', hud = tostring(heard) })
        end
      end
      return math.huge
    end })");
  const sim::Report report =
      sim::run({scenario(hears_two_messages, "tutorial/valley.yaml", "driver = 'd.lua',")});
  EXPECT_TRUE(report.passed) << report;
}

}  // namespace
}  // namespace levelsim
