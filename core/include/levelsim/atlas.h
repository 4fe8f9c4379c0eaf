#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "levelsim/world.h"

namespace levelsim {

// The kinds of region, and what a region's index means in each.
enum class Layer : std::uint8_t {
  ground,   // scene bounds: a SceneId
  volumes,  // a VolumeId; preview-only volumes are left out
  gates,    // a Gate: see triggers.h
  radius,   // see radius_need in triggers.h
};

struct Crossing {
  Time time;
  std::uint32_t region;
  bool inside;  // from `time` on
};

// The regions of one layer that a leg meets.
struct Trace {
  std::vector<std::uint32_t> inside;  // at the leg's first point, sorted
  std::vector<Crossing> crossings;    // by time; at one time, entries come before exits
  std::vector<double> scratch;
};

// A way on foot from one scene into another.
struct Link {
  SceneId to;
  Point exit, entry;  // just inside the scene left and the scene entered
  bool jump;          // a portal, or a door between neighbours that do not touch: no time passes
};

struct Waypoint {
  Place place;
  bool jump = false;
};

// Facts about the whole world, gathered once so that no run has to search for them.
struct WorldSummary {
  std::vector<SceneId> persistent;
  std::vector<VolumeId> disabled;
  Table<SpaceId, std::int64_t> volume_links;  // pairs of an enabled volume and one of its scenes
  bool has_scenes_with_several_volumes = false;
};

// What follows from a world's geometry, indexed once and never changed. All in authored coordinates.
class Atlas {
 public:
  // The world must outlive the atlas.
  explicit Atlas(const World& world);
  ~Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  const World& world() const { return world_; }
  const WorldSummary& summary() const { return summary_; }

  bool is_empty(Layer layer) const;
  // Fills `trace` with the regions that the leg meets, reusing its memory.
  void trace(Layer layer, SpaceId space, const Leg& leg, Trace& trace) const;
  // The scenes whose bounds hold a place, sorted.
  std::vector<SceneId> scenes_at(Place place) const;

  // Declared neighbours and the far ends of portals, sorted.
  std::span<const SceneId> neighbours(SceneId scene) const { return neighbours_[scene]; }
  // The scene's volumes in the order declared, without preview-only ones.
  std::span<const VolumeId> volumes(SceneId scene) const { return volumes_[scene]; }
  std::span<const SceneId> scenes_in(SpaceId space) const { return scenes_in_[space]; }

  std::span<const Link> links(SceneId scene) const { return links_[scene]; }
  // Every scene that can be walked to from this one, itself included, sorted. Empty without bounds.
  std::span<const SceneId> reachable_from(SceneId scene) const;
  // A short way that never leaves the scenes, ending at `to` in `goal`. Nothing if there is none.
  std::optional<std::vector<Waypoint>> route(Place from, SceneId goal, Point to) const;

  // The centre of a level's gameplay bounds or, with no level, of the start scene.
  Place camera_target(LevelId level) const;
  // Where players arrive. In a level that is on the floor below the camera's target.
  Place entrance(LevelId level) const;

 private:
  struct Indices;

  void link_scenes();
  void group_islands();
  void summarize();

  const World& world_;
  std::unique_ptr<Indices> indices_;
  Table<SceneId, std::vector<SceneId>> neighbours_;
  Table<SceneId, std::vector<VolumeId>> volumes_;
  Table<SpaceId, std::vector<SceneId>> scenes_in_;
  Table<SceneId, std::vector<Link>> links_;
  Table<SceneId, std::uint32_t> island_of_;
  std::vector<std::vector<SceneId>> islands_;
  WorldSummary summary_;
};

}  // namespace levelsim
