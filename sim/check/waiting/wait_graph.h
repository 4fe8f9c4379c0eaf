#pragma once

#include <map>

#include "sim/check/findings.h"
#include "sim/check/state/run_state.h"

namespace levelsim::check {

// Who waits for whom at one moment. It is built only once something has gone wrong.
class WaitGraph {
 public:
  // The running phase, a scene, or a party: a participant, streaming, the scenario or a pause's holder.
  struct Node {
    Name party;
    SceneId scene;

    bool is_phase() const { return !party && !scene; }
    auto operator<=>(const Node&) const = default;
  };
  struct Edge {
    Node from, to;
    Awaited why;
  };

  explicit WaitGraph(const RunState& run_state);

  const std::vector<Edge>& edges() const { return edges_; }
  const Edge* first_edge_from(Node node) const;  // or null
  std::string_view name(Node node) const;
  // The first predicate that a party waits on, which the graph cannot see into.
  const Block* condition_of(Name party) const;

  // All that `from` waits for, itself first. The phase is not followed: it waits for everyone.
  std::vector<Node> behind(Node from) const;
  // False if the party only waits for another open wait, which does not wait for it in turn.
  bool is_root_cause(Name party) const;
  // A shortest cycle through `node`, which comes first and is not repeated; empty if there is none.
  std::vector<Node> cycle_through(Node node) const;
  // The injected fault that struck the ticket of a party, or of a party that it waits for.
  std::optional<Fault> struck_behind(Name party) const;
  // That fault, or else one that was in effect meanwhile and so may have held the party up.
  std::optional<Fault> fault_behind(Name party) const;

 private:
  using Links = std::map<Node, std::vector<Node>>;  // each list in the order of the edges

  static std::span<const Node> linked_to(Node node, const Links& links);
  static std::vector<Node> reach(Node from, const Links& links);
  void add_block(const Block& block);
  void add_streaming(Name streaming);
  void add_pauses(Node from);
  void add_scene(Node from, SceneId scene);

  const RunState* run_state_;
  std::map<Name, Wait::Handler> open_;  // of each party's first open ticket
  std::vector<Edge> edges_;
  Links forward_, backward_;
  std::map<Node, std::size_t> first_edges_;  // into `edges_`
  std::map<Name, Block> conditions_;         // each party's first
};

}  // namespace levelsim::check

// Why something is still awaited. Each message is a clause to follow its name and a comma.

namespace levelsim::check {

// "whose handler returned without reporting; camera reported after 1 s"
Explanation explain_wait(const RunState& run_state, const WaitGraph& graph, const Wait& wait);
// "which waits on game time while menu holds a pause". Nothing if the graph knows of no reason.
std::optional<Explanation> explain_block(const RunState& run_state, const WaitGraph& graph, Name party);
// "which is queued behind the held scene art"
Explanation explain_scene(const RunState& run_state, SceneId id);

}  // namespace levelsim::check
