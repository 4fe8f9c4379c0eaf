#include "sim/result_file/result_file.h"

#include <algorithm>

#include "sim/input/text_file.h"
#include "sim/result_file/json_document.h"
#include "sim/result_file/parts.h"

namespace levelsim {
namespace result_file {
namespace {

Finding as_identified_finding(const Node& node) {
  const Members members(node);
  return {.kind = as_named<FindingKind>(members.require("kind")),
          .subject = members.text("subject"),
          .severity = as_named<Severity>(members.require("severity"))};
}

FindingIdentity as_identity(const Node& node) { return identity_of(as_identified_finding(node)); }

StoryLine as_story_line(const Node& node) {
  const Members members(node);
  return {as_named<StoryLine::Kind>(members.require("kind")), members.moment("at_us"), members.text("text")};
}

// `finding` has what the two occurrences share.
Occurrence read_occurrence(const Node& node, Finding finding) {
  const Members members(node);
  finding.message = members.text("message");
  finding.at = members.moment("at_us");
  finding.peer = members.text("machine");
  if (members.find("advice") != nullptr) finding.advice = members.text("advice");
  if (members.find("injected") != nullptr) finding.injected = members.flag("injected");
  return {std::move(finding), members.count("steps"), members.text("repeat"), members.text("replay")};
}

// Saved replays come before the first seed.
std::int64_t run_index(const FindingResult& result, const ScenarioResult& scenario) {
  const auto& saved = scenario.saved_replays;
  const auto replay = std::ranges::find(saved, result.found.replay);
  return replay != saved.end() ? replay - saved.end()
                               : static_cast<std::int64_t>(result.seed - scenario.first_seed);
}

FindingResult read_finding(const Node& node, const ScenarioResult& scenario) {
  const Members members(node);
  Finding finding = as_identified_finding(node);
  finding.advice = members.text("advice");
  finding.injected = members.flag("injected");
  FindingResult result{.found = read_occurrence(members.require("found"), finding),
                       .count = members.count("count"),
                       .seed = members.unsigned_number("seed"),
                       .expected = members.flag("expected"),
                       .known = members.flag("known"),
                       .cost = members.microseconds("cost_us")};
  if (const Node* shrunk = members.find("shrunk")) result.shrunk = read_occurrence(*shrunk, finding);
  result.found.log = members.text("log");
  result.found.line = members.count("line");
  result.found.story = members.list("story", as_story_line);
  result.run = run_index(result, scenario);
  return result;
}

CampaignRecord as_campaign(const Node& node) {
  const Members members(node);
  return {.version = members.text("version"),
          .command = members.text("command"),
          .runs = members.optional("runs", as_sum),
          .time = members.optional("time_us", as_microseconds),
          .options = members.text("options"),
          .inputs = members.text("inputs"),
          .repeat = members.text("repeat")};
}

Baseline as_baseline(const Node& node) {
  const Members members(node);
  Baseline baseline{members.list("accepted", as_identity), members.list("gone", as_identity)};
  std::ranges::sort(baseline.accepted);
  return baseline;
}

ScenarioResult as_scenario(const Node& node) {
  const Members members(node);
  ScenarioResult scenario{.name = as_text(members.require("name")),
                          .path = as_text(members.require("path")),
                          .platform = members.text("platform"),
                          .budget = Members(members.require("frames")).microseconds("budget_us"),
                          .memory_ceiling = members.optional("memory_ceiling_bytes", as_size),
                          .first_seed = members.unsigned_number("first_seed"),
                          .expect = members.list("expect", as_named<FindingKind>),
                          .strict = members.flag("strict"),
                          .steered = members.flag("steered"),
                          .exploration = members.optional("explore", as_exploration),
                          .statistics = read_statistics(members),
                          .saved_replays = members.texts("saved_replays"),
                          .missing = members.list("missing", as_named<FindingKind>),
                          .coverage = members.optional("coverage", as_coverage),
                          .notes = members.texts("notes"),
                          .story = members.list("story", as_story_line),
                          .interrupted = members.flag("interrupted"),
                          .worst = members.optional("worst", as_worst),
                          .not_applied = members.list("not_applied", as_named<FindingKind>),
                          .campaign = members.optional("campaign", as_campaign),
                          .baseline = members.optional("baseline", as_baseline),
                          .among_platforms = members.flag("among_platforms")};
  members.require("findings");
  scenario.findings =
      members.list("findings", [&](const Node& item) { return read_finding(item, scenario); });
  return scenario;
}

Results as_results(const Node& root) {
  if (root.find("scenarios") == nullptr || root.find("format") == nullptr)
    throw InputError(root.where(), "these are not results, such as `levelsim run --json` writes");
  check_format(root, results_format, "a results file");
  const Members members(root), shard(members.require("shard"));
  const auto count = static_cast<int>(as_count(shard.require("count"), 1, Shard::max_count));
  return {.shard = {static_cast<int>(as_count(shard.require("index"), 1, count)), count},
          .scenarios = members.list("scenarios", as_scenario)};
}

}  // namespace
}  // namespace result_file

Results read_results(const std::string& path) { return parse_results(read_text_file(path), path); }

Results parse_results(std::string_view text, const std::string& name) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos)
    throw InputError({name}, "the file is empty");
  return result_file::as_results(parse_json_document(text, name));
}

}  // namespace levelsim
