#include "sim/driver/lua/lua_driver.h"

#include <fmt/format.h>

#include "sim/driver/failure.h"
#include "sim/driver/lua/lua_host.h"
#include "sim/driver/lua/port_tables.h"
#include "sim/model/random_choices.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/scenario_table.h"

namespace levelsim::foreign {
namespace {

using namespace script;

constexpr std::int64_t instructions_per_call = 10'000'000, newest_version = 1;

// The finding names a file as the sandbox does, without its folder.
Failure failure_of(const InputError& error, const Sandbox& sandbox, std::string_view call) {
  std::string place = error.where().file;
  for (const Program::Chunk& chunk : sandbox.program().chunks()) {
    if (chunk.path == error.where().file) place = chunk.name;
  }
  if (error.where().line > 0) place += fmt::format(":{}", error.where().line);
  const std::string cause = fmt::format("{}: {}", place, error.cause());
  if (sandbox.has_run_too_long()) {
    return {FindingKind::driver_hang, std::string(call), fmt::format("{} did not return: {}", call, cause),
            "Look for an endless loop there."};
  }
  return {FindingKind::driver_crash, place, cause, "Fix the error at that line."};
}

// How many of `self`, `tick` and `inputs` the function on top of the stack can see. `self` always counts.
int count_parameters(lua_State* lua) {
  constexpr int all = 3;
  if (!lua_isfunction(lua, -1)) return all;
  lua_Debug function;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">u", &function);
  return function.isvararg != 0 ? all : std::clamp<int>(function.nparams, 1, all);
}

class LuaDriver final : public Driver {
 public:
  LuaDriver(std::shared_ptr<Program> program, const ScriptLimits& limits, DriverHost& host)
      : program_(std::move(program)),
        lua_host_(host),
        host_(host),
        sandbox_(*program_, limits),
        lua_(sandbox_.host()) {
    sandbox_.random = [this](std::int64_t low, std::int64_t high) {
      return dice_.between(dice_.stream("driver"), "random", low, high);
    };
    sandbox_.on_print = [this](lua_State* /*lua*/, std::string_view line) { host_.submit(cmd::Log{line}); };
    enter("create", [this] {
      sandbox_.run_file();
      const Value table(lua_, -1, "driver");
      table["tick"];
      parameters_ = count_parameters(lua_);
      const bool creates = table["create"].is_given();
      lua_host_.push(lua_);
      if (creates) {
        sandbox_.call(1, 1);
      } else {
        lua_remove(lua_, -2);
      }
    });
  }

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    lua_settop(lua_, self_place);
    lua_pushvalue(lua_, tick_place);
    lua_pushvalue(lua_, self_place);
    // A table that the function has no parameter for is not built.
    if (parameters_ > 1) push_tick(lua_, tick, host_.world);
    if (parameters_ > 2) push_inputs(inputs);
    host_.open(commands);
    enter("tick", [this] { sandbox_.call(parameters_, 1); });
    host_.close();
    return read_wake(Value(lua_, -1, "what tick returns"));
  }

 private:
  static constexpr int tick_place = 2, self_place = 3;  // on the host's stack

  void push_inputs(std::span<const Input> inputs) {
    lua_createtable(lua_, static_cast<int>(inputs.size()), 0);
    for (lua_Integer place = 1; const Input& input : inputs) {
      push_input(lua_, input, host_.world);
      lua_rawseti(lua_, -2, place++);
    }
  }

  template <class Body>
  void enter(std::string_view call, const Body& body) {
    sandbox_.begin_call();
    try {
      body();
    } catch (const InputError& error) {
      throw failure_of(error, sandbox_, call);
    }
  }

  Wake read_wake(const Value& value) const {
    if (!value.is_given()) return {};
    if (value.type() == LUA_TNUMBER && lua_tonumber(lua_, value.index()) == infinity) return {never};
    try {
      return {Time(read_microseconds(value))};
    } catch (const BadValue& mistake) {
      throw misuse("wake", fmt::format("{}: {}", program_->script().name, mistake.what()));
    }
  }

  std::shared_ptr<Program> program_;
  LuaHost lua_host_;
  DriverHost& host_;
  RandomChoices dice_{1};  // the same numbers in every run
  Sandbox sandbox_;
  lua_State* lua_;
  int parameters_ = 0;  // of `tick`
};

ScriptLimits read_declaration(const Value& table, ForeignDriver& driver) {
  if (table.type() != LUA_TTABLE || table["run"].is_given()) {
    throw BadValue(
        R"(a driver must end with: return { version = 1, scope = "streaming", tick = function(...) ... end })",
        "");
  }
  table.with_keys({"version", "scope", "create", "tick", "patience", "limits"}, "field");
  if (const std::int64_t version = table["version"].integer(1); version > newest_version)
    table["version"].fail(
        fmt::format("is {}, and the newest that this levelsim knows is {}", version, newest_version));
  driver.scope = table["scope"].named<DriverScope>("scope");
  table["tick"].function();
  if (const Value create = table["create"]; create.is_given()) create.function();
  if (const Value patience = table["patience"]; patience.is_given()) {
    driver.patience = patience.duration();
    if (driver.patience > ForeignDriver::longest_patience) patience.fail("must be at most a day");
  }
  return read_limits(table["limits"], {.instructions = instructions_per_call});
}

}  // namespace

ForeignDriver load_lua_driver(const std::string& path) {
  const auto program = std::make_shared<Program>(path);
  ForeignDriver driver{.path = path, .isolated = false};
  Sandbox sandbox(*program, {.instructions = instructions_per_call});
  sandbox.run_file();
  try {
    const ScriptLimits limits = read_declaration(Value(sandbox.host(), -1, "driver"), driver);
    driver.make = [program, limits](DriverHost& host) {
      return std::make_unique<LuaDriver>(program, limits, host);
    };
  } catch (const BadValue& mistake) {
    throw InputError(locate_in_script(*program, mistake.key), mistake.what());
  }
  program->seal();
  for (const Program::Chunk& chunk : program->chunks()) driver.sources.push_back(chunk.path);
  return driver;
}

}  // namespace levelsim::foreign
