#include "sim/analysis/facts/doors.h"

namespace levelsim::analysis {
namespace {

// Scenes that overlap may meet at several faces.
void add_faces(const Box& scene, SceneId from, const Box& outer, std::vector<Door>& doors) {
  const Box common = common_part(scene, outer), opening = clear_of_walls(common);
  const auto is_open = [&](int axis) { return common.min[axis] < common.max[axis]; };
  for (int axis = 0; axis < (scene.is_flat() ? 2 : 3); ++axis) {
    if (!is_open((axis + 1) % 3) || !is_open((axis + 2) % 3)) continue;
    const double step =
        std::min(scene.max[axis] - scene.min[axis], outer.max[axis] - outer.min[axis]) / 65536;
    for (const double outward : {-step, step}) {
      const double outside = (outward < 0 ? scene.min[axis] : scene.max[axis]) + outward;
      if (outside <= outer.min[axis] || outside >= outer.max[axis]) continue;
      Door door{from, opening.min, opening.max};
      door.one_end.z = door.other_end.z = common.centre().z;
      door.one_end[axis] = door.other_end[axis] = outside;
      door.inward[axis] = -2 * outward;
      doors.push_back(door);
    }
  }
}

}  // namespace

Box common_part(const Box& a, const Box& b) {
  Box common;
  for (int axis = 0; axis < 3; ++axis) {
    common.min[axis] = std::max(a.min[axis], b.min[axis]);
    common.max[axis] = std::min(a.max[axis], b.max[axis]);
  }
  return common;
}

bool touches(const Box& a, const Box& b) {
  const Box common = common_part(a, b);
  return common.min.x <= common.max.x && common.min.y <= common.max.y && common.min.z <= common.max.z;
}

Box clear_of_walls(const Box& box) {
  const Point margin{(box.max.x - box.min.x) / 1024, (box.max.y - box.min.y) / 1024, 0};
  return {box.min + margin, box.max - margin};
}

Doors find_doors(const Atlas& atlas) {
  const World& world = atlas.world();
  Doors doors(world.scenes.size());
  for (const SceneId id : world.scenes.ids()) {
    for (const Link& link : atlas.links(id)) {
      if (link.jump) {
        doors[id].push_back({link.to, link.entry, link.entry, link.exit - link.entry, true});
      } else {
        add_faces(*world.scenes[id].bounds, link.to, *world.scenes[link.to].bounds, doors[id]);
      }
    }
  }
  return doors;
}

}  // namespace levelsim::analysis
