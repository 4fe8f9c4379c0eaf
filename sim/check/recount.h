#pragma once

#include "sim/check/state/run_state.h"

namespace levelsim::check {

// What one player ought to need, worked out from its path and the world's triggers alone. The rules are
// written out again here, and not taken from levelsim/triggers.h, so that a mistake in core cannot hide
// itself.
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

  explicit Recount(const RunState& run_state) : run_state_(run_state), world_(run_state.world) {}

  // Calls `take` with each change for that player.
  template <class Take>
  void pass(const Passage& passage, const Take& take) {
    const int step = passage.inside ? 1 : -1;
    const std::uint32_t region = passage.region;
    std::span<const Change> further;
    switch (passage.layer) {
      case Layer::ground:
        take({SceneId(region), Want::active, Change::Source::ground, step});
        if (!run_state_.setup.atlas.neighbours(SceneId(region)).empty())
          further = reach_neighbours(SceneId(region), step);
        break;
      case Layer::volumes:
        if (is_enabled(VolumeId(region))) pass_volume(VolumeId(region), step, take);
        break;
      case Layer::radius:
        take({SceneId(region / 2), region % 2 == 0 ? Want::loaded : Want::active, Change::Source::trigger,
              step});
        break;
      case Layer::gates:
        if (passage.inside && passage.how <= Passage::How::jumped) further = pass_gate(passage.who, region);
        break;
    }
    for (const Change& change : further) take(change);
  }
  // Also called for a player whose viewpoint is in a volume when the volume is switched.
  template <class Take>
  void pass_volume(VolumeId id, int step, const Take& take) const {
    const Volume& volume = world_.volumes[id];
    for (const SceneId scene : volume.scenes)
      take({scene, want_of(volume.usage), Change::Source::trigger, step});
  }
  // Gives the player the switchers' needs of a walk from the entrance, or none if the player is nowhere. The
  // changes last until the next call.
  std::span<const Change> relocate(Name who);

  // Returns true if the volume's setting changed.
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
  static Want want_of(Usage usage) {
    if (usage == Usage::load || usage == Usage::block) return Want::kept;
    return usage == Usage::load_hidden ? Want::loaded : Want::active;
  }
  std::span<const Change> reach_neighbours(SceneId scene, int step);
  std::span<const Change> pass_gate(Name who, std::uint32_t region);
  void enter_gate(Name who, std::uint32_t region);
  void start_at_entrance(Name who, Place entrance);
  void walk_gates(Name who, Place from, const std::vector<Waypoint>& way);

  const RunState& run_state_;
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
