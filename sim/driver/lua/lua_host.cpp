#include "sim/driver/lua/lua_host.h"

#include <fmt/format.h>

#include <bit>

#include "sim/driver/lua/port_tables.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/world/sections/keys.h"

namespace levelsim::foreign {
namespace {

using script::Sandbox;

template <class Key, class Thing>
std::optional<std::string_view> name_in(const Table<Key, Thing>& things, Key key) {
  return key ? std::optional<std::string_view>(things[key].name) : std::nullopt;
}

template <class Key, class Thing>
auto names_from(lua_State* lua, const Table<Key, Thing>& things) {
  return [lua, &things](Key key) { script::push_text(lua, things[key].name); };
}

// Stores the things as a list under `plural`, and by name under `singular`.
template <class Key, class Thing, class Fill>
void set_things(lua_State* lua, const char* plural, const char* singular, const Table<Key, Thing>& things,
                const Fill& fill) {
  lua_newtable(lua);
  lua_newtable(lua);
  for (const Key key : things.ids()) {
    TableWriter table(lua);
    fill(table.set("name", std::string_view(things[key].name)), key, things[key]);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, things[key].name.c_str());
    lua_rawseti(lua, -3, lua_Integer{key.index()} + 1);
  }
  lua_setfield(lua, -3, singular);
  lua_setfield(lua, -2, plural);
}

std::int64_t space_number(SpaceId space) { return space.index(); }

void set_content(lua_State* lua, const Atlas& atlas) {
  const World& world = atlas.world();
  const auto scene_name = names_from(lua, world.scenes);
  set_things(lua, "scenes", "scene", world.scenes, [&](TableWriter& table, SceneId id, const Scene& scene) {
    table.set("space", space_number(scene.space))
        .set("bounds", scene.bounds)
        .set("size", scene.size)
        .set("memory", scene.memory)
        .set("counts", scene.counts)
        .set("level", name_in(world.levels, scene.level))
        .set("persistent", scene.persistent)
        .list("neighbours", atlas.neighbours(id), scene_name);
  });
  set_things(lua, "levels", "level", world.levels, [&](TableWriter& table, LevelId id, const Level& level) {
    table.set("space", space_number(level.space))
        .set("scene", name_in(world.scenes, level.scene))
        .set("entrance", atlas.entrance(id).point)
        .set("padding", world.placement_between({}, id).padding)
        .list("sublevels", level.sublevels, scene_name)
        .list("next", level.next, names_from(lua, world.levels))
        .list("announces", level.announces, [&](const Announcement& entry) {
          TableWriter(lua)
              .set("key", std::string_view(entry.key))
              .list("values", entry.values, [&](const auto& value) { script::push_text(lua, value); });
        });
    TableWriter directions(lua);
    for (const LevelId next : level.next)
      directions.set(
          world.levels[next].name.c_str(),
          direction_words.at(static_cast<std::size_t>(world.placement_between(id, next).direction)));
    table.take("directions");
  });
  set_things(lua, "volumes", "volume", world.volumes,
             [&](TableWriter& table, VolumeId, const Volume& volume) {
               table.set("space", space_number(volume.space)).list("scenes", volume.scenes, scene_name);
             });
  set_things(lua, "objects", "object", world.objects, [&](TableWriter& table, ObjectId, const auto& object) {
    table.set("origin", name_in(world.scenes, object.origin));
  });
}

// Pushes `host.world`, which levelsim_driver.lua describes as levelsim.WorldInfo.
void push_world(lua_State* lua, const Atlas& atlas) {
  const World& world = atlas.world();
  TableWriter(lua)
      .set("start", name_in(world.scenes, world.start))
      .set("start_level", name_in(world.levels, world.start_level()))
      .set("load_radius", world.streaming.radius.load)
      .set("unload_us", world.streaming.unload.time)
      .set("timeout_us", world.flow.timeout)
      .set("padding", world.placement.padding)
      .set("loading_screen", world.flow.loading_screen)
      .set("cancels_loads", world.engine.cancels_loads);
  set_content(lua, atlas);
}

// A method's upvalues are the LuaHost, the metatable of points, and then the names that it pushes.
constexpr int point_metatable_upvalue = 2, first_name_upvalue = 3;

// One call of a host's method. Places count the arguments after the host itself.
struct HostCall {
  script::Value operator()(int place, std::string_view key) const { return {lua, place + 1, key}; }
  SceneId scene(int place) const { return lua_host.scene_at(lua, place + 1); }
  PlayerId player() const {
    const auto number = static_cast<std::size_t>(lua_tointeger(lua, 2));
    if (lua_isinteger(lua, 2) != 0 && number < host.view.players().size()) return PlayerId(number);
    const PlayerId id(static_cast<std::size_t>((*this)(1, "player").integer(0, INT32_MAX)));
    if (!host.view.players().has(id)) (*this)(1, "player").fail("is not a player that an input has named");
    return id;
  }
  void submit(const Command& command) const { host.submit(command, Sandbox::position(lua)); }
  template <class Enum>
  void push_name(Enum value) const {
    lua_pushvalue(lua, lua_upvalueindex(first_name_upvalue + static_cast<int>(value)));
  }

