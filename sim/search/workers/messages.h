#pragma once

// The members of what workers send, beside those of results.

#include "sim/search/tally.h"
#include "sim/search/workers/wire.h"

namespace levelsim {

void describe(auto& f, Tape& x) { f.unlisted(x.stream, x.draws); }
void describe(auto& f, Tapes& x) {
  std::size_t labels = x.labels.size();
  f.unlisted(labels);
  for (const LabelId label : IdRange<LabelId>(labels)) f.unlisted(x.labels.grow_to(label));
  f.unlisted(x.streams, x.seed);
}
void describe(auto& f, RunRecord& x) {
  f.unlisted(x.index, x.seed, x.follows_seed, x.digest, x.steps, x.tapes, x.sources);
}
void describe(auto& f, Example& x) { f.unlisted(x.finding, x.cost, x.run); }
void describe(auto& f, FindingGroup& x) { f.unlisted(x.count, x.first, x.costliest, x.amount); }
void describe(auto& f, BestRun& x) { f.unlisted(x.score, x.seed, x.tapes); }
void describe(auto& f, Extremes& x) { f.unlisted(x.best_runs, x.players, x.holds_scenes); }
void describe(auto& f, Tally& x) { f.unlisted(x.statistics, x.findings, x.first_run, x.extremes); }

}  // namespace levelsim
