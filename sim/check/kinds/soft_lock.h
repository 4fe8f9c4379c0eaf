#pragma once

#include "sim/check/check.h"
#include "sim/check/waiting/reasons.h"

namespace levelsim::check {

// Names what a run that did not settle was waiting for, and a needed scene that a settled one lacks.
class SoftLock : public Check {
 public:
  using Check::Check;

  // Scenes have a reason to come and go while players move and phases change.
  void on(const ev::Moved& /*e*/) { stir(); }
  void on(const ev::Arriving& /*e*/) { stir(); }
  void on(const ev::PhaseBegan& /*e*/) { stir(); }
  void on(const ev::Unloaded& e) { count_drop(e.scene); }
  void on(const ev::LoadCancelled& e) { count_drop(e.scene); }

  void on(const ev::Ended& e) {
    how_ = e.how;
    if (how_ == Ending::settled) {
      blame_scene(now());
      return;
    }
    // In a busy world, what has only just begun to wait is not what took too long.
    const WaitGraph graph(ledger);
    if (how_ == Ending::outlasted && blame(graph, now() - ledger.setup.checks.settle_limit / 2)) return;
    if (blame(graph, now())) return;
    if (!ledger.waits.pauses().empty()) {
      lock(scenario_name, now(), {}, "the scenario",
           {fmt::format("which cannot go on while {} holds a pause", name(ledger.waits.pauses().front().who)),
            "Players stand still in a pause, so resume before waiting for a walk."});
      return;
    }
    lock(scenario_name, now(), {}, "the world to come to rest",
         {"but something is always pending", "Look at the last events for what keeps starting again."});
  }

  // Only what can never end, or has already taken too long.
  void on(const LogStopped& /*aside*/) {
    const WaitGraph graph(ledger);
    how_ = Ending::stuck;
    if (blame_waits(graph, [this](const Wait& wait) { return is_forsaken(wait); })) return;
    how_.reset();
    const Time cutoff = now() - ledger.setup.checks.settle_limit;
    if (blame_waits(graph, cutoff) || blame_arrival(cutoff) || blame_scene(cutoff)) return;
    if (ledger.waits.first_open() == nullptr) blame_phase(cutoff);
  }

 private:
  static constexpr int cycling_drops = 3;

  // A stretch of time in which no player set off and no phase began.
  struct Calm {
    std::int64_t number = 0;
    SceneId scene;  // the one dropped most often
    int drops = 0;
  };

  void stir() { calm_ = {.number = calm_.number + 1}; }
  void count_drop(SceneId scene) {
    Calm& own = drops_.touch(scene);
    own = {calm_.number, scene, own.number == calm_.number ? own.drops + 1 : 1};
    if (own.drops > calm_.drops) calm_ = own;
  }
  bool is_cycling() const { return how_ == Ending::outlasted && calm_.drops >= cycling_drops; }

  // Nobody is left to report, and each guard has let its moment pass. A handler that has merely returned may
  // have handed its ticket on.
  bool is_forsaken(const Wait& wait) const {
    constexpr Duration grace = 1s;
    if (wait.handler != Wait::Handler::threw && wait.handler != Wait::Handler::destroyed) return false;
    return ledger.clock.frame - wait.handler_ended_frame > reaction_frames &&
           (!world.flow.timeout || now() - wait.opened_at > *world.flow.timeout + grace);
  }

  // A log that does not follow a scene that far cannot show that it never got there.
  bool is_known_missing(const SceneRecord& scene) const {
    return scene.is_missing() &&
           (scene.is_resident() ? ledger.vocabulary.has<ev::Active>()
                                : ledger.vocabulary.has<ev::LoadRequested, ev::Loaded, ev::Active>());
  }

  // Each of these considers only what has been waiting since `cutoff`, and says whether it found any.
  bool blame(const WaitGraph& graph, Time cutoff) {
    return blame_waits(graph, cutoff) || blame_cycling() || blame_arrival(cutoff) || blame_scene(cutoff) ||
           blame_phase(cutoff) || blame_scenario(graph, cutoff);
  }

  bool blame_waits(const WaitGraph& graph, Time cutoff) {
    return blame_waits(graph, [cutoff](const Wait& wait) { return wait.opened_at <= cutoff; });
  }
  bool blame_waits(const WaitGraph& graph, const std::function<bool(const Wait&)>& is_overdue) {
    bool found = false;
    for (const Wait& wait : ledger.waits.all()) {
      if (wait.closed || !is_overdue(wait) || !graph.is_root_cause(wait.who)) continue;
      lock(name(wait.who), wait.opened_at, graph.fault_behind(wait.who), name(wait.who),
           explain_wait(ledger, graph, wait));
      found = true;
    }
    return found;
  }

