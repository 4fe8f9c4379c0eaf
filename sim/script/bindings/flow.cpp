// Transitions, restarts and levels.

#include "sim/script/bindings/members.h"

namespace levelsim::script {
namespace {

int give_request(const Call& call, Request request) {
  call.script.requests.push_back(std::move(request));
  return call.give(ObjectKind::request, call.script.requests.size() - 1);
}

int sim_transition(Call& call) {
  const LevelId level = call["level"].id_in(call.script.world_names.levels);
  call.note_effect(Action::transition);
  return give_request(call, call.simulation.requests().transition(level));
}

int sim_restart(Call& call) {
  const Tags tags = read_tags(call, call["options"].with_keys({"tags"})["tags"]);
  call.note_effect(Action::restart);
  return give_request(call, call.simulation.requests().restart(tags));
}

int sim_wait_ready(Call& call) {
  call.task().wait = call.simulation.wait_ready(call.script.actor(), call.script.tasks.resumer());
  return 0;
}

int sim_level(Call& call) {
  const LevelId level = call.simulation.progress().level();
  return call.give(level ? std::string_view(call.world().levels[level].name) : std::string_view());
}

int sim_announced(Call& call) {
  const Announcement* entry = call.simulation.progress().announced(call["key"].text());
  if (entry == nullptr) return call.give(std::string_view());
  if (entry->is_list) lua_newtable(call.lua);
  lua_Integer place = 0;
  for (const std::string& value : entry->values) {
    push_text(call.lua, value);
    if (entry->is_list) lua_rawseti(call.lua, -2, ++place);
  }
  return 1;
}

int sim_offset(Call& call) {
  return call.give(call.simulation.progress().offset(call["level"].id_in(call.script.world_names.levels)));
}

int sim_on(Call& call) {
  const auto signal = call["signal"].named<Signal>("signal");
  const KeptFunction listener = keep_function(call.lua, call["listener"].function().index());
  call.simulation.progress().listen(signal, [&script = call.script, listener](std::string_view name) {
    lua_State* host = script.sandbox.host();
    push_function(host, listener);
    push_text(host, name);
    const TaskId task = script.tasks.add(host, 1, {});
    script.tasks[task].is_listener = true;
    script.tasks.resume(task);
  });
  return 0;
}

int request_outcome(Call& call) {
  const std::optional<Outcome> outcome = call.script.requests[call.self]->outcome;
  return call.give(outcome ? name_of(*outcome) : std::string_view());
}

int request_reason(Call& call) {
  return call.give(std::string_view(call.script.requests[call.self]->reason));
}

}  // namespace

Tags read_tags(Call& call, const Value& value) {
  std::vector<std::string> names;
  value.each_item([&](const Value& tag) { names.emplace_back(tag.name()); });
  return call.script.simulation.requests().tags(names);
}

Members sim_flow_members() {
  static constexpr Member members[] = {
      {"transition", {"level"}, Effect::acts, Weight::flow, sim_transition},
      {"restart", {"options"}, Effect::acts, Weight::flow, sim_restart},
      {"wait_ready", {}, Effect::suspends, Weight::step, sim_wait_ready},
      {"is_ready",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.simulation.is_ready()); }},
      {"phase",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(name_of(call.simulation.progress().phase())); }},
      {"level", {}, Effect::looks, Weight::light, sim_level},
      {"announced", {"key"}, Effect::looks, Weight::light, sim_announced},
      {"hud",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.simulation.progress().hud()); }},
      {"camera",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.simulation.progress().camera()); }},
      {"offset", {"level"}, Effect::looks, Weight::light, sim_offset},
      {"on", {"signal", "listener"}, Effect::acts, Weight::step, sim_on},
  };
  return members;
}

Members request_members() {
  static constexpr Member members[] = {
      {"outcome", {}, Effect::looks, Weight::light, request_outcome},
      {"reason", {}, Effect::looks, Weight::light, request_reason},
  };
  return members;
}

}  // namespace levelsim::script
