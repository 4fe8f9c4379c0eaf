#include "levelsim/manager.h"

#include "net/client_session.h"
#include "net/host_session.h"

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
      : parts_(atlas, *this),
        flow_(atlas, parts_.stages, parts_.phases, parts_.levels, parts_.streamer, parts_.tracker,
              parts_.persistence) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    Turn turn(tick, commands);
    now_ = tick.now;
    if (tick.client && !client_) client_ = std::make_unique<ClientSession>(parts_);
    parts_.persistence.begin_tick();
    if (host_) host_->begin_tick();
    if (client_) client_->begin_tick();
    for (const Input& input : inputs) std::visit([&](const auto& what) { take(what, turn); }, input);

    // Every holder has its say before anything is loaded or unloaded.
    parts_.persistence.update(turn);
    if (host_ || client_) {
      update_in_session(turn);
    } else {
      parts_.tracker.update(turn);
      flow_.update(turn);
      parts_.streamer.update(turn);
    }
    return turn.wake();
  }

  // Reports reach nothing but the barrier.
  std::optional<std::uint64_t> state_hash(std::span<const Input> pending) const override {
    if (host_ || client_) return std::nullopt;
    return parts_.phases.barrier().hash(pending);
  }

  Repetition repetition() const override { return is_calm() ? parts_.streamer.repetition() : Repetition{}; }

  std::optional<Wake> absorb(Time now, std::span<const Input> inputs) override {
    if (!is_calm() || !flow_.is_idle()) return std::nullopt;
    return parts_.streamer.absorb(now, inputs);
  }

 private:
  // A session, a phase or an arrival may be waiting for any tick at all.
  bool is_calm() const {
    return !host_ && !client_ && parts_.phases.current() == Phase::ready &&
           !parts_.tracker.is_anyone_arriving();
  }

  void update_in_session(Turn& turn) {
    if (host_) host_->take_changes(turn);
    parts_.tracker.update(turn);
    client_ ? client_->update(turn) : flow_.update(turn);
    if (host_) host_->tell_phase(turn);
    parts_.streamer.update(turn);
    if (host_) host_->send(turn);
    if (client_) client_->send(turn);
  }

  void take(const in::ScriptNeeds& needs, Turn& turn) {
    parts_.streamer.need(needs.scene, {Holder::Kind::script, needs.script}, needs.want, needs.blocking, turn);
  }

  template <class What>
  void take(const What& input, Turn& turn) {
    if constexpr (requires { input.request; }) {
      if (client_) return turn.command(cmd::Answer{input.request, Outcome::refused, "only the host decides"});
    }
    if constexpr (std::is_same_v<What, in::Connected>) {
      if (!client_ && !host_) host_ = std::make_unique<HostSession>(parts_, flow_);
    }
    deliver(parts_.streamer, input, turn) || deliver(parts_.tracker, input, turn) ||
        deliver(parts_.phases, input, turn) || deliver(flow_, input, turn) ||
        deliver(parts_.persistence, input, turn);
    if (host_) deliver(*host_, input, turn);
    if (client_) deliver(*client_, input, turn);
  }

  double distance_to(SceneId scene) const override { return parts_.tracker.distance_to(scene, now_); }
  void scene_opens(SceneId scene, Turn& turn) override {
    if (host_) host_->scene_opens(scene, turn);
    parts_.persistence.scene_opens(scene, turn);
  }
  void scene_closed(SceneId scene) override { parts_.persistence.scene_closed(scene); }

  Parts parts_;
  Flow flow_;
  // A machine that plays alone has neither.
  std::unique_ptr<HostSession> host_;
  std::unique_ptr<ClientSession> client_;
  Time now_;
};

}  // namespace
}  // namespace core

std::unique_ptr<Driver> make_manager(const Atlas& atlas) { return std::make_unique<core::Manager>(atlas); }

}  // namespace levelsim
