#include "sim/command/replay/replay_file.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <filesystem>
#include <fstream>

#include "sim/command/option_values.h"
#include "sim/command/replay/tape_text.h"
#include "sim/command/replay/yaml_text.h"
#include "sim/input/fields.h"
#include "sim/input/text_file.h"
#include "sim/report/escape.h"
#include "sim/report/wording.h"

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

std::string section(std::string_view key, const std::string& lines) {
  return lines.empty() ? "" : fmt::format("{}:\n{}", key, lines);
}

std::string finding_yaml(const Finding& finding, bool is_record) {
  const std::string subject = "  subject: " + yaml_scalar(printable(finding.subject)) + "\n";
  const std::string head = is_record ? "record:\n" + subject
                                     : fmt::format("finding:\n  kind: {}\n{}  severity: {}\n",
                                                   name_of(finding.kind), subject, name_of(finding.severity));
  return fmt::format("{}  at_us: {}\n  message: {}\n", head, finding.at.time_since_epoch() / 1us,
                     yaml_scalar(printable(finding.message)));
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

std::string replay_yaml(const Replay& replay, const Story& story, const std::string& path) {
  const fs::path folder = with_real_folder(path).parent_path();
  const auto relative = [&](const std::string& file) {
    return yaml_scalar(with_real_folder(file).lexically_relative(folder).string());
  };

  std::string sets, faults, inputs, lines;
  for (const std::string& setting : replay.overrides.sets) sets += "  - " + yaml_scalar(setting) + "\n";
  for (const Fault fault : all_of<Fault>()) {
    if (replay.faults[fault])
      faults += fmt::format("  {}: {}\n", name_of(fault), chance_text(replay.faults[fault]));
  }
  for (const InputHash& input : replay.inputs) {
    inputs += fmt::format("  - path: {}\n    hash: {}\n", relative(input.path), input.hash);
  }
  for (const std::string& line : story_lines(story)) lines += "  - " + yaml_scalar(printable(line)) + "\n";

  std::string yaml = "# A run saved by levelsim. `levelsim replay` with this file repeats it.\n";
  yaml += fmt::format("format: {}\nscenario: {}\n", replay_format, relative(replay.scenario));
  if (const std::string& platform = replay.overrides.platform; !platform.empty()) {
    yaml += is_input(platform, replay.inputs) ? "platform_file: " + relative(platform) + "\n"
                                              : "platform: " + yaml_scalar(platform) + "\n";
  }
  if (!replay.driver.empty()) yaml += "driver: " + relative(replay.driver) + "\n";
  if (replay.has_linked_driver) yaml += "linked_driver: true\n";
  if (replay.shuffle) yaml += "shuffle: true\n";
  if (replay.interrupts != Interrupts{})
    yaml += fmt::format("interrupt: [{}]\n", fmt::join(names_in(replay.interrupts), ", "));
  yaml += section("set", sets) + section("faults", faults) + finding_yaml(replay.finding, replay.is_record);
  yaml += section("story", lines) + fmt::format("seed: {}\n", replay.run.seed) + section("inputs", inputs);
  return yaml +
         (replay.run.tapes.streams.empty() ? "choices: {}\n" : "choices:\n" + choices_yaml(replay.run.tapes));
}

Replay read_replay(const std::string& path) {
  const Node root = path.ends_with(".lua") ? Node() : read_document(path);
  if (root.find("scenario") == nullptr && root.find("choices") == nullptr) {
    throw InputError({path},
                     "this is not a replay file, such as `fuzz` writes; `run` takes scenarios and worlds");
  }
  check_format(root, replay_format, "a replay file");
  const Fields fields(
      root, {"format", "scenario", "platform", "platform_file", "shuffle", "interrupt", "set", "faults",
             "finding", "record", "story", "seed", "inputs", "choices", "driver", "linked_driver"});

  const Node& scenario_node = fields.require("scenario");
  const fs::path folder = fs::path(path).parent_path(), scenario = as_text(scenario_node);
  const bool moved = !is_present(folder / scenario);
  if (moved && !is_present(folder / scenario.filename())) {
    scenario_node.fail("there is no file '" + shortest_form(folder / scenario) + "'");
  }
  const auto located = [&](const Node& node) {
    const fs::path file = as_text(node);
    return shortest_form(folder / (moved ? file.lexically_proximate(scenario.parent_path()) : file));
  };

  Replay replay{.scenario = located(scenario_node), .is_record = fields.find("record") != nullptr};
  replay.finding = read_finding(fields.require(replay.is_record ? "record" : "finding"), replay.is_record);
  fields.read("platform", replay.overrides.platform, as_text);
  fields.read("platform_file", replay.overrides.platform, located);
  for (const Node& setting : fields.items("set")) replay.overrides.sets.push_back(as_text(setting));
  fields.read("faults", replay.faults, read_fault_rates);
  fields.read("driver", replay.driver, located);
  fields.read("linked_driver", replay.has_linked_driver, as_flag);
  fields.read("shuffle", replay.shuffle, as_flag);
  for (const Node& kind : fields.items("interrupt"))
    replay.interrupts.values[as_choice(kind, names_of<Interrupt>)] = true;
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
