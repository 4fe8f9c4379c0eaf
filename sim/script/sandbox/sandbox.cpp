#include "sim/script/sandbox/sandbox.h"

#include <fmt/format.h>

#include <utility>

#include "sim/script/sandbox/library.h"
#include "sim/script/sandbox/meter.h"

namespace levelsim::script {
namespace {

constexpr int instructions_per_tick = 100;
constexpr std::int64_t resume_cost = 100;

// Only the machine's own lack of memory can fail a call that the host makes.
int on_lua_panic(lua_State* /*lua*/) { throw std::bad_alloc(); }

// lua_call has no continuation, which is what keeps the function from suspending.
int call_without_suspending(lua_State* lua) {
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

// The first line of script code from `level` outwards, which it leaves just past that line. Its file is a
// chunk's name.
std::optional<Location> next_line(lua_State* lua, int& level) {
  for (lua_Debug frame; lua_getstack(lua, level++, &frame) != 0;) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0) return Location{frame.short_src, frame.currentline};
  }
  return std::nullopt;
}

std::string position_text(const Location& line) { return fmt::format("{}:{}", line.file, line.line); }

Location innermost_line(lua_State* lua) {
  int level = 0;
  if (std::optional<Location> line = next_line(lua, level)) return *std::move(line);
  lua_Debug frame;
  // A limit can stop a coroutine before its function has begun.
  for (int index = 1; index <= lua_gettop(lua) && lua_checkstack(lua, 1) != 0; ++index) {
    if (!lua_isfunction(lua, index) || lua_iscfunction(lua, index) != 0) continue;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &frame);
    return {frame.short_src, std::max(frame.linedefined, 1)};
  }
  return {Sandbox::of(lua).program().script().name, 1};
}

}  // namespace

Sandbox::Sandbox(Program& program, const ScriptLimits& limits)
    : program_(program), meter_(limits), lua_(lua_newstate(Meter::allocate, &meter_), lua_close) {
  if (!lua_) throw std::bad_alloc();
  // Coroutines inherit both the extra space and the hook.
  *static_cast<Sandbox**>(lua_getextraspace(host())) = this;
  // Probes must not take a script past a limit that it keeps without them.
  lua_sethook(host(), on_tick, LUA_MASKCOUNT,
              instructions_per_tick * (branch_observer_ != nullptr ? most_cost_of_probes : 1));
  lua_atpanic(host(), on_lua_panic);
  // A short run is over before its first collection would pay.
  constexpr int kilobytes_before_collecting = 256;
  lua_gc(host(), LUA_GCSTOP);
  open_library(host());
  lua_gc(host(), LUA_GCRESTART);
  lua_gc(host(), LUA_GCSTEP, -kilobytes_before_collecting);
}

void Sandbox::run_file() {
  push_chunk(host(), program_.script());
  call(0, 1);
}

// At Lua's usual pace, the garbage of a few calls is enough to have all of a small heap marked again.
void Sandbox::begin_call() {
  constexpr int usual_pause = 200, long_pause = 600;  // the growth that starts a collection, in percent
  meter_.renew_instructions();
  const bool is_small = meter_.used() < 1_MB;
  if (std::exchange(collects_rarely_, is_small) != is_small)
    lua_gc(host(), LUA_GCSETPAUSE, is_small ? long_pause : usual_pause);
}

lua_State* Sandbox::push_thread(lua_State* lua) {
  // Each counts its instructions afresh, and may end before its first tick.
  meter_.charge(instructions_per_tick);
  return lua_newthread(lua);
}

void Sandbox::call(int arguments, int results) {
  lua_State* thread = std::exchange(spare_thread_, nullptr);
  if (thread == nullptr) {
    thread = push_thread(host());
    luaL_ref(host(), LUA_REGISTRYINDEX);  // for the rest of the run
  }
  lua_pushcfunction(thread, call_without_suspending);
  lua_xmove(host(), thread, arguments + 1);
  resume(thread, arguments + 1);
  lua_settop(thread, results);
  lua_xmove(thread, host(), results);
  spare_thread_ = thread;
}

