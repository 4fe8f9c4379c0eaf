#include "sim/app/commands/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <deque>

#include "sim/base/input_error.h"
#include "sim/base/text.h"

namespace levelsim::cli {
namespace {

std::multimap<int, Subcommand>& subcommands() {
  static std::multimap<int, Subcommand> all;
  return all;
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

// Done here and not by CLI11, so that a misspelt option is named first.
void refuse_missing(const CLI::App& app, const Subcommand& command) {
  for (const std::string& names : command.required) {
    const std::string name = names.substr(0, names.find('|')), other = names.substr(names.find('|') + 1);
    if (app.count(name) + app.count(other) == 0)
      throw InputError({command.name}, name + " is missing; for example: " + command.example);
  }
}

}  // namespace

Registration::Registration(Subcommand command) { subcommands().emplace(command.place, std::move(command)); }

void Arguments::value(const std::string& name, const std::string& type, const std::string& help,
                      const Setter& set) {
  const auto callback = [=](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (value.empty() || value.starts_with("--")) throw InputError({name}, "needs a value: " + type);
      set(value);
    }
    return true;
  };
  app_.add_option(name, CLI::callback_t(callback), help)
      ->type_name(type)
      ->expected(1)
      ->allow_extra_args(false);
}

void Arguments::repeated(const std::string& name, const std::string& type, const std::string& help,
                         const Setter& set) {
  value(name, type, help, set);
  app_.get_options({}).back()->take_all();
}

void Arguments::list(const std::string& name, const std::string& help, std::vector<std::string>& words) {
  app_.add_option(name, words, help)->type_name("");
}

void Arguments::flag(const std::string& name, const std::string& help, bool& target, bool value) {
  app_.add_flag_callback(
      name, [&target, value] { target = value; }, help);
}

int carry_out(int argc, char** argv) {
  const std::string program = argv[0];
  CLI::App app("Finds hitches and soft locks in a game's level streaming, transitions and restarts.",
               "levelsim");
  app.set_version_flag("--version", "levelsim " LEVELSIM_VERSION, "Print the version and exit");
  app.allow_extras()->require_subcommand(0, 1);
  app.footer(
      "Example:\n  levelsim fuzz --game MyGame\n  levelsim run scenarios\n\n"
      "Exit status: 0 passed, 1 findings, 2 bad input or usage, 3 levelsim itself failed.");

  std::deque<Arguments> arguments;
  std::map<const CLI::App*, std::pair<const Subcommand*, Work>> declared;
  for (const auto& [place, command] : subcommands()) {
    CLI::App& own = *app.add_subcommand(command.name, command.help)->footer("Example:\n  " + command.example);
    declared[&own] = {&command, command.declare(arguments.emplace_back(own, program))};
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see --help");
  }
  refuse_extras(app);
  if (app.get_subcommands().empty()) throw InputError("levelsim needs a command.\n\n" + app.help());
  const CLI::App& chosen = *app.get_subcommands().front();
  const auto& [command, work] = declared.at(&chosen);
  refuse_extras(chosen);
  refuse_missing(chosen, *command);
  return work();
}

}  // namespace levelsim::cli
