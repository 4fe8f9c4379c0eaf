#include "streaming/external_streamer.h"

#include <utility>

namespace levelsim::core {
namespace {

// The manager's holders get numbers above those of the game's own scripts.
std::uint32_t script_number_of(Holder holder) {
  constexpr std::uint32_t kind_shift = 24, first = 0x8000'0000;
  if (holder.kind == Holder::Kind::script) return holder.index;
  return first | static_cast<std::uint32_t>(holder.kind) << kind_shift | holder.index;
}

template <class... Kinds>
bool holds_any_of(const Input& input) {
  return (std::holds_alternative<Kinds>(input) || ...);
}

}  // namespace

ExternalStreamer::ExternalStreamer(const World& world, ExternalStreaming external, Listener& listener)
    : world_(world),
      external_(std::move(external)),
      listener_(listener),
      needs_(world.scenes.size()),
      drivers_needs_(world.scenes.size()),
      unanswered_(world.scenes.size()),
      is_open_(world.scenes.size()) {}

void ExternalStreamer::need(SceneId scene, Holder holder, Want want, bool blocking, TickContext& context) {
  const bool changed = needs_.set(scene, holder, want, blocking) != want;
  if (changed) {
    unanswered_.add(scene);
    listener_.need_changed(scene);
  }
  if (holder.kind == Holder::Kind::player) return;
  if (changed) context.command(cmd::Need{scene, holder, want});
  if (changed || holder.kind == Holder::Kind::script)
    inputs_.emplace_back(in::ScriptNeeds{script_number_of(holder), scene, want, blocking});
}

void ExternalStreamer::hear(const Input& input, TickContext& context) {
  using namespace in;
  if (const auto* needs = std::get_if<ScriptNeeds>(&input))
    need(needs->scene, {Holder::Kind::script, needs->script}, needs->want, needs->blocking, context);
  if (const auto* unloaded = std::get_if<SceneUnloaded>(&input)) close(unloaded->scene);
  if (const auto* ended = std::get_if<ReadEnded>(&input); ended != nullptr && !ended->ok) close(ended->scene);
  if (holds_any_of<ReadEnded, WorkDone, SceneUnloaded, VolumeSwitched, PlayerArriving, PlayerMoved,
                   ViewpointMoved, PlayerLeft, DeadPlayerLeft, PlayerStateChanged>(input)) {
    inputs_.push_back(input);
  }
}

void ExternalStreamer::close(SceneId scene) {
  if (is_open_[scene]) listener_.scene_closed(scene);
  is_open_[scene] = false;
}

void ExternalStreamer::update(TickContext& context) {
  commands_.clear();
  context.wake_for(external_.driver->tick(context.tick, inputs_, commands_));
  inputs_.clear();
  for (const Command& command : commands_) pass_on(command, context);
  // The other systems have had their update, and can see the driver's answer only in the next tick.
  if (!unanswered_.empty()) context.wake_next_frame();
  unanswered_.clear();
}

void ExternalStreamer::pass_on(const Command& command, TickContext& context) {
  if (const auto* stated = std::get_if<cmd::Need>(&command)) {
    if (stated->holder.kind == Holder::Kind::script) return;  // `need` has stated scripts' needs already
    drivers_needs_.set(stated->scene, stated->holder, stated->want, false);
    listener_.need_changed(stated->scene);
    context.wake_next_frame();  // a level that is leaving may be waiting for this scene
  }
  const auto* work = std::get_if<cmd::Work>(&command);
  if (work != nullptr && work->step != Step::tear_down && !is_open_[work->scene]) {
    is_open_[work->scene] = true;
    listener_.scene_opens(work->scene, context);
  }
  context.commands.push_back(command);
}

// The driver's own needs count only once it has had the chance to follow a change in the manager's.
Want ExternalStreamer::want(SceneId scene) const {
  return std::max(needs_.want(scene), unanswered_.contains(scene) ? Want::none : drivers_needs_.want(scene));
}

bool ExternalStreamer::is_loaded(SceneId scene) const {
  return is_in_memory(state(scene)) && state(scene) != SceneState::deactivating;
}

// The manager asked only for a level's own scenes, so it does not wait for those that surround the level.
bool ExternalStreamer::is_gone(SceneId scene) const {
  return !world_.scenes[scene].level || !is_in_memory(state(scene));
}

// A new need gives the driver one tick in which to try a failed scene again.
bool ExternalStreamer::has_failed(SceneId scene) const {
  return world_.guards.report_failures && state(scene) == SceneState::failed && !unanswered_.contains(scene);
}

Violation ExternalStreamer::validate() const {
  return inputs_.empty() && unanswered_.empty() ? "" : "a need was stated after the driver's tick";
}

}  // namespace levelsim::core
