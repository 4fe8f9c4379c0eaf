#pragma once

// The fields of results, each listed once. `describe(f, x)` serves the JSON writer, the JSON reader and the
// workers' messages, which are the three kinds of `f`:
//
//   f(key, member, form)    a member, under that key in JSON
//   f.derived(key, get)     what `get` returns is written to JSON, and never read back
//   f.unlisted(members...)  sent between processes, and not in JSON
//   f.group(key, body)      the fields of `body` are a JSON object of their own
//   f.after_reading(body)   completes what was read from JSON; `body` returns a complaint, or nothing
//
// In JSON a duration or a moment is in microseconds, and an enumerator is its name. An EnumMap of flags is a
// list of names, and any other an object without its default values.

#include <algorithm>

#include "sim/report/result/comparison.h"

namespace levelsim {

struct FieldForm {
  bool is_required = false;  // otherwise a member that is absent or null keeps its default
  bool is_null_if_empty = false, is_absent_if_empty = false;
  bool is_signed = false, is_hex = false;
  // Of a count, or of a duration's nanoseconds. The default keeps the sum over all shards from overflowing.
  std::int64_t most = INT64_MAX / Shard::max_count;
};

namespace form {
inline constexpr FieldForm required{.is_required = true}, or_null{.is_null_if_empty = true},
    if_any{.is_absent_if_empty = true}, unsummed{.most = INT64_MAX};
}  // namespace form

// Statistics

void describe(auto& f, NamedCause& x) {
  f("scene", x.scene, form::or_null);
  f("work", x.work, form::required);
  f("count", x.count, form::unsummed);
  f("cost_us", x.cost, form::unsummed);
}

// In JSON its cost stands beside it.
void describe(auto& f, WorstFrame& x) {
  f.unlisted(x.cost);
  f("seed", x.seed);
  f("at_us", x.at);
  f("causes", x.causes);
}

void describe(auto& f, LeastLead& x) {
  f("us", x.time, {.is_signed = true, .most = INT64_MAX});
  f("scene", x.scene);
  f("seed", x.seed);
}

// Of Statistics or MachineStatistics.
void describe_frames(auto& f, auto& x, Duration& budget) {
  f.group("frames", [&] {
    std::int64_t count = x.frames();
    Duration worst = x.worst_cost();
    f("count", count);
    f.derived("p50_us", [&] { return x.frame_percentile(50); });
    f.derived("p99_us", [&] { return x.frame_percentile(99); });
    f("worst_us", worst, form::unsummed);
    f("over_budget", x.frames_over_budget);
    f("budget_us", budget);
    f("worst", x.worst_frame);
    f("histogram_ns", x.frame_costs, form::required);
    f.after_reading([&] {
      if (x.worst_frame) x.worst_frame->cost = worst;
      return x.frames() == count ? "" : "`histogram_ns` does not add up to `count`";
    });
  });
}

void describe(auto& f, MachineStatistics& x) {
  f("platform", x.platform, form::or_null);
  describe_frames(f, x, x.budget);
  f("peak_memory_bytes", x.peak_memory);
}

void describe(auto& f, CoverageTotals& x) {
  f.unlisted(x.runs, x.arose, x.reached.words, x.followed_triggers);
}

void describe(auto& f, InertCode& x) {
  f("statements", x.statements);
  f("inert_statements", x.inert_statements);
  f("loading_statements", x.loading_statements);
  f("inert_loading_statements", x.inert_loading_statements);
  f("in_loading_code", x.in_loading_code);
  f("notes", x.notes);
}

void describe(auto& f, GameCoverage& x) {
  f("buttons", x.buttons);
  f("triggers", x.triggers);
  f("loads", x.loads);
  f("load_times_us", x.load_times, form::unsummed);
  f("ways", x.ways);
  f("has_player", x.has_player);
  f("can_walk", x.can_walk);
  f("has_transition", x.has_transition);
  f("inert", x.inert, form::if_any);
}

void describe_statistics(auto& f, Statistics& x, Duration& budget) {
  f("runs", x.runs, form::required);
  f.derived("simulated_s", [&] { return static_cast<double>(x.simulated.count()) / 1e6; });
  f("simulated_us", x.simulated, form::required);
  f("digest", x.digest, {.is_required = true, .is_hex = true});
  f("steps", x.steps);
  f("faults", x.faults);
  describe_frames(f, x, budget);
  f("peak_memory_bytes", x.peak_memory, form::required);
  f("machines", x.machines);
  f.group("volumes", [&] {
    f("tests", x.volume_tests);
    f("most_in_a_frame", x.most_volume_tests);
    f("time_us", x.volume_test_time);
  });
  f("longest_boot_us", x.longest_boot, {.is_required = true, .most = INT64_MAX});
  f("longest_transition_us", x.longest_transition, {.is_required = true, .most = INT64_MAX});
  f("load_times_us", x.load_times, {.is_absent_if_empty = true, .most = INT64_MAX});
  f("least_lead", x.least_lead);
  f("sometimes", x.sometimes);
  f("waits", x.waits);
  f("fault_opportunities", x.opportunities);
  f("roamed", x.roamed);
  f("game", x.game, form::if_any);
  f.unlisted(x.coverage, x.not_applied, x.sources);
}

void describe(auto& f, Statistics& x) {
  Duration no_budget{};
  describe_statistics(f, x, no_budget);
}

// Coverage

// One value for each circumstance, as JSON divides them.
template <class Value>
struct ByCircumstance {
  EnumMap<Phase, Value> phases;
  EnumMap<SceneState, Value> scene_states;

