#include <utility>

#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

Done either_way(Callback callback) {
  return [callback = std::move(callback)](bool) { callback(); };
}

// One player. It keeps to the scenes, and after any arrival it lets its surroundings load before it walks,
// as a fade-in would: a world is not to blame for a player who appears at a border and steps over it.
class PlayerRoamer final : public Roamer {
 public:
  PlayerRoamer(Simulation& simulation, std::string name, const RoamOdds& odds, DoorCount doors,
               bool takes_exits)
      : Roamer(simulation, "roam." + name, odds),
        players_(simulation.players()),
        atlas_(simulation.setup().atlas),
        name_(std::move(name)),
        doors_(std::move(doors)),
        only_walks_(has_only_walks(odds.drawn)),
        takes_exits_(takes_exits) {}

  void stop() override {
    Roamer::stop();
    if (!id_) return;
    players_.stop(id_);
    move_camera({});
  }

 private:
  void step() override {
    if (!id_) id_ = players_.find(name_);
    const Presence presence = id_ ? players_.presence(id_) : Presence::gone;
    if (presence == Presence::gone) {
      id_ = players_.join(name_, {}, {});
      camera_ = {};
    } else if (presence == Presence::dead) {
      players_.respawn(id_, {}, {});
    }
    if (is_free_to_act()) return act();
    if (has_new_view()) return let_the_view_load();
    wait_until([this] { return has_found_its_feet(); },
               [this] {
                 arrivals_ = players_.arrivals(id_);
                 if (players_.presence(id_) != Presence::present) return wait(1s, then_next_step());
                 has_new_view() ? let_the_view_load() : act();
               });
  }

  bool is_free_to_act() const {
    return players_.presence(id_) == Presence::present && players_.arrivals(id_) == arrivals_ &&
           !has_new_view();
  }

  // Whether the camera has moved or a door has opened since the player last waited for what that brings into
  // view.
  bool has_new_view() const { return camera_ != loaded_camera_ || *doors_ != loaded_doors_; }

  // The driver needs a frame to hear of the change, and another to act on it.
  void let_the_view_load() {
    const Scenes& scenes = simulation().scenes();
    wait(2 * simulation().platform().frame.budget(), [this, &scenes, doors = *doors_] {
      wait_until([this, &scenes] { return has_found_its_feet() && !scenes.is_streaming(); },
                 [this, doors] {
                   loaded_camera_ = camera_;
                   loaded_doors_ = doors;
                   step();
                 });
    });
  }

  bool has_found_its_feet() const {
    const Presence presence = players_.presence(id_);
    if (presence == Presence::present) return simulation().scenes().surrounds(id_);
    return presence == Presence::gone || presence == Presence::dead;
  }

  void act() {
    if (!has_any(weights())) return;
    if (const std::optional<Duration> delay = draw_fixed_delay(); delay > 0s)
      return wait(*delay, [this] { step(); });
    start(draw_action(), {});
  }

  // Out of turn, a player who is away or dead comes back, whatever the action.
  void take(RoamAction action, SceneId target) override {
    const Presence presence = id_ ? players_.presence(id_) : Presence::gone;
    if (presence == Presence::gone || presence == Presence::dead) return next_step();
    if (!is_free_to_act()) return;
    end_step();
    start(action, target);
  }

  void start(RoamAction action, SceneId target) {
    switch (action) {
      case RoamAction::die: players_.die(id_); return rest();
      case RoamAction::leave: return leave();
      case RoamAction::leave_dead:
        players_.die(id_);
        return wait(draw("dead for", 50) * 100ms, [this] { leave(); });
      case RoamAction::look: move_camera(draw_camera()); return rest();
      default: go(action, target);
    }
  }

  void leave() {
    players_.leave(id_);
    rest();
  }

  // Level with the viewpoint. Draws that fall outside the circle give its edge, which matters most.
  Point draw_camera() {
    if (draw("away", 3) == 0) return {};
    Point direction;
    for (const int axis : {0, 1})
      direction[axis] = static_cast<double>((draw(axis == 0 ? "x" : "y", 300) + 150) % 301 - 150) / 100;
    return direction * (simulation().setup().players.look / std::max(length(direction), 1.0));
  }

  void move_camera(Point camera) {
    if (std::exchange(camera_, camera) != camera)
      players_.look(id_, simulation().setup().players.viewpoint + camera);
  }

