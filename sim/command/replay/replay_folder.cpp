#include "sim/command/replay/replay_folder.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "sim/model/input_error.h"

namespace levelsim {
namespace {

// What is lost in making it safe is made up for by a hash, so that different texts keep different names.
std::string safe_part(std::string_view text) {
  constexpr std::size_t longest = 48;
  std::string safe;
  for (const char letter : text.substr(0, longest)) {
    const bool inner = !safe.empty() && safe.back() != '.' && (letter == '-' || letter == '.');
    const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || inner;
    safe += plain ? letter : '_';
  }
  return safe == text ? safe : fmt::format("{}-{:06x}", safe, XXH64(text.data(), text.size(), 0) & 0xffffffU);
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

bool holds_another_replay(const std::string& path, const Replay& replay) {
  if (!is_replay_file(path)) return false;
  const auto is_same = [](const std::string& one, const std::string& other) {
    std::error_code ignored;
    return one == other || std::filesystem::equivalent(one, other, ignored);
  };
  try {
    const Replay old = read_replay(path);
    return !is_same(old.scenario, replay.scenario) || !is_same(old.driver, replay.driver) ||
           !is_same(old.overrides.platform, replay.overrides.platform);
  } catch (const InputError&) {
    return false;  // it can no longer be played
  }
}

}  // namespace

std::string replay_stem(std::string_view scenario) {
  std::string name(scenario);
  std::ranges::replace(name, '/', '-');
  return safe_part(name);
}

std::string replay_stem(std::string_view scenario, const Finding& finding) {
  return fmt::format("{}-{}{}{}{}", replay_stem(scenario), name_of(finding.kind),
                     finding.subject.empty() ? "" : "-", safe_part(finding.subject),
                     finding.severity == Severity::warning ? "-warning" : "");
}

ReplayFolder::ReplayFolder(std::string path) : path_(std::move(path)) { check_output_folder(path_, "--out"); }

void ReplayFolder::qualify(const std::string& platform, Shard shard) {
  qualifier_ = platform.empty() ? "" : "-" + safe_part(platform);
  if (shard.count > 1) qualifier_ += fmt::format("-shard{}of{}", shard.index, shard.count);
}

std::string ReplayFolder::add(const std::string& stem, const Replay& replay, const Story& story) {
  const std::string base = fmt::format("{}{}{}{}", path_, path_.ends_with('/') ? "" : "/", stem, qualifier_);
  std::string path = base + ".yaml";
  for (int copy = 2; holds_another_replay(path, replay) || !taken_.insert(lower_case(path)).second; ++copy)
    path = fmt::format("{}-{}.yaml", base, copy);
  texts_.emplace_back(path, replay_yaml(replay, story, path));
  return path;
}

void ReplayFolder::stage(OutputFiles& files) const {
  if (!texts_.empty()) make_output_folder(path_, "--out");
  for (const auto& [path, text] : texts_) files.add(path, "--out")->set_text(text);
}

}  // namespace levelsim
