#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A player stood in a scene that was not active. Also keeps the least lead of a scene over a player.
class LateScene : public Check {
 public:
  using Check::Check;

  void on(const Passage& passage) {
    if (passage.layer != Layer::ground) return;
    const SceneId scene(passage.region);
    if (!passage.inside) {
      close(passage.time, End::left,
            [&](const Gap& gap) { return gap.who == passage.who && gap.scene == scene; });
    } else if (run_state.players[passage.who].presence == Player::Presence::standing) {
      enter(passage, scene);
    }
  }

  void on(const ev::Active& e) {
    close(now(), End::active, [&](const Gap& gap) { return gap.scene == e.scene; });
  }
  void before(const ev::Inactive& e) { pull_away(e.scene); }
  void before(const ev::Dormant& e) { pull_away(e.scene); }
  void before(const ev::Unloaded& e) { pull_away(e.scene); }
  void on(const ev::LoadFailed& e) {
    for (Gap& gap : gaps_) gap.had_failed = gap.had_failed || gap.scene == e.scene;
  }
  void on(const ev::LoadAbandoned& e) {
    if (!run_state.scenes[e.scene].is_lost_to_faults()) return;
    std::erase_if(gaps_, [&](const Gap& gap) { return gap.scene == e.scene; });
  }
  void on(const ev::Memory& e) { memory_ = e.bytes; }
  void on(const ev::Ended& /*e*/) { close_all(); }
  void on(const LogStopped& /*log_signal*/) { close_all(); }
  void on(const NamesInUse& names_in_use) const {
    for (const Gap& gap : gaps_) names_in_use.keep(gap.who);
  }

  void conclude(RunResult& run_result) const { run_result.least_lead = least_lead_; }

 private:
  enum class Start : std::uint8_t { walked, jumped, arrived, pulled_away };
  enum class End : std::uint8_t { active, left, run_ended };

  // A player is standing in a scene that is not active. The fields describe the moment at which that began.
  struct Gap {
    Name who;
    SceneId scene;
    Time since;
    Start start;
    SceneState state;
    Time needed_at, requested_at;
    double speed = 0;
    SceneId behind;  // the held scene that blocked its read
    Bytes memory_in_use;
    bool had_failed = false;  // a read failed, before that moment or while the player stood there
    Point at;                 // authored
  };

  void enter(const Passage& passage, SceneId id) {
    const SceneRecord& scene = run_state.scenes[id];
    const Start start = passage.how == Passage::How::walked   ? Start::walked
                        : passage.how == Passage::How::jumped ? Start::jumped
                                                              : Start::arrived;
    if (scene.is_active()) {
      if (start != Start::arrived) note_lead({passage.time - scene.active_at, id});
    } else if (!scene.is_lost_to_faults()) {
      const Leg& leg = run_state.players[passage.who].leg;
      const bool moving = start == Start::walked && leg.end > leg.start;
      const double speed = moving ? length(leg.to - leg.from) / seconds(leg.end - leg.start) : 0;
      gaps_.push_back(
          {passage.who, id, passage.time, start, scene.state,
           scene.holds.empty() ? passage.time : scene.needed_at, scene.requested_at,
           speed > 0 ? speed : run_state.setup.players.speed,
           scene.state == SceneState::loading ? run_state.scenes.held() : SceneId(), memory_,
           scene.has_failed,
           leg.at(passage.time) - run_state.levels.offset(world.scenes[id].space).value_or(Point{})});
    }
  }

  void pull_away(SceneId scene) {
    if (!run_state.scenes[scene].is_active()) return;
    for (const auto& [who, player] : run_state.players) {
      if (player.presence != Player::Presence::standing) continue;
      if (std::ranges::count(player.inside(Layer::ground), scene.index()) == 0) continue;
      gaps_.push_back({who, scene, now(), Start::pulled_away, SceneState::deactivating, now()});
    }
  }

  template <class Which>
  void close(Time time, End end, const Which& which) {
    if (gaps_.empty()) return;
    for (const Gap& gap : gaps_) {
      if (which(gap)) judge(gap, time - gap.since, end);
    }
    std::erase_if(gaps_, which);
  }

