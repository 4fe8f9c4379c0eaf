#include "targets.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/base/input_error.h"
#include "sim/world/world_file.h"

namespace levelsim::fuzz {

std::span<const Target> targets() {
  static constexpr auto all = std::to_array<Target>({
      {"worlds", try_world},
      {"units", try_units},
      {"replays", try_replay},
      {"logs", try_log},
      {"saves", try_save},
      {"importers", try_project},
      {"packages", try_package, true},
      {"captures", try_capture},
  });
  return all;
}

std::vector<std::string> seeds_of(const Target& target) {
  if (target.attempt == try_save) return seeds_from_core();
  std::vector<std::string> seeds;
  const std::filesystem::path folder = LEVELSIM_ROOT "/tests/fuzz/seeds";
  for (const auto& file : std::filesystem::directory_iterator(folder / target.name)) {
    std::ostringstream bytes;
    bytes << std::ifstream(file.path(), std::ios::binary).rdbuf();
    seeds.push_back(bytes.str());
  }
  std::ranges::sort(seeds);
  return seeds;
}

const WorldFile& sample_world() {
  static const WorldFile file = read_world(LEVELSIM_ROOT "/tests/fuzz/seeds/worlds/everything.yaml");
  return file;
}

void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error("broken: " + promise);
}

void require_accepted(const std::function<void()>& read, const std::string& promise) {
  try {
    read();
  } catch (const InputError& error) {
    require(false, promise + ": " + error.what());
  }
}

}  // namespace levelsim::fuzz
