#include "sim/report/result/comparison.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace levelsim {
namespace {

constexpr std::string_view baseline_note = "baseline: ";

FindingIdentity as_error(FindingIdentity identity) {
  identity.is_warning = false;
  return identity;
}

// An error that has become a warning is still known, so a warning is held to both together.
std::optional<KnownFinding> find_known(const Baseline& baseline, const FindingIdentity& identity) {
  std::optional<KnownFinding> sum;
  for (const FindingIdentity& wanted : std::set{identity, as_error(identity)}) {
    const auto known = std::ranges::lower_bound(baseline.accepted, wanted, {}, &KnownFinding::identity);
    if (known == baseline.accepted.end() || known->identity != wanted) continue;
    if (!sum) sum.emplace();
    sum->count += known->count;
    sum->amount = std::max(sum->amount, known->amount);
    sum->peak_memory = std::max(sum->peak_memory, known->peak_memory);
  }
  return sum;
}

struct Share {
  double hits = 0, runs = 0;

  std::int64_t millionths() const { return std::llround(1e6 * hits / runs); }
  Share among(double fewer_runs) const {
    return fewer_runs < runs ? Share{std::round(hits * fewer_runs / runs), fewer_runs} : *this;
  }
};

double log_binomial(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

// Fisher's exact test: whether, with one rate behind both, so many of the hits would fall in `after` with a
// chance below `limit`.
bool is_beyond_chance(Share before, Share after, double limit) {
  const double hits = before.hits + after.hits, all = log_binomial(before.runs + after.runs, hits);
  double chance = 0;
  for (auto more = std::int64_t{0}; chance < limit; ++more) {
    const double k = after.hits + static_cast<double>(more);
    if (k > std::min(hits, after.runs)) return true;
    const double term = std::exp(log_binomial(after.runs, k) + log_binomial(before.runs, hits - k) - all);
    if (term <= chance * 1e-9) return true;
    chance += term;
  }
  return false;
}

// Whether a rise in a finding's share of the runs is more than another draw of seeds could give.
bool is_real_rise(Share before, Share after, const Baseline& baseline, const RunSample& now) {
  const RunSample& then = baseline.sample;
  if (then == now && !now.steered) return true;
  // A steered run follows from the others of its lane, so only the lanes are independent.
  constexpr double lanes = Shard::max_count;
  // Up to half of a steered campaign's runs crowd round what is rare, which may halve a share or add a half.
  if (then.steered != now.steered || (now.steered && then.runs != now.runs)) {
    if (then.steered) before.hits = std::min(before.runs, 2 * before.hits);
    if (now.steered) after.hits = std::max(0.0, 2 * after.hits - after.runs);
  }
  if (then.steered) before = before.among(lanes);
  if (now.steered) after = after.among(lanes);
  // However many findings are known, chance alone fails at most one campaign in a hundred.
  const double limit = std::min(0.001, 0.01 / static_cast<double>(baseline.accepted.size()));
  return after.hits > 1 && after.millionths() > before.millionths() && is_beyond_chance(before, after, limit);
}

Bytes peak_memory_behind(const Finding& finding, const Statistics& statistics) {
  if (finding.kind != FindingKind::out_of_memory) return {};
  const auto remote = statistics.machines.find(finding.peer);
  return remote == statistics.machines.end() ? statistics.peak_memory : remote->second.peak_memory;
}

std::vector<FigureChange> worsenings(const KnownFinding& known, const FindingResult& result,
                                     const ScenarioResult& scenario) {
  const Baseline& baseline = *scenario.baseline;
  const RunSample now = scenario.sample();
  const Finding& finding = result.found.finding;
  std::vector<FigureChange> changes;
  const auto add_if_worse = [&](Figure figure, std::int64_t before, std::int64_t after) {
    if (!baseline.tolerances[figure].allows(before, after))
      changes.push_back({figure, "", before, after, true});
  };
  if (known.amount > 0s && finding.kind == FindingKind::hitch) {
    add_if_worse(Figure::frame, known.amount.count(), result.amount.count());
  } else if (known.amount > 0s) {
    // Lateness moves by up to a frame with the point in the frame at which the player crosses.
    const bool is_default = baseline.tolerances[Figure::lateness] == Tolerance{};
    if (!is_default || result.amount - known.amount > scenario.budget)
      add_if_worse(Figure::lateness, known.amount.count(), result.amount.count());
  }
  if (known.peak_memory > Bytes{})
    add_if_worse(Figure::memory, known.peak_memory.count,
                 peak_memory_behind(finding, scenario.statistics).count);
  if (known.count == 0 || baseline.sample.runs == 0 || now.runs == 0) return changes;
  const auto share = [](std::int64_t count, const RunSample& sample) {
    return Share{static_cast<double>(std::min(count, sample.runs)), static_cast<double>(sample.runs)};
  };
  const Share before = share(known.count, baseline.sample), after = share(result.count, now);
  if (is_real_rise(before, after, baseline, now))
    add_if_worse(Figure::share, before.millionths(), after.millionths());
  return changes;
}

}  // namespace

Baseline baseline_of(const ScenarioResult& scenario, const Tolerances& tolerances) {
  Baseline baseline{.sample = scenario.sample(), .tolerances = tolerances};
  for (const FindingResult& result : scenario.findings) {
    if (result.expected) continue;
    const Finding& finding = result.found.finding;
    baseline.accepted.push_back({identity_of(finding), result.count, result.amount,
                                 peak_memory_behind(finding, scenario.statistics)});
  }
  std::ranges::sort(baseline.accepted, {}, &KnownFinding::identity);
  return baseline;
}

void adopt_baseline(std::span<ScenarioResult> scenarios, const Results& baseline,
                    const Tolerances& tolerances) {
  const std::vector<const ScenarioResult*> matches =
      match_scenarios(scenarios, baseline.scenarios, /*by_platform=*/true);
  for (auto match = matches.begin(); ScenarioResult & scenario : scenarios) {
    std::erase_if(scenario.notes, [](const std::string& note) { return note.starts_with(baseline_note); });
    scenario.baseline.emplace();
    if (const ScenarioResult* earlier = *match++) {
      scenario.baseline = baseline_of(*earlier, tolerances);
    } else if (scenario.error.empty()) {
      scenario.notes.push_back(std::string(baseline_note) +
                               "it does not have this scenario on the platform '" + scenario.platform +
                               "', so every finding counts as new");
    }
    mark_known(scenario);
  }
}

void mark_known(ScenarioResult& scenario) {
  if (!scenario.baseline) return;
  for (FindingResult& result : scenario.findings) {
    const std::optional<KnownFinding> known =
        result.expected ? std::nullopt : find_known(*scenario.baseline, identity_of(result.found.finding));
    result.worse.clear();
    if (known) result.worse = worsenings(*known, result, scenario);
    result.known = known && result.worse.empty();
  }
}

std::vector<FindingIdentity> gone_from(const ScenarioResult& scenario, const Baseline& baseline) {
  std::set<FindingIdentity> present;
  for (const FindingResult& result : scenario.findings)
    present.insert(as_error(identity_of(result.found.finding)));
  std::vector<FindingIdentity> gone;
  for (const KnownFinding& known : baseline.accepted) {
    if (present.insert(as_error(known.identity)).second) gone.push_back(known.identity);
  }
  return gone;
}

void note_gone(ScenarioResult& scenario) {
  if (!scenario.baseline || !scenario.error.empty()) return;
  scenario.baseline->gone = gone_from(scenario, *scenario.baseline);
  for (const FindingIdentity& gone : scenario.baseline->gone) {
    scenario.notes.push_back(std::string(baseline_note) + "the known " + std::string(name_of(gone.kind)) +
                             " (" + gone.subject + ") is gone");
  }
}

}  // namespace levelsim
