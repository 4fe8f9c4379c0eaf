#pragma once

#include "levelsim/atlas.h"
#include "streaming/streamer.h"

namespace levelsim::core {

// Which volumes are enabled, and what testing them would cost an engine that tests them every frame.
class Volumes {
 public:
  // The volume that last held one player, for each scene that a volume holds it for.
  struct Hit {
    SceneId scene;
    VolumeId volume;
  };
  struct Tests {
    std::int64_t now = 0;     // in this frame, in which a cached volume may have missed
    std::int64_t steady = 0;  // in the frames after it
  };

  explicit Volumes(const Atlas& atlas);

  bool is_enabled(VolumeId volume) const { return enabled_[volume]; }
  void on(const in::VolumeSwitched& switched, Streamer& streamer, Turn& turn);
  // The volume has made a player want its scenes. Some engines then never let go of them.
  void note_wanted(const Volume& volume, Streamer& streamer, Turn& turn) const;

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
