#pragma once

#include "sim/check/ledger/ledger.h"

namespace levelsim::check {

// What one player ought to need, worked out from its path and the world's triggers alone.
class Recount {
 public:
  // One reason to need a scene has come (+1) or gone (-1).
  struct Change {
    enum class Source : std::uint8_t { ground, neighbour, trigger };

    SceneId scene;
    Want want;
    Source source;
    int step;
  };

  explicit Recount(const Ledger& ledger) : ledger_(ledger), world_(ledger.world) {}

  // Each returns the changes for that player, which last until the next call.
  std::span<const Change> pass(const Passage& passage);
  // Gives it the switchers of a walk from the entrance to where it is, or none if it is nowhere.
  std::span<const Change> relocate(Name who);
  // For a player whose viewpoint is in the volume, when the volume is switched.
  std::span<const Change> switch_volume(VolumeId volume, int step);

  // Says whether that changed anything.
  bool enable(VolumeId volume, bool enabled);
  void forget();

 private:
  struct Gates {
    SwitcherId switcher;
    std::uint32_t last;  // gate entered: 0 or 1
  };

  bool is_enabled(VolumeId volume) const {
    return switched_[volume].value_or(world_.volumes[volume].enabled);
  }
  void add_neighbours(SceneId scene, int step);
  void add_volume(VolumeId id, int step);
  void enter_gate(Name who, std::uint32_t region);
  void walk_gates(Name who, Place from, const std::vector<Waypoint>& way);

  const Ledger& ledger_;
  const World& world_;
  Sparse<Name, std::vector<Gates>> gates_;  // sorted by switcher
  Sparse<Name, std::vector<SceneId>> switched_on_;
  Sparse<VolumeId, std::optional<bool>> switched_;
  std::vector<Change> changes_;
  Sparse<SceneId, std::uint64_t> visited_;  // by which search for neighbours
  std::uint64_t searches_ = 0;
  Trace trace_;
};

}  // namespace levelsim::check
