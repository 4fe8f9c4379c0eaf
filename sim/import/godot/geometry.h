#pragma once

#include "sim/import/godot/node_types.h"
#include "sim/import/godot/resources.h"
#include "sim/import/godot/tiles.h"

namespace levelsim::godot {

// Where a node is and what room it takes. An instance or an inherited scene sets only what it changes.
struct NodeGeometry {
  NodeKind kind = NodeKind::unknown;
  Affine transform;           // to its parent
  bool is_top_level = false;  // then to the world
  Point scale{1, 1, 1};       // of a 2D node, which stores this and its angles apart
  double radians = 0, skew = 0;
  // These are in its own coordinates.
  TileCells cells;
  Extent shape;
  bool is_round = false;
  std::vector<Point> outline;  // of a 2D collision polygon
};

// What a shape, mesh or tile set says of its size.
struct Measures {
  Extent shape;
  bool is_round = false;
  TileSetLayout tiles;
};

// Reads the nodes of one scene.
class GeometryReader {
 public:
  // `files` keeps what has been measured of .tres files, from one scene to the next.
  GeometryReader(const TextResource& scene, const ResourceIndex& index,
                 std::map<std::string, Measures>& files)
      : scene_(scene), index_(index), files_(files) {}

  // Lays a [node] section over `geometry`.
  void read(const Section& node, std::string_view type, NodeGeometry& geometry);

 private:
  const Measures& measures_of(std::string_view value);

  const TextResource& scene_;
  const ResourceIndex& index_;
  std::map<std::string, Measures>& files_;
  std::map<std::string, Measures> sub_resources_;
};

}  // namespace levelsim::godot
