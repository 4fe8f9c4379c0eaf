#include "sim/input/import/unique_names.h"

#include <map>
#include <set>

#include "sim/input/text_file.h"

namespace levelsim {
namespace {

std::string usable_name(const std::string& name) {
  constexpr std::size_t longest = 200;
  std::string usable;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(name[at]) & 0xC0U) != 0x80;
    if (usable.size() >= longest && starts_character) break;
    const std::size_t control = control_length(std::string_view(name).substr(at));
    usable += control == 0 ? name[at] : '_';
    if (control == 2) ++at;
  }
  return usable.empty() || usable == "<<" ? "unnamed" : usable;
}

}  // namespace

std::vector<std::string> unique_names(std::vector<std::string> names) {
  for (std::string& name : names) name = usable_name(name);
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, int> uses;
  for (std::string& name : names) {
    int& number = uses[name];
    if (++number == 1) continue;
    while (!taken.insert(name + "_" + std::to_string(number)).second) ++number;
    name += "_" + std::to_string(number);
  }
  return names;
}

}  // namespace levelsim
