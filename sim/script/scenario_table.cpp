#include "sim/script/scenario_table.h"

#include <fmt/format.h>

#include <cctype>

#include "sim/base/text_file.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/value.h"

namespace levelsim::script {
namespace {

// The first place from `from` on where `word` stands alone, outside a line comment.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  const auto joins = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_' || text[at] == '.');
  };
  for (std::size_t at = text.find(word, from); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t line = text.rfind('\n', at) + 1;
    const bool in_comment = text.substr(line, at - line).find("--") != std::string_view::npos;
    if (!in_comment && !joins(at - 1) && !joins(at + word.size())) return at;
  }
  return std::string_view::npos;
}

// A preset's name stays as it is.
std::string platform_of(const Program& program, const Value& value) {
  const std::string name(value.name());
  return name.find_first_of("./\\") == std::string::npos ? name : program.path_beside(name);
}

void read_sets(const Value& sets, Overrides& overrides) {
  sets.each_field([&](const Value& key, const Value& value) {
    if (value.type() == LUA_TTABLE) value.fail_expecting("YAML in a string, as \"{budget: 4ms}\"");
    const std::string yaml = value.type() == LUA_TSTRING ? std::string(value.text()) : scalar_text(value);
    overrides.sets.push_back(fmt::format("{}={}", key.text(), yaml));
  });
}

ScenarioTable read_fields(const Program& program, const Value& given) {
  constexpr std::int64_t most_runs = 1'000'000'000;
  if (given.type() != LUA_TTABLE) {
    throw BadValue("a scenario must end with: return { world = \"...\", run = function(sim) ... end }", "");
  }
  if (given["tick"].is_given()) {
    throw BadValue(
        "this file is a driver, not a scenario; pass it with --driver, and start its name with '_' so that "
        "it is skipped when its folder is run",
        "tick");
  }
  given.with_keys({"world", "game", "runs", "expect", "faults", "run", "limits", "set", "platform", "driver"},
                  "field");
  ScenarioTable table;
  if (const Value game = given["game"]; game.is_given()) {
    for (const char* key : {"world", "driver"}) {
      if (given[key].is_given())
        given[key].fail("cannot go with 'game', which has its own scenes and loads them itself");
    }
    table.game = program.path_beside(std::string(game.name()));
  } else {
    table.world = program.path_beside(std::string(given["world"].text()));
  }
  given["run"].function();
  if (const Value runs = given["runs"]; runs.is_given()) table.runs = runs.integer(1, most_runs);
  given["expect"].each_item(
      [&](const Value& kind) { table.expect.push_back(kind.named<FindingKind>("kind of finding")); });
  given["faults"].each_field([&](const Value& key, const Value& chance) {
    const auto fault = key.named<Fault>("fault");
    table.faults[fault] = chance.chance();
  });
  if (const Value platform = given["platform"]; platform.is_given())
    table.overrides.platform = platform_of(program, platform);
  read_sets(given["set"], table.overrides);
  table.limits = read_limits(given["limits"]);
  if (const Value driver = given["driver"]; driver.is_given())
    table.driver = program.path_beside(std::string(driver.name()));
  return table;
}

}  // namespace

ScriptLimits read_limits(const Value& given, ScriptLimits limits) {
  given.with_keys({"instructions", "memory"}, "limit");
  if (const Value instructions = given["instructions"]; instructions.is_given())
    limits.instructions = instructions.integer(1);
  if (const Value memory = given["memory"]; memory.is_given()) limits.memory = memory.bytes();
  return limits;
}

Location locate_in_script(const Program& program, std::string_view word) {
  const std::string_view text = program.script().text;
  // The table usually follows the only `return` that begins a line.
  const std::size_t table = text.rfind("\nreturn") + 1;
  std::size_t at = word.empty() ? table : find_word(text, word, table);
  if (at == std::string_view::npos) at = find_word(text, word, 0);
  return {program.script().path, line_at(text, at == std::string_view::npos ? table : at)};
}

ScenarioTable read_scenario_table(Program& program) {
  Sandbox sandbox(program, {});
  sandbox.run_file();
  try {
    return read_fields(program, Value(sandbox.host(), -1, "scenario"));
  } catch (const BadValue& mistake) {
    throw InputError(locate_in_script(program, mistake.key), mistake.what());
  }
}

}  // namespace levelsim::script
