#pragma once

#include <deque>
#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// A player's place or values did not survive another player's join, a transition, a save or a restore.
class LostPlayerState : public Check {
 public:
  using Check::Check;

  void on(const ev::PlayerStateSet& e) {
    for (OwnValues* values : {&live_, &expected_}) write(*values, e);
    if (restore_) restore_->set_since.emplace_back(e);
  }
  // At any other time, as at a death or in a restart, what the driver writes is the game's own change.
  void on(const ev::PlayerStateApplied& e) {
    write(live_, e);
    std::string occasion = run_state.players[e.who].presence == Player::Presence::absent || is_entering(e.who)
                               ? ""
                               : occasion_for(e.who);
    if (occasion.empty()) return write(expected_, e);
    doubts_.try_emplace(e.who, std::move(occasion));
  }

  void before(const ev::Arriving& e) {
    const Player& player = run_state.players[e.who];
    if (e.how == Arrival::join || e.how == Arrival::respawn) entering_.touch(e.who) = true;
    if (e.how == Arrival::join) joiner_ = {e.who};
    if (e.how != Arrival::carried || player.presence != Player::Presence::standing) return;
    const Place to{e.space, e.at};
    if (is_changing()) {
      moved_by_restore_.erase(e.who);
    } else if (restore_ || is_open(RequestKind::restore)) {
      moved_by_restore_[e.who] = authored(to);
    } else {
      judge_move(e.who, {player.space, player.leg.at(now())}, to);
    }
  }
  void on(const ev::Joined& e) { end_entry(e.who); }
  void on(const ev::Arrived& e) { end_entry(e.who); }
  void on(const ev::Left& e) { end_entry(e.who); }
  void on(const ev::Connected& e) { joiner_ = {e.who, run_state.clock.frame}; }

