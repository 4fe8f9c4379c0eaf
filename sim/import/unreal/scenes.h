#pragma once

// How a persistent map falls into scenes: itself, its sublevels, level instances, tiles and cells.

#include "sim/import/shared/nesting.h"
#include "sim/import/unreal/content.h"

namespace levelsim::unreal {

// What some actors come to, with their level instances expanded.
struct SceneContents {
  Counts counts;
  Extent all, solid;
  std::set<std::string> files;     // that hold the actors
  std::set<const MapFile*> maps;   // that the actors are of
  std::set<const MapFile*> named;  // by the actors' properties
  std::optional<Point> player_start;

  void add(const SceneContents& other, const Affine& transform);
};

// What decides when a scene is loaded.
enum class Loader : std::uint8_t { level, volumes, distance, script };

struct PlannedScene {
  std::string name;  // empty: that of its map
  const MapFile* map = nullptr;
  SceneContents contents;
  Loader loader = Loader::level;
  std::vector<const Actor*> volumes;
  Box area;             // of a tile or a cell
  double distance = 0;  // from that area
  bool blocks = false;
  bool is_placed = true;  // false: a script says where it goes
  std::optional<Duration> unload_interval;
};

class ScenePlanner {
 public:
  ScenePlanner(const Content& content, const ProjectFolder& folder, std::vector<std::string>& warnings)
      : content_(content),
        folder_(folder),
        warnings_(warnings),
        expanded_(folder, "level instances", warnings) {}

  // The persistent map's own scene comes first.
  std::vector<PlannedScene> scenes_of(const MapFile& map);
  // A scene with all of a map's actors, but not its sublevels, which count only in a persistent map.
  PlannedScene whole(const MapFile& map, const Affine& transform);
  // The maps that this one lists as sublevels or places as instances, and its tiles.
  std::vector<const MapFile*> maps_in(const MapFile& map) const;

 private:
  const MapFile* find(const std::string& package, const MapFile& holder);
  std::vector<const MapFile*> tiles_of(const MapFile& map) const;
  SceneContents contents_of(const Actor& actor, const MapFile& map);
  void add_sublevels(const MapFile& map, std::vector<PlannedScene>& scenes);
  void add_tiles(const MapFile& map, std::vector<PlannedScene>& scenes);
  void add_cells(const MapFile& map, std::vector<PlannedScene>& scenes);

  const Content& content_;
  const ProjectFolder& folder_;
  std::vector<std::string>& warnings_;
  NestedFiles<SceneContents> expanded_;
};

}  // namespace levelsim::unreal
