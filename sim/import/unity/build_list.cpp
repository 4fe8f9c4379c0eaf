#include "sim/import/unity/build_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/input_error.h"
#include "sim/import/unity/values.h"

namespace levelsim::unity {
namespace {

std::vector<std::string> scenes_listed_in(std::string_view text, const ProjectFolder& folder,
                                          const AssetIndex& assets) {
  std::vector<std::string> files;
  const Value values = parse_values(fmt::format("\n  m_Scenes:{}\n", field(text, "m_Scenes")));
  for (const Value& item : values["m_Scenes"].items) {
    const auto text_at = [&](const std::string& key) { return item[key].text + item["m_" + key].text; };
    // The path goes stale when a scene is moved outside the editor.
    const std::string path = text_at("path"), guid = text_at("guid");
    const std::string& moved = assets.file_of(guid);
    if (text_at("enabled") != "0" && !path.empty())
      files.push_back(folder.has(path) || moved.empty() ? path : moved);
  }
  return files;
}

}  // namespace

std::vector<std::string> build_list(const ProjectFolder& folder, const AssetIndex& assets,
                                    std::vector<std::string>& warnings) {
  const std::string settings = "ProjectSettings/EditorBuildSettings.asset";
  std::vector<std::string> sources = assets.build_profiles();
  if (folder.has(settings)) sources.push_back(settings);
  std::vector<std::vector<std::string>> lists;
  bool is_overridden = !assets.build_profiles().empty();
  for (const std::string& source : sources) {
    try {
      const std::string text = assets.text_of(source);
      std::vector<std::string> list = scenes_listed_in(text, folder, assets);
      const bool inherits = list.empty() || field(text, "m_OverrideGlobalSceneList") == " 0";
      const auto is_as_long = [&](const std::vector<std::string>& other) {
        return other.size() >= list.size();
      };
      if (source == settings && is_overridden && std::ranges::any_of(lists, is_as_long)) break;
      is_overridden = is_overridden && !inherits;
      if (!inherits) lists.push_back(std::move(list));
    } catch (const InputError& error) {
      warnings.push_back(fmt::format("{}; the build list is not used", error.what()));
    }
  }
  std::ranges::stable_sort(lists, std::greater(), &std::vector<std::string>::size);
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (const std::vector<std::string>& list : lists)
    std::ranges::copy_if(list, std::back_inserter(files),
                         [&](const std::string& file) { return seen.insert(file).second; });
  return files;
}

}  // namespace levelsim::unity
