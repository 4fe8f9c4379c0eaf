#include "sim/check/coverage/coverage.h"

#include <bit>

namespace levelsim::check {

Coverage::Coverage(const RunState& shared_state, Findings& run_findings) : Check(shared_state, run_findings) {
  coverage_.arose = circumstance_bit(SceneState::unloaded);
  coverage_.followed_triggers = run_state.players.follows_triggers();
  unload_all();
}

void Coverage::unload_all() {
  scenes_in_ = {};
  scenes_in_[SceneState::unloaded] = world.scenes.size();
}

void Coverage::meet(std::size_t stimulus, SceneId scene) {
  const Phase phase = run_state.waits.phase();
  Circumstances met = circumstance_bit(phase);
  if (scene) {
    met |= circumstance_bit(run_state.scenes[scene].state);
  } else {
    constexpr auto states = all_of<SceneState>();
    for (const SceneState state : states) met |= scenes_in_[state] > 0 ? circumstance_bit(state) : 0;
  }
  for (Circumstances fresh = met & ~coverage_.met[stimulus]; fresh != 0; fresh &= fresh - 1) {
    feature_hits_.note(FeatureKind::pair, stimulus, std::countr_zero(fresh));
  }
  coverage_.met[stimulus] |= met;
  coverage_.arose |= met;

  for (const Wait& wait : run_state.waits.all()) {
    feature_hits_.note(FeatureKind::open_ticket, stimulus, phase, name(wait.who));
  }
}

void Coverage::reach(Landmark kind, std::size_t index) {
  if (coverage_.reached.insert(kind, index)) feature_hits_.note(FeatureKind::landmark, kind, index);
}

void Coverage::on(const Passage& passage) {
  if (!passage.inside || passage.how == Passage::How::arriving) return;
  if (passage.layer == Layer::volumes) reach(Landmark::volume, passage.region);
  if (passage.layer == Layer::gates) reach(Landmark::gate, passage.region);
  if (passage.layer == Layer::ground && passage.how == Passage::How::jumped) {
    find_portal(passage.who, SceneId(passage.region));
  }
}

// No event names a portal: it shows as a jump from one of its ends to the other.
void Coverage::find_portal(Name who, SceneId entered) {
  for (std::size_t i = 0; i < world.portals.size(); ++i) {
    const auto& ends = world.portals[i].ends;
    for (const std::size_t exit : {0U, 1U}) {
      if (ends[exit].scene == entered && is_at(ends[exit], place_of(who)) &&
          is_at(ends[1 - exit], moved_from_)) {
        reach(Landmark::portal, i);
      }
    }
  }
}

Place Coverage::place_of(Name who) const {
  const Player& player = run_state.players[who];
  return {player.space, player.leg.at(now())};
}

bool Coverage::is_at(const Portal::End& end, Place place) const {
  const Scene& scene = world.scenes[end.scene];
  const std::optional<Point> offset = run_state.levels.offset(place.space);
  if (!offset || !scene.bounds || scene.space != place.space) return false;
  // A route keeps a little way off the edge of a scene, where a portal may well be.
  Point size = scene.bounds->max - scene.bounds->min;
  if (scene.bounds->is_flat()) size.z = 0;
  return length(place.point - *offset - end.at) <= length(size) / 512;
}

void Coverage::on(const ev::Requested& e) {
  constexpr int most_repeats = 8;
  const std::uint64_t request =
      1 + static_cast<std::uint64_t>(e.kind) + count_of<RequestKind> * std::uint64_t{e.level.index()};
  repeats_ = request == last_requests_[0] ? std::min(repeats_ + 1, most_repeats) : 0;
  feature_hits_.note(FeatureKind::requests, request, last_requests_[0], last_requests_[1]);
  feature_hits_.note(FeatureKind::repeats, request, repeats_, run_state.levels.current().index());
  last_requests_ = {request, last_requests_[0]};
}

void Coverage::on(const ev::Sometimes& e) {
  if (e.held) feature_hits_.note(FeatureKind::goal, name(e.check));
}

void Coverage::conclude(RunResult& run_result) {
  coverage_.feature_hits = feature_hits_.take();
  run_result.coverage = std::move(coverage_);
}

}  // namespace levelsim::check
