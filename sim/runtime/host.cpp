#include "sim/runtime/host.h"

#include <cassert>

#include "levelsim/manager.h"

namespace levelsim {
namespace {

template <class Part, class Command>
concept Runs = requires(Part& part, const Command& command) {
  part.run(command);
};

template <class Command, class... Parts>
void hand_to_its_part(const Command& command, Parts&... parts) {
  static_assert((int{Runs<Parts, Command>} + ...) == 1,
                "exactly one part of the simulator must run each command");
  const auto offer = [&]<class Part>(Part& part) {
    if constexpr (Runs<Part, Command>) part.run(command);
  };
  (offer(parts), ...);
}

}  // namespace

Host::Host(Context& context, Simulation& simulation) : context_(context), simulation_(simulation) {
  hooks_.read_fails = [this](SceneId scene) {
    // No game can cope with failing to boot, so that is not tried.
    const bool booting = simulation_.progress().phase() == Phase::boot;
    return simulation_.scenes().takes_failure(scene) ||
           (!booting && context_.hardware.faults.strikes(Fault::read_error, {}, scene));
  };
  hooks_.activated = [this](SceneId scene) { simulation_.participants().scene_activated(scene); };
  hooks_.unloaded = [this](SceneId scene) {
    simulation_.participants().scene_unloaded(scene);
    simulation_.contents().scene_unloaded(scene);
  };
  context_.order_history.follow(
      [this] { return context_.is_networked ? std::nullopt : driver_->state_hash(context_.hardware.inbox); });
  boot();
}

void Host::boot() {
  context_.engine.emplace(context_.hardware, hooks_);
  const Atlas& atlas = context_.setup.atlas;
  driver_ = context_.options.make_driver ? context_.options.make_driver(atlas) : make_manager(atlas);
  idling_ = dynamic_cast<IdlingDriver*>(driver_.get());
  wake_ = {};
}

Tick Host::current_tick() const {
  const Clock& clock = context_.clock;
  return {clock.now(),
          clock.game_now(),
          clock.is_paused(),
          allowance_,
          context_.engine->memory().ceiling(),
          context_.machine != host_machine};
}

void Host::cut_power() {
  context_.power_is_cut = false;
  context_.hardware.frames.flush();
  context_.journal.emit(ev::PowerCut{});
  context_.hardware.inbox.clear();
  context_.hardware.frames.set_volume_tests(0);
  context_.clock.forget_pauses();
  boot();
  simulation_.peers().cut_power();
  simulation_.save_disk().cut_power();
  simulation_.progress().cut_power();
  simulation_.scenes().cut_power();
  simulation_.contents().cut_power();
  simulation_.players().cut_power();
  simulation_.participants().cut_power();
  simulation_.requests().cut_power();
  simulation_.self_reports().cut_power();
  restores_.clear();
}

void Host::run(const cmd::Announce& command) {
  const bool has_booted = command.phase == Phase::ready && simulation_.progress().phase() == Phase::boot;
  simulation_.progress().run(command);
  simulation_.participants().run(command);
  if (has_booted) simulation_.participants().sample(true);
}

void Host::run(const cmd::Answer& command) {
  const std::optional<RequestKind> done = simulation_.requests().run(command);
  if (done == RequestKind::transition || done == RequestKind::restart) {
    simulation_.participants().sample(done == RequestKind::transition);
  }
  if (!is_final(command.outcome)) return;
  if (const auto restore = restores_.extract(command.request); restore && done)
    simulation_.progress().notify(Signal::restore, restore.mapped());
}

void Host::run(const cmd::KillPlayer& command) {
  simulation_.kill(command.player, {context_.names.intern(driver_name)});
}

template <class Command>
void Host::run(const Command& command) {
  hand_to_its_part(command, *context_.engine, simulation_.scenes(), simulation_.players(),
                   simulation_.participants(), simulation_.progress(), simulation_.contents(),
                   simulation_.save_disk(), simulation_.peers(), simulation_.self_reports());
}

void Host::tick() {
  if (context_.power_is_cut) cut_power();
  const Clock& clock = context_.clock;
  if (!has_news() && clock.now() < wake_.at && context_.options.skip_idle_frames) return;

  context_.order_history.before_tick();
  inputs_.clear();
  inputs_.swap(context_.hardware.inbox);
  simulation_.requests().delivered();
  was_paused_ = clock.is_paused();
  reserved_memory_ = context_.engine->memory().reserved();
  for (const Input& input : inputs_) {
    if (const auto* restore = std::get_if<in::RestoreRequested>(&input))
      restores_.emplace(restore->request, restore->slot);
  }
  context_.is_connecting = false;
  commands_.clear();
  wake_ = driver_->tick(current_tick(), inputs_, commands_);
  for (const Command& command : commands_) std::visit([this](const auto& which) { run(which); }, command);
  if (context_.power_is_cut) cut_power();
}

}  // namespace levelsim
