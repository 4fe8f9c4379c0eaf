#include "sim/check/waiting/wait_graph.h"

#include <set>

namespace levelsim::check {
namespace {

// One scene behind a held one shows the cycle as well as a thousand, and so does one pause.
constexpr std::size_t most_scenes = 8, most_pauses = 8;

SceneId scene_named(const World& world, std::string_view name) {
  for (const SceneId id : world.scenes.ids()) {
    if (world.scenes[id].name == name) return id;
  }
  return {};
}

bool is_held_by_level(const SceneRecord& scene) {
  return std::ranges::find(scene.holds, Holder::Kind::level, &SceneHolder::kind) != scene.holds.end();
}

}  // namespace

WaitGraph::WaitGraph(const RunState& run_state) : run_state_(&run_state) {
  for (const Wait& wait : run_state.waits.all()) {
    if (!open_.emplace(wait.who, wait.handler).second) continue;
    edges_.push_back({{}, {wait.who}, Awaited::participant});
    if (run_state.name(wait.who) == streaming_name) add_streaming(wait.who);
  }
  for (const Block& block : run_state.waits.blocks()) add_block(block);
  for (const Edge& edge : edges_) {
    first_edges_.emplace(edge.from, &edge - edges_.data());
    forward_[edge.from].push_back(edge.to);
    backward_[edge.to].push_back(edge.from);
  }
}

void WaitGraph::add_block(const Block& block) {
  const Waits& waits = run_state_->waits;
  // A task left over from an earlier phase, or one beside a handler that is over, keeps no ticket open.
  const auto wait = open_.find(block.who);
  if (wait != open_.end() && (block.epoch != waits.epoch() || wait->second != Wait::Handler::running)) return;
  const Node from{block.who};
  switch (block.awaited) {
    case Awaited::ready:
      if (waits.phase() != Phase::ready) edges_.push_back({from, {}, block.awaited});
      break;
    case Awaited::participant:
      if (open_.contains(block.on)) edges_.push_back({from, {block.on}, block.awaited});
      break;
    case Awaited::scene: {
      const SceneId scene = scene_named(run_state_->world, run_state_->name(block.on));
      if (scene && !run_state_->scenes[scene].is_active()) add_scene(from, scene);
      break;
    }
    case Awaited::game_time: add_pauses(from); break;
    case Awaited::condition: conditions_.emplace(block.who, block); break;
  }
}

void WaitGraph::add_streaming(Name streaming) {
  const Scenes& scenes = run_state_->scenes;
  std::vector<SceneId> missing;
  for (const auto& [id, scene] : scenes) {
    if (scene.is_missing()) missing.push_back(id);
  }
  // A level's own scenes are the likeliest to be what the phase is waiting for.
  std::stable_partition(missing.begin(), missing.end(),
                        [&](SceneId id) { return is_held_by_level(scenes[id]); });
  missing.resize(std::min(missing.size(), most_scenes));
  for (const SceneId scene : missing) add_scene({streaming}, scene);
  if (scenes.held() && is_held_by_level(scenes[scenes.held()])) {
    edges_.push_back({{{}, scenes.held()}, {streaming}, Awaited::participant});
  }
  if (run_state_->waits.phase() == Phase::transition_post && run_state_->world.flow.post_pause > 0s) {
    add_pauses({streaming});
  }
}

void WaitGraph::add_pauses(Node from) {
  const std::span<const Pause> pauses = run_state_->waits.pauses();
  for (const Pause& pause : pauses.first(std::min(pauses.size(), most_pauses)))
    edges_.push_back({from, {pause.who}, Awaited::game_time});
}

void WaitGraph::add_scene(Node from, SceneId scene) {
  const SceneId held = run_state_->scenes.held();
  edges_.push_back({from, {{}, scene}, Awaited::scene});
  if (held && held != scene && run_state_->scenes[scene].state == SceneState::loading) {
    edges_.push_back({{{}, scene}, {{}, held}, Awaited::scene});
  }
}

std::string_view WaitGraph::name(Node node) const {
  if (node.is_phase()) return name_of(run_state_->waits.phase());
  return node.scene ? run_state_->name(node.scene) : run_state_->name(node.party);
}

const Block* WaitGraph::condition_of(Name party) const {
  const auto found = conditions_.find(party);
  return found == conditions_.end() ? nullptr : &found->second;
}

const WaitGraph::Edge* WaitGraph::first_edge_from(Node node) const {
  const auto found = first_edges_.find(node);
  return found == first_edges_.end() ? nullptr : &edges_[found->second];
}

std::span<const WaitGraph::Node> WaitGraph::linked_to(Node node, const Links& links) {
  const auto found = links.find(node);
  return found == links.end() ? std::span<const Node>() : found->second;
}

std::vector<WaitGraph::Node> WaitGraph::reach(Node from, const Links& links) {
  std::vector<Node> found{from};
  std::set<Node> seen{from};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Node next : linked_to(found[i], links)) {
      if (!next.is_phase() && seen.insert(next).second) found.push_back(next);
    }
  }
  return found;
}

std::vector<WaitGraph::Node> WaitGraph::behind(Node from) const { return reach(from, forward_); }

bool WaitGraph::is_root_cause(Name party) const {
  std::vector<Node> waiting_for_it = reach({party}, backward_);
  std::ranges::sort(waiting_for_it);
  return std::ranges::all_of(behind({party}), [&](Node node) {
    return !open_.contains(node.party) || std::ranges::binary_search(waiting_for_it, node);
  });
}

std::vector<WaitGraph::Node> WaitGraph::cycle_through(Node node) const {
  std::vector<Node> found{node};
  std::set<Node> seen{node};
  std::vector<std::size_t> parents{0};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Node next : linked_to(found[i], forward_)) {
      if (next == node) {
        std::vector<Node> cycle{found[i]};
        for (std::size_t at = i; at != 0; at = parents[at]) cycle.push_back(found[parents[at]]);
        std::ranges::reverse(cycle);
        return cycle;
      }
      if (!seen.insert(next).second) continue;
      found.push_back(next);
      parents.push_back(i);
    }
  }
  return {};
}

std::optional<Fault> WaitGraph::struck_behind(Name party) const {
  const Waits& waits = run_state_->waits;
  for (const Node node : behind({party})) {
    const std::optional<Fault> fault =
        node.party ? waits.delay_since(node.party, waits.epoch()) : std::nullopt;
    if (fault && *fault <= Fault::destroyed) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> WaitGraph::fault_behind(Name party) const {
  const Waits& waits = run_state_->waits;
  for (const Node node : behind({party})) {
    std::optional<Fault> fault;
    if (node.scene || name(node) == streaming_name) {
      const Time began = waits.phase_began();
      const Time since = node.scene ? std::min(began, run_state_->scenes[node.scene].needed_at) : began;
      fault = run_state_->faults.delaying_loads_since(since);
    } else {
      // A fault that struck a pause's holder in an earlier phase may be why the pause never ended.
      const auto pause = std::ranges::find(waits.pauses(), node.party, &Pause::who);
      fault = waits.delay_since(node.party, pause == waits.pauses().end() ? waits.epoch() : pause->epoch);
    }
    // A predicate may be about anything, so any fault is a suspect.
    if (const Block* condition = fault ? nullptr : condition_of(node.party)) {
      fault = run_state_->faults.since(std::min(condition->since, waits.phase_began()),
                                       {Fault::silent, Fault::late, Fault::throws, Fault::destroyed,
                                        Fault::disk_stall, Fault::read_error, Fault::power_cut});
    }
    if (fault) return fault;
  }
  return std::nullopt;
}

}  // namespace levelsim::check
