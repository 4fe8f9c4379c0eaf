#include "sim/script/bindings/objects.h"

#include <fmt/format.h>

#include <cassert>

#include "sim/base/text.h"
#include "sim/runtime/net/network.h"
#include "sim/script/bindings/members.h"
#include "sim/script/value.h"

namespace levelsim::script {
namespace {

struct ScriptObject {
  ObjectKind kind;
  std::size_t index;
};

// Scripts can make no userdata, so every one is ours.
const ScriptObject* object_at(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TUSERDATA ? static_cast<const ScriptObject*>(lua_touserdata(lua, index))
                                               : nullptr;
}

// Functions for Lua have these upvalues.
constexpr int script_upvalue = 1, kind_upvalue = 2, detail_upvalue = 3;

ScriptRun& script_of(lua_State* lua) {
  return *static_cast<ScriptRun*>(lua_touserdata(lua, lua_upvalueindex(script_upvalue)));
}
ObjectKind kind_of(lua_State* lua) {
  return static_cast<ObjectKind>(lua_tointeger(lua, lua_upvalueindex(kind_upvalue)));
}

bool takes_any(const Member& member) { return member.parameters.front() == "..."; }

void check_use(lua_State* lua, const ScriptRun& script, const Member& member) {
  const auto parameters = std::count_if(member.parameters.begin(), member.parameters.end(),
                                        [](std::string_view parameter) { return !parameter.empty(); });
  if (member.effect != Effect::field && !takes_any(member) &&
      !lua_isnoneornil(lua, static_cast<int>(parameters) + 2)) {
    throw Misuse(
        fmt::format("too many arguments; it takes ({})",
                    fmt::join(member.parameters.begin(), member.parameters.begin() + parameters, ", ")));
  }
  if (member.effect >= Effect::acts && script.tasks.running() == nullptr) {
    throw Misuse(fmt::format(
        "a wait_until predicate or a state function may only read the game's state, and this call {}",
        member.effect == Effect::acts ? "changes the game" : "suspends"));
  }
  if (member.effect == Effect::suspends && lua_isyieldable(lua) == 0) {
    throw Misuse(
        "this call suspends, which is not possible inside a function called by table.sort, "
        "string.gsub, tostring, require or the like");
  }
}

int run_member(lua_State* lua, const Member& member) {
  ScriptRun& script = script_of(lua);
  const ObjectKind kind = kind_of(lua);
  const std::optional<std::size_t> self = index_of_object(lua, 1, kind);
  if (!self) {
    raise_error(lua,
                fmt::format("{0}.{1}(...) needs a colon: write {0}:{1}(...)", name_of(kind), member.name));
  }
  script.sandbox.charge(lua, static_cast<std::int64_t>(member.weight));
  return script.sandbox.guard(lua, [&] {
    try {
      check_use(lua, script, member);
      if (!takes_any(member)) lua_settop(lua, 1 + static_cast<int>(member.parameters.size()));
      Call call(lua, script, member, *self);
      return member.body(call);
    } catch (const Misuse& mistake) {
      raise_error(lua, fmt::format("{}:{}: {}", name_of(kind), member.name, mistake.what()));
    }
  });
}

// Lua suspends by throwing, which costs for every frame and clean-up on the way, so it is done out here.
int call_method(lua_State* lua) {
  const Member& member =
      **static_cast<const Member* const*>(lua_touserdata(lua, lua_upvalueindex(detail_upvalue)));
  const int results = run_member(lua, member);
  Tasks& tasks = script_of(lua).tasks;
  if (member.effect == Effect::suspends) tasks.begin_wait(lua, member.name);
  const Tasks::Task* task = tasks.running();
  const bool stops =
      member.effect == Effect::suspends || (task != nullptr && task->cancelled && lua_isyieldable(lua) != 0);
  return stops ? lua_yield(lua, 0) : results;
}

std::vector<const Member*>& member_list(ObjectKind kind) {
  static EnumMap<ObjectKind, std::vector<const Member*>> lists;
  if (lists[kind].empty()) lists[kind] = members_of(kind);
  return lists[kind];
}

// Methods are made when first asked for, which keeps a run's set-up short, and kept in the third upvalue.
int index_object(lua_State* lua) {
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(detail_upvalue)) != LUA_TNIL) return 1;
  const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? view_at(lua, 2) : luaL_typename(lua, 2);
  std::vector<const Member*>& members = member_list(kind_of(lua));
  const auto found = std::find_if(members.begin(), members.end(),
                                  [&](const Member* member) { return member->name == name; });
  if (found == members.end()) {
    std::vector<std::string_view> known(members.size());
    std::transform(members.begin(), members.end(), known.begin(),
                   [](const Member* member) { return member->name; });
    raise_error(lua, fmt::format("{} has no method or field '{}'{}", name_of(kind_of(lua)), name,
                                 suggestion(name, known)));
  }
  if ((*found)->effect == Effect::field) return run_member(lua, **found);
  lua_pushvalue(lua, lua_upvalueindex(script_upvalue));
  lua_pushvalue(lua, lua_upvalueindex(kind_upvalue));
  lua_pushlightuserdata(lua, &*found);
  lua_pushcclosure(lua, call_method, 3);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, lua_upvalueindex(detail_upvalue));
  return 1;
}

