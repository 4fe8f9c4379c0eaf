#pragma once

#include <map>
#include <set>

#include "sim/check/ledger/levels.h"
#include "sim/log/path/leg_merger.h"
#include "sim/log/path/step.h"
#include "sim/model/setup.h"

namespace levelsim::logs {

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

  // As check_logs hands them to its observer.
  void on(const Event& event, const Names& names, bool is_implied);
  RecordedPath finish();

 private:
  using Verb = PathStep::Verb;

  // Points are authored ones.
  struct Walker {
    enum class State : std::uint8_t { standing, arriving, carried, dead };

    std::string machine;  // whose account is followed, since several may give one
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
  std::optional<Time> transition_began_;  // for one whose level is not yet known
  std::optional<Time> first_;

  // Of the event that is being read.
  const Names* names_ = nullptr;
  std::string_view machine_;
  Time now_;
  bool is_implied_ = false;
};

}  // namespace levelsim::logs
