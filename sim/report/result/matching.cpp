#include "sim/report/result/comparison.h"

#include <map>

namespace levelsim {
namespace {

constexpr int most_path_parts = 32;

std::string_view last_parts(std::string_view path, int parts) {
  while (path.starts_with("./")) path.remove_prefix(2);
  std::size_t slash = path.size();
  for (; parts > 0; --parts) {
    slash = slash == 0 ? std::string_view::npos : path.rfind('/', slash - 1);
    if (slash == std::string_view::npos) return path;
  }
  return path.substr(slash + 1);
}

struct Namesakes {
  std::vector<std::size_t> now, earlier;
};

}  // namespace

std::vector<const ScenarioResult*> match_scenarios(std::span<const ScenarioResult> now,
                                                   std::span<const ScenarioResult> earlier,
                                                   bool by_platform) {
  std::vector<const ScenarioResult*> matches(now.size());
  std::vector<bool> taken(earlier.size());
  for (int parts = most_path_parts; parts > 0; --parts) {
    std::map<std::pair<std::string_view, std::string_view>, Namesakes> groups;
    const auto group_of = [&](const ScenarioResult& scenario) -> Namesakes& {
      return groups[{by_platform ? scenario.platform : std::string_view(), last_parts(scenario.path, parts)}];
    };
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (matches[i] == nullptr) group_of(now[i]).now.push_back(i);
    }
    for (std::size_t i = 0; i < earlier.size(); ++i) {
      if (!taken[i]) group_of(earlier[i]).earlier.push_back(i);
    }
    for (const auto& [key, group] : groups) {
      if (group.now.size() != 1 || group.earlier.size() != 1) continue;
      matches[group.now.front()] = &earlier[group.earlier.front()];
      taken[group.earlier.front()] = true;
    }
  }
  return matches;
}

}  // namespace levelsim
