// Recorded choices, and the scenario's own checks.

#include "sim/script/bindings/members.h"

namespace levelsim::script {
namespace {

int sim_int(Call& call) {
  const std::int64_t low = call["low"].integer(), high = call["high"].integer(low);
  return call.give(call.simulation.choices().between(call.script.draw(), "int", low, high));
}

int sim_pick(Call& call) {
  const Value list = call["list"];
  const lua_Integer count = list.length();
  if (count == 0) list.fail("is empty, so there is nothing to pick");
  list.item(call.simulation.choices().between(call.script.draw(), "pick", 1, count));
  return 1;
}

int sim_chance(Call& call) {
  const Chance chance = call["probability"].chance();
  return call.give(call.simulation.choices().chance(call.script.draw(), "chance", chance));
}

int sim_check(Call& call) {
  constexpr std::int64_t cost_of_failing = 400;
  const std::string_view name = call["name"].name();
  if (call["ok"].is_true()) return call.give(true);
  // In a predicate it fails once a frame, so skipping frames would change the events.
  call.script.note(PredicateResult::follows_time);
  call.script.sandbox.spend(cost_of_failing);
  call.simulation.check(false, name, Sandbox::position(call.lua));
  return call.give(false);
}

int sim_sometimes(Call& call) {
  call.simulation.sometimes(call["ok"].is_true(), call["name"].name());
  return call.give(call["ok"].is_true());
}

}  // namespace

Members sim_choice_members() {
  static constexpr Member members[] = {
      {"int", {"low", "high"}, Effect::looks, Weight::choice, sim_int},
      {"pick", {"list"}, Effect::looks, Weight::choice, sim_pick},
      {"chance", {"probability"}, Effect::looks, Weight::choice, sim_chance},
      {"check", {"ok", "name"}, Effect::looks, Weight::light, sim_check},
      {"sometimes", {"ok", "name"}, Effect::looks, Weight::choice, sim_sometimes},
  };
  return members;
}

}  // namespace levelsim::script
