#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// Work from before a restart, a change of level or a player's departure took effect after it.
class StaleWork : public Check {
 public:
  using Check::Check;

  void before(const ev::PhaseBegan& e) {
    const Phase last = run_state.waits.phase();
    if (is_restart(e.phase) ? !is_restart(last) : e.phase == Phase::transition_pre) change_began_ = now();
    if (e.phase == Phase::restart_main) restart_began_ = change_began_;
    if (is_restart(last) && !is_restart(e.phase)) finished_restart_began_ = restart_began_;
  }
  void before(const ev::Entered& /*e*/) {
    if (!is_transition(run_state.waits.phase()) || !run_state.levels.current()) return;
    left_level_ = run_state.levels.current();
    transition_began_ = change_began_;
  }
  void on(const ev::Left& e) { left_at_.touch(e.who) = now(); }
  void on(const ev::Disconnected& e) { left_at_.touch(e.who) = now(); }

  // A script's timers.
  void on(const ev::Delayed& e) {
    std::string overtaken_by = overtaker_of(e);
    if (overtaken_by.empty()) return;
    if (suspects_.size() == most_suspects) suspects_.erase(suspects_.begin());
    suspects_.push_back({e, now(), std::move(overtaken_by)});
  }
  void on(const ev::DelayedEnded& e) {
    std::erase_if(suspects_, [&](const Suspect& suspect) {
      const bool is_its = suspect.work.who == e.who && suspect.work.since == e.since;
      if (is_its) report(suspect);
      return is_its;
    });
  }

  // A driver's late write. What a scene is given on its way to being active is DirtyRestart's to judge.
  void on(const ev::StateApplied& e) {
    if (run_state.state.is_left_over({e.scene, e.key}, e.value) && run_state.scenes[e.scene].is_active())
      late_writes_[{e.scene, e.key}] = e.value;
  }
  void on(const ev::SceneReset& e) { erase_scene(late_writes_, e.scene); }
  // A restore may write a value before it says that its save held it.
  void on(const FrameEnded& e) {
    if (late_writes_.empty() || e.is_cut) return;
    for (const auto& [key, value] : late_writes_) {
      if (run_state.state.is_left_over(key, value)) report_write(key, value);
    }
    late_writes_.clear();
  }

  // A driver's need for a player who has gone. WrongNeeds finds that if the world's own rules apply.
  void on(const ev::Ended& e) {
    if (e.how != Ending::settled || run_state.players.follows_triggers()) return;
    for (const auto& [scene, record] : run_state.scenes) {
      for (const SceneHolder& hold : record.holds) {
        if (hold.kind == Holder::Kind::player && left_at_[hold.holder] && !is_back_[hold.holder])
          report_need(scene, hold.holder);
      }
    }
  }
  void before(const ev::Left& e) { is_back_.touch(e.who) = false; }
  void on(const ev::Arriving& e) { is_back_.touch(e.who) = true; }
  void on(const ev::Joined& e) { is_back_.touch(e.who) = true; }

  void on(const ev::PowerCut& /*e*/) {
    suspects_.clear();
    late_writes_.clear();
  }
  void on(const NamesInUse& names_in_use) {
    keep_names(names_in_use, late_writes_);
    for (const Suspect& suspect : suspects_) names_in_use.keep_all({.what = suspect.work});
    // A long log has ever new players, so those whom nothing else remembers are forgotten.
    for (auto& [who, time] : left_at_) {
      if (!names_in_use.keeps(who)) time.reset();
    }
  }

 private:
  static constexpr std::size_t most_suspects = 256;

  struct Suspect {
    ev::Delayed work;
    Time at;
    std::string overtaken_by;
  };

  // What has ended the world that the work was meant for, or nothing.
  std::string overtaker_of(const ev::Delayed& work) const {
    if (work.player && left_at_[work.player] > work.since)
      return fmt::format("{} left at {}", name(work.player), to_text(*left_at_[work.player]));
    // A player's values and a persistent scene are meant to outlast levels and restarts.
    if ((work.player && work.action == Action::set_state) ||
        (work.scene && world.scenes[work.scene].persistent))
      return {};
    // A participant may reset its own state in any phase of the restart, and keeps it from level to level.
    const bool is_own_state = work.action == Action::set_state && !work.scene;
    const std::optional<Time> restart = is_own_state ? finished_restart_began_ : restart_began_;
    if (restart > work.since) return fmt::format("the game restarted at {}", to_text(*restart));
    if (!is_own_state && transition_began_ > work.since)
      return fmt::format("the game left level {} at {}", name(left_level_), to_text(*transition_began_));
    return {};
  }

  std::string effect_of(const ev::Delayed& work) const {
    const std::string_view target = work.player ? name(work.player) : work.scene ? name(work.scene) : "";
    switch (work.action) {
      case Action::set_state:
        return target.empty() ? "changed its own state" : fmt::format("changed the state of {}", target);
      case Action::move_object: return fmt::format("moved an object to {}", target);
      case Action::die: return fmt::format("killed {}", target);
      case Action::teleport: return fmt::format("moved {}", target);
      default: return fmt::format("asked for a {}", name_of(work.action));
    }
  }

  void report(const Suspect& suspect) {
    const ev::Delayed& work = suspect.work;
    const std::string_view subject =
        name(work.who) == scenario_name && work.where ? name(work.where) : name(work.who);
    findings.report({FindingKind::stale_work, subject, suspect.at}, [&] {
      return Explanation{
          fmt::format("stale work at {}: a timer that {} started at {} {}{}, although {}",
                      to_text(suspect.at), name(work.who) == scenario_name ? "a listener" : name(work.who),
                      to_text(work.since), effect_of(work),
                      work.where ? fmt::format(" ({})", name(work.where)) : "", suspect.overtaken_by),
          "Cancel the task when that happens, or have it check after its wait that its work is still "
          "wanted."};
    });
  }

  void report_write(StateKey key, Name value) {
    findings.report({FindingKind::stale_work, name(key.first), now()}, [&] {
      return Explanation{
          fmt::format("stale work at {}: {} of {} was set back to '{}', its value from before the restart",
                      to_text(now()), name(key.second), name(key.first), name(value)),
          "Drop queued writes, timers and messages when a restart begins."};
    });
  }

  void report_need(SceneId scene, Name player) {
    findings.report({FindingKind::stale_work, name(scene), now()}, [&] {
      return Explanation{fmt::format("stale work at {}: {} is still kept loaded for {}, who left at {}",
                                     to_text(now()), name(scene), name(player), to_text(*left_at_[player])),
                         "When a player leaves, alive or dead, release its scenes and cancel its timers."};
    });
  }

  Time change_began_;  // of the latest transition or restart
  // When the latest of each began: a restart that has reset the world, one that is also over, and a
  // transition that has entered its level.
  std::optional<Time> restart_began_, finished_restart_began_, transition_began_;
  LevelId left_level_;
  Sparse<Name, std::optional<Time>> left_at_;
  Sparse<Name, bool> is_back_;
  std::vector<Suspect> suspects_;
  Values late_writes_;  // of this frame
};

}  // namespace levelsim::check
