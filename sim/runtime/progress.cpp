#include "sim/runtime/progress.h"

namespace levelsim {

const Announcement* Progress::announced(std::string_view key) const {
  return now_.announcer ? find_announcement(context_.world.levels[now_.announcer], key) : nullptr;
}

Point Progress::offset_of(SpaceId space) const {
  const LevelId level = context_.world.spaces[space].level;
  return level ? offsets_[level].value_or(Point{}) : Point{};
}

void Progress::notify(Signal signal, std::string_view name) {
  for (const Listener& listener : listeners_[signal])
    context_.scheduler.soon([listener, name] { listener(name); });
}

void Progress::run(const cmd::Announce& command) {
  context_.hardware.frames.flush();
  if (now_.phase == Phase::boot) context_.hardware.frames.forget_costliest();
  if (command.phase == Phase::boot) now_.level = {};  // a client boots into each session
  now_.phase = command.phase;
  now_.phase_began = context_.clock.now();
  if (is_restart(command.phase)) now_.last_restart = now_.phase_began;
  if (is_restart(command.phase) && command.tags.bits != 0) now_.last_tagged_restart = now_.phase_began;
  context_.journal.emit(ev::PhaseBegan{command.phase});
  notify(Signal::phase, name_of(command.phase));
}

void Progress::run(const cmd::PlaceLevel& command) {
  offsets_[command.level] = command.offset;
  context_.journal.emit(ev::Placed{command.level, command.offset});
}

void Progress::run(const cmd::SignalLevel& command) {
  context_.journal.emit(ev::LevelSignalled{command.level, command.signal});
  const std::string& name = context_.world.levels[command.level].name;
  switch (command.signal) {
    case LevelSignal::loaded:
      now_.announcer = command.level;
      notify(Signal::level_loaded, name);
      break;
    case LevelSignal::complete: notify(Signal::level_complete, name); break;
    case LevelSignal::unloaded:
      offsets_[command.level].reset();
      // After a transition that was called off, the old level's entries stand again.
      if (now_.announcer == command.level) now_.announcer = now_.level;
      notify(Signal::level_unloaded, name);
      break;
  }
}

void Progress::run(const cmd::EnterLevel& command) {
  now_.level = command.level;
  now_.camera = command.camera_target;
  context_.journal.emit(ev::Entered{command.level, command.camera_target});
}

void Progress::run(const cmd::ShowHud& command) {
  now_.hud = context_.names.intern(command.hud);
  context_.journal.emit(ev::Hud{now_.hud, command.switched});
  if (command.switched) notify(Signal::hud, hud());
}

void Progress::cut_power() {
  now_ = {.phase_began = context_.clock.now()};
  for (std::optional<Point>& offset : offsets_) offset.reset();
}

}  // namespace levelsim
