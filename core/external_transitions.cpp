// The manager's streaming and saves around an external driver that runs the transitions.

#include <cassert>
#include <utility>

#include "flow/phase_actions.h"
#include "levelsim/manager.h"
#include "save/persistence.h"
#include "streaming/streamer.h"

namespace levelsim {
namespace core {
namespace {

// Streams by the world's triggers and by the driver's needs, and admits players.
class StreamingAroundDriver final : public Driver, private Streaming::Listener {
 public:
  StreamingAroundDriver(const Atlas& atlas, std::unique_ptr<Driver> driver)
      : driver_(std::move(driver)),
        atlas_(atlas),
        world_(atlas.world()),
        offsets_(world_.spaces.size()),
        streaming_(world_, *this),
        tracker_(atlas, offsets_, streaming_, PlayerTracker::Follows::all_triggers) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    TickContext context(tick, commands);
    now_ = tick.now;
    if (!std::exchange(has_booted_, true)) boot(context);
    drivers_inputs_.clear();
    for (const Input& input : inputs) {
      streaming_.hear(input, context);
      std::visit([&](const auto& what) { deliver(tracker_, what, context); }, input);
      if (!std::holds_alternative<in::ScriptNeeds>(input)) drivers_inputs_.push_back(input);
    }
    tracker_.update(context);
    if (tracker_.has_anyone_joined()) release_start(context);

    drivers_commands_.clear();
    context.wake_for(driver_->tick(tick, drivers_inputs_, drivers_commands_));
    for (const Command& command : drivers_commands_) pass_on(command, context);
    streaming_.update(context);
    assert(streaming_.validate().empty());
    assert(tracker_.validate().empty());
    return context.wake();
  }

 private:
  // The driver brings every level, even the first.
  void boot(TickContext& context) {
    holds_start_ = !world_.start_level();
    if (holds_start_) streaming_.need(world_.start, {Holder::Kind::start}, Want::active, false, context);
    for (const SceneNeed& need : permanent_needs(atlas_))
      streaming_.need(need.scene, {Holder::Kind::world}, need.want, false, context);
  }

  void release_start(TickContext& context) {
    if (std::exchange(holds_start_, false))
      streaming_.need(world_.start, {Holder::Kind::start}, Want::none, false, context);
  }

  void pass_on(const Command& command, TickContext& context) {
    if (const auto* need = std::get_if<cmd::Need>(&command))
      return streaming_.need(need->scene, need->holder, need->want, false, context);
    if (const auto* place = std::get_if<cmd::PlaceLevel>(&command))
      offsets_[world_.levels[place->level].space] = place->offset;
    if (std::holds_alternative<cmd::EnterLevel>(command)) release_start(context);
    context.commands.push_back(command);
  }

  double distance_to(SceneId scene) const override { return tracker_.distance_to(scene, now_); }

  std::unique_ptr<Driver> driver_;
  const Atlas& atlas_;
  const World& world_;
  Offsets offsets_;
  Streamer streaming_;
  PlayerTracker tracker_;
  std::vector<Input> drivers_inputs_;
  Commands drivers_commands_;
  Time now_;
  bool has_booted_ = false, holds_start_ = false;
};

// Keeps saves, scenes' state and persistent objects, by watching what the driver does to the scenes.
class SavesAroundDriver final : public Driver {
 public:
  SavesAroundDriver(const World& world, std::unique_ptr<Driver> driver)
      : driver_(std::move(driver)), persistence_(world) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    TickContext context(tick, commands);
    persistence_.begin_tick();
    drivers_inputs_.clear();
    for (const Input& input : inputs) {
      if (const auto* unloaded = std::get_if<in::SceneUnloaded>(&input)) close(unloaded->scene);
      if (const auto* ended = std::get_if<in::ReadEnded>(&input); ended != nullptr && !ended->ok)
        close(ended->scene);
      const bool is_for_saves =
          std::visit([&](const auto& what) { return deliver(persistence_, what, context); }, input);
      if (!is_for_saves || std::holds_alternative<in::PlayerStateChanged>(input))
        drivers_inputs_.push_back(input);
    }
    persistence_.update(context);

    drivers_commands_.clear();
    context.wake_for(driver_->tick(tick, drivers_inputs_, drivers_commands_));
    for (const Command& command : drivers_commands_) pass_on(command, context);
    assert(persistence_.validate().empty());
    return context.wake();
  }

 private:
  void close(SceneId scene) {
    if (persistence_.is_open(scene)) persistence_.scene_closed(scene);
  }

  void pass_on(const Command& command, TickContext& context) {
    if (const auto* reset = std::get_if<cmd::ResetScene>(&command))
      return persistence_.reset_for_driver(reset->scene, context);
    const auto* work = std::get_if<cmd::Work>(&command);
    if (work != nullptr && work->step != Step::tear_down && !persistence_.is_open(work->scene))
      persistence_.scene_opens(work->scene, context);
    context.commands.push_back(command);
  }

  std::unique_ptr<Driver> driver_;
  Persistence persistence_;
  std::vector<Input> drivers_inputs_;
  Commands drivers_commands_;
};

}  // namespace
}  // namespace core

std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalTransitions part) {
  return make_manager_with(atlas,
                           ExternalStreamingAndTransitions{
                               std::make_unique<core::StreamingAroundDriver>(atlas, std::move(part.driver))});
}

std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalStreamingAndTransitions part) {
  return std::make_unique<core::SavesAroundDriver>(atlas.world(), std::move(part.driver));
}

}  // namespace levelsim