  LuaHost& lua_host;
  DriverHost& host;
  lua_State* lua;
};

void give_command(const HostCall& call) {
  std::vector<StateEntry> entries;
  call.submit(read_command(call(1, "command"), call.lua_host.world_names, entries));
}

void give_read(const HostCall& call) { call.submit(cmd::Read{call.scene(1), false}); }

void give_activation(const HostCall& call) {
  const script::Value budget = call(2, "budget_us");
  const SceneId scene = call.scene(1);
  call.submit(call.host.activation(
      scene, budget.is_given() ? std::optional(read_microseconds(budget)) : std::nullopt));
}

void give_unload(const HostCall& call) { call.submit(cmd::Unload{call.scene(1), false}); }

void give_need(const HostCall& call) {
  const auto kind = call(2, "holder_kind").named<Holder::Kind>("holder_kind");
  call.submit(cmd::Need{call.scene(1), read_holder(kind, call(3, "holder"), call.lua_host.world_names),
                        call(4, "want").named<Want>("want")});
}

void give_log(const HostCall& call) { call.submit(cmd::Log{script::log_line(call.lua, 2)}); }

void give_charge(const HostCall& call) { call.submit(cmd::Charge{read_cost(call(1, "cost_us"))}); }

void give_standing_charge(const HostCall& call) {
  call.submit(cmd::ChargeEachFrame{call(1, "name").name(), read_cost(call(2, "cost_us"))});
}

void give_memory(const HostCall& call) {
  call.submit(cmd::UseMemory{call(1, "name").name(), Bytes{call(2, "bytes").integer(0)}});
}

void give_count(const HostCall& call) {
  call.submit(cmd::Count{call(1, "name").name(), call(2, "count").integer(0)});
}

void give_temporary(const HostCall& call) {
  call.submit(cmd::Temporary{call(1, "state").name(), call(2, "holds").boolean()});
}

void push_scene_state(const HostCall& call) { call.push_name(call.host.view.state(call.scene(1))); }

void push_wanted(const HostCall& call) { call.push_name(call.host.asked.greatest(call.scene(1))); }

enum class PlayerField : std::uint8_t { id, arriving, space, at, authored };
constexpr auto player_fields = spelt("id", "arriving", "space", "at", "authored");

// Most drivers ask for this in every tick, so keys and the points' metatable come from upvalues.
void push_players(const HostCall& call) {
  const GameView& view = call.host.view;
  lua_State* lua = call.lua;
  const auto set = [&](PlayerField field, const auto& push_value) {
    call.push_name(field);
    push_value();
    lua_rawset(lua, -3);
  };
  const auto push_point = [lua](Point point) {
    lua_createtable(lua, 3, 0);
    for (lua_Integer axis = 1; const double coordinate : {point.x, point.y, point.z}) {
      lua_pushnumber(lua, coordinate);
      lua_rawseti(lua, -2, axis++);
    }
    lua_pushvalue(lua, lua_upvalueindex(point_metatable_upvalue));
    lua_setmetatable(lua, -2);
  };
  lua_createtable(lua, static_cast<int>(view.players().size()), 0);
  for (lua_Integer place = 1; const PlayerId id : view.players().ids()) {
    const GameView::Player& player = view.players()[id];
    if (player.state == GameView::Whereabouts::absent) continue;
    lua_createtable(lua, 0, player_fields.size());
    set(PlayerField::id, [&] { lua_pushinteger(lua, id.index()); });
    set(PlayerField::arriving,
        [&] { lua_pushboolean(lua, player.state == GameView::Whereabouts::arriving ? 1 : 0); });
    set(PlayerField::space, [&] { lua_pushinteger(lua, player.space.index()); });
    set(PlayerField::at, [&] { push_point(view.placed(id)); });
    set(PlayerField::authored, [&] { push_point(player.authored); });
    lua_rawseti(lua, -2, place++);
  }
}

void push_distance(const HostCall& call) {
  const PlayerId player = call.player();
  lua_pushnumber(call.lua, call.host.view.distance(player, call.scene(2)));
}

void push_in_volume(const HostCall& call) {
  const VolumeId volume = call(2, "volume").id_in(call.lua_host.world_names.volumes);
  lua_pushboolean(call.lua, call.host.view.is_in_volume(call.player(), volume) ? 1 : 0);
}

struct HostMethod {
  const char* name;
  int results;
  void (*body)(const HostCall&);
  std::span<const std::string_view> names;
};

constexpr HostMethod host_methods[] = {
    {"command", 0, give_command},
    {"read", 0, give_read},
    {"activate", 0, give_activation},
    {"unload", 0, give_unload},
    {"need", 0, give_need},
    {"log", 0, give_log},
    {"charge", 0, give_charge},
    {"charge_each_frame", 0, give_standing_charge},
    {"use_memory", 0, give_memory},
    {"count", 0, give_count},
    {"temporary", 0, give_temporary},
    {"scene_state", 1, push_scene_state, names_of<SceneState>},
    {"wanted", 1, push_wanted, names_of<Want>},
    {"players", 1, push_players, player_fields},
    {"distance", 1, push_distance},
    {"in_volume", 1, push_in_volume},
};

template <std::size_t Number>
int call_host_method(lua_State* lua) {
  constexpr std::int64_t cost_of_a_call = 20;
  constexpr const HostMethod& method = host_methods[Number];
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(cost_of_a_call);
  return sandbox.guard(lua, [&] {
    try {
      LuaHost& lua_host = *static_cast<LuaHost*>(lua_touserdata(lua, lua_upvalueindex(1)));
      if (!lua_host.is_own_table(lua, 1))
        throw Misuse(fmt::format("call it with a colon, as host:{}(...)", method.name));
      method.body({lua_host, lua_host.host, lua});
    } catch (const Misuse& mistake) {
      throw misuse(method.name, located(Sandbox::position(lua), method.name, mistake.what()));
    }
    return method.results;
  });
}

constexpr auto host_functions = []<std::size_t... Numbers>(std::index_sequence<Numbers...>) {
  return std::array<lua_CFunction, sizeof...(Numbers)>{call_host_method<Numbers>...};
}
(std::make_index_sequence<std::size(host_methods)>());

}  // namespace

