#include "sim/game/godot/godot_program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <regex>

#include "sim/base/child_process.h"
#include "sim/base/input_error.h"

namespace levelsim::game::godot {
namespace {

// A script could not listen for errors before this.
constexpr int least_minor = 5;
constexpr std::string_view versions_that_work =
    "levelsim needs the editor build of Godot 4.5 or a later 4.x, for Linux, and is tested with 4.6";

// What is wrong with it, or nothing.
std::string examine(GodotProgram& program) {
  ChildProcess process(ChildProgram{.arguments = {program.path, "--headless", "--version"}});
  const bool has_ended = process.receive(30s) == ChildProcess::Wait::ended;
  if (has_ended && process.exit().status == 127) return fmt::format("'{}' cannot be run", program.path);
  const std::string output = process.take_output();
  std::smatch found;
  if (!std::regex_search(output, found, std::regex(R"((?:^|\n)((\d{1,3})\.(\d{1,3})\.[\w.]+))")))
    return fmt::format("'{}' does not tell its version as Godot does", program.path);
  program.version = found[1];
  return std::stoi(found[2]) == 4 && std::stoi(found[3]) >= least_minor
             ? ""
             : fmt::format("'{}' is Godot {}", program.path, program.version);
}

}  // namespace

GodotProgram find_godot(const std::string& named) {
  const char* variable = std::getenv("GODOT");
  if (!named.empty() || (variable != nullptr && *variable != '\0')) {
    GodotProgram program{named.empty() ? variable : named};
    const std::string problem = examine(program);
    if (problem.empty()) return program;
    throw InputError({named.empty() ? "GODOT" : "--engine"},
                     fmt::format("{}; {}", problem, versions_that_work));
  }
  std::string problem = "there is no godot or godot4 on the path";
  for (const char* name : {"godot4", "godot"}) {
    GodotProgram program{name};
    const std::string own = examine(program);
    if (own.empty()) return program;
    if (!program.version.empty()) problem = own;
  }
  throw InputError(fmt::format("{}; {}. Name it with --engine or in GODOT", problem, versions_that_work));
}

}  // namespace levelsim::game::godot
