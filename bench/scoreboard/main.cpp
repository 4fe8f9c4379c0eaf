#include <fmt/format.h>

#include <cstdio>

#include "bench/scoreboard/options.h"
#include "bench/scoreboard/score.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"

namespace levelsim::scoreboard {
namespace {

// At once, since the whole takes minutes.
void print_line(const std::string& line) {
  fmt::print("{}\n", line);
  static_cast<void>(std::fflush(stdout));
}

std::string cells_of(const Score& result) {
  const auto number = [](std::optional<std::int64_t> value) { return value ? std::to_string(*value) : "-"; };
  return fmt::format("{}/{} | {} | {} | {}", result.found, result.campaigns, number(result.runs),
                     result.cpu ? to_text(*result.cpu) : "-", number(result.steps));
}

std::string cell_of(const Survey& result) {
  std::string cell;
  for (const auto& [identity, group] : result.findings) {
    cell += fmt::format("{}`{}` of {}: {}, first in run {}", cell.empty() ? "" : "; ", name_of(identity.kind),
                        identity.subject, group.count, group.example().run.index + 1);
  }
  return cell.empty() ? "none" : cell;
}

// One table of bugs, with the fuzzer beside another strategy.
struct BugTable {
  bool is_deep;
  std::string_view baseline_name;
  Strategy baseline;
  std::int64_t campaigns;
  Duration cpu;
};

// This and print_fixed_twins say whether the goal was met.
bool print_bugs(std::vector<Bug> bugs, const BugTable& table) {
  std::erase_if(bugs, [&](const Bug& bug) { return bug.is_deep != table.is_deep; });
  if (bugs.empty()) return true;
  print_line(fmt::format("| Bug | Finding | Found | Runs | CPU | Steps | {}: found | Runs | CPU | Steps |",
                         table.baseline_name));
  print_line("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  bool all_found = true;
  for (const Bug& bug : bugs) {
    const Score fuzzer = score(bug, Strategy::fuzzer, table.campaigns, {.cpu = table.cpu});
    const Score baseline = score(bug, table.baseline, table.campaigns, {.cpu = table.cpu});
    print_line(fmt::format("| `{}` | `{}` | {} | {} |", bug.name, name_of(bug.kind), cells_of(fuzzer),
                           cells_of(baseline)));
    all_found = all_found && fuzzer.found == fuzzer.campaigns;
  }
  print_line("");
  return all_found;
}

bool print_bugs(const Options& options) {
  const Duration cpu = options.cpu_ms * 1ms;
  const bool found_others =
      print_bugs(options.bugs, {false, "Uniform", Strategy::uniform, options.campaigns, cpu});
  return print_bugs(options.bugs, {true, "Plain", Strategy::plain, (options.campaigns + 3) / 4, 10 * cpu}) &&
         found_others;
}

bool print_fixed_twins(const Options& options) {
  print_line("| Fixed twin | Runs | CPU | Findings | Uniform: runs | Findings |");
  print_line("|---|--:|--:|---|--:|---|");
  // Enough to show that the baseline's finds are the bugs' doing, and not that of its many faults.
  const std::int64_t uniform_runs = (options.fixed_runs + 49) / 50;
  bool quiet = true;
  for (const std::string& name : fixed_twins_of(options.bugs)) {
    const ScenarioRunner runner = fixed_twin(name);
    const Survey fuzzer = survey(runner, Strategy::fuzzer, options.fixed_runs);
    const Survey uniform = survey(runner, Strategy::uniform, uniform_runs);
    print_line(fmt::format("| `{}` | {} | {} | {} | {} | {} |", name, options.fixed_runs, to_text(fuzzer.cpu),
                           cell_of(fuzzer), uniform_runs, cell_of(uniform)));
    quiet = quiet && fuzzer.findings.empty() && uniform.findings.empty();
  }
  return quiet;
}

int print_scoreboard(const Options& options) {
  if (options.help) {
    fmt::print("{}", usage);
    return 0;
  }
  const bool all_found = options.campaigns == 0 || print_bugs(options);
  const bool quiet = options.fixed_runs == 0 || print_fixed_twins(options);
  return all_found && quiet ? 0 : 1;
}

}  // namespace
}  // namespace levelsim::scoreboard

int main(int count, char** arguments) {
  using namespace levelsim::scoreboard;
  try {
    return print_scoreboard(parse_options(std::vector<std::string_view>(arguments + 1, arguments + count)));
  } catch (const levelsim::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
