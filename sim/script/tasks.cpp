#include "sim/script/tasks.h"

#include <utility>

#include "sim/runtime/net/network.h"

namespace levelsim::script {

KeptFunction keep_function(lua_State* lua, int index) {
  lua_pushvalue(lua, index);
  return KeptFunction{luaL_ref(lua, LUA_REGISTRYINDEX)};
}

void push_function(lua_State* lua, KeptFunction function) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, static_cast<int>(function));
}

TaskId Tasks::add(lua_State* from, int arguments, Owner owner, Done on_end) {
  lua_State* thread = sandbox_.push_thread(from);
  const int anchor = luaL_ref(from, LUA_REGISTRYINDEX);
  lua_xmove(from, thread, arguments + 1);
  const TaskId id(count_++);
  tasks_.emplace(
      id, Task{.id = id, .owner = owner, .thread = thread, .anchor = anchor, .on_end = std::move(on_end)});
  by_owner_.emplace(owner, id);
  return id;
}

void Tasks::resume(TaskId id, const std::function<int(lua_State*)>& push_values) {
  if (Network& network = simulation_.network(); !network.is_hosts_turn())
    return network.on_host([this, id, push_values] { resume(id, push_values); });
  const auto found = tasks_.find(id);
  if (found == tasks_.end()) return;
  Task& task = found->second;
  task.wait = {};
  if (task.wait_ended != nullptr) *task.wait_ended = true;
  charge_for_idling(id);
  task.is_random = std::exchange(task.has_drawn, false) || task.is_random;
  if (std::exchange(task.awaits_cue, false)) task.work = DelayedWork(simulation_.clock().now());
  const std::optional<std::string> state_before = state_since_restart(task);
  const std::string timer_line = state_before ? task.timer_line : "";
  const bool is_new = lua_status(task.thread) == LUA_OK;
  const int values = is_new ? lua_gettop(task.thread) - 1 : push_values ? push_values(task.thread) : 0;
  running_ = &task;
  bool returned = false;
  try {
    returned = sandbox_.resume(task.thread, values);
  } catch (const LuaError& error) {
    running_ = nullptr;
    return fail(id, error);
  }
  running_ = nullptr;
  if (state_before && !task.cancelled && state_since_restart(task).value_or(*state_before) != *state_before)
    task.work.take_effect(simulation_, name_of(task.owner), timer_line, {.action = Action::set_state});
  if (returned || (task.awaits_cue && task.repeats_cue)) task.work.end(simulation_);
  events_ = simulation_.events();
  if (!task.cancelled && returned && task.on_end) task.on_end(true);
  if (task.cancelled || returned) remove(id);
}

void Tasks::begin_wait(lua_State* lua, std::string_view call) {
  const std::vector<std::string> lines = Sandbox::call_stack(lua);
  const std::string line = lines.empty() ? Sandbox::position(lua) : lines.front();
  std::string described(call);
  for (std::size_t i = 1; i < lines.size(); ++i) described += ", called from " + lines[i];
  Task& task = *running_;
  task.wait_ended = &waits_[line][described];

  if (!task.is_games_own()) return;
  if (call == "wait" || call == "wait_game") {
    task.work.wait_on_timer(task.wait_ended);
    task.timer_line = line;
  } else if (call.starts_with("wait_")) {
    task.awaits_cue = true;
    task.repeats_cue = call == "wait_until" && task.last_cue == task.wait_ended;
    task.last_cue = task.wait_ended;
  }
}

void Tasks::note_effect(lua_State* lua, const ev::Delayed& effect) {
  if (running_->is_games_own())
    running_->work.take_effect(simulation_, name_of(running_->owner), Sandbox::position(lua), effect);
}

// The state of the task's participant, if it has told how to read that and a restart has overtaken the task.
std::optional<std::string> Tasks::state_since_restart(const Task& task) {
  const auto function = state_functions.find(task.owner);
  if (function == state_functions.end() ||
      !task.work.has_waited_through(simulation_.progress().last_restart()))
    return std::nullopt;
  return function->second();
}

void Tasks::fail(TaskId id, const LuaError& error) {
  if (id == story) throw error;
  const Task& task = tasks_.at(id);
  report_error(task.owner, error);
  if (task.on_end) task.on_end(false);
  remove(id);
}

void Tasks::report_error(Owner owner, const LuaError& error) {
  constexpr std::size_t longest_message = 500;
  Network& network = simulation_.network();
  const Name who =
      owner ? network.look(owner.machine).participants().name(owner.participant) : name_of(owner);
  network.reach(owner.machine).script_error(who, error.position, error.message.substr(0, longest_message));
}

Name Tasks::name_of(Owner owner) const { return simulation_.names().intern(label_of(owner)); }

std::string Tasks::label_of(Owner owner) const {
  if (!owner) return std::string(scenario_name);
  const Names& names = simulation_.names();
  Network& network = simulation_.network();
  std::string label(names[network.look(owner.machine).participants().name(owner.participant)]);
  if (owner.machine != host_machine) label.append("@").append(names[network.name(owner.machine)]);
  return label;
}

// Lua suspends by throwing, which takes as long as a thousand instructions. Charging that for every wait
// would stop real scenarios, so it is charged only once the waits look endless.
void Tasks::charge_for_idling(TaskId id) {
  constexpr std::int64_t free_idle_waits = 250'000, idle_wait_cost = 2'500;
  const bool is_idle = simulation_.events() - events_ <= 1;  // the end of a wait can be an event
  idle_waits_ = is_idle ? idle_waits_ + 1 : 0;
  if (idle_waits_ <= free_idle_waits) return;
  const WaitId::Kind awaited =
      id == story || is_over(story) ? WaitId::Kind::none : tasks_.at(story).wait.kind;
  if (awaited != WaitId::Kind::real && awaited != WaitId::Kind::game) sandbox_.spend(idle_wait_cost);
}

void Tasks::remove(TaskId id) {
  const auto node = tasks_.extract(id);
  by_owner_.erase({node.mapped().owner, id});
  if (node.mapped().wait_ended != nullptr) *node.mapped().wait_ended = true;
  simulation_.scheduler().cancel(node.mapped().wait);
  luaL_unref(sandbox_.host(), LUA_REGISTRYINDEX, node.mapped().anchor);
}

void Tasks::cancel(TaskId id) {
  if (running_ != nullptr && running_->id == id) {
    running_->cancelled = true;  // it goes once its coroutine has stopped
  } else if (tasks_.contains(id)) {
    remove(id);
  }
}

void Tasks::cancel_all_of(Owner owner) {
  if (Network& network = simulation_.network(); !network.is_hosts_turn())
    return network.on_host([this, owner] { cancel_all_of(owner); });
  for (auto next = by_owner_.lower_bound({owner, story}); next != by_owner_.end() && next->first == owner;)
    cancel((next++)->second);
}

bool Tasks::is_over(TaskId id) const { return !tasks_.contains(id); }

Callback Tasks::resumer() {
  return [this, id = running_->id] { resume(id); };
}

Done Tasks::result_resumer() {
  return [this, id = running_->id](bool ok) {
    resume(id, [ok](lua_State* thread) {
      lua_pushboolean(thread, ok ? 1 : 0);
      return 1;
    });
  };
}

}  // namespace levelsim::script