  bool blame_cycling() {
    if (!is_cycling()) return false;
    lock(name(calm_.scene), now(), {}, fmt::format("scene {}", name(calm_.scene)),
         {"which never stays", "Find what needs and releases it in turn, or lengthen streaming.unload."});
    return true;
  }

  bool blame_arrival(Time cutoff) {
    for (const auto& [who, player] : ledger.players) {
      if (player.presence != Player::Presence::arriving || player.arriving_since > cutoff) continue;
      const std::string arrival = fmt::format("the arrival of {} at {}", name(who), to_text(player.leg.to));
      if (const SceneId scene = scene_awaited_by(who, player)) {
        lock_on_scene(scene, player.arriving_since, fmt::format("{} to get scene {}", arrival, name(scene)));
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
      if (!ledger.scenes[SceneId(ground)].is_active()) return SceneId(ground);
    }
    for (const auto& [id, scene] : ledger.scenes) {
      if (scene.is_missing() && std::ranges::count(scene.holds, who, &Hold::holder) > 0) return id;
    }
    return {};
  }

  // Only the one that has been missing longest: the others are most likely queued behind it.
  bool blame_scene(Time cutoff) {
    SceneId oldest;
    for (const auto& [id, scene] : ledger.scenes) {
      if (!is_known_missing(scene) || scene.needed_at > cutoff) continue;
      if (id == ledger.scenes.held() && scene.want() != Want::active) continue;
      if (!oldest || scene.needed_at < ledger.scenes[oldest].needed_at) oldest = id;
    }
    if (!oldest) return false;
    lock_on_scene(oldest, ledger.scenes[oldest].needed_at, fmt::format("scene {}", name(oldest)));
    return true;
  }

  bool blame_phase(Time cutoff) {
    const Waits& waits = ledger.waits;
    if (waits.phase() == Phase::ready || waits.phase_began() > cutoff) return false;
    Story why{"although nobody is on its wait list", advise(world.guards.named_tickets, "named_tickets",
                                                            "End a phase when its wait list is empty.")};
    if (!waits.pauses().empty()) {
      why = {fmt::format("while {} holds a pause", name(waits.pauses().front().who)),
             "End the pause before a transition or a restart."};
    }
    lock(name_of(waits.phase()), waits.phase_began(),
         ledger.faults.since(waits.phase_began(), {Fault::twice, Fault::early, Fault::destroyed}),
         "the phase to end", why);
    return true;
  }

  bool blame_scenario(const WaitGraph& graph, Time cutoff) {
    for (const Block& block : ledger.waits.blocks()) {
      if (name(block.who) != scenario_name || block.since > cutoff) continue;
      const Story unknown{fmt::format("which is blocked on {}", name_of(block.awaited)),
                          "Make sure that what the scenario waits for can still happen."};
      lock(scenario_name, block.since, graph.fault_behind(block.who), "the scenario",
           explain_block(ledger, graph, block.who).value_or(unknown));
      return true;
    }
    return false;
  }

  void lock_on_scene(SceneId scene, Time since, std::string_view awaited) {
    const Time first = std::min(since, ledger.scenes[scene].needed_at);
    lock(name(scene), since, ledger.faults.delaying_loads_since(first), awaited,
         explain_scene(ledger, scene));
  }

  void lock(std::string_view subject, Time since, std::optional<Fault> fault, std::string_view awaited,
            const Story& why) {
    findings.report({FindingKind::soft_lock, subject, since, fault}, [&] {
      return Story{fmt::format("soft lock in {} at {}: waiting for {}, {}; {}", name_of(ledger.waits.phase()),
                               to_text(since), awaited, why.message, diagnosis()),
                   why.advice};
    });
  }

  std::string diagnosis() const {
    if (how_ && how_ != Ending::outlasted) return "stuck: nothing pending can end it";
    const std::string outlasted =
        fmt::format("it outlasted settle_limit ({})", to_text(ledger.setup.checks.settle_limit));
    if (!how_) return fmt::format("slow: {} before the log stopped", outlasted);
    if (!is_cycling()) return fmt::format("slow: {} with work still pending", outlasted);
    return fmt::format("cycling: {} while {} was loaded and dropped {} times", outlasted, name(calm_.scene),
                       calm_.drops);
  }

  std::optional<Ending> how_;  // none for a log that just stops
  Calm calm_;
  Sparse<SceneId, Calm> drops_;
};

}  // namespace levelsim::check