bool Sandbox::resume(lua_State* thread, int arguments) {
  if (fatal_) std::rethrow_exception(fatal_);
  meter_.charge(resume_cost);
  // Stops at the first instruction, which gives the error its line.
  if (meter_.exhausted()) lua_sethook(thread, on_tick, LUA_MASKCOUNT, 1);
  int results = 0;
  meter_.enter_script();
  const int status = lua_resume(thread, nullptr, arguments, &results);
  meter_.leave_script();
  if (fatal_ || (status != LUA_OK && status != LUA_YIELD)) fail(thread, status);
  return status == LUA_OK;
}

void Sandbox::on_tick(lua_State* lua, lua_Debug* /*debug*/) {
  Sandbox& self = of(lua);
  self.meter_.tick(instructions_per_tick);
  self.charge(lua, 0);
}

void Sandbox::stop(lua_State* lua) {
  latch_limit(lua);
  unwind(lua);
}

void Sandbox::check_caught(lua_State* lua, int status) {
  if (status == LUA_ERRMEM) meter_.note_memory_error();
  charge(lua, 0);
}

void Sandbox::latch_limit(lua_State* lua) {
  if (meter_.exhausted() && !fatal_)
    fatal_ = std::make_exception_ptr(InputError(where(lua), meter_.complaint()));
}

void Sandbox::unwind(lua_State* lua) {
  // From here on every instruction fails, also those of a __close handler.
  lua_sethook(lua, on_tick, LUA_MASKCOUNT, 1);
  lua_pushnil(lua);
  raise_top(lua);
}

// A coroutine that failed keeps its call stack, so even an error without a position has a line.
void Sandbox::fail(lua_State* thread, int status) {
  if (status == LUA_ERRMEM) meter_.note_memory_error();
  latch_limit(thread);
  if (!fatal_) {
    const std::string message = describe_error(thread);
    std::string_view cause = message;
    Location location = where(thread);
    // An error that was caught and raised again has several positions, and the last is its origin.
    while (const auto stated = program_.take_location(cause)) location = *stated;
    const std::string hint = removed_name_hint(cause);
    if (hint.empty() && !is_last_misuse(message))
      throw LuaError(location, program_.position_of(location), std::string(cause));
    fatal_ = std::make_exception_ptr(InputError(location, std::string(cause) + hint));
  }
  std::rethrow_exception(fatal_);
}

std::string Sandbox::describe_error(lua_State* thread) {
  lua_xmove(thread, host(), 1);
  if (!describing_ && luaL_getmetafield(host(), -1, "__tostring") != LUA_TNIL) {
    lua_insert(host(), -2);
    describing_ = true;
    call(1, 1);
    describing_ = false;
  }
  std::string text = lua_isstring(host(), -1) != 0
                         ? std::string(view_at(host(), -1))
                         : fmt::format("an error was raised with a {} value in place of a message",
                                       luaL_typename(host(), -1));
  lua_pop(host(), 1);
  return text;
}

// A script may have caught it and raised it again, with more text before or after it.
bool Sandbox::is_last_misuse(std::string_view message) const {
  const bool is_it = lua_getfield(host(), LUA_REGISTRYINDEX, last_misuse_key) == LUA_TSTRING &&
                     message.find(view_at(host(), -1)) != std::string_view::npos;
  lua_pop(host(), 1);
  return is_it;
}

int Sandbox::call_with_time_limit(lua_State* lua, lua_CFunction function) {
  const std::optional<int> results = call_unless_stuck(lua, function, meter_);
  if (!results) meter_.note_out_of_time();
  charge(lua, 0);
  return results.value_or(0);
}

Location Sandbox::where(lua_State* lua) const {
  const Location line = innermost_line(lua);
  return {program_.path_of(line.file), line.line};
}

std::string Sandbox::position(lua_State* lua) { return position_text(innermost_line(lua)); }

std::vector<std::string> Sandbox::call_stack(lua_State* lua) {
  constexpr int deepest_caller = 16;
  std::vector<std::string> lines;
  for (int level = 0; level <= deepest_caller;) {
    const std::optional<Location> line = next_line(lua, level);
    if (!line) break;
    if (std::string text = position_text(*line); std::ranges::count(lines, text) == 0)
      lines.push_back(std::move(text));
  }
  if (lines.empty()) lines.push_back(position(lua));
  return lines;
}

}  // namespace levelsim::script