  Value& operator[](std::size_t i) {
    return i < count_of<Phase> ? phases.values[i] : scene_states.values[i - count_of<Phase>];
  }
  bool operator==(const ByCircumstance&) const = default;
};

template <class Value>
void describe(auto& f, ByCircumstance<Value>& x) {
  f("phases", x.phases);
  f("scene_states", x.scene_states);
}

template <class Stimulus>
void describe_rows(auto& f, std::string_view key, std::vector<CoverageResult::Row>& rows) {
  constexpr bool is_fault = std::is_same_v<Stimulus, Fault>;
  EnumMap<Stimulus, std::optional<ByCircumstance<std::optional<std::int64_t>>>> table;
  for (const CoverageResult::Row& row : rows) {
    if (row.is_fault != is_fault) continue;
    auto& cells = table[enum_named<Stimulus>(row.name).value()].emplace();
    for (std::size_t i = 0; i < circumstance_count; ++i) cells[i] = row.runs[i];
  }
  f(key, table);
  f.after_reading([&] {
    for (const Stimulus stimulus : all_of<Stimulus>()) {
      auto& cells = table[stimulus];
      if (!cells) continue;
      rows.push_back({name_of(stimulus), is_fault});
      for (std::size_t i = 0; i < circumstance_count; ++i) rows.back().runs[i] = (*cells)[i];
    }
  });
}

void describe(auto& f, CoverageResult& x) {
  f.group("pairs", [&] {
    f("met", x.pairs_met);
    f("possible", x.pairs_possible);
  });
  describe_rows<Action>(f, "actions", x.rows);
  describe_rows<Fault>(f, "faults", x.rows);
  for (const Landmark kind : all_of<Landmark>()) {
    f.group(std::string(name_of(kind)) + "s", [&] {
      f("count", x.landmarks[kind].count);
      f("never_reached", x.landmarks[kind].missed);
    });
  }
  ByCircumstance<bool> arose;
  for (std::size_t i = 0; i < circumstance_count; ++i) arose[i] = ((x.arose >> i) & 1U) != 0;
  f("arose", arose);
  f.after_reading([&] {
    for (std::size_t i = 0; i < circumstance_count; ++i) x.arose |= Circumstances{arose[i]} << i;
  });
}

// Findings

void describe_identity(auto& f, Finding& x) {
  f("kind", x.kind, form::required);
  f("subject", x.subject);
  f("severity", x.severity, form::required);
}

void describe(auto& f, Remedy& x) {
  f("kind", x.kind, form::required);
  f("trigger", x.trigger, form::or_null);
  f("distance", x.distance, form::unsummed);
}

void describe_details(auto& f, Finding& x) {
  f("message", x.message);
  f("advice", x.advice);
  f("at_us", x.at);
  f("injected", x.injected);
  f("machine", x.peer, form::or_null);
  f("remedy", x.remedy, form::if_any);
  f("rests_on", x.rests_on, form::if_any);
  f.unlisted(x.amount);
}

void describe(auto& f, Finding& x) {
  describe_identity(f, x);
  describe_details(f, x);
}

void describe(auto& f, FindingIdentity& x) {
  Severity severity = x.is_warning ? Severity::warning : Severity::error;
  f("kind", x.kind, form::required);
  f("subject", x.subject);
  f("severity", severity, form::required);
  x.is_warning = severity == Severity::warning;
}

void describe(auto& f, StoryLine& x) {
  f("at_us", x.at);
  f("kind", x.kind, form::required);
  f("text", x.text);
  f("machine", x.machine, form::if_any);
}

void describe(auto& f, Snapshot::Fact& x) {
  f("machine", x.machine, form::or_null);
  f("topic", x.topic);
  f("text", x.text);
}

void describe(auto& f, Snapshot& x) {
  f("at_us", x.at);
  f("asked_for_us", x.asked_for, form::if_any);
  f("facts", x.facts);
}

// Its identity and its place in a log are with its FindingResult.
void describe(auto& f, Occurrence& x) {
  describe_details(f, x.finding);
  f("steps", x.steps);
  f("replay", x.replay, form::or_null);
  f("repeat", x.repeat);
}

void describe(auto& f, FigureChange& x) {
  f("figure", x.figure, form::required);
  f("machine", x.machine, form::or_null);
  f("scene", x.scene, form::or_null);
  const bool is_time = x.figure != Figure::memory && x.figure != Figure::share;
  f.derived("unit", [&] { return is_time ? "us" : x.figure == Figure::memory ? "bytes" : "ppm"; });
  const auto value = [&](std::string_view key, std::int64_t& number) {
    if (!is_time) return f(key, number, form::unsummed);
    Duration time(number);
    f(key, time, form::unsummed);
    number = time.count();
  };
  value("old", x.before);
  value("new", x.after);
  bool passed = !x.regressed;
  f("passed", passed);
  x.regressed = !passed;
}

void describe_amount(auto& f, FindingKind kind, Duration& amount) {
  f(kind == FindingKind::hitch ? "cost_us" : "lateness_us", amount,
    {.is_absent_if_empty = true, .most = INT64_MAX});
}

void describe(auto& f, FindingResult& x) {
  Finding& found = x.found.finding;
  describe_identity(f, found);
  f.derived("message", [&] { return x.headline().finding.message; });
  f.derived("advice", [&] { return x.headline().finding.advice; });
  f("count", x.count);
  f("seed", x.seed);
  f.derived("at_us", [&] { return x.headline().finding.at; });
  f.derived("steps", [&] { return x.simplest().steps; });
  f.derived(
      "replay", [&] { return x.simplest().replay; }, form::or_null);
  f.derived("repeat", [&] { return x.headline().repeat; });
  f("expected", x.expected);
  f("known", x.known);
  f("worse", x.worse, form::if_any);
  f.derived("injected", [&] { return x.headline().finding.injected; });
  f.derived(
      "machine", [&] { return x.headline().finding.peer; }, form::or_null);
  f.derived(
      "rests_on", [&] { return found.rests_on; }, form::if_any);
  f("found", x.found, form::required);
  f("shrunk", x.shrunk);
  describe_amount(f, found.kind, x.amount);
  f("log", x.found.log, form::if_any);
  if (!x.found.log.empty()) {
    f("line", x.found.line);
    f("story", x.found.story);
  }
  f.after_reading([&] {
    if (!x.shrunk) return;
    Finding& shrunk = x.shrunk->finding;
    shrunk.kind = found.kind;
    shrunk.subject = found.subject;
    shrunk.severity = found.severity;
  });
}

// Searches

void describe(auto& f, WorstResult& x) {
  f("bound_us", x.bound, form::unsummed);
  f("reason", x.reason, form::or_null);
  f("replay", x.frame_replay, form::or_null);
  f("frame", x.frame);
  f("bound_parts_us", x.bound_parts, form::unsummed);
  f("situation", x.situation, form::or_null);
  f("assumptions", x.assumptions);
  f("memory_replay", x.memory_replay, form::or_null);
  f("lead_replay", x.lead_replay, form::or_null);
  f("memory_seed", x.memory_seed);
  f("players", x.players);
  f("holds_scenes", x.holds_scenes);
}

void describe(auto& f, PartlyTried& x) {
  f("stream", x.stream);
  f("label", x.label);
  f("tried", x.tried);
  f("of", x.count);
}

void describe(auto& f, Exploration& x) {
  f.derived("complete", [&] { return x.is_complete(); });
  f("ended", x.end, form::required);
  f("runs", x.runs);
  f("pruned", x.pruned);
  f("deepest", x.reach.deepest);
  f("interruptions", x.reach.interruptions);
  f("narrowed", x.reach.narrowed);
  f("open_choices", x.reach.open_choices);
  f("first_open", x.reach.first_open);
  f.group("bounds", [&] {
    f("runs", x.bounds.runs);
    f("time_us", x.bounds.time);
    f("depth", x.bounds.depth);
    f("width", x.bounds.width);
    f("shuffle", x.settings.shuffle);
    // To `explore` a fault is off, certain, or tried both ways.
    EnumMap<Fault, bool> on, certain;
    for (const Fault fault : all_of<Fault>()) {
      const Chance chance = x.settings.faults[fault].value_or(Chance{});
      on[fault] = static_cast<bool>(chance);
      certain[fault] = chance.per_billion == Chance::certain;
    }
    f("faults", on);
    f("certain_faults", certain);
    f.after_reading([&] {
      for (const Fault fault : all_of<Fault>()) {
        if (on[fault]) x.settings.faults[fault] = Chance::of(certain[fault] ? 1 : 0.5);
      }
    });
    f("max_faults", x.bounds.max_faults);
    f("interrupt", x.settings.interrupts);
    f("held", x.reach.held);
    f("allow_incomplete", x.bounds.allow_incomplete);
    f.unlisted(x.bounds.prune);
  });
  f.after_reading([&] {
    const bool lacks_bound =
        (x.end == ExploreEnd::runs && !x.bounds.runs) || (x.end == ExploreEnd::time && !x.bounds.time);
    return lacks_bound ? "`ended` names a bound that `bounds` does not have" : "";
  });
}

// Scenarios

void describe(auto& f, CampaignRecord& x) {
  f("version", x.version);
  f("command", x.command);
  f("runs", x.runs);
  f("time_us", x.time);
  f("options", x.options);
  f("inputs", x.inputs);
  f("run_inputs", x.run_inputs);
  f("repeat", x.repeat);
}

void describe(auto& f, Tolerance& x) {
  f("percent", x.percent);
  f("amount", x.amount, form::unsummed);
}

void describe(auto& f, KnownFinding& x) {
  describe(f, x.identity);
  f("count", x.count);
  describe_amount(f, x.identity.kind, x.amount);
  if (x.identity.kind == FindingKind::out_of_memory) f("peak_memory_bytes", x.peak_memory);
}

void describe(auto& f, Baseline& x) {
  f("accepted", x.accepted);
  f("gone", x.gone);
  f("runs", x.sample.runs);
  f("first_seed", x.sample.first_seed);
  f("steered", x.sample.steered);
  f("tolerances", x.tolerances);
  f.after_reading([&] { std::ranges::sort(x.accepted, {}, &KnownFinding::identity); });
}

// The outcome of a ScenarioResult, of all Results, or of a ScenarioComparison.
void describe_status(auto& f, const auto& x) {
  f.derived("passed", [&] { return is_success(x.status()); });
  f.derived("status", [&] { return x.status(); });
}

void describe(auto& f, ScenarioResult& x) {
  f("name", x.name, form::required);
  f("path", x.path, form::required);
  f("platform", x.platform, form::or_null);
  describe_status(f, x);
  f("error", x.error, form::or_null);
  f("interrupted", x.interrupted);
  f("strict", x.strict);
  f("first_seed", x.first_seed);
  f("steered", x.steered);
  f("saved_replays", x.saved_replays);
  describe_statistics(f, x.statistics, x.budget);
  f("memory_ceiling_bytes", x.memory_ceiling);
  f("load_time_limit_us", x.load_time_limit, {.is_absent_if_empty = true, .most = INT64_MAX});
  f("engine", x.engine, form::if_any);
  f("layout_assumed", x.layout_assumed, form::if_any);
  f("faults_asked", x.faults_asked);
  f("roam_options", x.roam_options, form::if_any);
  f("coverage", x.coverage);
  f("expect", x.expect);
  f("missing", x.missing);
  f("not_applied", x.not_applied);
  f("findings", x.findings, form::required);
  f("notes", x.notes);
  f("among_platforms", x.among_platforms, form::if_any);
  f("campaign", x.campaign, form::if_any);
  f("baseline", x.baseline, form::if_any);
  f("worst", x.worst, form::if_any);
  if (x.worst) f.group("worst", [&] { f.derived("found_us", [&] { return x.statistics.worst_cost(); }); });
  f("explore", x.exploration, form::if_any);
  f("story", x.story, form::if_any);
  f("states", x.snapshots, form::if_any);
  f.after_reading([&] {
    if (x.worst && x.worst->frame) x.worst->frame->cost = x.statistics.worst_cost();
    for (FindingResult& finding : x.findings) {
      const auto saved = std::ranges::find(x.saved_replays, finding.found.replay);
      finding.run = saved != x.saved_replays.end() ? saved - x.saved_replays.end()
                                                   : static_cast<std::int64_t>(finding.seed - x.first_seed);
    }
  });
}

void describe(auto& f, Results& x) {
  f.derived("format", [] { return results_format; });
  describe_status(f, x);
  f.derived("interrupted", [&] { return x.is_interrupted(); });
  f.group("shard", [&] {
    f("index", x.shard.index, form::required);
    f("count", x.shard.count, {.is_required = true, .most = Shard::max_count});
    f.after_reading([&] {
      return x.shard.index >= 1 && x.shard.index <= x.shard.count ? "" : "`index` is not from 1 to `count`";
    });
  });
  f("scenarios", x.scenarios);
  f("unused_worlds", x.unused_worlds, form::if_any);
}

// Comparisons

void describe(auto& f, ScenarioComparison& x) {
  f("name", x.label);
  describe_status(f, x);
  f("new_findings", x.new_findings);
  f("worse_findings", x.worse_findings);
  f("gone_findings", x.gone_findings);
  f("missing", x.newly_missing);
  f("figures", x.figures);
  f("notes", x.notes);
}

void describe(auto& f, Comparison& x) {
  f.derived("format", [] { return comparison_format; });
  f.derived("passed", [&] { return x.regressions() == 0; });
  f("scenarios", x.scenarios);
  f("dropped", x.dropped);
}

}  // namespace levelsim
