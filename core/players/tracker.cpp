#include "players/tracker.h"

#include <utility>

#include "levelsim/hot.h"

namespace levelsim::core {

Tracker::Tracker(const Atlas& atlas, const Offsets& offsets, Streamer& streamer)
    : atlas_(atlas),
      guards_(atlas.world().guards),
      offsets_(offsets),
      streamer_(streamer),
      volumes_(atlas),
      wish_list_(atlas) {}

// Where the ground could add nothing to what the volumes ask for, it is not followed.
bool Tracker::needs_ground(const Player& player) const {
  return !volumes_cover_ground_ || player.arriving || player.viewpoint != Point{};
}

void Tracker::follow_ground(Player& player) {
  needs_ground(player) ? player.ground.start(atlas_, Layer::ground, player.space, player.leg)
                       : player.ground.stop();
}

void Tracker::set_leg(Player& player, SpaceId space, const Leg& leg) {
  player.space = space;
  player.leg = leg.moved(offsets_[space] * -1);
  follow_ground(player);
  player.volumes.start(atlas_, Layer::volumes, space, player.leg.moved(player.viewpoint));
  player.gates.start(atlas_, Layer::gates, space, player.leg);
  player.radius.start(atlas_, Layer::radius, space, player.leg);
  player.stale = true;
  next_update_ = {};
}

void Tracker::on(const in::PlayerArriving& arriving, Turn& turn) {
  Player& player = players_.grow_to(arriving.player);
  if (player.exists) pass_gates(player, turn.tick.now);
  player.exists = true;
  player.arriving = arriving.how;
  set_leg(player, arriving.place.space, Leg::standing(arriving.place.point, turn.tick.now));
  if (guards_.teleport_needs || player.carried)
    player.passage.walk_from_entrance(atlas_, {player.space, player.leg.to});
  player.passage.place(player.gates.inside());
}

void Tracker::on(const in::PlayerMoved& moved) {
  if (!players_.has(moved.player) || !players_[moved.player].exists) return;
  Player& player = players_[moved.player];
  pass_gates(player, moved.leg.start);
  set_leg(player, moved.space, moved.leg);
  if (has_gates_ && guards_.swept_gates) player.passage.sense(atlas_.world(), player.gates.inside());
}

void Tracker::on(const in::ViewpointMoved& moved) {
  Player& player = players_.grow_to(moved.player);
  player.viewpoint = moved.offset;
  if (!player.exists) return;
  follow_ground(player);
  player.volumes.start(atlas_, Layer::volumes, player.space, player.leg.moved(player.viewpoint));
  player.stale = true;
  next_update_ = {};
}

void Tracker::on(const in::PlayerLeft& left, Turn& turn) {
  if (!players_.has(left.player)) return;
  release_all(left.player, turn);
  players_[left.player] = {};
  next_update_ = {};
}

void Tracker::on(const in::VolumeSwitched& switched, Turn& turn) {
  volumes_.on(switched, streamer_, turn);
  const bool covered = std::exchange(volumes_cover_ground_, false);
  for (Player& player : players_) {
    if (covered && player.exists) follow_ground(player);
    player.stale = true;
  }
  next_update_ = {};
}

void Tracker::release_all(PlayerId id, Turn& turn) {
  wish_list_.clear();
  replace_wishes(id, wish_list_.wishes(), turn);
}

LEVELSIM_RARE void Tracker::pass_gates(Player& player, Time until) {
  while (player.gates.step(until)) {
    player.stale = true;
    if (guards_.swept_gates) player.passage.sense(atlas_.world(), player.gates.inside());
  }
}

// Only gates are swept. The rest is judged where the player is now, so a thin volume can be jumped.
void Tracker::follow(Player& player, Time now) {
  if (has_gates_) {
    pass_gates(player, now);
    player.passage.sense(atlas_.world(), player.gates.inside());
  }
  const auto catch_up = [&](Follower& follower) {
    while (follower.step(now)) player.stale = true;
    return follower.next_time();
  };
  player.next_crossing = earliest(catch_up(player.ground), catch_up(player.volumes), catch_up(player.radius),
                                  player.gates.next_time());
}

void Tracker::replace_wishes(PlayerId id, std::vector<Wish>& wishes, Turn& turn) {
  const Holder holder{Holder::Kind::player, id.index()};
  std::vector<Wish>& old = players_[id].wishes;
  auto before = old.begin();
  const auto release_up_to = [&](SceneId scene) {
    for (; before != old.end() && before->scene < scene; ++before)
      streamer_.need(before->scene, holder, Want::none, false, turn);
  };
  for (const Wish& wish : wishes) {
    release_up_to(wish.scene);
    const bool known = before != old.end() && before->scene == wish.scene;
    if (!known || before->want != wish.want || before->blocking != wish.blocking) {
      streamer_.need(wish.scene, holder, wish.want, wish.blocking, turn);
    }
    if (known) ++before;
  }
  release_up_to({});
  old.swap(wishes);
}

bool Tracker::follows_only_volumes(const Player& player) const {
  return has_lone_volumes_ && !needs_ground(player) && player.ground.next_time() == never;
}

// For a player who follows only volumes and has only walked on, a crossing changes just its own scenes.
void Tracker::pass_volumes(PlayerId id, Turn& turn) {
  Player& player = players_[id];
  passed_.clear();
  while (const Crossing* crossing = player.volumes.step(turn.tick.now)) {
    if (!volumes_.is_enabled(VolumeId(crossing->region))) continue;
    const Volume& volume = atlas_.world().volumes[VolumeId(crossing->region)];
    for (const SceneId scene : volume.scenes)
      add_sorted(passed_, crossing->inside ? wish_of(volume, scene) : Wish{scene, Want::none});
  }
  player.next_crossing = player.volumes.next_time();
  const auto is_same_scene = [](const Wish& one, const Wish& other) { return one.scene == other.scene; };
  if (std::ranges::adjacent_find(passed_, is_same_scene) != passed_.end()) return restate_wishes(id, turn);
  for (const Wish& wish : passed_) {
    streamer_.need(wish.scene, {Holder::Kind::player, id.index()}, wish.want, wish.blocking, turn);
    wish.want == Want::none
        ? drop_if(player.wishes, [&](const Wish& old) { return is_same_scene(old, wish); })
        : add_sorted(player.wishes, wish);
  }
}

LEVELSIM_RARE void Tracker::restate_wishes(PlayerId id, Turn& turn) {
  Player& player = players_[id];
  player.stale = false;
  wish_list_.clear();
  wish_list_.add_radius(player.radius.inside());
  for (const std::uint32_t region : player.volumes.inside()) {
    if (!volumes_.is_enabled(VolumeId(region))) continue;
    const Volume& volume = atlas_.world().volumes[VolumeId(region)];
    wish_list_.add_volume(volume);
    volumes_.note_wanted(volume, streamer_, turn);
  }
  wish_list_.add_switchers(player.passage);
  wish_list_.add_neighbours(player.ground.inside());
  if (guards_.hold_ground || (player.arriving && guards_.wait_for_ground))
    wish_list_.add_ground(player.ground.inside());
  replace_wishes(id, wish_list_.wishes(), turn);
  player.tests = volumes_.count_tests(player.space, player.volumes.inside(), player.cached_volumes);
}

LEVELSIM_RARE void Tracker::try_to_admit(PlayerId id, Turn& turn) {
  Player& player = players_[id];
  const std::vector<std::uint32_t>& ground = player.ground.inside();
  if (std::ranges::any_of(ground,
                          [&](std::uint32_t scene) { return streamer_.has_failed(SceneId(scene)); })) {
    // It still exists, because the host sends it somewhere else or tries again.
    turn.command(cmd::TurnAway{id});
    release_all(id, turn);
    player.arriving.reset();
    return;
  }
  const auto is_met = [&](const Wish& wish) {
    return streamer_.has_failed(wish.scene) ||
           (wish.want == Want::active ? streamer_.is_active(wish.scene) : streamer_.is_loaded(wish.scene));
  };
  const auto is_active = [&](std::uint32_t scene) { return streamer_.is_active(SceneId(scene)); };
  if (guards_.wait_for_ground && !std::ranges::all_of(ground, is_active)) return;
  if (player.arriving == Arrival::fast_travel && !std::ranges::all_of(player.wishes, is_met)) return;
  turn.command(cmd::Admit{id});
  player.arriving.reset();
  player.carried = false;
  anyone_joined_ = true;
  if (!guards_.hold_ground) restate_wishes(id, turn);
}

LEVELSIM_HOT void Tracker::follow_everyone(Turn& turn) {
  const Time now = turn.tick.now;
  Time next_crossing = never;
  bool anyone_arriving = false;
  std::int64_t tests = 0;
  for (Player& player : players_) {
    if (player.exists && (player.stale || player.next_crossing <= now || player.arriving)) {
      const PlayerId id(static_cast<std::size_t>(&player - &*players_.begin()));
      if (!player.stale && follows_only_volumes(player)) {
        pass_volumes(id, turn);
      } else {
        follow(player, now);
      }
      if (player.stale) restate_wishes(id, turn);
      if (player.arriving) try_to_admit(id, turn);
      anyone_arriving = anyone_arriving || player.arriving.has_value();
      tests += player.tests.now - player.tests.steady;
      if (player.tests.now != player.tests.steady) next_crossing = now + 1ns;
      player.tests.now = player.tests.steady;
    }
    tests += player.tests.steady;
    next_crossing = earliest(next_crossing, player.next_crossing);
  }
  anyone_arriving_ = anyone_arriving;
  if (tests != volume_tests_) turn.command(cmd::VolumeTests{volume_tests_ = tests});
  next_update_ = anyone_arriving_ ? Time{} : next_crossing;
  turn.wake_at(next_crossing);
}

void Tracker::carry_everyone(Place place, Turn& turn) {
  for (const PlayerId id : players_.ids()) {
    Player& player = players_[id];
    if (!player.exists) continue;
    player.carried = true;
    turn.command(cmd::MovePlayer{id, place});
  }
}

bool Tracker::is_anyone_being_carried() const {
  return std::any_of(players_.begin(), players_.end(), [](const Player& player) { return player.carried; });
}

double Tracker::distance_to(SceneId scene, Time now) const {
  const Scene& description = atlas_.world().scenes[scene];
  if (description.level) return 0;  // a transition is waiting for it
  if (!description.bounds) return infinity;
  double nearest = infinity;
  for (const Player& player : players_) {
    if (!player.exists || player.space != description.space) continue;
    const Point at = player.leg.at(now), gap = description.bounds->nearest_to(at) - at;
    nearest = std::min(nearest, dot(gap, gap));
  }
  return std::sqrt(nearest);
}

}  // namespace levelsim::core
