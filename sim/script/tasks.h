#pragma once

#include <map>
#include <set>

#include "sim/runtime/simulation.h"
#include "sim/script/delayed_work.h"
#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {

// A script's function, kept in the Lua registry for the rest of the run.
enum class KeptFunction : int {};
KeptFunction keep_function(lua_State* lua, int index);
void push_function(lua_State* lua, KeptFunction function);

using TaskId = Id<struct TaskTag>;

// A participant, on whichever machine.
struct Owner {
  ParticipantId participant;
  MachineId machine = host_machine;

  explicit operator bool() const { return static_cast<bool>(participant); }
  auto operator<=>(const Owner&) const = default;
};

// The script's coroutines: it makes them, and the scheduler's callbacks continue them one at a time.
class Tasks {
 public:
  struct Task {
    TaskId id;
    Owner owner;  // none for the scenario's own
    lua_State* thread = nullptr;
    // The thread's place in the registry. Keyed by its address, the table would grow at other moments in each
    // process, and growth counts against the script's limit.
    int anchor = LUA_NOREF;
    WaitId wait;                 // what it is suspended on, if that can be called off
    Done on_end;                 // told whether it returned, and did not raise an error
    bool is_listener = false;    // or was spawned by one
    bool* wait_ended = nullptr;  // in `waits()`, while it is suspended
    bool cancelled = false;
    bool has_drawn = false;  // a choice, since it last went on
    bool is_random = false;  // it has ever drawn one
    // A cue is its start, or the end of a wait for some state of the game.
    bool awaits_cue = true;
    bool repeats_cue = false;        // it has gone back to the `wait_until` that last woke it
    const bool* last_cue = nullptr;  // in `waits()`
    DelayedWork work;
    std::string timer_line;  // of its latest timer

    // The scenario's `run`, and what that spawns, tell the story.
    bool is_games_own() const { return owner || is_listener; }
  };

  Tasks(Sandbox& sandbox, Simulation& simulation) : sandbox_(sandbox), simulation_(simulation) {}

  // Takes a function and then its arguments off `from`. The task starts with its first `resume`. The first
  // task is the scenario's `run`.
  TaskId add(lua_State* from, int arguments, Owner owner, Done on_end = {});
  // `push_values` gives it the results of the call that it is suspended in, and returns their number.
  // Nothing happens to a task that is over. Tasks run in the host's frames, so from a client this and
  // `cancel_all_of` wait for the next.
  void resume(TaskId id, const std::function<int(lua_State*)>& push_values = {});
  // Ends the task over an error in its Lua. The error of the scenario's `run` is thrown again.
  void fail(TaskId id, const LuaError& error);
  void report_error(Owner owner, const LuaError& error);
  void cancel(TaskId id);
  void cancel_all_of(Owner owner);
  bool is_over(TaskId id) const;
  Task& operator[](TaskId id) { return tasks_.at(id); }
  // The participant's name, with its machine's if that is remote, or `scenario_name`.
  Name name_of(Owner owner) const;
  std::string label_of(Owner owner) const;  // the same as text
  // The running task has done that, at the innermost line of `lua`.
  void note_effect(lua_State* lua, const ev::Delayed& effect);
  bool is_story_running() const { return running_ != nullptr && running_->id == story; }
  // The running task is about to suspend at that line.
  void begin_wait(lua_State* lua, std::string_view call);
  // For each such line, whether any wait there has ended or been cancelled.
  const WaitsEnded& waits() const { return waits_; }

  // Null while a predicate or a state function runs.
  Task* running() const { return running_; }

  // Each gives a participant's account of its own state, or nothing if it could not.
  std::map<Owner, std::function<std::optional<std::string>()>> state_functions;

  // Callbacks that continue the running task: with nothing, and with true or false.
  Callback resumer();
  Done result_resumer();

 private:
  static constexpr TaskId story{0};

  void remove(TaskId id);
  std::optional<std::string> state_since_restart(const Task& task);
  void charge_for_idling(TaskId id);

  Sandbox& sandbox_;
  Simulation& simulation_;
  std::map<TaskId, Task> tasks_;
  std::set<std::pair<Owner, TaskId>> by_owner_;
  WaitsEnded waits_;
  std::size_t count_ = 0;
  Task* running_ = nullptr;
  std::int64_t events_ = 0;      // when a task last stopped
  std::int64_t idle_waits_ = 0;  // in a row
};

}  // namespace levelsim::script
