#include "sim/command/replay/replay_folder.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>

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

std::string ReplayFolder::add(const std::string& stem, const Replay& replay, const Story& story) {
  std::string name = stem;
  for (int copy = 2; !taken_.insert(lower_case(name)).second; ++copy) name = fmt::format("{}-{}", stem, copy);
  std::string path = fmt::format("{}{}{}.yaml", path_, path_.ends_with('/') ? "" : "/", name);
  texts_.emplace_back(path, replay_yaml(replay, story, path));
  return path;
}

void ReplayFolder::stage(OutputFiles& files) const {
  if (!texts_.empty()) make_output_folder(path_, "--out");
  for (const auto& [path, text] : texts_) files.add(path, "--out")->set_text(text);
}

}  // namespace levelsim
