#include "levelsim/manager.h"

#include <cassert>

#include "net/client_session.h"
#include "net/host_session.h"
#include "streaming/external_streamer.h"
#include "streaming/streamer.h"

namespace levelsim {
namespace core {
namespace {

class Manager final : public Driver, private Streaming::Listener {
 public:
  explicit Manager(const Atlas& atlas)
      : atlas_(atlas),
        systems_(atlas, std::make_unique<Streamer>(atlas.world(), static_cast<Listener&>(*this)),
                 PlayerTracker::Follows::all_triggers) {}
  Manager(const Atlas& atlas, ExternalStreaming part)
      : atlas_(atlas),
        systems_(
            atlas,
            std::make_unique<ExternalStreamer>(atlas.world(), std::move(part), static_cast<Listener&>(*this)),
            PlayerTracker::Follows::only_ground) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    TickContext context(tick, commands);
    now_ = tick.now;
    if (tick.client && !client_) client_ = std::make_unique<ClientSession>(systems_);
    systems_.persistence.begin_tick();
    if (host_) host_->begin_tick();
    if (client_) client_->begin_tick();
    for (const Input& input : inputs) {
      systems_.streaming.hear(input, context);
      std::visit([&](const auto& what) { take(what, context); }, input);
    }
    update(context);
    validate();
    return context.wake();
  }

  // Reports reach nothing but the wait list.
  std::optional<std::uint64_t> state_hash(std::span<const Input> pending) const override {
    if (host_ || client_) return std::nullopt;
    return systems_.phases.wait_list().hash(pending);
  }

 private:
  // Every holder states its needs before anything is loaded or unloaded.
  void update(TickContext& context) {
    systems_.persistence.update(context);
    if (host_) host_->take_changes(context);
    systems_.tracker.update(context);
    client_ ? client_->update(context) : transitions_.update(context);
    if (host_) host_->tell_phase(context);
    systems_.streaming.update(context);
    if (host_) host_->send(context);
    if (client_) client_->send(context);
  }

  void validate() const {
    assert(systems_.streaming.validate().empty());
    assert(systems_.tracker.validate().empty());
    assert(systems_.persistence.validate().empty());
    assert(systems_.phases.validate().empty());
    assert(systems_.levels.validate().empty());
    assert(client_ ? client_->validate().empty() : transitions_.validate().empty());
    assert(!host_ || host_->validate().empty());
  }

  template <class What>
  void take(const What& input, TickContext& context) {
    if constexpr (requires { input.request; }) {
      if (client_)
        return context.command(cmd::Answer{input.request, Outcome::refused, "only the host decides"});
    }
    if constexpr (std::is_same_v<What, in::Connected>) {
      if (!client_ && !host_) host_ = std::make_unique<HostSession>(systems_, transitions_);
    }
    deliver(systems_.tracker, input, context);
    deliver(systems_.phases, input, context);
    deliver(transitions_, input, context);
    deliver(systems_.persistence, input, context);
    if (host_) deliver(*host_, input, context);
    if (client_) deliver(*client_, input, context);
  }

  double distance_to(SceneId scene) const override { return systems_.tracker.distance_to(scene, now_); }
  void scene_opens(SceneId scene, TickContext& context) override {
    if (host_) host_->scene_opens(scene, context);
    systems_.persistence.scene_opens(scene, context);
  }
  void scene_closed(SceneId scene) override { systems_.persistence.scene_closed(scene); }
  void need_changed(SceneId scene) override {
    if (client_) client_->need_changed(scene);
  }

  const Atlas& atlas_;
  Systems systems_;
  TransitionManager transitions_{
      atlas_,           systems_.actions,    systems_.phases, systems_.levels, systems_.streaming,
      systems_.tracker, systems_.persistence};
  // A machine that plays alone has neither session.
  std::unique_ptr<HostSession> host_;
  std::unique_ptr<ClientSession> client_;
  Time now_;
};

}  // namespace
}  // namespace core

std::unique_ptr<Driver> make_manager(const Atlas& atlas) { return std::make_unique<core::Manager>(atlas); }

std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalStreaming part) {
  return std::make_unique<core::Manager>(atlas, std::move(part));
}

}  // namespace levelsim
