#include "players/player_tracker.h"

namespace levelsim::core {

PlayerTracker::PlayerTracker(const Atlas& atlas, const Offsets& offsets, Streaming& streaming,
                             Follows follows)
    : atlas_(atlas),
      guards_(atlas.world().guards),
      has_triggers_(follows == Follows::all_triggers),
      offsets_(offsets),
      streaming_(streaming),
      volumes_(atlas),
      collector_(atlas) {}

void PlayerTracker::set_leg(Player& player, SpaceId space, const Leg& leg) {
  player.space = space;
  player.leg = leg.moved(offsets_[space] * -1);
  player.ground.start(atlas_, Layer::ground, space, player.leg);
  if (has_triggers_) {
    player.volumes.start(atlas_, Layer::volumes, space, player.leg.moved(player.viewpoint));
    player.gates.start(atlas_, Layer::gates, space, player.leg);
    player.radius.start(atlas_, Layer::radius, space, player.leg);
  }
  player.stale = true;
  next_update_ = {};
}

void PlayerTracker::on(const in::PlayerArriving& arriving, TickContext& context) {
  Player& player = players_.grow_to(arriving.player);
  if (player.exists) pass_gates(player, context.tick.now);
  if (!player.exists && has_gates_) player.passage.start_at_entrance(atlas_, arriving.place.space);
  player.exists = true;
  player.arriving = arriving.how;
  set_leg(player, arriving.place.space, Leg::standing(arriving.place.point, context.tick.now));
  if (has_gates_ && (guards_.teleport_needs || player.carried))
    player.passage.walk_from_entrance(atlas_, {player.space, player.leg.to});
  player.passage.place(player.gates.inside());
}

void PlayerTracker::on(const in::PlayerMoved& moved) {
  if (!players_.has(moved.player) || !players_[moved.player].exists) return;
  Player& player = players_[moved.player];
  pass_gates(player, moved.leg.start);
  set_leg(player, moved.space, moved.leg);
  if (has_gates_ && guards_.swept_gates) player.passage.sense(atlas_.world(), player.gates.inside());
}

void PlayerTracker::on(const in::ViewpointMoved& moved) {
  Player& player = players_.grow_to(moved.player);
  player.viewpoint = moved.offset;
  if (!player.exists || !has_triggers_) return;
  player.volumes.start(atlas_, Layer::volumes, player.space, player.leg.moved(player.viewpoint));
  player.stale = true;
  next_update_ = {};
}

void PlayerTracker::on(const in::PlayerLeft& left, TickContext& context) {
  if (!players_.has(left.player)) return;
  release_all(left.player, context);
  players_[left.player] = {};
  next_update_ = {};
}

void PlayerTracker::on(const in::VolumeSwitched& switched, TickContext& context) {
  if (!has_triggers_) return;
  volumes_.on(switched, streaming_, context);
  for (Player& player : players_) player.stale = true;
  next_update_ = {};
}

void PlayerTracker::release_all(PlayerId id, TickContext& context) {
  collector_.clear();
  replace_needs(id, collector_.needs(), context);
}

void PlayerTracker::pass_gates(Player& player, Time until) {
  while (player.gates.step(until)) {
    player.stale = true;
    if (guards_.swept_gates) player.passage.sense(atlas_.world(), player.gates.inside());
  }
}

// Only gates are swept. The rest is judged where the player is now, so a thin volume can be jumped.
void PlayerTracker::follow(Player& player, Time now) {
  if (has_gates_) {
    pass_gates(player, now);
    player.passage.sense(atlas_.world(), player.gates.inside());
  }
  const auto catch_up = [&](RegionFollower& follower) {
    while (follower.step(now)) player.stale = true;
    return follower.next_time();
  };
  player.next_crossing = std::min(
      {catch_up(player.ground), catch_up(player.volumes), catch_up(player.radius), player.gates.next_time()});
}

void PlayerTracker::replace_needs(PlayerId id, std::vector<SceneNeed>& needs, TickContext& context) {
  const Holder holder{Holder::Kind::player, id.index()};
  std::vector<SceneNeed>& old = players_[id].needs;
  auto before = old.begin();
  const auto release_up_to = [&](SceneId scene) {
    for (; before != old.end() && before->scene < scene; ++before)
      streaming_.need(before->scene, holder, Want::none, false, context);
  };
  for (const SceneNeed& need : needs) {
    release_up_to(need.scene);
    const bool known = before != old.end() && before->scene == need.scene;
    if (!known || *before != need) {
      streaming_.need(need.scene, holder, need.want, need.blocking, context);
    }
    if (known) ++before;
  }
  release_up_to({});
  old.swap(needs);
}

void PlayerTracker::gather_from_triggers(const Player& player, TickContext& context) {
  for (const std::uint32_t region : player.radius.inside()) collector_.add(radius_need(region));
  for (const std::uint32_t region : player.volumes.inside()) {
    if (!volumes_.is_enabled(VolumeId(region))) continue;
    const Volume& volume = atlas_.world().volumes[VolumeId(region)];
    for (const SceneId scene : volume.scenes) collector_.add(volume_need(volume.usage, scene));
    volumes_.note_wanted(volume, streaming_, context);
  }
  for (const SceneId scene : player.passage.needed()) collector_.add({scene, Want::active});
  collector_.add_neighbours(player.ground.inside());
}

void PlayerTracker::restate_needs(PlayerId id, TickContext& context) {
  Player& player = players_[id];
  player.stale = false;
  if (suspended_) return;
  collector_.clear();
  if (has_triggers_) gather_from_triggers(player, context);
  if (guards_.hold_ground || (player.arriving && guards_.wait_for_ground)) {
    for (const std::uint32_t scene : player.ground.inside()) collector_.add({SceneId(scene), Want::active});
  }
  replace_needs(id, collector_.needs(), context);
  if (has_triggers_)
    player.tests = volumes_.count_tests(player.space, player.volumes.inside(), player.cached_volumes);
}

void PlayerTracker::try_to_admit(PlayerId id, TickContext& context) {
  Player& player = players_[id];
  const std::vector<std::uint32_t>& ground = player.ground.inside();
  if (std::ranges::any_of(ground,
                          [&](std::uint32_t scene) { return streaming_.has_failed(SceneId(scene)); })) {
    // The player still exists, because the host sends it somewhere else or tries again.
    context.command(cmd::TurnAway{id});
    release_all(id, context);
    player.arriving.reset();
    return;
  }
  const auto is_met = [&](const SceneNeed& need) {
    return streaming_.has_failed(need.scene) ||
           (need.want == Want::active ? streaming_.is_active(need.scene) : streaming_.is_loaded(need.scene));
  };
  const auto is_active = [&](std::uint32_t scene) { return streaming_.is_active(SceneId(scene)); };
  if (guards_.wait_for_ground && !std::ranges::all_of(ground, is_active)) return;
  const bool awaits_all_needs =
      player.arriving == Arrival::fast_travel || (player.carried && atlas_.world().flow.loading_screen);
  if (awaits_all_needs && !std::ranges::all_of(player.needs, is_met)) return;
  context.command(cmd::Admit{id});
  player.arriving.reset();
  player.carried = false;
  anyone_joined_ = true;
  if (!guards_.hold_ground) restate_needs(id, context);
}

void PlayerTracker::follow_everyone(TickContext& context) {
  const Time now = context.tick.now;
  Time next_crossing = never;
  bool anyone_arriving = false;
  std::int64_t tests = 0;
  for (const PlayerId id : players_.ids()) {
    Player& player = players_[id];
    if (player.exists && (player.stale || player.next_crossing <= now || player.arriving)) {
      follow(player, now);
      if (player.stale) restate_needs(id, context);
      if (player.arriving && !suspended_) try_to_admit(id, context);
      anyone_arriving = anyone_arriving || player.arriving.has_value();
      tests += player.tests.now - player.tests.steady;
      if (player.tests.now != player.tests.steady) next_crossing = now + 1ns;
      player.tests.now = player.tests.steady;
    }
    tests += player.tests.steady;
    next_crossing = std::min(next_crossing, player.next_crossing);
  }
  if (tests != volume_tests_) context.command(cmd::VolumeTests{volume_tests_ = tests});
  next_update_ = anyone_arriving ? Time{} : next_crossing;
  context.wake_at(next_crossing);
}

void PlayerTracker::carry_everyone(Place place, TickContext& context) {
  for (const PlayerId id : players_.ids()) {
    Player& player = players_[id];
    if (!player.exists) continue;
    player.carried = true;
    context.command(cmd::MovePlayer{id, place});
  }
}

void PlayerTracker::suspend(TickContext& context) {
  suspended_ = true;
  for (const PlayerId id : players_.ids()) release_all(id, context);
}

bool PlayerTracker::is_anyone_being_carried() const {
  return std::any_of(players_.begin(), players_.end(), [](const Player& player) { return player.carried; });
}

double PlayerTracker::distance_to(SceneId scene, Time now) const {
  const Scene& description = atlas_.world().scenes[scene];
  if (description.level) return 0;  // a transition is waiting for the scene
  if (!description.bounds) return infinity;
  double nearest = infinity;
  for (const Player& player : players_) {
    if (!player.exists || player.space != description.space) continue;
    const Point at = player.leg.at(now), gap = description.bounds->nearest_to(at) - at;
    nearest = std::min(nearest, dot(gap, gap));
  }
  return std::sqrt(nearest);
}

Violation PlayerTracker::validate() const {
  for (const Player& player : players_) {
    if (!player.exists && (player.arriving || player.carried || !player.needs.empty()))
      return "a player who has left is still served";
    if (player.exists && player.stale) return "a player's needs are out of date";
    if (!std::ranges::is_sorted(player.needs, {}, &SceneNeed::scene))
      return "a player's needs are out of order";
    for (const SceneNeed& need : player.needs) {
      if (streaming_.want(need.scene) < need.want) return "streaming has lost a player's need";
    }
  }
  return {};
}

}  // namespace levelsim::core
