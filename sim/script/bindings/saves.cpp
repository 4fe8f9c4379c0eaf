// The state of scenes and players, persistent objects and save slots.

#include "sim/script/bindings/members.h"
#include "sim/script/value.h"

namespace levelsim::script {
namespace {

int sim_set_state(Call& call) {
  const SceneId scene = call.scene();
  const std::string_view key = call["key"].name();
  const bool is_set = call.simulation.contents().set_state(scene, key, scalar_text(call["value"]));
  if (is_set) call.note_effect(Action::set_state, {}, scene);
  return call.give(is_set);
}

int give_state(const Call& call, std::optional<std::string_view> text) {
  text ? push_scalar(call.lua, *text) : lua_pushnil(call.lua);
  return 1;
}

int player_set_state(Call& call) {
  const std::string_view key = call["key"].name();
  const std::string value = call["value"].is_given() ? scalar_text(call["value"]) : "";
  const bool is_set = call.simulation.contents().set_state(PlayerId(call.self), key, value);
  if (is_set) call.note_effect(Action::set_state, call.player_name());
  return call.give(is_set);
}

int player_get_state(Call& call) {
  return give_state(call, call.simulation.contents().state(PlayerId(call.self), call["key"].name()));
}

int sim_get_state(Call& call) {
  const SceneId scene = call.scene();
  return give_state(call, call.simulation.contents().state(scene, call["key"].name()));
}

int sim_move_object(Call& call) {
  const ObjectId object = call["object"].id_in(call.script.world_names.objects);
  call.simulation.contents().move_object(object, call.scene());
  call.note_effect(Action::move_object, {}, call.scene());
  return 0;
}

int sim_object(Call& call) {
  const ObjectStatus status =
      call.simulation.contents().object(call["name"].id_in(call.script.world_names.objects));
  lua_createtable(call.lua, 0, 3);
  call.give(status.scene);
  lua_setfield(call.lua, -2, "scene");
  call.give(std::int64_t{status.instances});
  lua_setfield(call.lua, -2, "instances");
  if (status.carrier) {
    call.give(ObjectKind::player, status.carrier.index());
    lua_setfield(call.lua, -2, "carrier");
  }
  return 1;
}

// Continues the task with true, or with false and the reason.
Requests::Finished outcome_resumer(const Call& call) {
  return [&tasks = call.script.tasks, task = call.task().id](const RequestStatus& status) {
    tasks.resume(task, [&](lua_State* thread) {
      const Outcome outcome = status.outcome.value_or(Outcome::failed);
      lua_pushboolean(thread, outcome == Outcome::done ? 1 : 0);
      if (outcome == Outcome::done) return 1;
      push_text(thread, status.reason.empty() ? name_of(outcome) : std::string_view(status.reason));
      return 2;
    });
  };
}

int sim_save(Call& call) {
  call.simulation.requests().save(call["slot"].name(), outcome_resumer(call));
  return 0;
}

int sim_restore(Call& call) {
  const std::string_view slot = call["slot"].name();
  const auto back = static_cast<int>(call["back"].is_given() ? call["back"].integer(0, INT_MAX) : 0);
  call.simulation.requests().restore(slot, back, outcome_resumer(call));
  return 0;
}

int sim_power_cut(Call& call) {
  call.simulation.cut_power();
  return 0;
}

int sim_fill_disk(Call& call) {
  call.simulation.save_disk().set_room(call["room"].is_given() ? call["room"].bytes() : Bytes{});
  return 0;
}

int sim_free_disk(Call& call) {
  call.simulation.save_disk().set_room(std::nullopt);
  return 0;
}

}  // namespace

Members sim_save_members() {
  static constexpr Member members[] = {
      {"set_state", {"scene", "key", "value"}, Effect::acts, Weight::step, sim_set_state},
      {"get_state", {"scene", "key"}, Effect::looks, Weight::light, sim_get_state},
      {"move_object", {"object", "scene"}, Effect::acts, Weight::step, sim_move_object},
      {"object", {"name"}, Effect::looks, Weight::light, sim_object},
      {"save", {"slot"}, Effect::suspends, Weight::flow, sim_save},
      {"restore", {"slot", "back"}, Effect::suspends, Weight::flow, sim_restore},
      {"power_cut", {}, Effect::acts, Weight::flow, sim_power_cut},
      {"fill_disk", {"room"}, Effect::acts, Weight::light, sim_fill_disk},
      {"free_disk", {}, Effect::acts, Weight::light, sim_free_disk},
  };
  return members;
}

Members player_state_members() {
  static constexpr Member members[] = {
      {"set_state", {"key", "value"}, Effect::acts, Weight::step, player_set_state},
      {"get_state", {"key"}, Effect::looks, Weight::light, player_get_state},
  };
  return members;
}

}  // namespace levelsim::script
