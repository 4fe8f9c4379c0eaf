#include "sim/script/script_run.h"

#include <utility>

#include "sim/runtime/net/network.h"
#include "sim/script/bindings/objects.h"

namespace levelsim::script {

ScriptRun::ScriptRun(Program& program, const ScriptLimits& limits, const WorldNames& names,
                     NamedPlatforms& known_platforms, Simulation& run)
    : simulation(run),
      world_names(names),
      platforms(known_platforms),
      sandbox(program, limits),
      tasks(sandbox, run) {
  participants.emplace(streaming_name, streaming_participant);
  lua_State* host = sandbox.host();
  install_script(host, *this);
  sandbox.on_print = [this](lua_State* lua, std::string_view line) { log(lua, line); };
  sandbox.run_file();
  sandbox.random = [this](std::int64_t low, std::int64_t high) {
    return simulation.choices().between(draw(), "random", low, high);
  };
  Value(host, -1, "scenario")["run"];
  push_object(host, ObjectKind::sim, 0);
  const TaskId story = tasks.add(host, 1, {}, [this](bool /*returned*/) { simulation.finish(); });
  lua_settop(host, 0);
  simulation.scheduler().soon([this, story] { tasks.resume(story); });
}

Name ScriptRun::actor() {
  const Tasks::Task* task = tasks.running();
  return tasks.name_of(task == nullptr ? Owner{} : task->owner);
}

void ScriptRun::log(lua_State* lua, std::string_view text) {
  const Tasks::Task* task = tasks.running();
  simulation.self_reports().log(tasks.label_of(task == nullptr ? Owner{} : task->owner),
                                Sandbox::position(lua), text);
}

void ScriptRun::conclude(RunResult& run_result) const {
  run_result.sources = sources;
  run_result.waits = tasks.waits();
}

StreamId ScriptRun::draw() {
  note(PredicateResult::follows_time);
  Tasks::Task* task = tasks.running();
  // Predicates draw every frame, so they get a stream that shifts nothing else.
  const Name who = task != nullptr ? actor() : Name{};
  StreamId& stream = streams_[who];
  if (!stream) {
    const std::string name(simulation.names()[who]);
    stream = simulation.choices().stream(task == nullptr ? "predicates"
                                         : task->owner   ? "participant " + name
                                                         : name);
  }
  if (task != nullptr && !std::exchange(task->has_drawn, true)) simulation.choices().mark_step(stream);
  return stream;
}

PredicateResult ScriptRun::observe() {
  reading_ = PredicateResult::steady;
  sandbox.call(0, 1);
  return reading_;
}

}  // namespace levelsim::script
