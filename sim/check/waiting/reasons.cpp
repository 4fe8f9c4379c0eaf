#include "sim/check/waiting/reasons.h"

#include <fmt/core.h>

#include "sim/check/wording.h"
#include "sim/model/text.h"

namespace levelsim::check {
namespace {

Story explain_edge(const Ledger& ledger, const WaitGraph& graph, const WaitGraph::Edge& edge) {
  const std::string_view who = graph.name(edge.from), on = graph.name(edge.to);
  switch (edge.why) {
    case Awaited::ready:
      return {"which waits for the world to be ready",
              fmt::format("Make {} report before it waits for the world to be ready.", who)};
    case Awaited::scene: {
      Story scene = explain_scene(ledger, edge.to.scene);
      return {fmt::format("which waits for scene {}, {}", on, scene.message), std::move(scene.advice)};
    }
    case Awaited::game_time:
      return {fmt::format("which waits on game time while {} holds a pause", on),
              fmt::format("End the pause that {} holds first, or let {} wait on real time{}.", on, who,
                          ledger.world.guards.real_time_timeout ? "" : "; guards.real_time_timeout is off")};
    default:
      return {fmt::format("which waits for {}", on),
              fmt::format("Make {} report without waiting for {}, or move it to a later phase.", who, on)};
  }
}

// Streaming, when every needed scene is there.
Story explain_idle_streaming(const Ledger& ledger) {
  for (const ev::Placed& placed : ledger.levels.placed()) {
    if (ledger.waits.phase() != Phase::transition_post || placed.level == ledger.levels.current()) continue;
    const std::string waits = fmt::format("which waits for level {} to unload", ledger.name(placed.level));
    for (const auto& [id, scene] : ledger.scenes) {
      if (ledger.world.scenes[id].level != placed.level || scene.holds.empty()) continue;
      return {fmt::format("{}, while {} is needed by {}", waits, ledger.name(id), holders_of(ledger, id)),
              fmt::format("Release {} before transition.post.", ledger.name(id))};
    }
    if (const SceneId held = ledger.scenes.held()) {
      return {fmt::format("{} behind the held scene {}", waits, ledger.name(held)),
              advise(ledger.world.guards.never_hold, "never_hold", "Activate the held scene first.")};
    }
    return {waits, "Give streaming.teardown a larger allowance, or raise flow.timeout."};
  }
  for (const auto& [id, scene] : ledger.scenes) {
    if (!scene.abandoned || scene.holds.empty()) continue;
    Story story = explain_scene(ledger, id);
    return {fmt::format("which waits for scene {}, {}", ledger.name(id), story.message), story.advice};
  }
  for (const auto& [who, player] : ledger.players) {
    if (player.presence != Player::Presence::arriving) continue;
    return {fmt::format("which waits for {} to arrive", ledger.name(who)),
            "Admit a player as soon as the ground at its destination is active."};
  }
  return {"although every needed scene is there",
          "Make the driver close its own wait once its scenes are up."};
}

Story explain_ticket(const Ledger& ledger, const WaitGraph& graph, const Wait& wait) {
  const std::string_view who = ledger.name(wait.who);
  const std::string_view net = ledger.world.flow.timeout ? "" : ", and set flow.timeout as a safety net";
  const std::optional<Fault> fault = ledger.waits.delay_since(wait.who, ledger.waits.epoch());
  if (fault == Fault::silent && wait.handler != Wait::Handler::destroyed && !graph.condition_of(wait.who) &&
      graph.behind({wait.who}).size() == 1) {
    return {"which was silenced", ledger.world.flow.timeout
                                      ? advise(ledger.world.guards.real_time_timeout, "real_time_timeout",
                                               "Keep flow.timeout below the settle limit.")
                                      : "Set flow.timeout, so that one lost report cannot lock the game."};
  }
  switch (wait.handler) {
    case Wait::Handler::returned:
      return {"whose handler returned without reporting",
              fmt::format("Make {} call ticket:done() on every path{}.", who, net)};
    case Wait::Handler::threw:
      return {"whose handler threw", fmt::format("Make {} report even when it fails{}.", who, net)};
    case Wait::Handler::destroyed:
      return {"which was destroyed while on the wait list",
              advise(ledger.world.guards.release_departed, "release_departed",
                     "Take a participant off the wait list when it is destroyed.")};
    case Wait::Handler::running: break;
  }
  if (std::optional<Story> story = explain_block(ledger, graph, wait.who)) return *story;
  if (who == streaming_name) return explain_idle_streaming(ledger);
  if (!ledger.waits.pauses().empty()) {
    const Name holder = ledger.waits.pauses().front().who;
    return explain_edge(ledger, graph, {{wait.who}, {holder}, Awaited::game_time});
  }
  // A game's log may say nothing of handlers.
  const bool tells_of_handlers = ledger.vocabulary.has<ev::ParticipantJoined, ev::HandlerEnded>();
  if (!tells_of_handlers) {
    return {"which has not reported",
            fmt::format("Make {} report on every path, and in good time{}.", who, net)};
  }
  return {"whose handler is still running",
          fmt::format("Make {} report sooner, or raise {} if it is meant to take this long.", who,
                      ledger.world.flow.timeout ? "flow.timeout" : "checks.settle_limit")};
}

}  // namespace

Story explain_wait(const Ledger& ledger, const WaitGraph& graph, const Wait& wait) {
  Story story = explain_ticket(ledger, graph, wait);
  std::vector<std::string> reported;
  for (const Wait& other : ledger.waits.all()) {
    if (other.closed != WaitEnd::reported || ledger.name(other.who) == streaming_name) continue;
    reported.push_back(fmt::format("{} {}after {}", ledger.name(other.who),
                                   reported.empty() ? "reported " : "",
                                   to_text(other.closed_at - other.opened_at)));
  }
  if (!reported.empty()) story.message += "; " + listed(reported, ledger.waits.unlisted_reports());
  return story;
}

std::optional<Story> explain_block(const Ledger& ledger, const WaitGraph& graph, Name party) {
  for (const WaitGraph::Edge& edge : graph.edges()) {
    if (edge.from == WaitGraph::Node{party}) return explain_edge(ledger, graph, edge);
  }
  const Block* condition = graph.condition_of(party);
  if (condition == nullptr) return std::nullopt;
  return Story{fmt::format("which waits for the condition at {}", ledger.name(condition->on)),
               "Make sure that something can still make that condition true."};
}

Story explain_scene(const Ledger& ledger, SceneId id) {
  const SceneRecord& scene = ledger.scenes[id];
  const Guards& guards = ledger.world.guards;
  const SceneId held = ledger.scenes.held();
  if (scene.state == SceneState::failed) {
    return {scene.abandoned ? "which failed to load" : "which failed to load with nobody told",
            advise(guards.report_failures, "report_failures",
                   "Let whoever waits for a scene give up when its load fails, or raise streaming.retries.")};
  }
  if (held && (held == id || !scene.is_resident())) {
    return {
        held == id ? "which is held before activation"
                   : fmt::format("which is queued behind the held scene {}", ledger.name(held)),
        advise(guards.never_hold, "never_hold", "Activate a held scene without waiting for another load.")};
  }
  if (scene.holds.empty()) {
    return {"which nobody needs",
            fmt::format("Have something need {} before it is awaited.", ledger.name(id))};
  }
  switch (scene.state) {
    case SceneState::unloaded:
      return {fmt::format("which is needed by {} but is not being loaded", holders_of(ledger, id)),
              "Make sure that it fits in platform.memory, and that a refused load is asked for again."};
    case SceneState::loading:
      return {fmt::format("which has been loading for {}", to_text(ledger.clock.now - scene.requested_at)),
              fmt::format("Make {} smaller, start its load earlier, or allow more time.", ledger.name(id))};
    default:
      if (scene.want() != Want::active) {
        return {"which is only wanted as loaded", fmt::format("Need {} as active.", ledger.name(id))};
      }
      return {fmt::format("which is {} but not active", name_of(scene.state)),
              "Give streaming.activation a larger allowance, or allow more time."};
  }
}

}  // namespace levelsim::check
