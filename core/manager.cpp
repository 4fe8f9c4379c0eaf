#include "levelsim/manager.h"

#include "flow/flow.h"

namespace levelsim {
namespace core {
namespace {

// Hands an input to a part if the part takes that kind.
template <class Part, class What>
bool deliver(Part& part, const What& input, Turn& turn) {
  if constexpr (requires { part.on(input, turn); }) {
    part.on(input, turn);
  } else if constexpr (requires { part.on(input); }) {
    part.on(input);
  } else {
    return false;
  }
  return true;
}

class Manager final : public Driver, private Streamer::Client {
 public:
  explicit Manager(const Atlas& atlas)
      : offsets_(atlas.world().spaces.size()),
        streamer_(atlas.world(), *this),
        tracker_(atlas, offsets_, streamer_),
        persistence_(atlas.world()),
        phases_(atlas.world()),
        levels_(atlas, offsets_, streamer_),
        flow_(atlas, phases_, levels_, streamer_, tracker_, persistence_) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    Turn turn(tick, commands);
    now_ = tick.now;
    persistence_.begin_tick();
    for (const Input& input : inputs) std::visit([&](const auto& what) { take(what, turn); }, input);
    // Every holder has its say before anything is loaded or unloaded.
    persistence_.update(turn);
    tracker_.update(turn);
    flow_.update(turn);
    streamer_.update(turn);
    return turn.wake();
  }

  // Reports reach nothing but the barrier.
  std::optional<std::uint64_t> state_hash(std::span<const Input> pending) const override {
    return phases_.barrier().hash(pending);
  }

 private:
  void take(const in::ScriptNeeds& needs, Turn& turn) {
    streamer_.need(needs.scene, {Holder::Kind::script, needs.script}, needs.want, needs.blocking, turn);
  }

  template <class What>
  void take(const What& input, Turn& turn) {
    deliver(streamer_, input, turn) || deliver(tracker_, input, turn) || deliver(phases_, input, turn) ||
        deliver(flow_, input, turn) || deliver(persistence_, input, turn);
  }

  double distance_to(SceneId scene) const override { return tracker_.distance_to(scene, now_); }
  void scene_opens(SceneId scene, Turn& turn) override { persistence_.scene_opens(scene, turn); }
  void scene_closed(SceneId scene) override { persistence_.scene_closed(scene); }

  Offsets offsets_;
  Streamer streamer_;
  Tracker tracker_;
  Persistence persistence_;
  Phases phases_;
  Levels levels_;
  Flow flow_;
  Time now_;
};

}  // namespace
}  // namespace core

std::unique_ptr<Driver> make_manager(const Atlas& atlas) { return std::make_unique<core::Manager>(atlas); }

}  // namespace levelsim
