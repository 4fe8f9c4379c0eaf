#pragma once

#include <set>

#include "sim/check/check.h"
#include "sim/check/waiting/wait_graph.h"

namespace levelsim::check {

// A cycle in who waits for whom. A participant may have a second task that breaks a cycle, so a cycle counts
// only if it is still there when a timeout ends it or the run does.
class WaitCycle : public Check {
 public:
  using Check::Check;

  void before(const ev::WaitClosed& e) {
    if (e.how != WaitEnd::timeout) return;
    if (run_state.waits.blocks().empty() && !run_state.scenes.held() && run_state.waits.pauses().empty())
      return;
    if (!graph_) graph_.emplace(run_state);
    const Cycle cycle = graph_->cycle_through({e.who});
    if (cycle.empty()) return;
    report(*graph_, cycle, /*timed_out=*/true);
    graph_.reset();  // closing this wait breaks the cycle
  }

  void on(const FrameEnded& /*e*/) { graph_.reset(); }
  void on(const ev::PhaseBegan& /*e*/) { graph_.reset(); }
  void on(const NamesInUse& /*names_in_use*/) { graph_.reset(); }

  void on(const ev::Ended& e) {
    if (e.how != Ending::settled) report_all();
  }
  void on(const LogStopped& /*log_signal*/) {
    const Wait* oldest = run_state.waits.first_open();
    if (oldest != nullptr && now() - oldest->opened_at >= run_state.setup.checks.settle_limit) report_all();
  }

 private:
  using Cycle = std::vector<WaitGraph::Node>;

  void report_all() {
    const WaitGraph graph(run_state);
    std::set<WaitGraph::Node> told;
    for (const WaitGraph::Edge& edge : graph.edges()) {
      if (edge.from.is_phase() || !told.insert(edge.from).second) continue;
      const Cycle cycle = graph.cycle_through(edge.from);
      if (!cycle.empty()) report(graph, cycle, /*timed_out=*/false);
      told.insert(cycle.begin(), cycle.end());
    }
  }

  // A struck participant may have begun a pause that it would otherwise have ended.
  std::optional<Fault> fault_in(const WaitGraph& graph, const Cycle& cycle) const {
    for (const Pause& pause : run_state.waits.pauses()) {
      if (std::ranges::count(cycle, WaitGraph::Node{pause.who}) > 0) return graph.fault_behind(pause.who);
    }
    return std::nullopt;
  }

  void report(const WaitGraph& graph, Cycle cycle, bool timed_out) {
    const auto name_of_node = [&](WaitGraph::Node node) { return graph.name(node); };
    const auto first = std::ranges::min_element(cycle, {}, name_of_node);
    const auto phase = std::ranges::find_if(cycle, &WaitGraph::Node::is_phase);
    const std::string_view subject = graph.name(*first);
    std::rotate(cycle.begin(), phase == cycle.end() ? first : phase, cycle.end());
    const FindingFacts facts{FindingKind::wait_cycle, subject, now(), fault_in(graph, cycle)};
    const auto explain = [&] {
      std::string path;
      for (const WaitGraph::Node node : cycle)
        path += fmt::format("{}{} waits for ", graph.name(node), path.empty() ? "" : ", which");
      const bool held = std::ranges::count(cycle, WaitGraph::Node{{}, run_state.scenes.held()}) > 0;
      return Explanation{
          fmt::format("wait cycle at {}: {}{}, {}", to_text(now()), path, graph.name(cycle.front()),
                      timed_out ? "until a timeout ends that" : "and nothing can end that"),
          advise(run_state.guards.never_hold || !held || !run_state.scenes.held(), "never_hold",
                 "Let one of them go on without waiting for the next.")};
    };
    timed_out&& facts.fault ? findings.excuse(facts, explain) : findings.report(facts, explain);
  }

  std::optional<WaitGraph> graph_;  // for the waits that time out together
};

}  // namespace levelsim::check
