#include "sim/app/replay/replay_file.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <filesystem>
#include <fstream>

#include "sim/app/options.h"
#include "sim/base/escape.h"
#include "sim/base/files.h"
#include "sim/base/text_file.h"
#include "sim/base/yaml_writer.h"
#include "sim/report/wording.h"
#include "sim/script/scenario_file.h"
#include "sim/world/fields.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

// Links among the folders are resolved, because ".." leads out of where a link points. The file's own name
// stays, because what the file refers to is beside that name.
fs::path with_real_folder(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file).parent_path(), ignored) / file.filename();
}

// Relative if it is below the working folder, which is how a person would write it.
std::string shortest_form(const fs::path& file) {
  const fs::path real = with_real_folder(file), relative = real.lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? real : relative;
}

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// `--platform` takes a preset's name or a file, and only a file is among the inputs.
bool is_input(const std::string& path, const std::vector<InputHash>& inputs) {
  return std::ranges::any_of(inputs, [&](const InputHash& input) {
    std::error_code ignored;
    return fs::equivalent(input.path, path, ignored);
  });
}

// Nothing if it is not a shared library.
std::optional<std::uint64_t> hash_library(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string block(std::size_t{1} << 16U, '\0');
  std::optional<std::uint64_t> hash;
  while (const auto size = file.read(block.data(), std::ssize(block)).gcount()) {
    if (!hash && !block.starts_with("\177ELF")) break;
    hash = XXH64(block.data(), static_cast<std::size_t>(size), hash.value_or(0));
  }
  return hash;
}

std::uint64_t hash_input(const std::string& path) {
  if (const std::optional<std::uint64_t> hash = hash_library(path)) return *hash;
  const std::string text = read_text_file(path);
  return XXH64(text.data(), text.size(), 0);
}

template <class Value>
void emit_entry(YAML::Emitter& yaml, std::string_view key, const Value& value) {
  yaml << YAML::Key << std::string(key) << YAML::Value;
  if constexpr (std::is_convertible_v<Value, std::string_view>) {
    yaml << YamlText{value};
  } else {
    yaml << value;
  }
}

// An empty list is left out.
template <class Text>
void emit_list(YAML::Emitter& yaml, std::string_view key, const std::vector<Text>& items,
               YAML::EMITTER_MANIP style) {
  if (items.empty()) return;
  emit_entry(yaml, key, style);
  yaml << YAML::BeginSeq;
  for (const Text& item : items) yaml << YamlText{item};
  yaml << YAML::EndSeq;
}

void emit_settings(YAML::Emitter& yaml, const Replay& replay, const std::string& path) {
  const RunSettings& settings = replay.settings;
  if (const std::string& platform = settings.overrides.platform; is_input(platform, replay.inputs)) {
    emit_entry(yaml, "platform_file", path_relative_to_file(path, platform));
  } else if (!platform.empty()) {
    emit_entry(yaml, "platform", platform);
  }
  if (!settings.driver.empty()) emit_entry(yaml, "driver", path_relative_to_file(path, settings.driver));
  if (!settings.game.empty() && settings.game != replay.scenario)
    emit_entry(yaml, "game", path_relative_to_file(path, settings.game));
  if (replay.has_linked_driver) emit_entry(yaml, "linked_driver", true);
  if (settings.watchdog) emit_entry(yaml, "watchdog", wall_time_text(*settings.watchdog));
  if (settings.shuffle) emit_entry(yaml, "shuffle", true);
  emit_list(yaml, "interrupt", names_in(settings.interrupts), YAML::Flow);
  if (settings.roam.players) emit_entry(yaml, "players", *settings.roam.players);
  std::vector<std::string_view> actions(settings.roam.actions.size());
  std::ranges::transform(settings.roam.actions, actions.begin(), name_of<RoamAction>);
  emit_list(yaml, "actions", actions, YAML::Flow);
  emit_list(yaml, "set", settings.overrides.sets, YAML::Block);

  const FaultRates rates = settings.rates_over({});
  if (rates == FaultRates{}) return;
  emit_entry(yaml, "faults", YAML::BeginMap);
  for (const Fault fault : all_of<Fault>()) {
    if (rates[fault]) emit_entry(yaml, name_of(fault), chance_text(rates[fault]));
  }
  yaml << YAML::EndMap;
}

