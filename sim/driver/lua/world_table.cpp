#include "sim/driver/lua/world_table.h"

#include "sim/driver/lua/tables.h"

namespace levelsim::foreign {
namespace {

template <class Key, class Thing>
std::optional<std::string_view> name_in(const Table<Key, Thing>& things, Key key) {
  return key ? std::optional<std::string_view>(things[key].name) : std::nullopt;
}

template <class Key, class Thing>
auto names_from(lua_State* lua, const Table<Key, Thing>& things) {
  return [lua, &things](Key key) { script::push_text(lua, things[key].name); };
}

// As a list under `plural`, and by name under `singular`.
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

}  // namespace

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

}  // namespace levelsim::foreign
