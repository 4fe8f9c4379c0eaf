#pragma once

// The members of everything that workers send.

#include "sim/search/tally.h"
#include "sim/search/workers/wire.h"

namespace levelsim {

void wire_fields(auto& wire, NamedCause& x) { wire(x.scene, x.work, x.count, x.cost); }
void wire_fields(auto& wire, WorstFrame& x) { wire(x.cost, x.seed, x.at, x.causes); }
void wire_fields(auto& wire, LeastLead& x) { wire(x.time, x.seed, x.scene); }
void wire_fields(auto& wire, CoverageTotals& x) {
  wire(x.runs, x.arose, x.reached.words, x.followed_triggers);
}
void wire_fields(auto& wire, MachineStatistics& x) {
  wire(x.platform, x.budget, x.frame_costs, x.frames_over_budget, x.worst_frame, x.peak_memory);
}
void wire_fields(auto& wire, Statistics& x) {
  wire(x.runs, x.simulated, x.digest, x.frame_costs, x.frames_over_budget, x.worst_frame, x.volume_tests,
       x.most_volume_tests, x.volume_test_time, x.peak_memory, x.least_lead, x.longest_boot,
       x.longest_transition, x.steps, x.faults, x.sometimes, x.coverage, x.machines);
}
void wire_fields(auto& wire, Finding& x) {
  wire(x.kind, x.subject, x.severity, x.message, x.advice, x.at, x.injected, x.peer, x.amount);
}
void wire_fields(auto& wire, FindingIdentity& x) { wire(x.is_warning, x.kind, x.subject); }
void wire_fields(auto& wire, StoryLine& x) { wire(x.kind, x.at, x.text); }
void wire_fields(auto& wire, Tape& x) { wire(x.stream, x.draws); }
void wire_fields(auto& wire, Tapes& x) {
  std::size_t labels = x.labels.size();
  wire(labels);
  for (const LabelId label : IdRange<LabelId>(labels)) wire(x.labels.grow_to(label));
  wire(x.streams, x.seed);
}
void wire_fields(auto& wire, RunRecord& x) {
  wire(x.index, x.seed, x.follows_seed, x.digest, x.steps, x.tapes);
}
void wire_fields(auto& wire, Example& x) { wire(x.finding, x.cost, x.run); }
void wire_fields(auto& wire, FindingGroup& x) { wire(x.count, x.first, x.costliest); }
void wire_fields(auto& wire, Summit& x) { wire(x.height, x.seed, x.tapes); }
void wire_fields(auto& wire, Extremes& x) { wire(x.summits, x.players, x.holds_scenes); }
void wire_fields(auto& wire, Tally& x) { wire(x.statistics, x.findings, x.first_run, x.extremes); }

}  // namespace levelsim
