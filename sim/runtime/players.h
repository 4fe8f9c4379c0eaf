#pragma once

#include "sim/runtime/progress.h"

namespace levelsim {

// A scene (its centre), a placed point in the player's own space, or a point in a scene. With neither,
// the entrance of the current level or the start's centre.
struct Destination {
  SceneId scene;
  std::optional<Point> point;
  bool keep_z = false;          // the point has two coordinates, so the player keeps its height
  std::optional<double> speed;  // of this walk alone
};

struct JoinOptions {
  Destination at;
  std::optional<double> speed;
  std::optional<Point> viewpoint;
};

enum class Presence : std::uint8_t {
  gone,
  waiting,   // to join, until the world is ready
  arriving,  // held until its ground is active
  present,
  dead,
};

// A player does one thing at a time: a new order, a transition or a restart cuts the last one short, and
// its `done` gets false. So does an order that cannot be followed just now, a frame later.
class Players {
 public:
  Players(Context& context, const Progress& progress) : context_(context), progress_(progress) {}

  // `done` gets true on arrival; a load that fails is tried again. A name is free again once it has left.
  PlayerId join(std::string_view name, const JoinOptions& options, Done done);
  // A straight line to a point, a route to a scene.
  void walk(PlayerId id, const Destination& to, bool sprint, Done done);
  void stop(PlayerId id);
  // If the destination fails to load, the player comes back and `done` gets false.
  void teleport(PlayerId id, const Destination& to, Done done) {
    travel(id, to, Arrival::teleport, std::move(done));
  }
  void fast_travel(PlayerId id, const Destination& to, Done done) {
    travel(id, to, Arrival::fast_travel, std::move(done));
  }
  void respawn(PlayerId id, const Destination& to, Done done) {
    travel(id, to, Arrival::respawn, std::move(done));
  }
  void die(PlayerId id);
  void leave(PlayerId id);
  void look(PlayerId id, Point offset);

  IdRange<PlayerId> ids() const { return players_.ids(); }
  std::size_t count() const { return players_.size(); }
  // None if nobody of that name has ever joined.
  PlayerId find(std::string_view name) const;
  // How often it has been put down somewhere.
  std::int64_t arrivals(PlayerId id) const { return players_[id].arrivals; }
  Name name(PlayerId id) const { return players_[id].name; }
  Presence presence(PlayerId id) const { return players_[id].presence; }
  bool is_walking(PlayerId id) const { return !players_[id].route.empty(); }
  // Where it stands, is arriving, or was last.
  Place place(PlayerId id) const;
  // The first of the scenes that it stands in, if any.
  SceneId scene(PlayerId id) const;
  // Called at once when a player dies or leaves, while it still stands where it was.
  void on_departure(std::function<void(PlayerId)> hook) { departing_ = std::move(hook); }
  // Called at once when a player has asked to join, or has left.
  void on_membership(std::function<void(bool joins)> hook) { membership_ = std::move(hook); }

  // The run loop's side.
  void drop_out();  // everyone, since the session has ended
  void advance();
  void start_joins();
  void freeze();
  void thaw();
  void stand_still();
  void cut_power();
  void run(const cmd::MovePlayer& command);
  void run(const cmd::Admit& command);
  void run(const cmd::TurnAway& command);
  bool any_moving() const { return next_leg_end_ != never; }
  // When the next leg ends.
  Time next_change() const { return next_leg_end_; }
  // When the longest arrival under way began; `never` if there is none.
  Time oldest_arrival() const;

 private:
  struct Player {
    Name name;
    Presence presence = Presence::gone;
    double speed = 0, pace = 0;  // its own, and that of the current walk
    Point viewpoint;
    SpaceId space = open_world;
    Leg leg;
    std::vector<Waypoint> route;  // placed, last first; the last is where the current leg goes
    Done done;
    Destination joining_at;
    Arrival arrival = Arrival::join;
    Time arriving_since;
    std::int64_t arrivals = 0;
    std::optional<Place> came_from;  // of a teleport
    bool diverted = false;           // it will arrive, but not where it asked to
  };

  std::optional<Place> locate(const Destination& destination, Place from) const;
  Place entrance() const;
  std::vector<Waypoint> plan_route(Place from, const Destination& destination, Place to) const;
  void act(Action action, PlayerId id, const Destination& to = {}, std::optional<Place> place = {});
  void refuse(Done done, Duration delay = {});
  void finish(PlayerId id, bool ok);
  void move(PlayerId id, SpaceId space, const Leg& leg);
  void halt(PlayerId id);
  void start_leg(PlayerId id);
  void travel(PlayerId id, const Destination& to, Arrival how, Done done);
  void begin_arrival(PlayerId id, Place place, Arrival how);
  void remove(PlayerId id, Presence presence);
  void note_leg_ends();

  Context& context_;
  const Progress& progress_;
  Table<PlayerId, Player> players_;
  std::function<void(PlayerId)> departing_;
  std::function<void(bool)> membership_;
  Time next_leg_end_ = never;
  int unplaced_ = 0;  // players who are waiting or arriving, or more
};

}  // namespace levelsim