int refuse_assignment(lua_State* lua) {
  raise_error(lua, fmt::format("cannot set a field of {}; keep your own data in a table",
                               name_of(object_at(lua, 1)->kind)));
}

// It also holds, under their indices, the objects that are made only once.
void push_object_metatable(lua_State* lua, ObjectKind kind) {
  if (luaL_newmetatable(lua, name_of(kind).data()) == 0) return;
  lua_getfield(lua, LUA_REGISTRYINDEX, "session");
  lua_pushinteger(lua, static_cast<lua_Integer>(kind));
  lua_newtable(lua);
  lua_pushcclosure(lua, index_object, 3);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, refuse_assignment);
  lua_setfield(lua, -2, "__newindex");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
}

}  // namespace

std::vector<const Member*> members_of(ObjectKind kind) {
  const EnumMap<ObjectKind, std::vector<Members>> groups{{{
      {sim_time_members(), sim_choice_members(), sim_player_members(), sim_flow_members(),
       sim_participant_members(), sim_streaming_members(), sim_save_members(), sim_network_members(),
       sim_report_members()},
      {player_members(), player_state_members(), player_network_members()},
      {participant_members()},
      {ticket_members()},
      {task_members()},
      {request_members()},
      {machine_members()},
  }}};
  std::vector<const Member*> members;
  if (kind == ObjectKind::machine) {
    for (const Member* member : members_of(ObjectKind::sim)) {
      if (works_on_any_machine(member->name)) members.push_back(member);
    }
  }
  for (const Members group : groups[kind]) {
    for (const Member& member : group) members.push_back(&member);
  }
  return members;
}

void install_script(lua_State* lua, ScriptRun& script) {
  lua_pushlightuserdata(lua, &script);
  lua_setfield(lua, LUA_REGISTRYINDEX, "session");
}

void push_object(lua_State* lua, ObjectKind kind, std::size_t index) {
  const auto place = static_cast<lua_Integer>(index) + 1;
  push_object_metatable(lua, kind);
  if (lua_rawgeti(lua, -1, place) == LUA_TNIL) {
    lua_pop(lua, 1);
    *static_cast<ScriptObject*>(lua_newuserdatauv(lua, sizeof(ScriptObject), 0)) = {kind, index};
    lua_pushvalue(lua, -2);
    lua_setmetatable(lua, -2);
    if (kind == ObjectKind::player || kind == ObjectKind::machine) {
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, -3, place);
    }
  }
  lua_remove(lua, -2);
}

std::optional<std::size_t> index_of_object(lua_State* lua, int index, ObjectKind kind) {
  const ScriptObject* object = object_at(lua, index);
  return object != nullptr && object->kind == kind ? std::optional(object->index) : std::nullopt;
}

Call::Call(lua_State* state, ScriptRun& run, const Member& member, std::size_t object)
    : lua(state),
      script(run),
      simulation(member.effect >= Effect::acts ? run.simulation.network().reach(machine_of(object))
                                               : run.simulation.network().look(machine_of(object))),
      self(number_of(object)),
      member_(member) {}

Value Call::operator[](std::string_view parameter) const {
  const auto found = std::find(member_.parameters.begin(), member_.parameters.end(), parameter);
  assert(found != member_.parameters.end());
  return {lua, 2 + static_cast<int>(found - member_.parameters.begin()), parameter};
}

int Call::give(bool truth) const {
  lua_pushboolean(lua, truth ? 1 : 0);
  return 1;
}

int Call::give(std::int64_t number) const {
  lua_pushinteger(lua, number);
  return 1;
}

int Call::give(std::string_view text) const {
  text.empty() ? lua_pushnil(lua) : push_text(lua, text);
  return 1;
}

int Call::give(std::optional<Point> point) const {
  point ? push_point(lua, *point) : lua_pushnil(lua);
  return 1;
}

int Call::give(SceneId scene) const {
  return give(scene ? std::string_view(world().scenes[scene].name) : std::string_view());
}

int Call::give(ObjectKind kind, std::size_t index) const {
  push_object(lua, kind, index);
  return 1;
}

}  // namespace levelsim::script