void emit_finding(YAML::Emitter& yaml, const Finding& finding, bool is_record) {
  emit_entry(yaml, is_record ? "record" : "finding", YAML::BeginMap);
  if (!is_record) emit_entry(yaml, "kind", name_of(finding.kind));
  emit_entry(yaml, "subject", finding.subject);
  if (!is_record) emit_entry(yaml, "severity", name_of(finding.severity));
  emit_entry(yaml, "at_us", finding.at.time_since_epoch() / 1us);
  emit_entry(yaml, "message", finding.message);
  yaml << YAML::EndMap;
}

void emit_inputs(YAML::Emitter& yaml, const Replay& replay, const std::string& path) {
  std::vector<InputHash> inputs = replay.inputs;
  for (InputHash& input : hash_inputs({replay.run.sources.begin(), replay.run.sources.end()})) {
    if (!is_input(input.path, inputs)) inputs.push_back(std::move(input));
  }
  if (inputs.empty()) return;
  emit_entry(yaml, "inputs", YAML::BeginSeq);
  for (const InputHash& input : inputs) {
    yaml << YAML::BeginMap;
    emit_entry(yaml, "path", path_relative_to_file(path, input.path));
    emit_entry(yaml, "hash", input.hash);
    yaml << YAML::EndMap;
  }
  yaml << YAML::EndSeq;
}

Finding read_finding(const Node& node, bool is_record) {
  const Fields fields(node, {"kind", "subject", "severity", "at_us", "message"});
  Finding finding;
  if (!is_record)
    finding.kind = static_cast<FindingKind>(as_choice(fields.require("kind"), names_of<FindingKind>));
  finding.subject = as_text(fields.require("subject"));
  fields.read("severity", finding.severity, as_choice, names_of<Severity>);
  fields.read("message", finding.message, as_text);
  if (const Node* at = fields.find("at_us")) finding.at += as_count(*at, 0, max_duration / 1us) * 1us;
  return finding;
}

FaultRates read_fault_rates(const Node& node) {
  const Fields fields(node, names_of<Fault>);
  FaultRates rates;
  for (const Fault fault : all_of<Fault>()) fields.read(name_of(fault), rates[fault], as_chance);
  return rates;
}

}  // namespace

std::vector<InputHash> hash_inputs(const std::vector<std::string>& paths) {
  std::vector<InputHash> hashes;
  for (const std::string& path : paths) {
    if (!is_present(path) || std::ranges::count(hashes, path, &InputHash::path) > 0) continue;
    hashes.push_back({path, fmt::format("xxh64-{:016x}", hash_input(path))});
  }
  return hashes;
}

std::vector<InputHash> inputs_of(const Scenario& scenario) {
  std::vector<InputHash> hashes = hash_inputs(scenario.sources);
  if (scenario.game) hashes.push_back({scenario.game->folder(), "game-" + scenario.game->revision()});
  return hashes;
}

std::string replay_yaml(const Replay& replay, const Story& story, const std::string& path) {
  YAML::Emitter yaml;
  yaml << YAML::BeginMap;
  emit_entry(yaml, "format", replay_format);
  emit_entry(yaml, "scenario", path_relative_to_file(path, replay.scenario));
  emit_settings(yaml, replay, path);
  emit_finding(yaml, replay.finding, replay.is_record);
  std::vector<std::string> lines = story_lines(story);
  for (std::string& line : lines) line = printable(line);
  emit_list(yaml, "story", lines, YAML::Block);
  emit_entry(yaml, "seed", replay.run.seed);
  emit_inputs(yaml, replay, path);
  yaml << YAML::Key << "choices" << YAML::Value;
  emit_choices(yaml, replay.run.tapes);
  yaml << YAML::EndMap;
  return "# A run saved by levelsim. `levelsim replay` with this file repeats it.\n" + emitted_text(yaml);
}

