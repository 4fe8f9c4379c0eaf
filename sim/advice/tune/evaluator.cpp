#include "sim/advice/tune/evaluator.h"

#include <fmt/format.h>

#include "sim/bound/bound.h"
#include "sim/search/campaign.h"
#include "sim/search/scenario_runner.h"

namespace levelsim::analysis {

bool Draft::can_be_late() const {
  return std::ranges::any_of(lint, [](const LintFinding& finding) {
    return finding.rule == LintRule::gate_gap ? finding.severity == Severity::error
                                              : finding.rule <= LintRule::missed_trigger;
  });
}

DraftEvaluator::DraftEvaluator(const TuneRequest& request)
    : request_(request), overlay_(request.world, request.overrides, request.output) {
  // Most settings that fail do so at once, so the first batch is small.
  const std::int64_t first = std::min<std::int64_t>(request.search_runs, 8);
  batches_.push_back({request.first_seed, first});
  if (request.search_runs > first)
    batches_.push_back({request.first_seed + static_cast<std::uint64_t>(first), request.search_runs - first});
}

std::shared_ptr<const Setup> DraftEvaluator::setup_of(const std::string& yaml) const {
  return std::make_shared<const Setup>(parse_world(yaml, request_.output));
}

// What is played is the text that would be written.
Draft DraftEvaluator::draft(const Plan& plan) const {
  Draft draft{.plan = plan, .changes = plan_frames(*request_.scenario.setup, plan)};
  draft.yaml = overlay_.text_with(draft.changes);
  draft.setup = setup_of(draft.yaml);
  if (const std::vector<TunedValue> triggers = plan_triggers(*draft.setup, plan); !triggers.empty()) {
    draft.changes.insert(draft.changes.end(), triggers.begin(), triggers.end());
    draft.yaml = overlay_.text_with(draft.changes);
    draft.setup = setup_of(draft.yaml);
  }
  if (const auto known = analysed_.find(draft.yaml); known != analysed_.end()) {
    std::tie(draft.lint, draft.frame_bound) = known->second;
    return draft;
  }
  draft.lint = lint_world(*draft.setup, request_.players);
  const std::optional<Duration> bound = bound_frame_cost(*draft.setup, {.players = request_.players}).cost;
  if (bound && *bound <= draft.setup->platform.frame.budget()) draft.frame_bound = bound;
  analysed_[draft.yaml] = {draft.lint, draft.frame_bound};
  return draft;
}

void DraftEvaluator::play_into(TuneRuns& runs, const Draft& draft, Seeds seeds) {
  Scenario scenario = request_.scenario;
  scenario.setup = draft.setup;
  const ScenarioRunner runner(scenario, {.faults = scenario.faults});
  CampaignPlan plan{.first_seed = seeds.first, .runs = seeds.count, .pool = request_.pool};
  plan.pool.quiet = true;
  const CampaignOutcome outcome = run_campaign(runner, plan);
  if (const auto& failure = outcome.failure) {
    raise_failure(*failure, fmt::format("in the run with seed {}, of this world:\n{}",
                                        seeds.first + static_cast<std::uint64_t>(failure->task), draft.yaml));
  }

  const Statistics& statistics = outcome.tally.statistics;
  runs.runs += statistics.runs;
  runs.peak_memory = std::max(runs.peak_memory, statistics.peak_memory);
  if (statistics.worst_cost() > runs.worst_frame) {
    runs.worst_frame = statistics.worst_cost();
    runs.worst_frame_work.clear();
    for (const NamedCause& cause : statistics.worst_frame.value().causes)
      runs.worst_frame_work.insert(cause.work);
  }
  for (const auto& [identity, group] : outcome.tally.findings) {
    const Example& example = group.first.value();
    if (example.finding.injected) continue;
    runs.subjects[identity.kind].insert(identity.subject);
    runs.first_seeds.try_emplace(identity.kind, example.run.seed);
  }
  runs_played_ += statistics.runs;
  if (request_.on_progress) request_.on_progress(settings_tried(), runs_played_);
}

TuneRuns DraftEvaluator::play(const Draft& draft, Seeds seeds) {
  TuneRuns runs;
  play_into(runs, draft, seeds);
  return runs;
}

const TuneRuns& DraftEvaluator::search_runs(const Draft& draft, std::optional<FindingKind> until) {
  std::string values;
  for (const TunedValue& change : draft.changes)
    values += fmt::format("{}={}\n", fmt::join(change.key, "."), change.value);
  Played& played = played_[values];
  while (played.batches < batches_.size() && !(until && played.runs.has(*until)))
    play_into(played.runs, draft, batches_[played.batches++]);
  return played.runs;
}

}  // namespace levelsim::analysis
