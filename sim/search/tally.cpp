#include "sim/search/tally.h"

#include <algorithm>
#include <utility>

namespace levelsim {
namespace {

RunRecord record_of(const RunOutcome& outcome, const RunRecord& origin) {
  return {origin.index,
          origin.seed,
          origin.follows_seed,
          outcome.run_result.digest,
          outcome.run_result.steps,
          outcome.tapes,
          outcome.run_result.sources};
}

Duration hitch_cost(const Finding& finding) {
  return finding.kind == FindingKind::hitch ? finding.amount : 0s;
}

void keep_better(std::optional<Example>& kept, std::optional<Example>& other, bool by_cost) {
  const auto rank = [by_cost](const Example& example) {
    return std::pair(by_cost ? -example.cost : Duration{}, example.run.index);
  };
  if (other && (!kept || rank(*other) < rank(*kept))) kept = std::move(other);
}

}  // namespace

std::optional<Example> example_of(const FindingIdentity& identity, const RunOutcome& outcome,
                                  const RunRecord& origin) {
  for (const Finding& finding : outcome.run_result.findings) {
    if (identity_of(finding) == identity) {
      return Example{finding, hitch_cost(finding), record_of(outcome, origin)};
    }
  }
  return std::nullopt;
}

void Tally::add(Tally other) {
  statistics.add(other.statistics);
  extremes.add(std::move(other.extremes));
  for (auto& [identity, theirs] : other.findings) {
    FindingGroup& ours = findings[identity];
    ours.count += theirs.count;
    ours.amount = std::max(ours.amount, theirs.amount);
    keep_better(ours.first, theirs.first, /*by_cost=*/false);
    keep_better(ours.costliest, theirs.costliest, /*by_cost=*/true);
  }
  if (other.first_run && (!first_run || other.first_run->index < first_run->index)) {
    first_run = std::move(other.first_run);
  }
}

bool Tallier::add(const RunOutcome& outcome, const RunRecord& origin) {
  bool improved = !std::exchange(started_, true);
  if (improved) batch_.first_run = record_of(outcome, origin);
  batch_.statistics.add(statistics_of(outcome.run_result, origin.seed, world_));

  for (const Finding& finding : outcome.run_result.findings) {
    const FindingIdentity identity = identity_of(finding);
    FindingGroup& group = batch_.findings[identity];
    ++group.count;
    group.amount = std::max(group.amount, finding.amount);
    const Duration cost = hitch_cost(finding);
    const auto [known, is_new] = known_costs_.emplace(identity, cost);
    if (!is_new && cost <= known->second) continue;
    known->second = cost;
    improved = true;
    if (is_new) group.first = example_of(identity, outcome, origin);
    if (finding.kind == FindingKind::hitch) group.costliest = example_of(identity, outcome, origin);
  }
  return improved;
}

Tally Tallier::take_batch() { return std::exchange(batch_, {}); }

}  // namespace levelsim
