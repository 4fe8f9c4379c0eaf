#pragma once

#include <map>
#include <set>

#include <optional>
#include <string>
#include "levelsim/geometry.h"
#include "levelsim/world.h"
#include "sim/check/state/levels.h"
#include "sim/model/enum_names.h"
#include "sim/model/setup.h"

namespace levelsim::logs {

// One thing that a log's players did. Each verb is a function of the scenario that plays it again.
struct PathStep {
  // clang-format off
  enum class Verb : std::uint8_t {
    join, walk, door, teleport, fast_travel, respawn, arrived, look, die, leave,
    transition, restart, ready, power_cut, enable_volume, disable_volume, finish,
  };
  // clang-format on

  Time time;
  Verb verb;
  std::string name;         // of a player, a level or a volume
  std::optional<Point> at;  // as authored, so without its level's offset
  LevelId level;
  SceneId scene;  // which gives the space, in a world that has several
  double speed = 0;
};

constexpr auto spellings(PathStep::Verb /*tag*/) {
  return spelt("join", "walk", "door", "teleport", "fast_travel", "respawn", "arrived", "look", "die",
               "leave", "transition", "restart", "ready", "power_cut", "enable_volume", "disable_volume",
               "finish");
}

// Joins a stream of timed positions into few legs. At the time of each position, the leg is within the
// tolerance of it along every axis.
class LegMerger {
 public:
  LegMerger(Point start, Time time, double tolerance)
      : leg_(Leg::standing(start, time)), tolerance_(tolerance) {}

  // Returns the leg that had to end before this position, if any.
  std::optional<Leg> add(Point point, Time time);
  // The leg so far, whose end is the latest position.
  const Leg& leg() const { return leg_; }

 private:
  static constexpr Box any_velocity{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};

  Leg leg_;
  double tolerance_;
  Box velocities_ = any_velocity;  // those that fit every position so far, in units a nanosecond
};

struct RecordedPath {
  std::vector<PathStep> steps;  // in order of time, which starts at zero
  std::set<std::string, std::less<>> remote_players;
  bool is_whole = true;  // false if the log had more steps than a scenario can hold
};

// Picks from a log what its players did, and leaves out what the game made of that.
class PathRecorder {
 public:
  static constexpr std::size_t most_steps = 100'000;

  // A leg strays from the positions that it stands for by no more than `tolerance` along any axis.
  PathRecorder(const Setup& setup, double tolerance) : setup_(setup), tolerance_(tolerance) {}

  // Takes the events as check_logs hands them to its observer.
  void on(const Event& event, const Names& names, bool is_implied);
  RecordedPath finish();

 private:
  using Verb = PathStep::Verb;

  // All points are as authored, without their level's offset.
  struct Walker {
    enum class State : std::uint8_t { standing, arriving, carried, dead };

    std::string machine;  // whose events are followed, since several machines may tell of the player
    State state = State::arriving;
    SpaceId space;
    std::optional<LegMerger> way;  // while it is standing
    std::optional<Leg> announced;  // and not yet known to have been walked
  };

  template <class What>
  void read(const What& /*e*/) {}
  void read(const ev::Arriving& e);
  void read(const ev::Joined& e) { land(e.who, authored(e.space, e.at)); }
  void read(const ev::Arrived& e) { land(e.who, authored(e.space, e.at)); }
  void read(const ev::Moved& e);
  void read(const ev::Viewpoint& e);
  void read(const ev::Died& e);
  void read(const ev::Left& e);
  void read(const ev::Connected& e);
  void read(const ev::Requested& e);
  void read(const ev::PhaseBegan& e);
  void read(const ev::Placed& e);
  void read(const ev::LevelSignalled& e) { levels().on(e); }
  void read(const ev::VolumeSwitched& e);
  void read(const ev::PowerCut& e);

  check::Levels& levels();
  Place authored(SpaceId space, Point placed);
  // Null if this machine's account of the player is not the one that is followed.
  Walker* walker_of(Name who);
  void land(Name name, Place place);
  void jump(std::string_view who, Walker& walker, Place to);
  void reach(std::string_view who, Walker& walker, Point point, Time time);
  void walk_announced(std::string_view who, Walker& walker);
  void halt(std::string_view who, Walker& walker, Walker::State state);
  void add_leg(std::string_view who, SpaceId space, const Leg& leg);
  void add(Verb verb, std::string_view name = {}, std::optional<Place> place = {});

  const Setup& setup_;
  double tolerance_;
  RecordedPath path_;
  std::map<std::string, Walker, std::less<>> walkers_;
  std::map<std::string, check::Levels, std::less<>> levels_;  // by machine
  bool has_requests_ = false;
  Phase phase_ = Phase::ready;
  std::optional<Time> transition_began_;  // while the transition's level is not yet known
  std::optional<Time> first_;

  // These describe the event that is being read.
  const Names* names_ = nullptr;
  std::string_view machine_;
  Time now_;
  bool is_implied_ = false;
};

struct ScenarioHead {
  std::string log;                // for the comment at the top
  std::string world, platform;    // as the scenario is to name them; no platform leaves the world's
  std::vector<std::string> sets;  // each "dotted.key=YAML"
};

// A Lua scenario that plays the path again, and needs no other file but its world.
std::string path_scenario(const RecordedPath& path, const World& world, const ScenarioHead& head);

}  // namespace levelsim::logs
