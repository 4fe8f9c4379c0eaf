// What the game reports of itself: log lines, its own costs, counts and temporary states.

#include "sim/script/bindings/members.h"

namespace levelsim::script {
namespace {

int sim_log(Call& call) {
  call.script.log(call.lua, log_line(call.lua, 2));
  return 0;
}

int sim_charge(Call& call) {
  call.simulation.self_reports().charge(call["duration"].duration());
  return 0;
}

int sim_charge_each_frame(Call& call) {
  const std::string_view name = call["name"].name();
  call.simulation.self_reports().charge_each_frame(name, call["duration"].duration());
  return 0;
}

int sim_use_memory(Call& call) {
  const std::string_view name = call["name"].name();
  call.simulation.self_reports().use_memory(name, call["size"].bytes());
  return 0;
}

int sim_count(Call& call) {
  const std::string_view name = call["name"].name();
  call.simulation.self_reports().count(name, call["count"].integer(0));
  return 0;
}

int sim_temporary(Call& call) {
  const std::string_view state = call["state"].name();
  const bool holds = call["holds"].boolean();
  call.simulation.self_reports().temporary(state, holds, {call.script.actor(), Sandbox::position(call.lua)});
  return 0;
}

}  // namespace

Members sim_report_members() {
  static constexpr Member members[] = {
      {"log", {"..."}, Effect::looks, Weight::choice, sim_log},
      {"charge", {"duration"}, Effect::acts, Weight::light, sim_charge},
      {"charge_each_frame", {"name", "duration"}, Effect::acts, Weight::choice, sim_charge_each_frame},
      {"use_memory", {"name", "size"}, Effect::acts, Weight::step, sim_use_memory},
      {"count", {"name", "count"}, Effect::acts, Weight::step, sim_count},
      {"temporary", {"state", "holds"}, Effect::acts, Weight::step, sim_temporary},
  };
  return members;
}

}  // namespace levelsim::script
