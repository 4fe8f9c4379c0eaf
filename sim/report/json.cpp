#include "sim/report/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/report/comparison_report.h"
#include "sim/report/coverage_json.h"

namespace levelsim {
namespace {

using Json = nlohmann::ordered_json;

// A whole number unless the time has a fraction of a microsecond.
Json microseconds_json(Duration duration) {
  if (duration % 1us == 0ns) return duration / 1us;
  return static_cast<double>(duration.count()) / 1e3;
}

// Moments are whole microseconds, as in the event log.
Json moment_json(Time time) { return time.time_since_epoch() / 1us; }

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json kinds_json(const std::vector<FindingKind>& kinds) {
  Json list = Json::array();
  for (const FindingKind kind : kinds) list.push_back(name_of(kind));
  return list;
}

Json worst_frame_json(const WorstFrame& frame) {
  Json causes = Json::array();
  for (const NamedCause& cause : frame.causes) {
    causes.push_back({{"scene", text_or_null(cause.scene)},
                      {"work", name_of(cause.work)},
                      {"count", cause.count},
                      {"cost_us", microseconds_json(cause.cost)}});
  }
  return {{"seed", frame.seed}, {"at_us", moment_json(frame.at)}, {"causes", causes}};
}

template <class Figures>
Json frames_json(const Figures& statistics, Duration budget) {
  Json histogram = Json::array();
  for (const auto& [cost, count] : statistics.frame_costs) histogram.push_back({cost.count(), count});
  return {{"count", statistics.frames()},
          {"p50_us", microseconds_json(statistics.frame_percentile(50))},
          {"p99_us", microseconds_json(statistics.frame_percentile(99))},
          {"worst_us", microseconds_json(statistics.worst_cost())},
          {"over_budget", statistics.frames_over_budget},
          {"budget_us", microseconds_json(budget)},
          {"worst", statistics.worst_frame ? worst_frame_json(*statistics.worst_frame) : Json()},
          {"histogram_ns", histogram}};
}

Json machines_json(const Statistics& statistics) {
  Json machines = Json::object();
  for (const auto& [name, machine] : statistics.machines) {
    machines[name] = {{"platform", text_or_null(machine.platform)},
                      {"frames", frames_json(machine, machine.budget)},
                      {"peak_memory_bytes", machine.peak_memory.count}};
  }
  return machines;
}

Json lead_json(const std::optional<LeastLead>& lead) {
  if (!lead) return {};
  return {{"us", microseconds_json(lead->time)}, {"scene", lead->scene}, {"seed", lead->seed}};
}

Json worst_json(const WorstResult& worst, const Statistics& statistics) {
  Json parts = Json::object();
  for (const WorkKind kind : all_of<WorkKind>()) {
    if (worst.bound_parts[kind] > 0s)
      parts[std::string(name_of(kind))] = microseconds_json(worst.bound_parts[kind]);
  }
  return {{"found_us", microseconds_json(statistics.worst_cost())},
          {"bound_us", worst.bound ? microseconds_json(*worst.bound) : Json()},
          {"reason", text_or_null(worst.reason)},
          {"replay", text_or_null(worst.frame_replay)},
          {"frame", worst.frame ? worst_frame_json(*worst.frame) : Json()},
          {"bound_parts_us", parts},
          {"situation", text_or_null(worst.situation)},
          {"assumptions", worst.assumptions},
          {"memory_replay", text_or_null(worst.memory_replay)},
          {"lead_replay", text_or_null(worst.lead_replay)},
          {"memory_seed", worst.memory_seed ? Json(*worst.memory_seed) : Json()},
          {"players", worst.players},
          {"holds_scenes", worst.holds_scenes}};
}

Json story_json(const Story& story) {
  Json lines = Json::array();
  for (const StoryLine& line : story)
    lines.push_back({{"at_us", moment_json(line.at)}, {"kind", name_of(line.kind)}, {"text", line.text}});
  return lines;
}

Json occurrence_json(const Occurrence& occurrence) {
  return {{"message", occurrence.finding.message},
          {"at_us", moment_json(occurrence.finding.at)},
          {"steps", occurrence.steps},
          {"replay", text_or_null(occurrence.replay)},
          {"repeat", occurrence.repeat},
          {"advice", occurrence.finding.advice},
          {"injected", occurrence.finding.injected},
          {"machine", text_or_null(occurrence.finding.peer)}};
}

Json finding_json(const FindingResult& result) {
  const Finding& finding = result.headline().finding;
  Json json{{"kind", name_of(finding.kind)},
            {"subject", finding.subject},
            {"severity", name_of(finding.severity)},
            {"message", finding.message},
            {"advice", finding.advice},
            {"count", result.count},
            {"seed", result.seed},
            {"at_us", moment_json(finding.at)},
            {"steps", result.simplest().steps},
            {"replay", text_or_null(result.simplest().replay)},
            {"repeat", result.headline().repeat},
            {"expected", result.expected},
            {"known", result.known},
            {"injected", finding.injected},
            {"machine", text_or_null(finding.peer)},
            {"found", occurrence_json(result.found)},
            {"shrunk", result.shrunk ? occurrence_json(*result.shrunk) : Json()}};
  if (result.cost > 0s) json["cost_us"] = microseconds_json(result.cost);
  if (!result.found.log.empty()) {
    json["log"] = result.found.log;
    json["line"] = result.found.line;
    json["story"] = story_json(result.found.story);
  }
  return json;
}

Json partly_tried_json(const PartlyTried& choice) {
  return {{"stream", choice.stream}, {"label", choice.label}, {"tried", choice.tried}, {"of", choice.count}};
}

Json exploration_json(const Exploration& exploration) {
  const ExploreBounds& bounds = exploration.bounds;
  const ExploreReach& reach = exploration.reach;
  Json faults = Json::array(), held = Json::array(), narrowed = Json::array();
  for (const Fault fault : all_of<Fault>()) {
    if (exploration.faults[fault]) faults.push_back(name_of(fault));
  }
  for (const Held what : all_of<Held>()) {
    if (reach.held[what]) held.push_back(name_of(what));
  }
  for (const PartlyTried& range : reach.narrowed) narrowed.push_back(partly_tried_json(range));
  return {{"complete", exploration.is_complete()},
          {"ended", name_of(exploration.end)},
          {"runs", exploration.runs},
          {"pruned", exploration.pruned},
          {"deepest", reach.deepest},
          {"interruptions", reach.interruptions},
          {"narrowed", narrowed},
          {"open_choices", reach.open_choices},
          {"first_open", reach.first_open ? partly_tried_json(*reach.first_open) : Json()},
          {"bounds",
           {{"runs", bounds.runs ? Json(*bounds.runs) : Json()},
            {"time_us", bounds.time ? microseconds_json(*bounds.time) : Json()},
            {"depth", bounds.depth},
            {"width", bounds.width},
            {"shuffle", exploration.shuffle},
            {"faults", faults},
            {"max_faults", bounds.max_faults},
            {"interrupt", names_in(exploration.interrupts)},
            {"held", held}}}};
}

Json identities_json(const std::vector<FindingIdentity>& identities) {
  Json list = Json::array();
  for (const FindingIdentity& identity : identities) {
    list.push_back({{"kind", name_of(identity.kind)},
                    {"subject", identity.subject},
                    {"severity", name_of(identity.is_warning ? Severity::warning : Severity::error)}});
  }
  return list;
}

Json campaign_json(const CampaignRecord& campaign) {
  return {{"version", campaign.version},
          {"command", campaign.command},
          {"runs", campaign.runs ? Json(*campaign.runs) : Json()},
          {"time_us", campaign.time ? microseconds_json(*campaign.time) : Json()},
          {"options", campaign.options},
          {"inputs", campaign.inputs},
          {"repeat", campaign.repeat}};
}

Json scenario_json(const ScenarioResult& scenario) {
  const Statistics& statistics = scenario.statistics;
  Json findings = Json::array();
  for (const FindingResult& finding : scenario.findings) findings.push_back(finding_json(finding));
  Json sometimes = Json::object();
  for (const auto& [name, held] : statistics.sometimes) sometimes[name] = held;

  Json json{{"name", scenario.name},
            {"path", scenario.path},
            {"platform", text_or_null(scenario.platform)},
            {"passed", scenario.status() == Status::passed},
            {"interrupted", scenario.interrupted},
            {"strict", scenario.strict},
            {"runs", statistics.runs},
            {"first_seed", scenario.first_seed},
            {"steered", scenario.steered},
            {"saved_replays", scenario.saved_replays},
            {"simulated_s", static_cast<double>(statistics.simulated.count()) / 1e6},
            {"simulated_us", statistics.simulated.count()},
            {"digest", fmt::format("{:016x}", statistics.digest)},
            {"steps", statistics.steps},
            {"faults", statistics.faults},
            {"frames", frames_json(statistics, scenario.budget)},
            {"peak_memory_bytes", statistics.peak_memory.count},
            {"memory_ceiling_bytes", scenario.memory_ceiling ? Json(scenario.memory_ceiling->count) : Json()},
            {"machines", machines_json(statistics)},
            {"volumes",
             {{"tests", statistics.volume_tests},
              {"most_in_a_frame", statistics.most_volume_tests},
              {"time_us", microseconds_json(statistics.volume_test_time)}}},
            {"longest_boot_us", microseconds_json(statistics.longest_boot)},
            {"longest_transition_us", microseconds_json(statistics.longest_transition)},
            {"least_lead", lead_json(statistics.least_lead)},
            {"sometimes", sometimes},
            {"coverage", scenario.coverage ? coverage_json(*scenario.coverage) : Json()},
            {"expect", kinds_json(scenario.expect)},
            {"missing", kinds_json(scenario.missing)},
            {"not_applied", kinds_json(scenario.not_applied)},
            {"findings", findings},
            {"notes", scenario.notes}};
  if (scenario.among_platforms) json["among_platforms"] = true;
  if (scenario.campaign) json["campaign"] = campaign_json(*scenario.campaign);
  if (const auto& baseline = scenario.baseline) {
    json["baseline"] = {{"accepted", identities_json(baseline->accepted)},
                        {"gone", identities_json(baseline->gone)}};
  }
  if (scenario.worst) json["worst"] = worst_json(*scenario.worst, statistics);
  if (scenario.exploration) json["explore"] = exploration_json(*scenario.exploration);
  if (!scenario.story.empty()) json["story"] = story_json(scenario.story);
  return json;
}

Json figure_change_json(const FigureChange& change) {
  const bool is_size = change.figure == Figure::memory;
  const auto amount = [&](std::int64_t value) {
    return is_size ? Json(value) : microseconds_json(Duration(value));
  };
  return {{"figure", name_of(change.figure)}, {"machine", text_or_null(change.machine)},
          {"unit", is_size ? "bytes" : "us"}, {"old", amount(change.before)},
          {"new", amount(change.after)},      {"passed", !change.regressed}};
}

Json scenario_comparison_json(const ScenarioComparison& scenario) {
  Json findings = Json::array(), figures = Json::array();
  for (const FindingResult& finding : scenario.new_findings) findings.push_back(finding_json(finding));
  for (const FigureChange& change : scenario.figures) figures.push_back(figure_change_json(change));
  return {{"name", scenario.label},
          {"passed", !scenario.regressed()},
          {"new_findings", findings},
          {"gone_findings", identities_json(scenario.gone_findings)},
          {"missing", kinds_json(scenario.newly_missing)},
          {"figures", figures},
          {"notes", scenario.notes}};
}

std::string report_text(const Json& report) {
  return report.dump(1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  Json scenarios = Json::array();
  for (const ScenarioComparison& scenario : comparison.scenarios)
    scenarios.push_back(scenario_comparison_json(scenario));
  return report_text({{"format", comparison_format},
                      {"passed", comparison.regressions() == 0},
                      {"scenarios", scenarios},
                      {"dropped", comparison.dropped}});
}

std::string json_report(const Results& results) {
  Json scenarios = Json::array();
  for (const ScenarioResult& scenario : results.scenarios) scenarios.push_back(scenario_json(scenario));
  const Json report{{"format", results_format},
                    {"passed", results.status() == Status::passed},
                    {"interrupted", results.is_interrupted()},
                    {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
                    {"scenarios", scenarios}};
  return report_text(report);
}

}  // namespace levelsim
