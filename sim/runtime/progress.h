#pragma once

#include "sim/runtime/context.h"

namespace levelsim {

enum class Signal : std::uint8_t { phase, level_loaded, level_complete, level_unloaded, hud, restore };
constexpr auto spellings(Signal /*tag*/) {
  return spelt("phase", "level_loaded", "level_complete", "level_unloaded", "hud", "restore");
}

// Where the game has got to, as the driver has announced it: the phase, the level and what goes with it.
class Progress {
 public:
  // Gets the name of the phase, the level, the HUD that has been switched to, or the slot that was restored.
  using Listener = std::function<void(std::string_view)>;

  explicit Progress(Context& context) : context_(context), offsets_(context.world.levels.size()) {}

  Phase phase() const { return now_.phase; }
  Time phase_began() const { return now_.phase_began; }
  // When any restart, and one that addresses only some participants, last entered a phase.
  std::optional<Time> last_restart() const { return now_.last_restart; }
  std::optional<Time> last_tagged_restart() const { return now_.last_tagged_restart; }
  // The one that players are in; none in the open world.
  LevelId level() const { return now_.level; }
  // An entry of the level that announced itself last, or null.
  const Announcement* announced(std::string_view key) const;
  std::string_view hud() const { return context_.names[now_.hud]; }
  std::optional<Point> camera() const { return now_.camera; }
  std::optional<Point> offset(LevelId level) const { return offsets_[level]; }
  // What to add to an authored point of this space.
  Point offset_of(SpaceId space) const;

  void listen(Signal signal, Listener listener) { listeners_[signal].push_back(std::move(listener)); }

  // The run loop's side.
  void notify(Signal signal, std::string_view name);  // the name must last for the run
  void run(const cmd::Announce& command);
  void run(const cmd::PlaceLevel& command);
  void run(const cmd::SignalLevel& command);
  void run(const cmd::EnterLevel& command);
  void run(const cmd::ShowHud& command);
  void cut_power();

 private:
  struct SinceBoot {
    Phase phase = Phase::boot;
    Time phase_began;
    LevelId level, announcer;
    Name hud;
    std::optional<Point> camera;
    std::optional<Time> last_restart, last_tagged_restart;
  };

  Context& context_;
  SinceBoot now_;
  Table<LevelId, std::optional<Point>> offsets_;
  EnumMap<Signal, std::vector<Listener>> listeners_;
};

}  // namespace levelsim
