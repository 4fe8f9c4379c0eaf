#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/counts.h"
#include "levelsim/settings.h"
#include "levelsim/shape.h"

namespace levelsim {

// Coordinates here are as authored. In a level's space, the level's offset is added once it is placed.

inline constexpr SpaceId open_world{0};

struct Space {
  std::string name;
  LevelId level;  // the level whose space this is, if any
};

// Data that scenes share. It is read and held once.
struct Asset {
  std::string name;
  Bytes size, memory;
};

struct Scene {
  std::string name;
  SpaceId space = open_world;
  std::optional<Box> bounds;  // none: nobody can stand in it
  Bytes size;                 // bytes to read, without the assets
  Bytes memory;               // once loaded, without its assets
  Counts counts;
  std::vector<SceneId> neighbours;  // mutual; the two ends of a portal are not listed here
  std::vector<AssetId> assets;
  LevelId level;                     // the first level that streams it, if any; it lies in that level's space
  std::optional<Hysteresis> unload;  // in place of the world's
  bool sliced = true;                // false: activated and torn down at once, whatever the world says
  bool blocking = false;             // its loads stall the frame
  bool persistent = false;           // active from boot and never unloaded
};

// What a viewpoint inside a volume asks for. `load` and `block` leave a scene shown or hidden as it was.
enum class Usage : std::uint8_t { load, load_and_show, block_and_show, block, load_hidden };

constexpr bool is_blocking(Usage usage) { return usage == Usage::block || usage == Usage::block_and_show; }
constexpr bool shows(Usage usage) { return usage == Usage::load_and_show || usage == Usage::block_and_show; }

struct Volume {
  std::string name;
  SpaceId space = open_world;
  Shape shape;
  std::vector<SceneId> scenes;
  Usage usage = Usage::load_and_show;
  bool enabled = true;        // at boot
  bool preview_only = false;  // for the editor, so ignored
};

struct Switcher {
  std::string name;
  SpaceId space = open_world;
  SceneId scene;
  std::array<Shape, 2> gates;
};

struct Portal {
  struct End {
    SceneId scene;
    Point at;  // within the scene's bounds
  };
  std::string name;
  std::array<End, 2> ends;
};

struct Announcement {
  std::string key;
  std::vector<std::string> values;
  bool is_list = false;  // false: there is exactly one value
};

struct Level {
  std::string name;
  SpaceId space;
  SceneId scene;
  std::vector<SceneId> sublevels;  // other levels may share them
  bool together = false;           // sublevels are read side by side and shown once all are loaded
  std::vector<LevelId> next;
  std::optional<Box> gameplay_bounds;  // none: the main scene's bounds
  std::vector<Announcement> announces;

  // True of the main scene and of each sublevel.
  bool streams(SceneId id) const { return id == scene || std::ranges::count(sublevels, id) > 0; }
};

// The gap between a level and the one that it is placed beside, in place of the world's.
struct LevelPadding {
  LevelId level;
  double padding = 0;
};

// The side of `from` on which a transition places `to`, in place of the world's.
struct TransitionDirection {
  LevelId from, to;
  PlacementSettings::Direction direction = PlacementSettings::Direction::plus_y;
};

// An object that can be taken from the scene it was authored in.
struct PersistentObject {
  std::string name;
  SceneId origin;
};

struct World {
  World() { spaces.add({.name = "open", .level = {}}); }

  Table<SpaceId, Space> spaces;  // the first is the open world
  Table<AssetId, Asset> assets;
  Table<SceneId, Scene> scenes;
  Table<VolumeId, Volume> volumes;
  Table<SwitcherId, Switcher> switchers;
  std::vector<Portal> portals;
  Table<LevelId, Level> levels;
  Table<ObjectId, PersistentObject> objects;

  SceneId start;  // the main scene, if the world starts in a level

  EngineRules engine;
  StreamingSettings streaming;
  FlowSettings flow;
  PlacementSettings placement;
  SaveSettings saves;
  Guards guards;
  std::vector<LevelPadding> paddings;
  std::vector<TransitionDirection> directions;

  LevelId start_level() const { return scenes[start].level; }
  // The level whose placement moves the scene, which may stream it or merely surround it.
  LevelId level_around(SceneId scene) const { return spaces[scenes[scene].space].level; }
  // True if a transition from the level to itself loads it again. Otherwise such a request is refused.
  bool can_reload(LevelId level) const {
    return flow.loading_screen || std::ranges::count(levels[level].next, level) > 0;
  }
  PlacementSettings placement_between(LevelId from, LevelId to) const {
    PlacementSettings between = placement;
    for (const LevelPadding& own : paddings) {
      if (own.level == to) between.padding = own.padding;
    }
    for (const TransitionDirection& own : directions) {
      if (own.from == from && own.to == to) between.direction = own.direction;
    }
    return between;
  }
};

// A level's entry, or null: a missing one is not an error.
inline const Announcement* find_announcement(const Level& level, std::string_view key) {
  const auto found = std::ranges::find(level.announces, key, &Announcement::key);
  return found == level.announces.end() ? nullptr : &*found;
}

}  // namespace levelsim
