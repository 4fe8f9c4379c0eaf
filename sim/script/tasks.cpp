#include "sim/script/tasks.h"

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
  task.has_drawn = false;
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
  events_ = simulation_.events();
  if (!task.cancelled && returned && task.on_end) task.on_end(true);
  if (task.cancelled || returned) remove(id);
}

void Tasks::begin_wait(lua_State* lua, std::string_view call) {
  // Each line counts once, or every depth of a recursion would be a wait of its own.
  constexpr int deepest_caller = 16;
  std::vector<std::string> lines{Sandbox::position(lua)};
  std::string described(call);
  lua_Debug frame;
  for (int level = 2; level <= deepest_caller && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline <= 0) continue;
    std::string line = fmt::format("{}:{}", frame.short_src, frame.currentline);
    if (std::ranges::count(lines, line) > 0) continue;
    described += ", called from " + line;
    lines.push_back(std::move(line));
  }
  running_->wait_ended = &waits_[lines.front()][described];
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

Name Tasks::name_of(Owner owner) const {
  Names& names = simulation_.names();
  if (!owner) return names.intern(scenario_name);
  const Name name = simulation_.network().look(owner.machine).participants().name(owner.participant);
  if (owner.machine == host_machine) return name;
  return names.intern(std::string(names[name]) + "@" +
                      std::string(names[simulation_.network().name(owner.machine)]));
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
