#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// No button, action or wait got the player out, and calm play does not end up like that.
class GameSoftLock final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void on(const Event& event) override {
    const Happening& what = event.what;
    if (const auto* fault = std::get_if<ev::FaultInjected>(&what)) fault_ = {fault->fault, event.time};
    if (const auto* requested = std::get_if<ev::FileRequested>(&what))
      requested_at_ = context.text(requested->where);
    if (const auto* loaded = std::get_if<ev::FileLoaded>(&what)) {
      failed_load_ = loaded->failed ? context.text(loaded->file) : "";
      load_ended_ = event.time;
    }
    if (const auto* stuck = std::get_if<ev::Stuck>(&what)) return note(*stuck);

    const bool changes_levels =
        std::holds_alternative<ev::LevelAdded>(what) || std::holds_alternative<ev::LevelRemoved>(what);
    if (changes_levels) began_[Obstacle::no_scene] = began_[Obstacle::waiting] = event.time;
    if (std::holds_alternative<ev::Covered>(what)) began_[Obstacle::covered] = event.time;
    if (std::holds_alternative<ev::PlayerSeen>(what)) began_[Obstacle::immobile] = event.time;
    if (std::holds_alternative<ev::Halted>(what))
      began_[Obstacle::paused] = began_[Obstacle::frozen] = event.time;
    if (std::holds_alternative<ev::Settling>(what)) is_settling_ = true;
    // A fade that stops with time is stuck from then, and not from when it covered the screen.
    if (std::holds_alternative<ev::Halted>(what) && !is_settling_) began_[Obstacle::covered] = event.time;
    const bool is_transition = changes_levels || std::holds_alternative<ev::Covered>(what) ||
                               std::holds_alternative<ev::FileRequested>(what) ||
                               std::holds_alternative<ev::FileLoaded>(what);
    if (is_transition && state.has_booted) transitions_.push_back(event.time);
  }

  void judge(const CalmPlay& calm, Findings& findings, RunResult& /*run_result*/) const override {
    if (!lock_) return;
    const Lock& lock = *lock_;
    const bool is_calm_too = calm.ends_in(lock.place, lock.obstacle);
    if (lock.obstacle == Obstacle::waiting &&
        (is_calm_too || !(calm.has_left_unasked(lock.place) || calm.has_player_in(lock.place))))
      return;
    // A game may well end with a pause or a player who cannot move.
    const bool is_doubtful = lock.obstacle >= Obstacle::frozen && !lock.is_near_transition;
    const FindingFacts facts{.kind = FindingKind::soft_lock,
                             .subject = lock.subject,
                             .at = lock.since,
                             .fault = is_calm_too ? std::nullopt : lock.fault,
                             .severity = is_calm_too || is_doubtful ? Severity::warning : Severity::error};
    findings.report(facts, [&] {
      return Explanation{fmt::format("soft lock at {}: {}; no button, action or wait got out{}",
                                     to_text(lock.since), lock.what,
                                     is_calm_too   ? "; calm play ends like this too, so it may be meant"
                                     : is_doubtful ? "; no scene was changing, so it may be the game's ending"
                                                   : ""),
                         lock.advice};
    });
  }

 private:
  struct Lock {
    Obstacle obstacle;
    std::string place, subject, what, advice;
    Time since;
    bool is_near_transition = false;
    std::optional<Fault> fault;
  };

  void note(const ev::Stuck& stuck) {
    constexpr Duration near = 5s;
    const std::string main = state.main(), object = context.text(stuck.object);
    const std::string where = in_brackets(context.names[stuck.where]);
    Lock lock{
        .obstacle = stuck.obstacle, .place = state.place(), .subject = main, .since = began_[stuck.obstacle]};
    lock.advice =
        "Make a transition end properly when something breaks into it, or ignore input until it is over.";
    switch (stuck.obstacle) {
      case Obstacle::no_scene:
        lock.subject = "no scene";
        lock.what = "the game was left without a scene";
        break;
      case Obstacle::covered:
        lock.subject = object;
        lock.what = fmt::format("the screen stayed covered by {}{}", object, where);
        break;
      case Obstacle::waiting: lock.what = fmt::format("the game stayed in {} without a player", main); break;
      case Obstacle::frozen: lock.what = fmt::format("the time scale stayed 0{} in {}", where, main); break;
      case Obstacle::paused: lock.what = fmt::format("the game stayed paused{} in {}", where, main); break;
      case Obstacle::immobile:
        lock.subject = object;
        lock.what = fmt::format("{} could not move", object);
        break;
    }
    // One line may leave any number of scenes paused.
    if (stuck.where && stuck.obstacle >= Obstacle::frozen) lock.subject = context.text(stuck.where);
    if (!failed_load_.empty() && load_ended_ + near > lock.since) {
      lock.what += fmt::format(" after the load of {}{} failed", failed_load_, in_brackets(requested_at_));
      lock.advice = "Handle a load that fails: try it again, or go back to where the player can choose.";
      lock.since = std::max(lock.since, load_ended_);
    }
    if (fault_ && fault_->second + 4 * near > lock.since) lock.fault = fault_->first;
    lock.is_near_transition = std::ranges::any_of(
        transitions_, [&](Time time) { return std::chrono::abs(time - lock.since) < near; });
    lock_ = std::move(lock);
  }

  EnumMap<Obstacle, Time> began_;
  std::vector<Time> transitions_;
  std::optional<std::pair<Fault, Time>> fault_;
  std::string requested_at_, failed_load_;  // of the latest load
  Time load_ended_;
  bool is_settling_ = false;
  std::optional<Lock> lock_;
};

}  // namespace levelsim::check
