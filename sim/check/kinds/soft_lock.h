#pragma once

#include "sim/check/check.h"
#include "sim/check/waiting/wait_graph.h"

namespace levelsim::check {

// Names what a run that did not settle was waiting for, and a needed scene that a settled one lacks.
class SoftLock : public Check {
 public:
  using Check::Check;

  // Scenes have a reason to come and go while players move and phases change.
  void on(const ev::Moved& /*e*/) { end_still_period(); }
  void on(const ev::Arriving& /*e*/) { end_still_period(); }
  void on(const ev::PhaseBegan& /*e*/) { end_still_period(); }
  void on(const ev::Unloaded& e) { count_drop(e.scene); }
  void on(const ev::LoadCancelled& e) { count_drop(e.scene); }

  // In a game's log, a wait can outlast its limit and then end. These are the events that may end one.
  template <class What>
  requires is_one_of<What, ev::WaitClosed, ev::PhaseBegan, ev::Joined, ev::Arrived, ev::Died, ev::Left,
                     ev::Loaded, ev::Active, ev::LoadAbandoned, ev::Released, ev::PowerCut>
  void before(const What& /*e*/) {
    if (run_state.overdue_before(now()) > oldest_wait_) blame_overdue();
  }

  void on(const ev::Ended& e) {
    if (e.how == Ending::settled && run_state.overdue_before(now()) > oldest_wait_) blame_overdue();
    how_ = e.how;
    if (how_ == Ending::settled) {
      if (!blame_pause(now())) blame_scene(now());
      return;
    }
    // In a busy world, what has only just begun to wait is not what took too long.
    const WaitGraph graph(run_state);
    if (how_ == Ending::outlasted && blame(graph, now() - run_state.setup.checks.settle_limit / 2)) return;
    if (blame(graph, now())) return;
    if (!run_state.waits.pauses().empty()) {
      lock(scenario_name, now(), {}, "the scenario",
           {fmt::format("which cannot go on while {} holds a pause",
                        name(run_state.waits.pauses().front().who)),
            "Players stand still in a pause, so resume before waiting for a walk."});
      return;
    }
    lock(scenario_name, now(), {}, "the game to come to rest",
         {"but something keeps it busy", "Look at the last events for what keeps starting again."});
  }

  // A log that just stops has a soft lock only if a wait can never end, or has already taken too long.
  void on(const LogStopped& /*log_signal*/) {
    const WaitGraph graph(run_state);
    how_ = Ending::stuck;
    if (blame_waits(graph, [this](const Wait& wait) { return has_nobody_to_report(wait); })) return;
    how_.reset();
    const Time cutoff = now() - run_state.setup.checks.settle_limit;
    if (!blame_unended(graph, cutoff)) blame_pause(cutoff);
  }

 private:
  static constexpr int cycling_drops = 3;

  // A stretch of time in which no player set off and no phase began.
  struct StillPeriod {
    std::int64_t number = 0;
    SceneId scene;  // the scene that was dropped most often
    int drops = 0;
  };

  void end_still_period() { still_period_ = {.number = still_period_.number + 1}; }
  void count_drop(SceneId scene) {
    StillPeriod& own = drops_.touch(scene);
    own = {still_period_.number, scene, own.number == still_period_.number ? own.drops + 1 : 1};
    if (own.drops > still_period_.drops) still_period_ = own;
  }
  bool is_cycling() const { return how_ == Ending::outlasted && still_period_.drops >= cycling_drops; }

  // Nobody is left to report, and each guard has let its moment pass. A handler that has merely returned may
  // have handed its ticket on.
  bool has_nobody_to_report(const Wait& wait) const {
    constexpr Duration grace = 1s;
    if (wait.handler != Wait::Handler::threw && wait.handler != Wait::Handler::destroyed) return false;
    return run_state.clock.frame - wait.handler_ended_frame > reaction_frames &&
           (!world.flow.timeout || now() - wait.opened_at > *world.flow.timeout + grace);
  }

  // A log that does not follow a scene that far cannot show that it never got there.
  bool is_known_missing(const SceneRecord& scene) const {
    return scene.is_missing() &&
           (scene.is_resident() ? run_state.known_events.has<ev::Active>()
                                : run_state.known_events.has<ev::LoadRequested, ev::Loaded, ev::Active>());
  }