Replay read_replay(const std::string& path, const std::string& game) {
  const Node root = path.ends_with(".lua") ? Node() : read_document(path);
  if (root.find("scenario") == nullptr && root.find("choices") == nullptr) {
    throw InputError({path},
                     "this is not a replay file, such as `fuzz` writes; `run` takes scenarios and worlds");
  }
  check_format(root, replay_format, "a replay file");
  const Fields fields(
      root, {"format", "scenario",      "platform", "platform_file", "shuffle", "interrupt", "set",
             "faults", "finding",       "record",   "story",         "seed",    "inputs",    "choices",
             "driver", "linked_driver", "watchdog", "players",       "actions", "game"});

  const Node& scenario_node = fields.require("scenario");
  const fs::path folder = fs::path(path).parent_path(), scenario = as_text(scenario_node);
  const bool has_new_game = !game.empty() && !is_lua_file(scenario) && !is_present(folder / scenario);
  const bool moved = !has_new_game && !is_existing_path(folder / scenario);
  if (moved && !is_existing_path(folder / scenario.filename())) {
    scenario_node.fail("there is no file '" + shortest_form(folder / scenario) + "'");
  }
  const auto located = [&](const Node& node) {
    const fs::path file = as_text(node);
    return shortest_form(folder / (moved ? file.lexically_proximate(scenario.parent_path()) : file));
  };

  Replay replay{.scenario = has_new_game ? game : located(scenario_node),
                .is_record = fields.find("record") != nullptr};
  replay.finding = read_finding(fields.require(replay.is_record ? "record" : "finding"), replay.is_record);
  RunSettings& settings = replay.settings;
  fields.read("platform", settings.overrides.platform, as_text);
  fields.read("platform_file", settings.overrides.platform, located);
  for (const Node& setting : fields.items("set")) settings.overrides.sets.push_back(as_text(setting));
  if (const Node* faults = fields.find("faults")) settings.set_rates(read_fault_rates(*faults));
  fields.read("driver", settings.driver, located);
  fields.read("game", settings.game, located);
  fields.read("linked_driver", replay.has_linked_driver, as_flag);
  fields.read("watchdog", settings.watchdog, as_duration, 1ns, max_duration);
  fields.read("shuffle", settings.shuffle, as_flag);
  for (const Node& kind : fields.items("interrupt"))
    settings.interrupts.values[as_choice(kind, names_of<Interrupt>)] = true;
  if (const Node* players = fields.find("players"))
    settings.roam.players = static_cast<int>(as_count(*players, 1, RoamOverrides::max_players));
  for (const Node& action : fields.items("actions"))
    settings.roam.actions.push_back(static_cast<RoamAction>(as_choice(action, names_of<RoamAction>)));
  for (const Node& item : fields.items("inputs")) {
    const Fields input(item, {"path", "hash"});
    replay.inputs.push_back({located(input.require("path")), as_text(input.require("hash"))});
  }
  fields.read("seed", replay.run.seed, as_count, 0, INT64_MAX);
  replay.run.follows_seed = false;
  replay.run.tapes = read_choices(fields.require("choices"));
  return replay;
}

bool is_replay_file(const std::string& path) {
  if ((!path.ends_with(".yaml") && !path.ends_with(".yml")) || !is_present(path)) return false;
  try {
    const std::string text = "\n" + read_text_file(path);
    return text.find("\nscenario:") != std::string::npos && text.find("\nchoices:") != std::string::npos;
  } catch (const InputError&) {
    return false;  // whatever it is, it is not ours to complain of
  }
}

}  // namespace levelsim
