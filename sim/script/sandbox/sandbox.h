#pragma once

#include <exception>
#include <functional>

#include "sim/script/sandbox/branches.h"
#include "sim/script/sandbox/lua_api.h"
#include "sim/script/sandbox/meter.h"
#include "sim/script/sandbox/program.h"

namespace levelsim::script {

// An error of the script's own making, and not a misuse of our interface or a limit that was passed. It ends
// one coroutine, and the sandbox can go on.
struct LuaError : InputError {
  LuaError(const Location& at, std::string line, std::string text)
      : InputError(at, text), position(std::move(line)), message(std::move(text)) {}

  std::string position;  // as "door.lua:12"
  std::string message;
};

// One run's Lua state: deterministic, cut off from the host, and unable to run for ever.
// Lua raises errors as C++ exceptions, so nothing that calls it may be noexcept or swallow everything.
class Sandbox {
 public:
  // Answers math.random with a number from `low` to `high`.
  using Random = std::function<std::int64_t(std::int64_t low, std::int64_t high)>;

  Sandbox(Program& program, const ScriptLimits& limits);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  // The host's own stack. No script code runs on it.
  lua_State* host() const { return lua_.get(); }
  Program& program() const { return program_; }
  const BranchWatch::Observer* branch_observer() const { return branch_observer_; }  // or null

  // These three run script code. Its errors come out as LuaError or another InputError, and a host function's
  // exceptions as they were.

  // Runs the script's top level and pushes what it returns.
  void run_file();
  // As lua_call on the host's stack. The function cannot suspend.
  void call(int arguments, int results);
  // Starts or continues a coroutine with values from its own stack. True if it has ended.
  bool resume(lua_State* thread, int arguments);

  // For a script that is called again and again, and whose limit is for each call: renews the limit.
  void begin_call();
  // After an error: whether that was its cause.
  bool has_run_too_long() const { return meter_.has_run_too_long(); }

  // Pushes a new coroutine on the host's stack or, from a host function, on that function's.
  lua_State* push_thread(lua_State* lua);

  // The rest is for host functions, with the `lua` that they were called with.

  // Runs one, so that its C++ exceptions end the run instead of being swallowed by Lua.
  template <class Function>
  int guard(lua_State* lua, const Function& function) {
    try {
      return function();
    } catch (void*) {  // NOLINT(misc-throw-by-value-catch-by-reference): Lua throws a pointer of its own
      throw;
    } catch (...) {
      if (!fatal_) fatal_ = std::current_exception();
    }
    unwind(lua);
  }
  // Ends the run if that is more than the script has left.
  void charge(lua_State* lua, std::int64_t instructions) {
    meter_.charge(instructions);
    if (meter_.exhausted() || fatal_) stop(lua);
  }
  // The same, but the run ends at the next charge or tick, so it needs no protected call around it.
  void spend(std::int64_t instructions) { meter_.charge(instructions); }
  // After a protected call: passes on what a script must not catch.
  void check_caught(lua_State* lua, int status);
  // Calls one of Lua's pattern functions, inside which no hook fires, and ends the run if it takes too long.
  int call_with_time_limit(lua_State* lua, lua_CFunction function);
  // The innermost line of script code.
  Location where(lua_State* lua) const;
  // The same as "door.lua:12", without the folder, which must not reach the events.
  static std::string position(lua_State* lua);
  // The same for the nearest callers too, the innermost first. Each line comes once, or every depth of a
  // recursion would have a stack of its own.
  static std::vector<std::string> call_stack(lua_State* lua);

  Random random;                                                    // empty outside a run
  std::function<void(lua_State*, std::string_view line)> on_print;  // told each line, without its newline

 private:
  static void on_tick(lua_State* lua, lua_Debug* debug);
  void latch_limit(lua_State* lua);
  [[noreturn]] void stop(lua_State* lua);
  [[noreturn]] void unwind(lua_State* lua);
  [[noreturn]] void fail(lua_State* thread, int status);
  std::string describe_error(lua_State* thread);
  bool is_last_misuse(std::string_view message) const;

  Program& program_;
  const BranchWatch::Observer* branch_observer_ = BranchWatch::observer();
  Meter meter_;
  std::exception_ptr fatal_;  // what ends the run, whatever the script does about the Lua error
  OwnedState lua_;
  lua_State* spare_thread_ = nullptr;  // for `call`; null while in use
  bool describing_ = false, collects_rarely_ = false;
};

}  // namespace levelsim::script