  void go(RoamAction action, SceneId target) {
    const SceneId here = players_.scene(id_);
    if (!here) return wait(1s, then_next_step());
    const bool walks_anywhere = !target && (action == RoamAction::walk || action == RoamAction::sprint);
    if (walks_anywhere && takes_exits_ && walk_to_an_exit(here, action == RoamAction::sprint)) return;
    if (action == RoamAction::carry) swap_objects(here);
    const Destination goal =
        action == RoamAction::regroup ? draw_companion(here) : draw_destination(here, target);
    if (leads_through_a_locked_door(here, goal)) return wait(1s, then_next_step());
    switch (action) {
      case RoamAction::teleport:
        players_.teleport(id_, goal, either_way(in_this_step([this] { rest(); })));
        break;
      case RoamAction::fast_travel:
        players_.fast_travel(id_, goal, either_way(in_this_step([this] { rest(); })));
        break;
      case RoamAction::turn_back: return turn_back(here, goal);
      case RoamAction::dither: return dither(goal, 2 + draw("turns", 6));
      case RoamAction::stop: return dither(goal, 1);
      default: walk(goal, action == RoamAction::sprint, either_way(then_next_step()));
    }
    if (!only_walks_) cut_short();
  }

  // The ground in an exit of the current level that is nearest to the exit's centre, if a walk can get there.
  std::optional<Destination> ground_in(const LevelExit& exit, SceneId here) const {
    const Level& level = atlas_.world().levels[exit.from];
    for (const SceneId id : atlas_.reachable_from(here)) {
      const Scene& scene = atlas_.world().scenes[id];
      const Box& bounds = *scene.bounds;
      const Point nearest = bounds.nearest_to(bounds_of(exit.shape).centre());
      // Off the very edge, where rounding would decide whether the player has ground.
      const Point point = nearest + (bounds.centre() - nearest) * 1e-4;
      if (scene.space == level.space && contains(exit.shape, point)) return Destination{id, point + offset()};
    }
    return std::nullopt;
  }

  // One walk in four heads for an exit, and asks for its transition on getting there. Returns true if this
  // one does.
  bool walk_to_an_exit(SceneId here, bool sprint) {
    std::vector<const LevelExit*> exits;
    for (const LevelExit& exit : simulation().setup().exits) {
      if (exit.from == simulation().progress().level()) exits.push_back(&exit);
    }
    if (exits.empty() || draw("to an exit", 3) != 1) return false;
    const LevelExit& exit = *exits[static_cast<std::size_t>(draw("exit", std::ssize(exits) - 1))];
    const std::optional<Destination> goal = ground_in(exit, here);
    if (!goal || leads_through_a_locked_door(here, *goal)) return false;
    const Callback leave_level = in_this_step([this, to = exit.to] {
      if (simulation().is_ready()) simulation().requests().transition(to);
      rest();
    });
    walk(*goal, sprint,
         [leave_level, give_up = then_next_step()](bool ok) { ok ? leave_level() : give_up(); });
    return true;
  }

  void rest() { wait(draw("rest", 50) * 100ms, then_next_step()); }

  // Puts down what it carries and takes what lies here.
  void swap_objects(SceneId here) {
    Contents& contents = simulation().contents();
    for (const ObjectId object : atlas_.world().objects.ids()) {
      if (!contents.drop(id_, object) && contents.object(object).scene == here) contents.pick_up(id_, object);
    }
  }

  // The next step may begin before this one has ended, at any moment or at a busy one.
  void cut_short() {
    const std::int64_t cut = draw("cut short", 3);
    if (cut == 1) wait(draw("after", 1000) * 10ms, then_next_step());
    if (cut == 2) wait_for_trouble(then_next_step());
  }

  Point offset() const { return simulation().progress().offset_of(players_.place(id_).space); }

  // Zero draws the centre. Players stay at half the scene's height, and off its very edge.
  Destination draw_destination(SceneId here, SceneId target = {}) {
    const std::span<const SceneId> scenes = atlas_.reachable_from(here);
    const SceneId scene = std::ranges::binary_search(scenes, target)
                              ? target
                              : scenes[static_cast<std::size_t>(draw("scene", std::ssize(scenes) - 1))];
    const Box& bounds = *atlas_.world().scenes[scene].bounds;
    Point point = bounds.centre();
    for (const int axis : {0, 1}) {
      const auto thousandths = static_cast<double>((draw(axis == 0 ? "x" : "y", 996) + 498) % 997 + 2);
      point[axis] = bounds.min[axis] + (bounds.max[axis] - bounds.min[axis]) * thousandths / 1000;
    }
    return {scene, point + offset()};
  }

  Destination draw_companion(SceneId here) {
    const PlayerId other(
        static_cast<std::size_t>(draw("companion", static_cast<std::int64_t>(players_.count()) - 1)));
    const SceneId scene = players_.scene(other);
    if (other == id_ || !std::ranges::binary_search(atlas_.reachable_from(here), scene))
      return draw_destination(here);
    return {scene, players_.place(other).point};
  }