  // Looks for a lock once for each wait that passes the limit, and not at each event.
  void blame_overdue() {
    const Time cutoff = run_state.overdue_before(now());
    Time next = now();
    bool any_overdue = false;
    const auto note = [&](Time since) {
      if (since >= cutoff) next = std::min(next, since);
      any_overdue = any_overdue || (since < cutoff && since >= oldest_wait_);
    };
    if (run_state.waits.phase() != Phase::ready) note(run_state.waits.phase_began());
    for (const Wait& wait : run_state.waits.all()) note(wait.opened_at);
    for (const auto& [who, player] : run_state.players) {
      if (player.presence == Player::Presence::arriving) note(player.arriving_since);
    }
    for (const auto& [id, scene] : run_state.scenes) {
      if (is_known_missing(scene)) note(scene.needed_at);
    }
    oldest_wait_ = next;
    if (!any_overdue) return;
    is_late_ = true;
    blame_unended(WaitGraph(run_state), cutoff - 1ns);
    is_late_ = false;
  }

  // Each of these considers only what has been waiting since `cutoff`, and says whether it found any.
  bool blame(const WaitGraph& graph, Time cutoff) {
    return blame_waits(graph, cutoff) || blame_cycling() || blame_arrival(cutoff) || blame_scene(cutoff) ||
           blame_phase(cutoff) || blame_pause(cutoff) || blame_scenario(graph, cutoff);
  }

  // This applies to a run that has not come to an end.
  bool blame_unended(const WaitGraph& graph, Time cutoff) {
    return blame_waits(graph, cutoff) || blame_arrival(cutoff) || blame_scene(cutoff) ||
           ((is_late_ || run_state.waits.first_open() == nullptr) && blame_phase(cutoff));
  }

  // Blames only a pause that the game took. The player's and the story's end when the run settles.
  bool blame_pause(Time cutoff) {
    bool found = false;
    for (const Pause& pause : run_state.waits.pauses()) {
      if (!pause.by || pause.since > cutoff) continue;
      const std::string line = pause.where ? fmt::format(" at {}", name(pause.where)) : "";
      lock(name(pause.who), pause.since, run_state.waits.delay_since(pause.by, pause.epoch),
           fmt::format("the end of the pause '{}'", name(pause.who)),
           {fmt::format("which {} began{} and never ended", name(pause.by), line),
            fmt::format("Make {} resume on every path, also when it is interrupted or destroyed.",
                        name(pause.by))});
      found = true;
    }
    return found;
  }

  bool blame_waits(const WaitGraph& graph, Time cutoff) {
    return blame_waits(graph, [cutoff](const Wait& wait) { return wait.opened_at <= cutoff; });
  }
  bool blame_waits(const WaitGraph& graph, const std::function<bool(const Wait&)>& is_overdue) {
    bool found = false;
    for (const Wait& wait : run_state.waits.all()) {
      if (!is_overdue(wait) || !graph.is_root_cause(wait.who)) continue;
      found = true;
      if (wait.handler == Wait::Handler::failed) continue;  // its script error is the finding
      lock(name(wait.who), wait.opened_at, graph.fault_behind(wait.who), name(wait.who),
           explain_wait(run_state, graph, wait));
    }
    return found;
  }

  bool blame_cycling() {
    if (!is_cycling()) return false;
    lock(name(still_period_.scene), now(), {}, fmt::format("scene {}", name(still_period_.scene)),
         {"which is unloaded each time that it loads",
          fmt::format("Find what needs and releases it in turn, or {}.",
                      run_state.core.streaming ? "lengthen streaming.unload" : "keep it for longer")});
    return true;
  }

  bool blame_arrival(Time cutoff) {
    for (const auto& [who, player] : run_state.players) {
      if (player.presence != Player::Presence::arriving || player.arriving_since > cutoff) continue;
      const std::string arrival = fmt::format("the arrival of {} at {}", name(who), to_text(player.leg.to));
      if (const SceneId scene = scene_awaited_by(who, player)) {
        lock_on_scene(scene, player.arriving_since,
                      fmt::format("scene {} ({} cannot arrive at {} without it)", name(scene), name(who),
                                  to_text(player.leg.to)));
      } else if (!blame_phase(cutoff)) {
        lock(name(who), player.arriving_since, {}, arrival,
             {"although no scene that it needs is missing", "Admit a player once its ground is active."});
      }
      return true;
    }
    return false;
  }

