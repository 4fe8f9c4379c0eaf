#include "sim/check/waiting/wait_graph.h"

#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/check/check.h"

namespace levelsim::check {
namespace {

bool has_timeout(const RunState& run_state) {
  return run_state.core.transitions && run_state.world.flow.timeout;
}

std::string_view more_time(const RunState& run_state) {
  return !run_state.core.transitions ? "allow more time"
         : has_timeout(run_state)    ? "raise flow.timeout"
                                     : "raise checks.settle_limit";
}

Explanation explain_edge(const RunState& run_state, const WaitGraph& graph, const WaitGraph::Edge& edge) {
  const std::string_view who = graph.name(edge.from), on = graph.name(edge.to);
  switch (edge.why) {
    case Awaited::ready:
      return {"which waits for the game to be ready",
              fmt::format("Make {} report before it waits for the game to be ready.", who)};
    case Awaited::scene: {
      Explanation scene = explain_scene(run_state, edge.to.scene);
      return {fmt::format("which waits for scene {}, {}", on, scene.message), std::move(scene.advice)};
    }
    case Awaited::game_time:
      return {fmt::format("which waits on game time while {} holds a pause", on),
              fmt::format("End the pause that {} holds first, or let {} wait on real time{}.", on, who,
                          run_state.guards.real_time_timeout ? "" : "; guards.real_time_timeout is off")};
    default:
      return {fmt::format("which waits for {}", on),
              fmt::format("Make {} report without waiting for {}, or move it to a later phase.", who, on)};
  }
}

// The reason for a wait on streaming although every needed scene is there.
Explanation explain_idle_streaming(const RunState& run_state) {
  for (const ev::Placed& placed : run_state.levels.placed()) {
    if (run_state.waits.phase() != Phase::transition_post || placed.level == run_state.levels.current())
      continue;
    const std::string waits = fmt::format("which waits for level {} to unload", run_state.name(placed.level));
    for (const auto& [id, scene] : run_state.scenes) {
      const auto& levels = run_state.world.levels;
      if (const LevelId current = run_state.levels.current(); current && levels[current].streams(id))
        continue;
      if (!levels[placed.level].streams(id) || scene.holds.empty()) continue;
      return {
          fmt::format("{}, while {} is needed by {}", waits, run_state.name(id), holders_of(run_state, id)),
          fmt::format("Release {} before transition.post.", run_state.name(id))};
    }
    if (const SceneId held = run_state.scenes.held()) {
      return {fmt::format("{} behind the held scene {}", waits, run_state.name(held)),
              advise(run_state.guards.never_hold, "never_hold", "Activate the held scene first.")};
    }
    return {waits,
            fmt::format("{}, or {}.",
                        run_state.core.streaming ? "Raise streaming.teardown" : "Unload the old level sooner",
                        more_time(run_state))};
  }
  for (const auto& [id, scene] : run_state.scenes) {
    if (!scene.abandoned || scene.holds.empty()) continue;
    Explanation explanation = explain_scene(run_state, id);
    return {fmt::format("which waits for scene {}, {}", run_state.name(id), explanation.message),
            explanation.advice};
  }
  for (const auto& [who, player] : run_state.players) {
    if (player.presence != Player::Presence::arriving) continue;
    return {fmt::format("which waits for {} to arrive", run_state.name(who)),
            "Admit a player as soon as the ground at its destination is active."};
  }
  return {"although every needed scene is there",
          "Make the driver close its own wait once its scenes are up."};
}

Explanation explain_ticket(const RunState& run_state, const WaitGraph& graph, const Wait& wait) {
  const std::string_view who = run_state.name(wait.who);
  const std::string_view net = has_timeout(run_state) ? ""
                               : run_state.core.transitions
                                   ? ", and set flow.timeout as a safety net"
                                   : ", and give each phase a timeout as a safety net";
  const std::optional<Fault> fault = run_state.waits.delay_since(wait.who, run_state.waits.epoch());
  if (fault == Fault::silent && wait.handler != Wait::Handler::destroyed && !graph.condition_of(wait.who) &&
      graph.behind({wait.who}).size() == 1) {
    if (!run_state.core.transitions)
      return {"which was silenced",
              "Give each phase a timeout, so that one lost report cannot lock the game."};
    return {"which was silenced", has_timeout(run_state)
                                      ? advise(run_state.guards.real_time_timeout, "real_time_timeout",
                                               "Keep flow.timeout below the settle limit.")
                                      : "Set flow.timeout, so that one lost report cannot lock the game."};
  }
  switch (wait.handler) {
    case Wait::Handler::returned:
      return {"whose handler returned without reporting",
              fmt::format("Make {} call ticket:done() on every path{}.", who, net)};
    case Wait::Handler::threw:
    case Wait::Handler::failed:
      return {"whose handler threw", fmt::format("Make {} report even when it fails{}.", who, net)};
    case Wait::Handler::destroyed:
      return {"which was destroyed while on the wait list",
              advise(run_state.guards.release_departed, "release_departed",
                     "Take a participant off the wait list when it is destroyed.")};
    case Wait::Handler::running: break;
  }
  if (std::optional<Explanation> explanation = explain_block(run_state, graph, wait.who)) return *explanation;
  if (who == streaming_name) return explain_idle_streaming(run_state);
  if (!run_state.waits.pauses().empty()) {
    const Name holder = run_state.waits.pauses().front().who;
    return explain_edge(run_state, graph, {{wait.who}, {holder}, Awaited::game_time});
  }
  // A game's log may say nothing of handlers.
  const bool tells_of_handlers = run_state.known_events.has<ev::ParticipantJoined, ev::HandlerEnded>();
  if (!tells_of_handlers) {
    return {"which has not reported",
            fmt::format("Make {} report on every path, and in good time{}.", who, net)};
  }
  return {"whose handler is still running",
          fmt::format("Make {} report sooner, or {} if it is meant to take this long.", who,
                      more_time(run_state))};
}

}  // namespace

Explanation explain_wait(const RunState& run_state, const WaitGraph& graph, const Wait& wait) {
  Explanation explanation = explain_ticket(run_state, graph, wait);
  std::vector<std::string> reported;
  for (const Report& other : run_state.waits.reports()) {
    reported.push_back(fmt::format("{} {}after {}", run_state.name(other.who),
                                   reported.empty() ? "reported " : "", to_text(other.took)));
  }
  if (!reported.empty()) explanation.message += "; " + listed(reported, run_state.waits.unlisted_reports());
  return explanation;
}

std::optional<Explanation> explain_block(const RunState& run_state, const WaitGraph& graph, Name party) {
  if (const WaitGraph::Edge* edge = graph.first_edge_from({party}))
    return explain_edge(run_state, graph, *edge);
  const Block* condition = graph.condition_of(party);
  if (condition == nullptr) return std::nullopt;
  return Explanation{fmt::format("which waits for the condition at {}", run_state.name(condition->on)),
                     "Make sure that something can still make that condition true."};
}

Explanation explain_scene(const RunState& run_state, SceneId id) {
  const SceneRecord& scene = run_state.scenes[id];
  const Guards& guards = run_state.guards;
  const SceneId held = run_state.scenes.held();
  if (scene.state == SceneState::failed) {
    return {scene.abandoned ? "which failed to load" : "whose load failed without anyone being told",
            advise(guards.report_failures, "report_failures",
                   fmt::format("Let whoever waits for a scene give up when its load fails, or {}.",
                               run_state.core.streaming ? "raise streaming.retries" : "read it again"))};
  }
  if (held && (held == id || !scene.is_resident())) {
    return {
        held == id ? "which is held before activation"
                   : fmt::format("which is queued behind the held scene {}", run_state.name(held)),
        advise(guards.never_hold, "never_hold", "Activate a held scene without waiting for another load.")};
  }
  if (scene.holds.empty()) {
    return {"which nothing has asked to load",
            fmt::format("Ask for {} before you wait for it.", run_state.name(id))};
  }
  switch (scene.state) {
    case SceneState::unloaded:
      return {fmt::format("which is needed by {} but is not being loaded", holders_of(run_state, id)),
              "Make sure that it fits in platform.memory, and that a refused load is asked for again."};
    case SceneState::loading:
      return {
          fmt::format("which has been loading for {}", to_text(run_state.clock.now - scene.requested_at)),
          fmt::format("Make {} smaller, start its load earlier, or allow more time.", run_state.name(id))};
    default:
      if (scene.want() != Want::active) {
        return {"which was asked to load but not to activate",
                fmt::format("Ask for {} to be active, and not only loaded.", run_state.name(id))};
      }
      return {fmt::format("which is {} but not active", name_of(scene.state)),
              run_state.core.streaming ? "Raise streaming.activation, or allow more time."
                                       : "Go on activating it in every frame until it is active."};
  }
}

}  // namespace levelsim::check