  void on(const ev::Requested& e) {
    if (e.kind == RequestKind::save) take_snapshot(e, false);
  }
  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr) return;
    if (request->kind == RequestKind::save && e.outcome != Outcome::queued)
      take_snapshot(*request, e.outcome == Outcome::done);
    if (request->changes_phase() && is_final(e.outcome)) changed_frame_ = run_state.clock.frame;
    if (request->kind == RequestKind::restore && e.outcome > Outcome::done) moved_by_restore_.clear();
    if (e.outcome != Outcome::done) return;
    if (request->kind == RequestKind::restore) restore_ = {*request};
    if (request->kind == RequestKind::transition) arrived_in_ = request->level;
  }

  void on(const FrameEnded& e) {
    if (e.is_cut) return;
    if (arrived_in_) judge_left_behind(std::exchange(arrived_in_, {}));
    if (restore_) judge_restore();
    if (!doubts_.empty() && !is_changing() && !is_open(RequestKind::restore)) judge_doubts();
  }

  void on(const ev::PowerCut& /*e*/) {
    live_.clear();
    expected_.clear();
    doubts_.clear();
    moved_by_restore_.clear();
    entering_.clear();
    restore_.reset();
    joiner_ = {};
    arrived_in_ = {};
  }
  void on(const NamesInUse& names_in_use) const {
    const auto keep = [&](const OwnValues& values) {
      for (const auto& [key, value] : values) {
        for (const Name each : {key.first, key.second, value}) names_in_use.keep(each);
      }
    };
    keep(live_);
    keep(expected_);
    names_in_use.keep(joiner_.who);
    for (const auto& entry : doubts_) names_in_use.keep(entry.first);
    for (const auto& entry : moved_by_restore_) names_in_use.keep(entry.first);
    if (restore_) {
      names_in_use.keep(restore_->request.slot);
      for (const ev::PlayerStateSet& set : restore_->set_since) names_in_use.keep_all({.what = set});
    }
    for (const Snapshot& snapshot : snapshots_) {
      keep(snapshot.values);
      names_in_use.keep(snapshot.slot);
      for (const auto& entry : snapshot.places) names_in_use.keep(entry.first);
    }
  }

 private:
  using OwnValues = std::map<std::pair<Name, Name>, Name>;  // by player and key
  static constexpr std::size_t most_snapshots = 256;

  // The players at one step of a save: its request, its start or its end. It may hold any of these.
  struct Snapshot {
    RequestId request;
    Name slot;
    Time at;
    bool is_done = false;
    OwnValues values;
    std::map<Name, Place> places;  // authored, of those who stood somewhere
  };
  struct Restore {
    ev::Requested request;
    std::vector<ev::PlayerStateSet> set_since;
  };
  struct Joiner {
    Name who;
    std::optional<std::int64_t> done_frame;
  };

  static void write(OwnValues& values, const auto& e) {
    if (e.value) {
      values[{e.who, e.key}] = e.value;
    } else {
      values.erase({e.who, e.key});
    }
  }

  bool is_entering(Name who) const { return entering_[who]; }
  void end_entry(Name who) {
    if (is_entering(who)) entering_.touch(who) = false;
    if (joiner_.who == who && !joiner_.done_frame) joiner_.done_frame = run_state.clock.frame;
  }
  bool is_open(RequestKind kind) const {
    return std::ranges::any_of(run_state.requests,
                               [&](const OpenRequest& open) { return open.kind == kind; });
  }
  // A driver may move players before it announces a change, and just after it has answered.
  bool is_changing() const {
    return run_state.waits.phase() != Phase::ready || is_open(RequestKind::transition) ||
           is_open(RequestKind::restart) || changed_frame_ >= run_state.clock.frame - reaction_frames;
  }
  Place authored(Place place) const {
    return {place.space, place.point - run_state.levels.offset(place.space).value_or(Point{})};
  }

  // What is going on that ought to leave the player as it is, or nothing.
  std::string occasion_for(Name who) const {
    const Phase phase = run_state.waits.phase();
    if (is_restart(phase) || is_open(RequestKind::restart)) return {};
    if (restore_ || is_open(RequestKind::restore)) return "a restore";
    if (is_transition(phase)) return "a transition";
    const bool is_joining = joiner_.who && (!joiner_.done_frame ||
                                            run_state.clock.frame - *joiner_.done_frame <= reaction_frames);
    if (is_joining) return joiner_.who == who ? "" : fmt::format("the join of {}", name(joiner_.who));
    return is_open(RequestKind::save) ? "a save" : "";
  }

  // A game may move a player for reasons of its own, so only a move in the very frame of a join's start or
  // end is put down to the join.
  void judge_move(Name who, Place from, Place to) {
    if (!joiner_.who || joiner_.who == who || from == to) return;
    const Player& joining = run_state.players[joiner_.who];
    const bool is_with_join =
        joiner_.done_frame
            ? run_state.clock.frame - *joiner_.done_frame <= reaction_frames
            : now() - joining.arriving_since <= reaction_frames * run_state.platform.frame.budget();
    if (!is_with_join) return;
    report(who, [&] {
      return Explanation{fmt::format("{} was moved from {} to {} when {} joined", name(who),
                                     to_text(from.point), to_text(to.point), name(joiner_.who)),
                         "Place only the player who joins, and leave the others where they are."};
    });
  }

  void judge_left_behind(LevelId level) {
    if (run_state.levels.current() != level || !run_state.known_events.has<ev::Arriving>()) return;
    if (run_state.waits.phase() != Phase::ready) return;
    for (const auto& entry : run_state.players) {
      const LevelId own = world.spaces[entry.value.space].level;
      if (entry.value.presence != Player::Presence::standing || own == level) continue;
      report(entry.key, [&] {
        return Explanation{fmt::format("the transition to {} is done, but {} was left behind in {}",
                                       name(level), name(entry.key), own ? name(own) : "the open world"),
                           "Move every player to the new level, also one who is still joining or arriving."};
      });
    }
  }

  void take_snapshot(const ev::Requested& request, bool is_done) {
    if (snapshots_.size() == most_snapshots) snapshots_.pop_front();
    Snapshot& snapshot =
        snapshots_.emplace_back(Snapshot{request.request, request.slot, now(), is_done, expected_});
    for (const auto& [who, player] : run_state.players) {
      if (player.presence == Player::Presence::standing)
        snapshot.places.emplace(who, authored({player.space, player.leg.at(now())}));
    }
  }

  // What a restore may rightly give. Nothing if that is not known; BadSave judges which save it was.
  std::vector<const Snapshot*> allowed_by(const ev::Requested& restore) const {
    const auto last = std::ranges::find_if(snapshots_.rbegin(), snapshots_.rend(), [&](const Snapshot& each) {
      return each.slot == restore.slot && each.is_done;
    });
    if (last == snapshots_.rend() || restore.back != 0) return {};
    const auto first = std::ranges::find(snapshots_, last->request, &Snapshot::request);
    if (first == snapshots_.begin() && snapshots_.size() == most_snapshots) return {};
    if (run_state.faults.since(first->at, {Fault::power_cut, Fault::disk_full})) return {};
    std::vector<const Snapshot*> allowed;
    for (auto each = first; each != snapshots_.end(); ++each) {
      if (each->slot == restore.slot) allowed.push_back(&*each);
    }
    return allowed;
  }

  void judge_restore() {
    const Restore restore = *std::exchange(restore_, std::nullopt);
    const std::vector<const Snapshot*> allowed = allowed_by(restore.request);
    if (!allowed.empty()) {
      for (const auto& entry : run_state.players) judge_restored_values(entry.key, restore, allowed);
      for (const auto& [who, place] : moved_by_restore_) judge_restored_place(who, place, restore, allowed);
    }
    moved_by_restore_.clear();
    doubts_.clear();
    expected_ = live_;
  }

  void judge_restored_values(Name who, const Restore& restore, std::span<const Snapshot* const> allowed) {
    if (run_state.players[who].presence == Player::Presence::absent) return;
    std::string first;
    for (const Snapshot* snapshot : allowed) {
      OwnValues saved = snapshot->values;
      for (const ev::PlayerStateSet& set : restore.set_since) write(saved, set);
      std::string differs = difference(who, saved);
      // A player of whom the save has nothing may keep what it has.
      if (differs.empty() || (!snapshot->places.contains(who) && own_values(snapshot->values, who).empty()))
        return;
      if (first.empty()) first = std::move(differs);
    }
    report(who, [&] {
      return Explanation{fmt::format("after {}, {}, as it was when the game was saved",
                                     describe(run_state, restore.request), first),
                         "Save each player's own values, and write them back with apply_player_state."};
    });
  }

  // Anywhere in the scene of the save will do, as a checkpoint would be, and so will a level's entrance.
  void judge_restored_place(Name who, Place place, const Restore& restore,
                            std::span<const Snapshot* const> allowed) {
    const Atlas& atlas = run_state.setup.atlas;
    const LevelId level = world.spaces[place.space].level;
    if (level && length(atlas.entrance(level).point - place.point) < 1) return;
    const std::vector<SceneId> scenes = atlas.scenes_at(place);
    for (const Snapshot* snapshot : allowed) {
      const auto saved = snapshot->places.find(who);
      if (saved == snapshot->places.end() || saved->second == place) return;
      if (std::ranges::find_first_of(scenes, atlas.scenes_at(saved->second)) != scenes.end()) return;
    }
    report(who, [&] {
      return Explanation{fmt::format("{} put {} at {}, but the game was saved with {} at {}",
                                     describe(run_state, restore.request), name(who), to_text(place.point),
                                     name(who), to_text(allowed.front()->places.at(who).point)),
                         "Save each player's place as it is at that moment, without its level's offset."};
    });
  }

  void judge_doubts() {
    for (const auto& doubt : doubts_) {
      const std::string differs = difference(doubt.first, expected_);
      if (differs.empty()) continue;
      report(doubt.first, [&] {
        return Explanation{fmt::format("after {}, {}", doubt.second, differs),
                           "Give a player back its own latest values, and not a default or an older copy."};
      });
    }
    doubts_.clear();
    expected_ = live_;
  }

  static OwnValues own_values(const OwnValues& all, Name who) {
    return {all.lower_bound({who, Name(0)}), all.upper_bound({who, Name()})};
  }

  // "coins of p1 is '0' and should be '5'", or nothing.
  std::string difference(Name who, const OwnValues& all_expected) const {
    const OwnValues found = own_values(live_, who), wanted = own_values(all_expected, who);
    return found == wanted ? "" : first_difference(run_state, found, wanted);
  }

  template <class Explain>
  void report(Name who, const Explain& explain) {
    findings.report({FindingKind::lost_state, name(who), now()}, [&] {
      Explanation explanation = explain();
      explanation.message.insert(0, fmt::format("lost state at {}: ", to_text(now())));
      return explanation;
    });
  }

  OwnValues live_, expected_;
  std::map<Name, std::string> doubts_;  // whose values the driver has written, and on what occasion
  Sparse<Name, bool> entering_;         // by a join or a respawn
  Joiner joiner_;                       // the latest
  std::optional<std::int64_t> changed_frame_;
  LevelId arrived_in_;              // by a transition that was done in this frame
  std::optional<Restore> restore_;  // that was done in this frame
  std::map<Name, Place> moved_by_restore_;
  std::deque<Snapshot> snapshots_;
};

}  // namespace levelsim::check
