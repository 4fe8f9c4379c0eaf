#pragma once

#include "sim/import/scenes/engine_project.h"
#include "sim/import/unity/assets.h"
#include "sim/import/unity/hierarchy.h"

namespace levelsim::unity {

// The ways in which a project's scripts and fields name its scenes.
struct SceneDirectory {
  const AssetIndex& assets;
  const ScriptIndex& scripts;
  const SceneNames& names;
  std::span<const std::string> build_list;

  std::vector<FileReferences::Mention> mentions_of(const ScriptSummary& script) const;
};

// An expanded scene's objects, each where it lies.
class PlacedObjects {
 public:
  explicit PlacedObjects(Hierarchy hierarchy);

  const Hierarchy& hierarchy() const { return hierarchy_; }
  const Part& operator[](std::size_t part) const { return hierarchy_.parts[part]; }
  const std::vector<std::size_t>& children_of(std::size_t part) const { return children_[part]; }
  // Of a transform, a game object or a component's game object.
  const Affine& pose_of(std::size_t part) const { return poses_[part]; }
  // Whether it belongs to a player, or a rigid body or a character controller moves it.
  bool is_in_actor(std::size_t part) const { return in_actor_[part]; }

 private:
  Hierarchy hierarchy_;
  std::vector<std::vector<std::size_t>> children_;
  std::vector<Affine> poses_;
  std::vector<bool> in_actor_;
};

// The scripts that name scenes, with the trigger colliders that set them off.
std::vector<SceneLoader> find_loaders(const PlacedObjects& objects, const SceneDirectory& directory,
                                      FileGraph& graph);

// What a scene holds, besides its counts.
struct SceneSurvey {
  Extent terrains;
  bool has_ground = false;   // something to stand on that is no actor
  bool has_scenery = false;  // something to see that is no actor
  int flat_colliders = 0;    // those of 2D, less those of 3D
  int players = 0;
};

// `terrain_of` gives the box of the TerrainData with a guid, if it can be read.
SceneSurvey survey_scene(const PlacedObjects& objects,
                         const std::function<std::optional<Box>(std::string_view guid)>& terrain_of);

}  // namespace levelsim::unity
