#pragma once

#include <optional>

#include "levelsim/hash.h"
#include "sim/model/events.h"

namespace levelsim {

// An event that an action may race with.
struct Moment {
  std::uint64_t kind = 0;     // of event, with its phase or outcome, and whether a client had it
  std::uint64_t subject = 0;  // its scene, level or participant
  SceneId scene;
  Time time;
};

// A stage of an operation, such as a phase or a scene's activation, that has just ended.
struct Stage {
  std::uint64_t kind = 0;  // of the moment that began it
  Duration length{};
};

// What a run's events have said so far, as far as steering cares. Its hashes are the same in every run.
class Situation {
 public:
  struct News {
    std::optional<Moment> moment;
    std::optional<Stage> ended;
  };

  News on(const Event& event, const Names& names);

  Time now() const { return now_; }
  Duration frame() const { return frame_ == Duration::max() ? 16ms : frame_; }
  bool is_paused() const { return pauses_ > 0; }
  const Moment& latest() const { return latest_; }
  // The latest moment that changed the scene's state.
  std::uint64_t state_of(SceneId scene) const { return scenes_.has(scene) ? scenes_[scene].kind : 0; }
  // One of the few scenes that had a moment last, if any had. Zero gives the latest.
  SceneId recent_scene(std::size_t back) const { return recent_scenes_[back % recent_scenes_.size()]; }

  // Hashes of the phase and whether the game is paused, with the level or with a count of requests.
  std::uint64_t in_level() const;
  std::uint64_t after_requests(RequestKind kind) const;

 private:
  template <class What>
  News read(const Event& event, const What& what, const Names& names);
  // The host's events.
  void follow(const auto& /*e*/) {}
  void follow(const ev::Frames& e);
  void follow(const ev::PhaseBegan& e);
  void follow(const ev::Requested& e);
  void follow(const ev::Entered& e) { level_ = e.level; }
  void follow(const ev::Paused& /*e*/) { ++pauses_; }
  void follow(const ev::Resumed& /*e*/) { pauses_ -= pauses_ > 0 ? 1 : 0; }
  void follow(const ev::PowerCut& /*e*/) { pauses_ = 0; }

  Time now_;
  Duration frame_ = Duration::max();  // the shortest
  Phase phase_ = Phase::boot;
  LevelId level_;
  int pauses_ = 0;
  EnumMap<RequestKind, std::uint64_t> requests_;  // transitions and restarts count once they begin
  Moment latest_, phase_began_;
  Table<SceneId, Moment> scenes_;
  std::array<SceneId, 4> recent_scenes_;
};

std::uint64_t hash_of_text(std::string_view text);

template <class... Parts>
std::uint64_t hash_of_parts(Parts... parts) {
  constexpr std::uint64_t odd = 0xd6e8feb86659fd93U;
  std::uint64_t hash = 0;
  ((hash = (hash + 1) * odd + static_cast<std::uint64_t>(parts)), ...);
  return hash_with(0, hash);
}

}  // namespace levelsim
