#include "sim/report/result/result.h"

#include <fmt/format.h>
#include <algorithm>

#include "sim/report/result/comparison.h"
#include "sim/report/result/run_settings.h"

namespace levelsim {
namespace {

// What the scenario or the options asked for, and no run tested.
std::vector<Finding> unreached_findings(const ScenarioResult& scenario) {
  const Statistics& statistics = scenario.statistics;
  const std::string in_runs = fmt::format("in {} run{}", statistics.runs, statistics.runs == 1 ? "" : "s");
  std::vector<Finding> findings;
  const auto add = [&](Severity severity, std::string_view subject, std::string message, const char* advice) {
    findings.push_back({FindingKind::unreached, std::string(subject), severity, std::move(message), advice});
  };

  for (const auto& [name, held] : statistics.sometimes) {
    if (held) continue;
    add(Severity::error, name, fmt::format("'{}' never held {}", name, in_runs),
        "Raise --runs, or make the scenario steer towards this condition.");
  }

  if (const std::optional<GameCoverage>& game = statistics.game) {
    if (!game->has_transition) {
      add(Severity::error, "scenes",
          fmt::format("no scene was loaded or changed after boot {}, so nothing was tested", in_runs),
          "Name the player with --set player=NAME, or write a scenario that presses or calls what starts the "
          "game.");
    } else if (statistics.roamed && !game->has_player) {
      add(Severity::warning, "player",
          fmt::format("no player was found {}, so only buttons and actions were used", in_runs),
          "If the game has one, name it with --set player=NAME, or write a scenario that gets past the "
          "menus.");
    } else if (statistics.roamed && !game->can_walk) {
      add(Severity::warning, "walking",
          fmt::format("no action or key moved the player {}, so no trigger was walked into", in_runs),
          "Name the right object with --set player=NAME, or move it from a scenario with sim:call.");
    }
  }

  std::vector<std::string_view> idle;
  for (const Fault fault : all_of<Fault>()) {
    if (scenario.faults_asked[fault] && !statistics.opportunities[fault]) idle.push_back(name_of(fault));
  }
  const char* fault_advice =
      "Make the scenario do something that the fault can strike, or leave the fault out.";
  if (!idle.empty() && std::ssize(idle) == std::ranges::count(scenario.faults_asked.values, true)) {
    add(Severity::error, "faults",
        fmt::format("none of the faults that you asked for had a chance to strike {}: {}", in_runs,
                    fmt::join(idle, ", ")),
        fault_advice);
  } else {
    for (const std::string_view name : idle)
      add(Severity::warning, name, fmt::format("the fault {} had no chance to strike {}", name, in_runs),
          fault_advice);
  }

  for (const auto& [place, calls] : statistics.waits) {
    const auto open = std::ranges::find_if(calls, [](const auto& call) { return !call.second; });
    if (open == calls.end()) continue;
    add(Severity::warning, place,
        fmt::format("a task's wait never ended {}, so what follows it was not tested ({}: {})", in_runs,
                    place, open->first),
        "Make what the task waits for happen before `run` returns, or remove the wait.");
  }

  for (const std::string& option : scenario.roam_options) {
    if (statistics.roamed) continue;
    add(Severity::warning, option,
        fmt::format("{} had no effect, because no player roamed {}", option, in_runs),
        "Call sim:roam in the scenario, or leave the option out.");
  }
  return findings;
}

}  // namespace

FindingIdentity identity_of(const Finding& finding) {
  return {finding.severity == Severity::warning, finding.kind, finding.subject};
}

bool Tolerance::allows(std::int64_t before, std::int64_t after) const {
  return (static_cast<double>(after - before) - static_cast<double>(amount)) * 100 <=
         static_cast<double>(before) * percent;
}

bool ScenarioResult::expects(FindingKind kind) const { return std::ranges::count(expect, kind) > 0; }

bool ScenarioResult::fails(const FindingResult& finding) const {
  return !finding.expected && !finding.known && !finding.is_doubtful() &&
         is_serious(identity_of(finding.found.finding));
}

RunSample ScenarioResult::sample() const {
  return {statistics.runs + std::ssize(saved_replays), first_seed, steered};
}

Status ScenarioResult::status() const {
  if (!error.empty()) return Status::error;
  const bool is_incomplete = exploration && exploration->has_met_a_bound();
  const auto failing = [this](const FindingResult& finding) { return fails(finding); };
  if (!missing.empty() || std::ranges::any_of(findings, failing) ||
      (is_incomplete && !exploration->bounds.allow_incomplete))
    return Status::failed;
  if (interrupted) return Status::interrupted;
  const auto warns = [](const FindingResult& finding) { return !finding.expected && !finding.known; };
  return is_incomplete || std::ranges::any_of(findings, warns) ? Status::warned : Status::passed;
}

ScenarioResult result_in(const WorldFile& file) {
  return {.platform = file.platform.name,
          .budget = file.platform.frame.budget(),
          .memory_ceiling = file.platform.memory,
          .load_time_limit = file.checks.load_time,
          .engine = file.world.engine.name,
          .layout_assumed = file.layout.assumed};
}

void decide(ScenarioResult& scenario, const std::string& repeat) {
  for (Finding& finding : unreached_findings(scenario)) {
    scenario.findings.push_back({.found = {.finding = std::move(finding), .repeat = repeat},
                                 .count = scenario.statistics.runs,
                                 .seed = scenario.first_seed,
                                 .expected = scenario.expects(FindingKind::unreached)});
  }
  for (FindingResult& result : scenario.findings)
    result.amount = std::max(result.amount, result.found.finding.amount);
  std::ranges::sort(scenario.findings, {},
                    [](const FindingResult& result) { return identity_of(result.found.finding); });

  for (const FindingKind kind : scenario.expect) {
    const auto is_of_kind = [kind](const FindingResult& result) { return result.found.finding.kind == kind; };
    if (std::ranges::none_of(scenario.findings, is_of_kind)) scenario.missing.push_back(kind);
  }
  mark_known(scenario);
  note_gone(scenario);
}

Status Results::status() const {
  Status worst = Status::passed;
  for (const ScenarioResult& scenario : scenarios) worst = std::max(worst, scenario.status());
  return worst;
}

bool Results::is_interrupted() const { return std::ranges::any_of(scenarios, &ScenarioResult::interrupted); }

int Results::count(Status status) const {
  return static_cast<int>(std::ranges::count(scenarios, status, &ScenarioResult::status));
}

FaultRates RunSettings::rates_over(FaultRates rates) const {
  for (const Fault fault : all_of<Fault>()) rates[fault] = faults[fault].value_or(rates[fault]);
  return rates;
}

void RunSettings::set_rates(const FaultRates& rates) {
  for (const Fault fault : all_of<Fault>())
    faults[fault] = rates[fault] ? std::optional(rates[fault]) : std::nullopt;
}

RunSettings RunSettings::followed_by(const RunSettings& later) const {
  RunSettings both = *this;
  const auto& sets = later.overrides.sets;
  both.overrides.sets.insert(both.overrides.sets.end(), sets.begin(), sets.end());
  if (!later.overrides.platform.empty()) both.overrides.platform = later.overrides.platform;
  both.set_rates(later.rates_over(rates_over({})));
  both.shuffle |= later.shuffle;
  if (later.interrupts != Interrupts{}) both.interrupts = later.interrupts;
  if (later.roam.players) both.roam.players = later.roam.players;
  if (!later.roam.actions.empty()) both.roam.actions = later.roam.actions;
  if (!later.driver.empty()) both.driver = later.driver;
  if (!later.game.empty()) both.game = later.game;
  if (later.watchdog) both.watchdog = later.watchdog;
  return both;
}

}  // namespace levelsim
