// The part of the atlas that goes through the whole world once, so that no run has to.

#include "levelsim/atlas.h"

namespace levelsim {
namespace {

bool are_cells_of_a_grid(const std::vector<Box>& boxes) {
  std::vector<std::size_t> cells(boxes.size());
  std::size_t count = 1;
  for (int axis = 0; axis < 3 && !boxes.empty(); ++axis) {
    std::vector<double> lines;
    for (const Box& box : boxes) lines.insert(lines.end(), {box.min[axis], box.max[axis]});
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const auto next = std::ranges::upper_bound(lines, boxes[i].min[axis]);
      if (next == lines.end() || *next != boxes[i].max[axis]) return false;
      cells[i] += count * static_cast<std::size_t>(next - lines.begin() - 1);
    }
    count *= lines.size() - 1;
    if (count > boxes.size()) return false;
  }
  std::ranges::sort(cells);
  return count == boxes.size() && std::ranges::adjacent_find(cells) == cells.end();
}

// With room to spare, so that rounding cannot put the volume's edge inside the scene's.
bool covers(const Volume& volume, const Scene& scene) {
  const Box* box = std::get_if<Box>(&volume.shape);
  if (box == nullptr || !shows(volume.usage) || !volume.enabled || volume.space != scene.space) return false;
  const double margin = 1e-6 * (1 + length(scene.bounds->centre()));
  return box->joined(scene.bounds->grown(margin)) == *box;
}

bool volumes_cover_ground(const Atlas& atlas) {
  const World& world = atlas.world();
  // Such an engine notes its volumes' scenes anew at every crossing, the ground's too.
  if (world.engine.volumes_keep_scenes) return false;
  for (const SceneId id : world.scenes.ids()) {
    const Scene& scene = world.scenes[id];
    const auto covers_it = [&](VolumeId volume) { return covers(world.volumes[volume], scene); };
    if (scene.bounds && (!atlas.neighbours(id).empty() || std::ranges::none_of(atlas.volumes(id), covers_it)))
      return false;
  }
  return true;
}

}  // namespace

void Atlas::take_census() {
  for (const SceneId id : world_.scenes.ids()) {
    if (world_.scenes[id].persistent) census_.persistent.push_back(id);
    if (volumes_[id].size() > 1) census_.has_scenes_with_several_volumes = true;
  }
  for (const std::vector<SceneId>& scenes : scenes_in_) {
    std::vector<Box> boxes;
    for (const SceneId id : scenes) {
      if (const std::optional<Box>& bounds = world_.scenes[id].bounds) boxes.push_back(*bounds);
    }
    census_.is_tiled.add(are_cells_of_a_grid(boxes));
  }
  census_.volumes_cover_ground = volumes_cover_ground(*this);
  census_.volume_links = Table<SpaceId, std::int64_t>(world_.spaces.size());
  for (const VolumeId id : world_.volumes.ids()) {
    const Volume& volume = world_.volumes[id];
    if (!volume.enabled) census_.disabled.push_back(id);
    if (volume.enabled && !volume.preview_only)
      census_.volume_links[volume.space] += std::ssize(volume.scenes);
  }
}

}  // namespace levelsim