  void close_all() {
    close(now(), End::run_ended, [](const Gap& /*gap*/) { return true; });
  }

  void judge(const Gap& gap, Duration late, End end) {
    const bool on_foot = gap.start == Start::walked || gap.start == Start::jumped;
    if (on_foot && (late > 0s || end == End::active)) note_lead({-late, gap.scene});
    if (late <= 0s) return;
    std::optional<Fault> fault;
    if (on_foot && gap.needed_at < gap.since) {
      fault = run_state.faults.delaying_loads_since(gap.needed_at);
      if (!fault) fault = run_state.faults.since(gap.needed_at, {Fault::frame_spike});
    }
    findings.report({FindingKind::late_scene, name(gap.scene), gap.since, fault, late.count()}, [&] {
      const std::optional<std::string> advice = advice_on_logic(gap, end);
      Explanation explanation = advice ? Explanation{.advice = *advice} : advice_on_distance(gap, late, end);
      explanation.message = message(gap, late, end);
      return explanation;
    });
  }

  void note_lead(Lead lead) {
    if (!least_lead_ || lead.time < least_lead_->time) least_lead_ = lead;
  }

  // The scene was requested neither before the player came nor while the player stood there.
  bool was_never_requested(const Gap& gap) const {
    const SceneRecord& scene = run_state.scenes[gap.scene];
    return gap.state == SceneState::unloaded && scene.state == SceneState::unloaded &&
           scene.requested_at == gap.requested_at && run_state.known_events.has<ev::LoadRequested>();
  }

  bool lacked_room(const Gap& gap) const {
    const std::optional<Bytes>& ceiling = run_state.platform.memory;
    return gap.state == SceneState::unloaded && ceiling &&
           gap.memory_in_use + world.scenes[gap.scene].memory > *ceiling;
  }

  std::string progress_of(const Gap& gap) const {
    if (gap.state == SceneState::unloaded)
      return was_never_requested(gap) ? "which nothing had asked to load" : "which had not begun to load";
    const std::string_view state = gap.state == SceneState::loading      ? "was still loading"
                                   : gap.state == SceneState::loaded     ? "was loaded but not active"
                                   : gap.state == SceneState::activating ? "was still activating"
                                   : gap.state == SceneState::failed     ? "had failed to load"
                                                                         : "was being torn down";
    return fmt::format("which {} {} after it was requested", state, to_text(gap.since - gap.requested_at));
  }

  std::string message(const Gap& gap, Duration late, End end) const {
    std::string text = fmt::format("late scene at {}: ", to_text(gap.since));
    if (gap.start == Start::pulled_away) {
      text += fmt::format("{} was torn down under {}", name(gap.scene), name(gap.who));
    } else {
      const char* verb = gap.start == Start::walked   ? "walked into"
                         : gap.start == Start::jumped ? "stepped through a door into"
                                                      : "arrived in";
      text += fmt::format("{} {} {}, {}", name(gap.who), verb, name(gap.scene), progress_of(gap));
    }
    if (gap.behind)
      text +=
          fmt::format("; its load was queued behind {}, which was held before activation", name(gap.behind));
    if (gap.had_failed) text += "; a read of it had failed";
    if (lacked_room(gap)) {
      text +=
          fmt::format("; its {} did not fit, with {} of {} in use", to_text(world.scenes[gap.scene].memory),
                      to_text(gap.memory_in_use), to_text(*run_state.platform.memory));
    }
    if (end == End::active) return fmt::format("{}; it became active {} too late", text, to_text(late));
    return fmt::format("{}; it was still not active when {} {} later", text,
                       end == End::left ? "the player left" : "the run ended", to_text(late));
  }

