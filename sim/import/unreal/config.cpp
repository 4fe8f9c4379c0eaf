#include "sim/import/unreal/config.h"

#include <fmt/core.h>

#include <sstream>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/import/unreal/package/package.h"

namespace levelsim::unreal {
namespace {

Duration from_milliseconds(double value) {
  return std::chrono::microseconds(std::llround(std::max(value, 0.001) * 1000));
}

std::string_view without_quotes(std::string_view value) {
  const std::size_t open = value.find('"'), close = value.rfind('"');
  return open == close ? value : value.substr(open + 1, close - open - 1);
}

}  // namespace

Config::Config(const ProjectFolder& folder, std::vector<std::string>& warnings) : warnings_(warnings) {
  for (const char* file :
       {"Config/DefaultEngine.ini", "Config/Windows/WindowsEngine.ini", "Config/DefaultGame.ini"}) {
    try {
      if (folder.has(file)) read_file(folder.text_of(file), folder.path_of(file));
    } catch (const InputError& error) {
      warnings.push_back(fmt::format("{}; its settings are not used", error.what()));
    }
  }
}

void Config::read_file(const std::string& text, const std::string& path) {
  std::istringstream stream(text);
  std::string section;
  int number = 0;
  for (std::string whole; std::getline(stream, whole);) {
    ++number;
    std::string_view line = trim_spaces(whole);
    if (line.starts_with('[')) section = trim_spaces(line.substr(1, line.find(']') - 1));
    if (line.empty() || line.starts_with(';') || line.starts_with('[')) continue;
    const char operation = line.find_first_of("+.-!") == 0 ? line.front() : '\0';
    if (operation != 0) line.remove_prefix(1);
    const std::size_t equals = line.find('=');
    if (equals == line.npos) continue;
    lines_.push_back({section,
                      std::string(trim_spaces(line.substr(0, equals))),
                      std::string(without_quotes(trim_spaces(line.substr(equals + 1)))),
                      operation,
                      {path, number}});
  }
}

const Config::Line* Config::last(std::string_view section, std::string_view key) const {
  const auto found = std::find_if(lines_.rbegin(), lines_.rend(), [&](const Line& line) {
    return line.operation != '-' && line.operation != '!' && equal_ignoring_case(line.section, section) &&
           equal_ignoring_case(line.key, key);
  });
  return found == lines_.rend() ? nullptr : &*found;
}

std::string Config::package_of(std::string_view key) const {
  const Line* line = last("/Script/EngineSettings.GameMapsSettings", key);
  return line == nullptr || line->value == "None" ? "" : package_in(line->value);
}

std::vector<std::string> Config::maps_to_cook() const {
  std::vector<std::string> maps;
  for (const Line& line : lines_) {
    if (!equal_ignoring_case(line.key, "MapsToCook")) continue;
    if (line.operation == '!') {
      maps.clear();
    } else if (line.operation == '-') {
      std::erase(maps, package_in(line.value));
    } else {
      maps.push_back(package_in(line.value));
    }
  }
  return maps;
}

std::optional<double> Config::variable(std::string_view name) const {
  // From the section that the engine gives the most weight.
  for (const char* section : {"ConsoleVariables", "SystemSettings", "/Script/Engine.StreamingSettings",
                              "/Script/Engine.GarbageCollectionSettings"}) {
    const Line* line = last(section, name);
    if (line == nullptr) continue;
    // The engine stops reading a number at a comment, or at the f of a C++ literal.
    std::string_view value =
        trim_spaces(std::string_view(line->value).substr(0, line->value.find_first_of(";/")));
    for (const auto& [no, yes] :
         {std::pair("false", "true"), std::pair("off", "on"), std::pair("no", "yes")}) {
      if (equal_ignoring_case(value, no) || equal_ignoring_case(value, yes))
        return equal_ignoring_case(value, yes) ? 1 : 0;
    }
    if (value.ends_with('f')) value.remove_suffix(1);
    try {
      return parse_number(value, 0, 3'600'000, line->where, name);
    } catch (const InputError& error) {
      warnings_.push_back(fmt::format("{}; the line is ignored", error.what()));
    }
  }
  return std::nullopt;
}

// To the engine, a limit or a granularity of zero means all in one frame.
void Config::apply_slicing(std::string_view limit, std::string_view granularity, Slicing& slicing) const {
  const std::optional<double> time = variable(limit), batch = variable(granularity);
  if (time) slicing.budget = from_milliseconds(*time);
  if (batch) slicing.batch = static_cast<std::int64_t>(*batch);
  if (time == 0.0 || slicing.batch == 0) slicing = {};
}

void Config::apply_streaming(World& world) const {
  StreamingSettings& streaming = world.streaming;
  if (const std::optional<double> time = variable("s.AsyncLoadingTimeLimit"))
    world.engine.load_budget = *time > 0 ? std::optional(from_milliseconds(*time)) : std::nullopt;
  apply_slicing("s.LevelStreamingActorsUpdateTimeLimit", "s.LevelStreamingComponentsRegistrationGranularity",
                streaming.activation);
  apply_slicing("s.UnregisterComponentsTimeLimit", "s.LevelStreamingComponentsUnregistrationGranularity",
                streaming.teardown.value());
  if (const std::optional<double> forces = variable("s.ForceGCAfterLevelStreamedOut"))
    streaming.sweep.after_unload = *forces != 0;
  if (const std::optional<double> seconds = variable("gc.TimeBetweenPurgingPendingKillObjects"))
    streaming.sweep.every =
        *seconds > 0 ? std::optional(from_milliseconds(std::max(*seconds * 1000, 1.0))) : std::nullopt;
}

}  // namespace levelsim::unreal
