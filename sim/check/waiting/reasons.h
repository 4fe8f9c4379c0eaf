#pragma once

// Why something is still awaited. Each message is a clause to follow its name and a comma.

#include "sim/check/findings.h"
#include "sim/check/waiting/wait_graph.h"

namespace levelsim::check {

// "whose handler returned without reporting; camera reported after 1 s"
Story explain_wait(const Ledger& ledger, const WaitGraph& graph, const Wait& wait);
// "which waits on game time while menu holds a pause". Nothing if the graph knows of no reason.
std::optional<Story> explain_block(const Ledger& ledger, const WaitGraph& graph, Name party);
// "which is queued behind the held scene art"
Story explain_scene(const Ledger& ledger, SceneId id);

}  // namespace levelsim::check