  // Nothing if the scene only has to be loaded sooner.
  std::optional<std::string> advice_on_logic(const Gap& gap, End end) const {
    if (gap.start == Start::arrived) {
      return advise(run_state.guards.wait_for_ground, "wait_for_ground",
                    "Hold an arriving player until its ground is active.");
    }
    if (gap.start == Start::pulled_away) {
      return advise(run_state.guards.hold_ground, "hold_ground",
                    "Keep a scene active while a player stands in it.");
    }
    if (gap.behind)
      return advise(run_state.guards.never_hold, "never_hold",
                    "Do not hold a scene before activation while others wait to load.");
    const std::string_view scene = name(gap.scene);
    if (lacked_room(gap))
      return fmt::format("Make room for {} sooner: unload what is not needed, or raise platform.memory.",
                         scene);
    if (gap.had_failed && end == End::active)
      return fmt::format("Request {} early enough to read it again, or keep players out until it is there.",
                         scene);
    if (gap.had_failed) {
      return fmt::format("{} when a read of {} fails, or keep players out until it is there.",
                         run_state.core.streaming ? "Allow more streaming.retries" : "Try again at once",
                         scene);
    }
    if (was_never_requested(gap)) return fmt::format("Request {} before any player can get there.", scene);
    return std::nullopt;
  }

  Explanation advice_on_distance(const Gap& gap, Duration late, End end) const {
    const double distance = std::ceil(gap.speed * seconds(late) * 10) / 10;
    if (distance > longest_approach(gap.scene)) {
      return {.advice =
                  fmt::format("Make {} smaller, or keep it loaded: no walk in this world is long enough to "
                              "hide its loading.",
                              name(gap.scene))};
    }
    const std::optional<Remedy> remedy = run_state.core.streaming ? remedy_for(gap, distance) : std::nullopt;
    const std::string how =
        !run_state.core.streaming ? "" : ": " + (remedy ? change_of(*remedy) : other_trigger(gap.scene));
    return {.advice = fmt::format("Start loading {} {}{} {} sooner{}.", name(gap.scene),
                                  end == End::active ? "" : "more than ", distance,
                                  distance == 1 ? "unit" : "units", how),
            .remedy = remedy};
  }

  // The diagonal of the box around all the scenes in the same space as the given scene.
  double longest_approach(SceneId scene) const {
    Box all = world.scenes[scene].bounds.value_or(Box{});
    for (const Scene& other : world.scenes) {
      if (other.space != world.scenes[scene].space || !other.bounds) continue;
      for (int axis = 0; axis < 2; ++axis) {
        all.min[axis] = std::min(all.min[axis], other.bounds->min[axis]);
        all.max[axis] = std::max(all.max[axis], other.bounds->max[axis]);
      }
    }
    return length(Point{all.max.x - all.min.x, all.max.y - all.min.y});
  }

  // Of several volumes, the one on the player's way is the one that holds the place where it came in.
  std::optional<Remedy> remedy_for(const Gap& gap, double distance) const {
    const Volume* chosen = nullptr;
    for (const VolumeId id : run_state.setup.atlas.volumes(gap.scene)) {
      const Volume& volume = world.volumes[id];
      if (!volume.enabled || !shows(volume.usage)) continue;
      if (chosen == nullptr || (contains(volume.shape, gap.at) && !contains(chosen->shape, gap.at)))
        chosen = &volume;
    }
    if (chosen != nullptr) return Remedy{Remedy::Kind::volume, chosen->name, distance};
    for (const Switcher& switcher : world.switchers) {
      if (switcher.scene == gap.scene) return Remedy{Remedy::Kind::switcher, switcher.name, distance};
    }
    if (world.streaming.radius.load > 0) return Remedy{Remedy::Kind::radius, {}, distance};
    return std::nullopt;
  }

  static std::string change_of(const Remedy& remedy) {
    if (remedy.kind == Remedy::Kind::volume) return "widen the volume " + remedy.trigger;
    if (remedy.kind == Remedy::Kind::radius) return "raise streaming.radius";
    return fmt::format("move the gates of the switcher {} further from it", remedy.trigger);
  }

  std::string other_trigger(SceneId scene) const {
    const Atlas& atlas = run_state.setup.atlas;
    if (!atlas.neighbours(scene).empty()) return "raise streaming.neighbours, or lengthen the way there";
    if (atlas.volumes(scene).empty()) return "give it a volume, a switcher or a neighbour";
    return fmt::format("enable the volume {} in time, with a usage that shows the scene",
                       world.volumes[atlas.volumes(scene).front()].name);
  }

  static double seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e9; }

  Bytes memory_;
  std::vector<Gap> gaps_;
  std::optional<Lead> least_lead_;
};

}  // namespace levelsim::check
