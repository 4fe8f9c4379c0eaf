#include "tests/sim/log/logged.h"

#include <sstream>

#include "sim/base/input_error.h"
#include "sim/model/event_log.h"
#include "sim/model/random_choices.h"
#include "sim/world/world_file.h"

namespace levelsim {

WorldFile corridor_world(const Strings& sets) {
  return parse_world(R"(
format: 1
start: hall
platform: {frame: {rate: 50, base: 10ms}, memory: 100MB}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 10MB, objects: 100, colliders: 10}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 10MB, objects: 100}
  one_main: {bounds: {min: [0, 0], max: [100, 20]}}
  two_main: {bounds: {min: [0, 0], max: [100, 20]}}
volumes:
  mouth: {scenes: [cave], box: {min: [60, 0], max: [210, 20]}}
levels:
  one: {scene: one_main, next: [two]}
  two: {scene: two_main}
objects:
  lamp: {scene: hall}
)",
                     "world.yaml", {.sets = sets});
}

std::string log_of(const Strings& lines) {
  std::string log;
  for (const std::string& line : lines) {
    std::istringstream words(line);
    double seconds = 0;
    std::string word;
    words >> seconds >> word;
    log += "{\"t_us\":" + std::to_string(std::llround(seconds * 1e6)) + ",\"event\":\"" + word + "\"";
    while (words >> word) {
      const std::string key = word.substr(0, word.find('=')), value = word.substr(key.size() + 1);
      const bool is_text =
          std::islower(value[0]) != 0 && value != "true" && value != "false" && value != "null";
      log.append(",\"").append(key).append("\":");
      const char* quote = is_text ? "\"" : "";
      log.append(quote).append(value).append(quote);
    }
    log += "}\n";
  }
  return log;
}

ScenarioResult check_text(const std::string& log, const WorldFile& world, const LogCheckOptions& options) {
  std::istringstream stream(log);
  const LogSource source{.path = "game.jsonl", .stream = &stream};
  levelsim::Setup setup(world);
  return check_logs(setup, {&source, 1}, options).result;
}

std::string refusal_of(const std::string& log) {
  static const WorldFile world = corridor_world();
  try {
    check_text(log, world);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

Strings findings_in(const ScenarioResult& result) {
  Strings found;
  for (const FindingResult& each : result.findings) {
    const Finding& finding = each.found.finding;
    found.push_back(std::string(name_of(finding.kind)) + " " + finding.subject +
                    (finding.severity == Severity::warning ? " warning" : ""));
  }
  return found;
}

LoggedRun play_and_log(const Scenario& scenario, std::uint64_t seed) {
  struct LogWriter : EventSink {
    explicit LogWriter(const levelsim::Setup& setup) : world(setup.world), checker(setup, names) {}
    void on(const Event& event) override {
      checker.on(event);
      append_event_json(log, event, world, names);
    }

    const World& world;
    Names names;
    Checker checker;
    std::string log;
  } writer(*scenario.setup);
  RandomChoices choices(seed);
  play(*scenario.setup, *scenario.make_script(), choices, writer.names, writer, {.faults = scenario.faults});
  const RunResult run_result = writer.checker.take_result();
  LoggedRun run{std::move(writer.log), {.statistics = statistics_of(run_result, seed, writer.world)}};
  for (const Finding& finding : run_result.findings) run.result.findings.push_back({.found = {finding}});
  decide(run.result, "");
  return run;
}

}  // namespace levelsim