  // In authored coordinates, with a nanosecond for each billionth of the way.
  Leg line_to(const Destination& goal) const {
    return Leg{players_.place(id_).point, *goal.point, Time{}, Time{1s}}.moved(offset() * -1);
  }

  bool is_in_sight(const Destination& goal) {
    const SpaceId space = players_.place(id_).space;
    if (atlas_.world().scenes[goal.scene].space != space) return false;
    atlas_.trace(Layer::ground, space, line_to(goal), trace_);
    std::size_t under_foot = trace_.inside.size();
    return std::ranges::all_of(trace_.crossings, [&](const Crossing& crossing) {
      return (crossing.inside ? ++under_foot : --under_foot) > 0;
    });
  }

  bool leads_through_a_locked_door(SceneId here, const Destination& goal) {
    const Scenes& scenes = simulation().scenes();
    if (!scenes.is_any_volume_disabled()) return false;
    const auto is_locked = [&](SceneId scene) { return scene != here && scenes.is_locked(scene); };
    if (is_in_sight(goal)) {
      return std::ranges::any_of(
          trace_.crossings, [&](const Crossing& crossing) { return is_locked(SceneId(crossing.region)); });
    }
    const Leg line = line_to(goal);
    const auto route = atlas_.route({players_.place(id_).space, line.from}, goal.scene, line.to);
    return route && std::ranges::any_of(*route, [&](const Waypoint& waypoint) {
             return std::ranges::any_of(atlas_.scenes_at(waypoint.place), is_locked);
           });
  }

  void walk(const Destination& goal, bool sprint, Done done) {
    players_.walk(id_, is_in_sight(goal) ? Destination{.point = goal.point} : goal, sprint, std::move(done));
  }

  void turn_back(SceneId here, const Destination& goal) {
    const Destination origin{here, players_.place(id_).point};
    walk(goal, false, either_way(in_this_step([this] {
           if (!players_.is_walking(id_)) next_step();
         })));
    wait_for_trouble([this, origin] {
      const bool is_on_its_way = players_.is_walking(id_) && players_.scene(id_);
      is_on_its_way ? walk(origin, false, either_way(then_next_step())) : next_step();
    });
  }

  // Goes to and fro across the edge of a trigger on the way to `goal`, and then rests. With one turn
  // it stops just past the edge, as between two gates.
  void dither(const Destination& goal, std::int64_t turns) {
    std::vector<Time> edges;
    const Leg line = line_to(goal);
    const bool in_sight = is_in_sight(goal);
    for (const Layer layer : {Layer::gates, Layer::volumes, Layer::radius, Layer::ground}) {
      if (!in_sight) break;
      atlas_.trace(layer, players_.place(id_).space, line, trace_);
      for (const Crossing& crossing : trace_.crossings) edges.push_back(crossing.time);
    }
    if (edges.empty()) return walk(goal, false, either_way(then_next_step()));
    const Time edge = edges[static_cast<std::size_t>(draw("edge", std::ssize(edges) - 1))];
    const double swing = simulation().setup().players.speed * static_cast<double>(1 + draw("swing", 39)) / 20;
    const Duration half(static_cast<std::int64_t>(std::min(swing / length(line.to - line.from), 1.0) * 1e9));
    swing_between(line.at(edge + half) + offset(), line.at(edge - half) + offset(), turns);
  }

  void swing_between(Point to, Point back, std::int64_t turns) {
    if (turns == 0) return rest();
    players_.walk(id_, {.point = to}, false,
                  [go_on = in_this_step([=, this] { swing_between(back, to, turns - 1); }),
                   give_up = then_next_step()](bool ok) { ok ? go_on() : give_up(); });
  }

  Players& players_;
  const Atlas& atlas_;
  std::string name_;
  PlayerId id_;
  DoorCount doors_;
  bool only_walks_, takes_exits_;
  std::int64_t arrivals_ = -1;    // the player's count when it last found its feet
  Point camera_, loaded_camera_;  // from the viewpoint that the world gives
  std::int64_t loaded_doors_ = 0;
  Trace trace_;
};

}  // namespace

std::shared_ptr<Roamer> make_player_roamer(Simulation& simulation, const std::string& name,
                                           const RoamOdds& odds, DoorCount doors) {
  // Only the host can ask for a transition.
  const bool takes_exits = odds.drawn[RoamAction::transition] > 0 && simulation.machine() == host_machine;
  return std::make_shared<PlayerRoamer>(simulation, name, odds_of(RoamerKind::player, odds), std::move(doors),
                                        takes_exits);
}

}  // namespace levelsim
