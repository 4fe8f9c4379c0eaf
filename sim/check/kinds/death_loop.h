#pragma once

#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// The game kills a player after each restore of one slot, before the player can do anything about it.
class DeathLoop : public Check {
 public:
  using Check::Check;

  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr || request->kind != RequestKind::restore || e.outcome != Outcome::done) return;
    if (request->slot != slot_ || request->back != back_) fates_.clear();
    slot_ = request->slot;
    back_ = request->back;
    restored_ = {now(), run_state.clock.frame};
    for (const auto& [who, player] : run_state.players) {
      Fate& fate = fates_.touch(who);
      if (fate.alive) fate.helpless = fate.timed = 0;  // it has survived the last restore
      fate.is_waiting = player.presence == Player::Presence::absent;
      fate.alive = fate.is_waiting ? std::nullopt : restored_;
      fate.has_moved = player.presence == Player::Presence::standing && player.leg.end > now();
    }
  }

  void on(const ev::Acted& e) {
    if (!restored_ || !e.who) return;
    Fate& fate = fates_.touch(e.who);
    const bool travels = e.action == Action::walk || e.action == Action::sprint ||
                         e.action == Action::teleport || e.action == Action::fast_travel;
    // A respawn at a chosen scene is the game's checkpoint only if it comes with the restore.
    const bool chooses_place = e.action == Action::respawn && e.scene && !is_prompt(*restored_);
    if (chooses_place) fate.is_waiting = false;
    fate.has_moved = fate.has_moved || travels;
  }
  // A player who was dead at the restore, or whom it moves, is exposed from its arrival on.
  void on(const ev::Arriving& e) {
    if (restored_ && e.how == Arrival::carried && is_prompt(*restored_))
      fates_.touch(e.who).is_waiting = true;
  }
  void on(const ev::Arrived& e) {
    if (!fates_[e.who].is_waiting) return;
    Fate& fate = fates_.touch(e.who);
    fate.is_waiting = fate.has_moved = false;
    fate.alive = {now(), run_state.clock.frame};
  }

  void on(const ev::Killed& e) {
    if (!fates_[e.who].alive) return;
    Fate& fate = fates_.touch(e.who);
    const Moment alive = *std::exchange(fate.alive, std::nullopt);
    const Death death{e, run_state.players[e.who].leg.at(now()), now() - alive.time};
    const bool is_alike = e.by == fate.last.killer.by && e.where == fate.last.killer.where;
    const bool is_same_place = death.place == fate.last.place;
    const auto count = [&](int& deaths, bool counts, bool repeats) {
      deaths = !counts || death.lived > longest_delay ? 0 : is_alike && repeats ? deaths + 1 : 1;
    };
    // A hazard that strikes at any time is not the save's doing.
    const bool is_same_time =
        std::chrono::abs(death.lived - fate.last.lived) <= run_state.platform.frame.budget();
    count(fate.helpless, is_prompt(alive) || !fate.has_moved,
          is_prompt(alive) || (is_same_place && is_same_time));
    // One who walks into the same hazard each time could have walked elsewhere.
    count(fate.timed, true, !is_same_place && is_same_time);
    fate.last = death;
    fate.is_waiting = false;
    if (fate.helpless >= helpless_deaths_of_a_loop || fate.timed >= timed_deaths_of_a_loop) report(fate);
  }
  void on(const ev::Left& e) {
    if (restored_) fates_.touch(e.who) = {};
  }
  void on(const NamesInUse& names_in_use) const {
    names_in_use.keep(slot_);
    for (const auto& entry : fates_) {
      names_in_use.keep_all({.what = entry.value.last.killer});
    }
  }

 private:
  // Fewer could be bad luck.
  static constexpr int helpless_deaths_of_a_loop = 3, timed_deaths_of_a_loop = 5;
  static constexpr Duration longest_delay = 5s;

  struct Moment {
    Time time;
    std::int64_t frame;
  };
  struct Death {
    ev::Killed killer{};
    Point place;
    Duration lived{};
  };
  struct Fate {
    std::optional<Moment> alive;  // since when, after the latest restore
    bool is_waiting = false;      // to be put in the world
    bool has_moved = false;       // of its own accord
    // Deaths after restores in a row: with no chance to get away, and after the same time wherever it went.
    int helpless = 0, timed = 0;
    Death last;
  };

  // The driver hears of something in the next frame, and a script of the driver's answer in the one after.
  bool is_prompt(Moment since) const { return run_state.clock.frame - since.frame <= 2 * reaction_frames; }

  void report(const Fate& fate) {
    const ev::Killed& e = fate.last.killer;
    findings.report({FindingKind::death_loop, name(e.who), now()}, [&] {
      return Explanation{
          fmt::format(
              "death loop at {}: {} was killed after each of the last {} restores of slot {}, this time "
              "after {}, by {}{}",
              to_text(now()), name(e.who), std::max(fate.helpless, fate.timed), name(slot_),
              to_text(fate.last.lived), e.by ? name(e.by) : "the game",
              e.where ? fmt::format(" ({})", name(e.where)) : ""),
          "Do not save while a player is dying or in danger, or restore the player to a safe place and "
          "state."};
    });
  }

  Name slot_;  // of the latest restore
  std::int64_t back_ = 0;
  std::optional<Moment> restored_;
  Sparse<Name, Fate> fates_;
};

}  // namespace levelsim::check