  SceneId scene_awaited_by(Name who, const Player& player) const {
    for (const std::uint32_t ground : player.inside(Layer::ground)) {
      if (!run_state.scenes[SceneId(ground)].is_active()) return SceneId(ground);
    }
    for (const auto& [id, scene] : run_state.scenes) {
      if (scene.is_missing() && std::ranges::count(scene.holds, who, &SceneHolder::holder) > 0) return id;
    }
    return {};
  }

  // Blames only the scene that has been missing longest: the others are most likely queued behind it.
  bool blame_scene(Time cutoff) {
    SceneId oldest;
    for (const auto& [id, scene] : run_state.scenes) {
      if (!is_known_missing(scene) || scene.needed_at > cutoff) continue;
      if (id == run_state.scenes.held() && scene.want() != Want::active) continue;
      if (!oldest || scene.needed_at < run_state.scenes[oldest].needed_at) oldest = id;
    }
    if (!oldest) return false;
    lock_on_scene(oldest, run_state.scenes[oldest].needed_at, fmt::format("scene {}", name(oldest)));
    return true;
  }

  bool blame_phase(Time cutoff) {
    const Waits& waits = run_state.waits;
    if (waits.phase() == Phase::ready || waits.phase_began() > cutoff) return false;
    if (waits.first_open() != nullptr && is_late_) {
      lock(name_of(waits.phase()), waits.phase_began(), {}, "the phase to end",
           {fmt::format("which still waits for {}", still_awaited(run_state)),
            "Look at what keeps joining its wait list."});
      return true;
    }
    Explanation why{
        "although nobody is on its wait list",
        advise(run_state.guards.named_tickets, "named_tickets", "End a phase when its wait list is empty.")};
    if (!waits.reports().empty() && waits.extra_reports().empty() && run_state.guards.named_tickets)
      why = {"although everyone on its wait list has reported", advice_on_lost_report(run_state)};
    if (!waits.pauses().empty()) {
      why = {fmt::format("while {} holds a pause", name(waits.pauses().front().who)),
             "End the pause before a transition or a restart."};
    }
    lock(name_of(waits.phase()), waits.phase_began(),
         run_state.faults.since(waits.phase_began(), {Fault::twice, Fault::early, Fault::destroyed}),
         "the phase to end", why);
    return true;
  }

  bool blame_scenario(const WaitGraph& graph, Time cutoff) {
    for (const Block& block : run_state.waits.blocks()) {
      if (name(block.who) != scenario_name || block.since > cutoff) continue;
      const Explanation unknown{
          fmt::format("which is itself in a wait of the kind '{}'", name_of(block.awaited)),
          "Make sure that what the scenario waits for can still happen."};
      lock(scenario_name, block.since, graph.fault_behind(block.who), "the scenario",
           explain_block(run_state, graph, block.who).value_or(unknown));
      return true;
    }
    return false;
  }

  void lock_on_scene(SceneId scene, Time since, std::string_view awaited) {
    const Time first = std::min(since, run_state.scenes[scene].needed_at);
    lock(name(scene), since, run_state.faults.delaying_loads_since(first), awaited,
         explain_scene(run_state, scene));
  }

  void lock(std::string_view subject, Time since, std::optional<Fault> fault, std::string_view awaited,
            const Explanation& why) {
    findings.report({FindingKind::soft_lock, subject, since, fault, is_late_ ? 0 : 1}, [&] {
      return Explanation{
          fmt::format("soft lock in {} at {}: waiting for {}, {}; {}", name_of(run_state.waits.phase()),
                      to_text(since), awaited, why.message, diagnosis()),
          why.advice};
    });
  }

  std::string diagnosis() const {
    if (!is_late_ && how_ && how_ != Ending::outlasted)
      return "the game is stuck, with nothing left that could end the wait";
    const std::string outlasted = fmt::format("the wait took longer than checks.settle_limit ({})",
                                              to_text(run_state.setup.checks.settle_limit));
    if (is_late_) return fmt::format("{}, and was still going on at {}", outlasted, to_text(now()));
    if (!how_) return fmt::format("{} before the log stopped", outlasted);
    if (!is_cycling()) return fmt::format("{}, with work still going on", outlasted);
    return fmt::format("{}, while {} was loaded and unloaded {} times", outlasted, name(still_period_.scene),
                       still_period_.drops);
  }

  std::optional<Ending> how_;  // none for a log that just stops
  Time oldest_wait_;           // no wait that has yet to be judged began earlier
  bool is_late_ = false;       // the wait that is being blamed may yet end
  StillPeriod still_period_;
  Sparse<SceneId, StillPeriod> drops_;
};

}  // namespace levelsim::check
