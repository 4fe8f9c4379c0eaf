#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "sim/command/commands.h"
#include "sim/command/explore.h"
#include "sim/command/option_values.h"
#include "sim/model/input_error.h"
#include "sim/model/text.h"

namespace levelsim {
namespace {

using Setter = std::function<void(const std::string&)>;

Setter into(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

// An option that takes exactly one word each time it is given.
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& type,
                       const std::string& help, const Setter& set) {
  const auto callback = [=](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (value.empty() || value.starts_with("--")) throw InputError({name}, "needs a value: " + type);
      set(value);
    }
    return true;
  };
  return app.add_option(name, CLI::callback_t(callback), help)
      ->type_name(type)
      ->expected(1)
      ->allow_extra_args(false);
}

void add_play_options(CLI::App& app, PlayOptions& options) {
  add_value(app, "--platform", "NAME|FILE", "Replace the world's platform", into(options.overrides.platform));
  add_value(app, "--set", "KEY=YAML", "Set a value of the world, by its dotted key; repeatable",
            [&](const std::string& text) { options.overrides.sets.push_back(text); })
      ->take_all();
  add_value(app, "--faults", "NAME=P,...", "The chance of each fault at each opportunity",
            [&](const std::string& text) { parse_faults(text, options.faults); })
      ->take_all();
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_value(app, "--json", "FILE", "Write the results as JSON; - is standard output", into(options.json));
  add_value(app, "--junit", "FILE", "Write the results as JUnit XML", into(options.junit));
  add_value(app, "--events", "FILE", "Write the events of the first failing run, else of the first run",
            into(options.events));
  add_value(app, "--save-dir", "DIR", "Write real save files, in a fresh folder here for each run",
            into(options.save_dir));
  app.add_flag("--no-skip", options.no_skip, "Step through idle frames: slower, with the same results");
  add_value(app, "--watchdog", "TIME", "Wall time after which a run counts as hung (2min)",
            [&](const std::string& text) { options.watchdog = parse_wall_time(text, "--watchdog"); });
}

void add_campaign_options(CLI::App& app, CampaignOptions& options, const std::string& default_runs) {
  app.add_option("PATH", options.paths, "Lua scenarios, folders of them, or world files")->type_name("");
  add_value(app, "--runs", "N", "Runs of each scenario (" + default_runs + ")",
            [&](const std::string& text) { options.runs = parse_runs(text); });
  add_value(app, "--seed", "S", "The first seed (1)",
            [&](const std::string& text) { options.seed = parse_seed(text); });
  add_value(app, "-j,--jobs", "J", "Worker processes (one for each processor)",
            [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_value(app, "--shard", "I/N", "Do only this part of the runs; I is from 1",
            [&](const std::string& text) { options.shard = parse_shard(text); });
  app.add_flag("--coverage", options.coverage_tables, "Print the whole coverage tables");
  add_play_options(app, options.play);
}

void add_explore_options(CLI::App& app, CampaignOptions& options) {
  ExploreBounds& bounds = options.explore.emplace();
  options.play.shuffle = true;
  const auto add_bound = [&](const std::string& name, const std::string& help, std::int64_t low,
                             std::int64_t& bound) {
    add_value(app, name, "N", help + " (" + std::to_string(bound) + ")",
              [=, &bound](const std::string& text) { bound = parse_bound(text, low, name); });
  };
  app.add_option("PATH", options.paths, "Lua scenarios, or folders of them")->type_name("");
  add_value(app, "--runs", "N",
            "Stop after so many runs, pruned ones too (" + std::to_string(ExploreBounds::default_runs) +
                ", or none with --time)",
            [&](const std::string& text) { options.runs = parse_runs(text); });
  add_value(
      app, "--time", "TIME",
      "Stop after this long (" + to_text(ExploreBounds::default_time) + " a scenario, or none with --runs)",
      [&](const std::string& text) { options.time = parse_wall_time(text, "--time"); });
  add_bound("--depth", "Vary only the first N choices of a run", 1, bounds.depth);
  add_bound("--width", "Try a range of more than N answers only at its ends", 2, bounds.width);
  add_bound("--max-faults", "The most faults that strike in one run", 0, bounds.max_faults);
  add_value(app, "--interrupt", "KIND,...",
            "Try a restart, transition, save or power_cut on each frame of each transition and restart",
            [&](const std::string& text) { parse_interrupts(text, options.play.interrupts); })
      ->take_all();
  app.add_flag_callback(
      "--no-shuffle", [&] { options.play.shuffle = false; },
      "Leave waits that end in one frame in the order of their times");
  app.add_flag_callback(
      "--no-prune", [&] { bounds.prune = false; },
      "Play every run to its end: slower, with the same findings");
  add_value(app, "--out", "DIR", "The folder for replay files (out)", into(options.out));
  add_value(app, "-j,--jobs", "J", "Worker processes for shrinking (one for each processor)",
            [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_play_options(app, options.play);
}

// CLI11 would only list what it did not expect.
void refuse_extras(const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    std::vector<std::string> known;
    const bool is_option = word.starts_with('-');
    if (is_option) {
      for (const CLI::Option* option : app.get_options()) {
        if (option->nonpositional()) known.push_back(option->get_name());
      }
    } else {
      for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    }
    const std::string name = is_option ? word.substr(0, word.find('=')) : word;
    const std::string hint = suggestion(name, std::vector<std::string_view>(known.begin(), known.end()));
    const char* what =
        is_option ? "unknown option" : (known.empty() ? "unexpected argument" : "unknown command");
    throw InputError({app.get_name()}, what + (" '" + name + "'") + (hint.empty() ? "; see --help" : hint));
  }
}

class CommandLine {
 public:
  explicit CommandLine(const std::string& program) {
    campaign_.play.program = explore_.play.program = replay_.play.program = program;
    app_.set_version_flag("--version", "levelsim " LEVELSIM_VERSION, "Print the version and exit");
    app_.allow_extras()->require_subcommand(0, 1);
    app_.footer(
        "Example:\n  levelsim run scenarios\n\n"
        "Exit status: 0 passed, 1 findings, 2 bad input or usage, 3 levelsim itself failed.");
    add_run();
    add_fuzz();
    add_worst();
    add_explore();
    add_replay();
    add_import();
  }

  int carry_out(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw InputError(std::string(error.what()) + "; see --help");
    }
    refuse_extras(app_);
    if (app_.get_subcommands().empty()) throw InputError("levelsim needs a command.\n\n" + app_.help());
    const CLI::App& command = *app_.get_subcommands().front();
    refuse_extras(command);
    const Command& chosen = commands_.at(command.get_name());
    for (const std::string& name : chosen.required) {
      if (command.count(name) == 0)
        throw InputError({command.get_name()}, name + " is missing; for example: " + chosen.example);
    }
    return chosen.carry_out();
  }

 private:
  struct Command {
    std::string example;
    std::vector<std::string> required;  // checked here, so that a misspelt option is named first
    std::function<int()> carry_out;
  };

  CLI::App& add_command(const std::string& name, const std::string& help, const Command& command) {
    commands_[name] = command;
    return *app_.add_subcommand(name, help)->footer("Example:\n  " + command.example);
  }

  void add_run() {
    CLI::App& app = add_command(
        "run", "Run scenarios on their seeds, saved failures first: the CI gate",
        {"levelsim run scenarios --junit results.xml", {"PATH"}, [this] { return run_command(campaign_); }});
    add_campaign_options(app, campaign_, "the scenario's `runs`");
    add_value(app, "--out", "DIR", "Shrink each failure and write its replay file here", into(campaign_.out));
  }

  void add_fuzz() {
    CLI::App& app =
        add_command("fuzz", "Search many seeds, then shrink each failure and write its replay file",
                    {"levelsim fuzz world.yaml --time 60s --faults read_error=0.01", {"PATH"}, [this] {
                       return fuzz_command(campaign_);
                     }});
    add_campaign_options(
        app, campaign_,
        std::to_string(CampaignOptions::default_fuzz_runs) + ", or its `runs` if that is more");
    add_value(app, "--time", "TIME", "Search for this long, as in 60s or 10min, shared among the scenarios",
              [this](const std::string& text) { campaign_.time = parse_wall_time(text, "--time"); });
    add_value(app, "--out", "DIR", "The folder for replay files (out)", into(campaign_.out));
    app.add_flag("--no-steer", campaign_.no_steer,
                 "Play plain seeds only, without leaning towards what is unseen");
  }

  void add_worst() {
    CLI::App& app = add_command(
        "worst", "Search for the costliest frame, and give a bound that no run can exceed",
        {"levelsim worst world.yaml --platform ps4", {"PATH"}, [this] { return worst_command(campaign_); }});
    add_campaign_options(app, campaign_, std::to_string(CampaignOptions::default_worst_runs));
    add_value(app, "--out", "DIR", "The folder for replay files (out)", into(campaign_.out));
  }

  void add_explore() {
    const Command command{"levelsim explore door.lua --interrupt restart --faults silent=0.1",
                          {"PATH"},
                          [this] { return explore_command(explore_); }};
    add_explore_options(
        add_command("explore", "Try every combination of choices within stated bounds", command), explore_);
  }

  void add_replay() {
    CLI::App& app =
        add_command("replay", "Repeat a saved run and tell its story",
                    {"levelsim replay out/door-soft_lock-lift.yaml --events events.jsonl", {"FILE"}, [this] {
                       return replay_command(replay_);
                     }});
    add_value(app, "FILE", "", "A replay file", into(replay_.path));
    add_play_options(app, replay_.play);
  }

  void add_import() {
    CLI::App& app = add_command("import", "Write a world file from a game project's maps or scenes",
                                {"levelsim import maps/world.ldtk -o world.yaml", {"PATH", "-o"}, [this] {
                                   return import_command(import_);
                                 }});
    add_value(app, "PATH", "", "The project's entry file or its folder", into(import_.path));
    add_value(app, "-o,--output", "WORLD", "The world file to write; - is standard output",
              into(import_.world));
    app.add_flag("--all", import_.all, "Take every scene file, also those that the project does not list");
    add_value(app, "--json", "FILE", "Write the scenes as JSON too", into(import_.json));
  }

  CLI::App app_{"Simulates level streaming, transitions and restarts, and searches for what breaks them.",
                "levelsim"};
  std::map<std::string, Command> commands_;
  CampaignOptions campaign_, explore_;
  ReplayOptions replay_;
  ImportOptions import_;
};

}  // namespace
}  // namespace levelsim

int main(int argc, char** argv) {
  return levelsim::exit_status_of([&] { return levelsim::CommandLine(argv[0]).carry_out(argc, argv); });
}