SceneId LuaHost::scene_by_text(lua_State* lua, int index) const {
  return script::Value(lua, index, "scene").id_in(world_names.scenes);
}

void LuaHost::push(lua_State* lua) {
  TableWriter table(lua);
  table_ = lua_topointer(lua, -1);
  for (std::size_t number = 0; const HostMethod& method : host_methods) {
    lua_pushlightuserdata(lua, this);
    script::push_point(lua, {});
    lua_getmetatable(lua, -1);
    lua_remove(lua, -2);
    for (const std::string_view name : method.names) script::push_text(lua, name);
    lua_pushcclosure(lua, host_functions[number++],
                     point_metatable_upvalue + static_cast<int>(method.names.size()));
    table.take(method.name);
  }
  push_world(lua, host.atlas);
  table.take("world");

  // The registry keeps the table and the names alive, so that their addresses are never another value's.
  constexpr std::size_t slots_per_name = 16;
  known_names_.resize(std::bit_ceil(slots_per_name * host.world.scenes.size()));
  lua_pushvalue(lua, -1);
  luaL_ref(lua, LUA_REGISTRYINDEX);
  for (const SceneId scene : host.world.scenes.ids()) {
    script::push_text(lua, host.world.scenes[scene].name);
    slot_for(lua_topointer(lua, -1)) = {lua_topointer(lua, -1), scene};
    luaL_ref(lua, LUA_REGISTRYINDEX);
  }
}

}  // namespace levelsim::foreign
