#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/app/options.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace levelsim::cli {

using Setter = std::function<void(const std::string&)>;

inline Setter into(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

// Declares one command's arguments. A name without dashes is that of a positional one.
class Arguments {
 public:
  Arguments(CLI::App& app, const std::string& program) : app_(app), program_(program) {}

  // The command's options, which last until it has been carried out.
  template <class Options>
  Options& keep() {
    const auto options = std::make_shared<Options>();
    kept_.push_back(options);
    return *options;
  }
  // As the user typed it.
  const std::string& program() const { return program_; }

  // Each takes exactly one word each time it is given.
  void value(const std::string& name, const std::string& type, const std::string& help, const Setter& set);
  void repeated(const std::string& name, const std::string& type, const std::string& help, const Setter& set);
  // All the positional words.
  void list(const std::string& name, const std::string& help, std::vector<std::string>& words);
  void flag(const std::string& name, const std::string& help, bool& target, bool value = true);

 private:
  CLI::App& app_;
  const std::string& program_;
  std::vector<std::shared_ptr<void>> kept_;
};

// Carries a command out, and returns the program's exit status. For bad input or usage it throws InputError,
// and has then written no report. A mistake in one scenario of several is a result like any other.
using Work = std::function<int()>;

struct Subcommand {
  int place;  // in the list that --help prints
  std::string name, help, example;
  std::vector<std::string> required;  // "PATH|--game" asks for either
  Work (*declare)(Arguments& arguments);
};

// Each file in commands/ has one of these at namespace scope.
struct Registration {
  explicit Registration(Subcommand command);
};

int carry_out(int argc, char** argv);

}  // namespace levelsim::cli

// Options that mean the same to several commands.

namespace levelsim::cli {

// --platform and --set.
void add_overrides(Arguments& arguments, Overrides& overrides);
// The reports that need no run, only results.
void add_result_files(Arguments& arguments, PlayOptions& options);
// Those, --trace and --strict.
void add_report_options(Arguments& arguments, PlayOptions& options);
// The overrides, the reports, and all else that decides how a run is played.
void add_play_options(Arguments& arguments, PlayOptions& options);
// The same with several platforms, and what picks and excuses scenarios.
void add_suite_options(Arguments& arguments, CampaignOptions& options);
void add_engine_option(Arguments& arguments, std::string& engine);
// --game and --engine.
void add_game_options(Arguments& arguments, PlayOptions& options);
// --players and --actions.
void add_roam_options(Arguments& arguments, RoamOverrides& roam);
void add_tolerance_option(Arguments& arguments, Tolerances& tolerances);
// --baseline and --tolerance.
void add_baseline_options(Arguments& arguments, std::string& path, Tolerances& tolerances);

}  // namespace levelsim::cli
