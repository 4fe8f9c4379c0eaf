#include "sim/driver/lua/lua_host.h"

#include <fmt/format.h>

#include "sim/driver/failure.h"
#include "sim/driver/lua/port_tables.h"
#include "sim/driver/lua/tables.h"
#include "sim/driver/lua/world_table.h"
#include "sim/script/sandbox/sandbox.h"

namespace levelsim::foreign {
namespace {

using script::Sandbox;

// One call of a method. The first argument is the host.
struct HostCall {
  script::Value operator()(int place, std::string_view key) const { return {lua, place + 1, key}; }
  SceneId scene(int place) const { return host.find.scene((*this)(place, "scene")); }
  PlayerId player() const {
    const PlayerId id(static_cast<std::size_t>((*this)(1, "player").integer(0, INT32_MAX)));
    if (!host.desk.view.players().has(id)) (*this)(1, "player").fail("is none that an input has told of");
    return id;
  }
  void submit(const levelsim_command& flat) const { host.desk.submit(flat, Sandbox::position(lua)); }

  LuaHost& host;
  lua_State* lua;
};

struct HostMethod {
  const char* name;
  int results;
  void (*body)(const HostCall&);
};

void give_command(const HostCall& call) {
  std::vector<levelsim_state_entry> entries;
  call.submit(read_command(call(1, "command"), call.host.find, entries));
}

void give_activation(const HostCall& call) {
  const script::Value budget = call(2, "budget_us");
  call.host.desk.activate(
      {.scene = call.scene(1).index(),
       .limit_ns = budget.is_given() ? read_microseconds(budget).count() : LEVELSIM_UNSET},
      Sandbox::position(call.lua));
}

void give_need(const HostCall& call) {
  const auto kind = call(2, "holder_kind").named<Holder::Kind>("holder_kind");
  const script::Value holder = call(3, "holder");
  call.submit({.kind = LEVELSIM_CMD_NEED,
               .scene = call.scene(1).index(),
               .holder = kind == Holder::Kind::level
                             ? call.host.find.level(holder).index()
                             : static_cast<std::uint32_t>(holder.integer(0, UINT32_MAX)),
               .holder_kind = static_cast<std::uint32_t>(kind),
               .want = static_cast<std::uint32_t>(call(4, "want").named<Want>("want"))});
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
     [](const HostCall& call) { call.submit({.kind = LEVELSIM_CMD_READ, .scene = call.scene(1).index()}); }},
    {"activate", 0, give_activation},
    {"unload", 0,
     [](const HostCall& call) {
       call.submit({.kind = LEVELSIM_CMD_UNLOAD, .scene = call.scene(1).index()});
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
       const VolumeId volume = call.host.find.volume(call(2, "volume"));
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
      throw misuse(method.name,
                   fmt::format("{}: {}: {}", Sandbox::position(lua), method.name, mistake.what()));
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
