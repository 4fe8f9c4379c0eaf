// Waiting, the clocks and tasks.

#include "sim/script/bindings/members.h"

namespace levelsim::script {
namespace {

int give_microseconds(const Call& call, Duration since_start) {
  return call.give(std::chrono::duration_cast<std::chrono::microseconds>(since_start).count());
}

int sim_now(Call& call) {
  call.script.note(PredicateResult::follows_time);
  return give_microseconds(call, call.simulation.clock().now().time_since_epoch());
}

int sim_game_time(Call& call) {
  call.script.note(PredicateResult::follows_time);
  return give_microseconds(call, call.simulation.clock().game_now().time_since_epoch());
}

int sim_wait(Call& call) {
  call.task().wait =
      call.simulation.scheduler().after(call["duration"].duration(), call.script.tasks.resumer());
  return 0;
}

int sim_wait_game(Call& call) {
  call.task().wait =
      call.simulation.scheduler().after_game(call["duration"].duration(), call.script.tasks.resumer(),
                                             Blocker{call.script.actor(), Awaited::game_time, {}});
  return 0;
}

int sim_wait_until(Call& call) {
  // The predicate stays on the suspended task's stack, and the wait ends with the task.
  const auto judge = [&script = call.script, thread = call.lua, task = call.task().id,
                      predicate = call["predicate"].function().index()] {
    lua_State* host = script.sandbox.host();
    lua_pushvalue(thread, predicate);
    lua_xmove(thread, host, 1);
    PredicateResult reading = PredicateResult::steady;
    try {
      reading = script.observe();
    } catch (const LuaError& error) {
      script.tasks.fail(task, error);
      return PredicateResult::steady;
    }
    const bool holds = lua_toboolean(host, -1) != 0;
    lua_pop(host, 1);
    return holds ? PredicateResult::holds : reading;
  };
  const Name where = call.simulation.names().intern(Sandbox::position(call.lua));
  call.task().wait = call.simulation.scheduler().until(
      judge, call.script.tasks.resumer(), Blocker{call.script.actor(), Awaited::condition, where});
  return 0;
}

int sim_spawn(Call& call) {
  Tasks& tasks = call.script.tasks;
  lua_pushvalue(call.lua, call["body"].function().index());
  const TaskId id = tasks.add(call.lua, 0, call.task().owner);
  tasks[id].is_listener = call.task().is_listener;
  call.simulation.scheduler().soon([&tasks, id] { tasks.resume(id); });
  return call.give(ObjectKind::task, id.index());
}

std::string_view pauser(Call& call) {
  return call["name"].is_given() ? call["name"].name() : call.simulation.names()[call.script.actor()];
}

int sim_pause(Call& call) {
  Names& names = call.simulation.names();
  const Tasks::Task& task = call.task();
  if (!task.is_games_own()) {
    call.simulation.pause(pauser(call));
  } else {
    const Name by = task.owner ? call.script.actor() : names.intern("a listener");
    call.simulation.pause(pauser(call), by, names.intern(Sandbox::position(call.lua)));
  }
  return 0;
}

int sim_resume(Call& call) {
  call.simulation.resume(pauser(call));
  return 0;
}

int task_cancel(Call& call) {
  call.script.tasks.cancel(TaskId(call.self));
  return 0;
}

}  // namespace

Members sim_time_members() {
  static constexpr Member members[] = {
      {"now", {}, Effect::looks, Weight::light, sim_now},
      {"game_time", {}, Effect::looks, Weight::light, sim_game_time},
      {"wait", {"duration"}, Effect::suspends, Weight::light, sim_wait},
      {"wait_game", {"duration"}, Effect::suspends, Weight::light, sim_wait_game},
      {"wait_until", {"predicate"}, Effect::suspends, Weight::step, sim_wait_until},
      {"spawn", {"body"}, Effect::acts, Weight::light, sim_spawn},
      {"pause", {"name"}, Effect::acts, Weight::step, sim_pause},
      {"resume", {"name"}, Effect::acts, Weight::step, sim_resume},
      {"is_paused",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.simulation.clock().is_paused()); }},
      {"is_settling",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.simulation.is_settling()); }},
  };
  return members;
}

Members task_members() {
  static constexpr Member members[] = {
      {"cancel", {}, Effect::acts, Weight::light, task_cancel},
      {"is_over",
       {},
       Effect::looks,
       Weight::light,
       [](Call& call) { return call.give(call.script.tasks.is_over(TaskId(call.self))); }},
  };
  return members;
}

}  // namespace levelsim::script
