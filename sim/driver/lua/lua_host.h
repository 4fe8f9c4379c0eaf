#pragma once

#include "sim/driver/driver_host.h"
#include "sim/script/value.h"

namespace levelsim::foreign {

// The `host` that a Lua driver is given.
class LuaHost {
 public:
  explicit LuaHost(DriverHost& driver_host) : host(driver_host), world_names(host.world) {}

  // Pushes the host's table, which must not outlive this object.
  void push(lua_State* lua);
  bool is_own_table(lua_State* lua, int index) const { return lua_topointer(lua, index) == table_; }
  // Throws BadValue.
  SceneId scene_at(lua_State* lua, int index) {
    const void* address = lua_topointer(lua, index);
    const KnownName& known = slot_for(address);
    if (address != nullptr && known.address == address) return known.scene;
    return scene_by_text(lua, index);
  }

  DriverHost& host;
  WorldNames world_names;

 private:
  // Lua keeps one copy of each short string, so a scene's name can be known by its address.
  struct KnownName {
    const void* address = nullptr;
    SceneId scene;
  };

  SceneId scene_by_text(lua_State* lua, int index) const;
  KnownName& slot_for(const void* address) {
    constexpr std::uintptr_t alignment = 16;
    return known_names_[reinterpret_cast<std::uintptr_t>(address) / alignment & (known_names_.size() - 1)];
  }

  const void* table_ = nullptr;
  std::vector<KnownName> known_names_;  // its size is a power of two. A name may lose its slot to another
};

}  // namespace levelsim::foreign
