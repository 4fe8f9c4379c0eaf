#include "sim/driver/lua/lua_host.h"

#include <fmt/format.h>

#include "sim/driver/lua/port_tables.h"
#include "sim/script/sandbox/sandbox.h"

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
        .list("sublevels", level.sublevels, scene_name)
        .list("next", level.next, names_from(lua, world.levels))
        .list("announces", level.announces, [&](const Announcement& entry) {
          TableWriter(lua)
              .set("key", std::string_view(entry.key))
              .list("values", entry.values, [&](const auto& value) { script::push_text(lua, value); });
        });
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
      .set("cancels_loads", world.engine.cancels_loads);
  set_content(lua, atlas);
}

// One call of a host's method. Places count the arguments after the host itself.
struct HostCall {
  script::Value operator()(int place, std::string_view key) const { return {lua, place + 1, key}; }
  SceneId scene(int place) const { return (*this)(place, "scene").id_in(host.world_names.scenes); }
  PlayerId player() const {
    const PlayerId id(static_cast<std::size_t>((*this)(1, "player").integer(0, INT32_MAX)));
    if (!host.desk.view.players().has(id)) (*this)(1, "player").fail("is none that an input has told of");
    return id;
  }
  void submit(const Command& command) const { host.desk.submit(command, Sandbox::position(lua)); }

  LuaHost& host;
  lua_State* lua;
};

struct HostMethod {
  const char* name;
  int results;
  void (*body)(const HostCall&);
};

void give_command(const HostCall& call) {
  std::vector<StateEntry> entries;
  call.submit(read_command(call(1, "command"), call.host.world_names, entries));
}

void give_activation(const HostCall& call) {
  const script::Value budget = call(2, "budget_us");
  const SceneId scene = call.scene(1);
  call.submit(call.host.desk.activation(
      scene, budget.is_given() ? std::optional(read_microseconds(budget)) : std::nullopt));
}

void give_need(const HostCall& call) {
  const auto kind = call(2, "holder_kind").named<Holder::Kind>("holder_kind");
  call.submit(cmd::Need{call.scene(1), read_holder(kind, call(3, "holder"), call.host.world_names),
                        call(4, "want").named<Want>("want")});
}

void push_players(const HostCall& call) {
  const GameView& view = call.host.desk.view;
  lua_newtable(call.lua);
  for (lua_Integer place = 1; const PlayerId id : view.players().ids()) {
    const GameView::Player& player = view.players()[id];
    if (player.state == GameView::Whereabouts::absent) continue;
    TableWriter(call.lua, 5)
        .set("id", std::int64_t{id.index()})
        .set("arriving", player.state == GameView::Whereabouts::arriving)
        .set("space", std::int64_t{player.space.index()})
        .set("at", view.placed(id))
        .set("authored", view.authored(id));
    lua_rawseti(call.lua, -2, place++);
  }
}

constexpr HostMethod host_methods[] = {
    {"command", 0, give_command},
    {"read", 0,
     [](const HostCall& call) {
       call.submit(cmd::Read{call.scene(1), false});
     }},
    {"activate", 0, give_activation},
    {"unload", 0,
     [](const HostCall& call) {
       call.submit(cmd::Unload{call.scene(1), false});
     }},
    {"need", 0, give_need},
    {"scene_state", 1,
     [](const HostCall& call) {
       script::push_text(call.lua, name_of(call.host.desk.view.state(call.scene(1))));
     }},
    {"wanted", 1,
     [](const HostCall& call) {
       script::push_text(call.lua, name_of(call.host.desk.asked.greatest(call.scene(1))));
     }},
    {"players", 1, push_players},
    {"distance", 1,
     [](const HostCall& call) {
       lua_pushnumber(call.lua, call.host.desk.view.distance(call.player(), call.scene(2)));
     }},
    {"in_volume", 1,
     [](const HostCall& call) {
       const VolumeId volume = call(2, "volume").id_in(call.host.world_names.volumes);
       lua_pushboolean(call.lua, call.host.desk.view.is_in_volume(call.player(), volume) ? 1 : 0);
     }},
};

int call_host_method(lua_State* lua) {
  constexpr std::int64_t cost_of_a_call = 20;
  constexpr int most_arguments = 5;
  const HostMethod& method = host_methods[lua_tointeger(lua, lua_upvalueindex(2))];
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(lua, cost_of_a_call);
  lua_settop(lua, most_arguments);
  return sandbox.guard(lua, [&] {
    try {
      if (lua_rawequal(lua, 1, lua_upvalueindex(3)) == 0)
        throw Misuse(fmt::format("call it with a colon, as host:{}(...)", method.name));
      method.body({*static_cast<LuaHost*>(lua_touserdata(lua, lua_upvalueindex(1))), lua});
    } catch (const Misuse& mistake) {
      throw misuse(method.name, located(Sandbox::position(lua), method.name, mistake.what()));
    }
    return method.results;
  });
}

}  // namespace

void LuaHost::push(lua_State* lua) {
  TableWriter table(lua);
  for (lua_Integer number = 0; const HostMethod& method : host_methods) {
    lua_pushlightuserdata(lua, this);
    lua_pushinteger(lua, number++);
    lua_pushvalue(lua, -3);
    lua_pushcclosure(lua, call_host_method, 3);
    table.take(method.name);
  }
  push_world(lua, desk.atlas);
  table.take("world");
}

}  // namespace levelsim::foreign
