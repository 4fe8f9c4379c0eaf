#include "sim/report/cause_groups.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>
#include <tuple>

#include "sim/report/wording.h"

namespace levelsim {
namespace {

// Each of the user's own checks, and each line of code, is a cause by itself however alike the advice is.
bool stands_alone(const Finding& finding) {
  using enum FindingKind;
  constexpr std::array kinds{assertion, script_error, unreached, driver_crash, driver_hang, driver_misuse};
  return std::ranges::count(kinds, finding.kind) > 0 || finding.subject.find(':') != std::string::npos;
}

// The advice without the finding's own names, and without figures.
std::string advice_pattern(const Finding& finding) {
  std::string advice = finding.advice;
  const auto is_in_word = [&](std::size_t at) {
    return at < advice.size() &&
           (std::isalnum(static_cast<unsigned char>(advice[at])) != 0 || advice[at] == '_');
  };
  for (const std::string& name : {finding.remedy ? finding.remedy->trigger : "", finding.subject}) {
    for (std::size_t at = 0; !name.empty() && (at = advice.find(name, at)) != std::string::npos; ++at) {
      if (!is_in_word(at - 1) && !is_in_word(at + name.size())) advice.replace(at, name.size(), "0");
    }
  }
  std::string pattern;
  std::istringstream words(advice);
  for (std::string word; words >> word;) {
    constexpr std::array<std::string_view, 4> qualifiers{"more", "than", "at", "least"};  // of a figure
    if (word.find_first_of("0123456789") == std::string::npos && std::ranges::count(qualifiers, word) == 0)
      pattern += word + " ";
  }
  return pattern;
}

}  // namespace

std::vector<CauseGroup> groups_by_cause(const ScenarioResult& scenario) {
  constexpr std::size_t fewest = 3;
  using Key = std::tuple<FindingKind, std::string_view, std::string, std::string>;
  const auto key_of = [](const FindingResult& result) {
    const Finding& finding = result.headline().finding;
    return Key{finding.kind, finding_label(result), finding.rests_on,
               stands_alone(finding) || !result.worse.empty() ? finding.subject : advice_pattern(finding)};
  };
  const std::vector<const FindingResult*> findings = failing_first(scenario);
  std::map<Key, CauseGroup> causes;
  for (const FindingResult* finding : findings) causes[key_of(*finding)].push_back(finding);

  std::vector<CauseGroup> groups;
  for (const FindingResult* finding : findings) {
    const CauseGroup& cause = causes.at(key_of(*finding));
    if (cause.size() < fewest) {
      groups.push_back({finding});
    } else if (cause.front() == finding) {
      std::ranges::stable_sort(groups.emplace_back(cause), std::greater(), [](const FindingResult* each) {
        return std::pair(each->amount, each->count);
      });
    }
  }
  return groups;
}

}  // namespace levelsim
