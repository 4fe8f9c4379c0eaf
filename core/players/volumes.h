#pragma once

#include "levelsim/atlas.h"
#include "streaming/streaming.h"

namespace levelsim::core {

// Which volumes are enabled, and what testing them would cost an engine that tests them every frame.
class Volumes {
 public:
  // The volume through which one player last needed a scene.
  struct Hit {
    SceneId scene;
    VolumeId volume;
  };
  struct Tests {
    std::int64_t now = 0;     // in this frame, in which a cached volume may have missed
    std::int64_t steady = 0;  // in each later frame
  };

  explicit Volumes(const Atlas& atlas);

  bool is_enabled(VolumeId volume) const { return enabled_[volume]; }
  void on(const in::VolumeSwitched& switched, Streaming& streaming, TickContext& context);
  // The volume has made a player want its scenes. Some engines then never let go of them.
  void note_wanted(const Volume& volume, Streaming& streaming, TickContext& context) const;

  // For each scene, a player tests its cached volume and then the others in order, until one holds it.
  Tests count_tests(SpaceId space, const std::vector<std::uint32_t>& inside, std::vector<Hit>& cache);

 private:
  bool keeps(SceneId scene) const;
  void count_links(VolumeId volume, int change);

  const Atlas& atlas_;
  Table<VolumeId, bool> enabled_;
  Table<SpaceId, std::int64_t> links_;  // pairs of an enabled volume and one of its scenes
  std::vector<Hit> hits_;
};

}  // namespace levelsim::core
