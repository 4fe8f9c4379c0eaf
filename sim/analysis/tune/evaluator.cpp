#include "sim/analysis/tune/evaluator.h"

#include <fmt/format.h>

#include "sim/analysis/bound/bound.h"
#include "sim/search/campaign.h"
#include "sim/search/climb/climb.h"
#include "sim/search/scenario_runner.h"

namespace levelsim {

void TuneRuns::add(const TuneRuns& other) {
  runs += other.runs;
  peak_memory = std::max(peak_memory, other.peak_memory);
  if (other.worst_frame > worst_frame) {
    worst_frame = other.worst_frame;
    worst_frame_work = other.worst_frame_work;
  }
  for (const auto& [kind, names] : other.subjects) subjects[kind].insert(names.begin(), names.end());
  first_seeds.insert(other.first_seeds.begin(), other.first_seeds.end());
  goals_reached.insert(other.goals_reached.begin(), other.goals_reached.end());
}

namespace analysis {
namespace {

TuneRuns runs_of(const Tally& tally) {
  const Statistics& statistics = tally.statistics;
  TuneRuns runs{
      .runs = statistics.runs, .worst_frame = statistics.worst_cost(), .peak_memory = statistics.peak_memory};
  if (statistics.worst_frame) {
    for (const NamedCause& cause : statistics.worst_frame->causes) runs.worst_frame_work.insert(cause.work);
  }
  for (const auto& [identity, group] : tally.findings) {
    const Example& example = group.first.value();
    if (example.finding.injected) continue;
    runs.subjects[identity.kind].insert(identity.subject);
    runs.first_seeds.try_emplace(identity.kind, example.run.seed);
  }
  for (const auto& [name, held] : statistics.sometimes) {
    if (held) runs.goals_reached.insert(name);
  }
  return runs;
}

}  // namespace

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

  const Tally tally = run({.setup = request.scenario.setup}, batches_.front(), Search::climb);
  if (!tally.statistics.machines.empty()) return;
  RunOptions options{.faults = request.scenario.faults, .roam = {.players = request.players}};
  // No setting is to blame for the frames that these two faults make long.
  options.faults[Fault::frame_spike] = options.faults[Fault::disk_stall] = {};
  traits_ = traits_of(request.scenario, options, tally);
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
    std::tie(draft.lint, draft.bound) = known->second;
    return draft;
  }
  draft.lint = lint_world(*draft.setup, request_.players);
  if (traits_) draft.bound = bound_frame_cost(*draft.setup, *traits_).cost;
  analysed_[draft.yaml] = {draft.lint, draft.bound};
  return draft;
}

Tally DraftEvaluator::run(const Draft& draft, Seeds seeds, Search search) {
  Scenario scenario = request_.scenario;
  scenario.setup = draft.setup;
  const ScenarioRunner runner(scenario, {.faults = scenario.faults});
  CampaignPlan plan{.first_seed = seeds.first, .runs = seeds.count, .pool = request_.pool};
  plan.pool.quiet = true;
  if (search == Search::climb) {
    plan.lanes = climb_lanes;
    plan.make_lane = [&](int /*lane*/) { return std::make_unique<ClimbLane>(*draft.setup); };
  }
  CampaignOutcome outcome = run_campaign(runner, plan);
  if (const auto& failure = outcome.failure) {
    raise_failure(*failure, fmt::format("in the run with seed {}, of this world:\n{}",
                                        seeds.first + static_cast<std::uint64_t>(failure->task), draft.yaml));
  }

  runs_played_ += outcome.tally.statistics.runs;
  if (request_.on_progress) request_.on_progress(settings_tried(), runs_played_);
  return std::move(outcome.tally);
}

TuneRuns DraftEvaluator::play(const Draft& draft, Seeds seeds) {
  return runs_of(run(draft, seeds, Search::random));
}

TuneRuns DraftEvaluator::climb(const Draft& draft, Seeds seeds) {
  TuneRuns runs = runs_of(run(draft, seeds, Search::climb));
  std::erase_if(runs.subjects, [](const auto& entry) {
    return entry.first != FindingKind::hitch && entry.first != FindingKind::late_scene;
  });
  // A seed alone does not repeat a run of the climb, and the other figures are compared between drafts on
  // equal seeds.
  runs = {
      .worst_frame = runs.worst_frame, .worst_frame_work = runs.worst_frame_work, .subjects = runs.subjects};
  if (!runs.subjects.empty()) played_of(draft).runs.add(runs);
  return runs;
}

DraftEvaluator::Played& DraftEvaluator::played_of(const Draft& draft) {
  std::string values;
  for (const TunedValue& change : draft.changes)
    values += fmt::format("{}={}\n", fmt::join(change.key, "."), change.value);
  return played_[values];
}

const TuneRuns& DraftEvaluator::search_runs(const Draft& draft, std::optional<FindingKind> until) {
  Played& played = played_of(draft);
  while (played.batches < batches_.size() && !(until && played.runs.has(*until)))
    played.runs.add(play(draft, batches_[played.batches++]));
  return played.runs;
}

}  // namespace analysis
}  // namespace levelsim
