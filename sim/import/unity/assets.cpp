#include "sim/import/unity/assets.h"

#include "sim/base/files.h"
#include "sim/base/text_file.h"
#include "sim/import/shared/names.h"
#include "sim/import/unity/binary.h"
#include "sim/import/unity/documents.h"

namespace levelsim::unity {
namespace {

bool is_one_of(std::string_view file, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(file, ending); });
}

// It is an object of a script that is built into the editor.
bool is_build_profile(std::string_view head) {
  return head.find("{fileID: 15003, guid: 0000000000000000e000000000000000") != head.npos;
}

}  // namespace

AssetIndex::AssetIndex(const ProjectFolder& folder) : folder_(folder) {
  const auto is_imported = [](const std::string& below) { return !below.ends_with('~'); };
  for (const char* top : {"Assets", "Packages"}) {
    for (const std::string& file : folder.list(top, is_imported)) {
      if (has_ending(file, ".unity")) scenes_.push_back(file);
      if (has_ending(file, ".cs")) scripts_.push_back(file);
      if (has_ending(file, ".asset")) {
        const std::string head = folder.head_of(file);
        if (is_build_profile(head)) build_profiles_.push_back(file);
        if (head.find("\n  m_GroupName:") != head.npos) addressable_groups_.push_back(file);
      }
      if (!has_ending(file, ".meta")) continue;
      std::string head = folder.head_of(file);
      std::erase(head, '\0');  // of UTF-16
      if (const std::size_t at = head.find("guid:"); at != head.npos) {
        files_by_guid_.emplace(leading_guid(std::string_view(head).substr(at + 5)),
                               file.substr(0, file.rfind('.')));
      }
    }
  }
  files_by_guid_.erase("");
  names_ = SceneNames(scenes_);
}

const std::string& AssetIndex::file_of(std::string_view guid) const {
  static const std::string none;
  const auto found = files_by_guid_.find(guid);
  return found == files_by_guid_.end() ? none : found->second;
}

std::vector<std::string> AssetIndex::addressable_scenes() const {
  constexpr std::string_view key = "- m_GUID:";
  std::vector<std::string> scenes;
  for (const std::string& group : addressable_groups_) {
    const std::string text = read_file_bytes(folder_.path_of(group));
    for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
      const std::string& file = file_of(leading_guid(std::string_view(text).substr(at + key.size())));
      if (has_ending(file, ".unity")) scenes.push_back(file);
    }
  }
  return scenes;
}

std::string AssetIndex::text_of(const std::string& file) const {
  const std::string head = folder_.head_of(file);
  if (is_binary_asset(head))
    return text_of_binary(read_file_bytes(folder_.path_of(file)), folder_.path_of(file));
  if (!is_text_asset(head) && head.find('\0') != head.npos) {
    throw InputError({folder_.path_of(file)},
                     "this is a binary file of an unknown version; set Asset Serialization to Force Text in "
                     "the project's Editor settings");
  }
  return folder_.text_of(file);
}

FileReferences AssetIndex::references_of(const std::string& file) const {
  FileReferences references;
  // Lighting data and terrains are large, and only the table of other files near their start is of use here.
  constexpr std::size_t most_table_bytes = 1'000'000;
  const std::string head = folder_.head_of(file);
  const bool is_bulk = has_ending(file, ".asset") && (file_name_of(file).starts_with("LightingData") ||
                                                      folder_.size_of(file) > Bytes{most_table_bytes});
  if (is_bulk && is_binary_asset(head)) {
    add_binary_guids(read_file_bytes(folder_.path_of(file), most_table_bytes), references);
  } else if (is_text_asset(head) || is_binary_asset(head)) {
    const std::string text = text_of(file);
    add_guids(text, references);
    add_scene_names(text, references);
  } else if (is_one_of(file, {".fbx", ".obj", ".blend", ".dae"})) {
    // A model's materials are assigned in its import settings.
    add_guids(folder_.text_of(file + ".meta"), references);
  }
  return references;
}

void AssetIndex::add_guids(std::string_view text, FileReferences& references) const {
  std::set<std::string_view> seen;
  // The second is an Addressables reference, which loads nothing by itself.
  for (const std::string_view key : {"guid:", "m_AssetGUID:"}) {
    for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
      const std::string& file = file_of(leading_guid(text.substr(at + key.size())));
      if (file.empty() || has_ending(file, ".dll") || !seen.insert(file).second) continue;
      const bool is_loaded = key == "guid:" && !has_ending(file, ".cs");
      if (has_ending(file, ".unity")) {
        references.mentions.push_back({"", file});
      } else if (is_loaded) {
        references.uses.push_back(file);
      } else if (is_one_of(file, {".cs", ".asset"})) {
        references.scripts.push_back(file);
      }
    }
  }
}

// A binary file holds a guid as 16 bytes, each with its two digits swapped, after the end of an empty name.
void AssetIndex::add_binary_guids(std::string_view bytes, FileReferences& references) const {
  constexpr std::size_t guid_bytes = 16;
  constexpr std::string_view digits = "0123456789abcdef";
  std::string guid;
  for (std::size_t at = 1; at + guid_bytes <= bytes.size(); ++at) {
    if (bytes[at - 1] != 0 || (bytes[at] == 0 && bytes[at + 1] == 0)) continue;
    guid.clear();
    for (const unsigned char byte : bytes.substr(at, guid_bytes))
      guid += {digits[byte % 16], digits[byte / 16]};
    const std::string& file = file_of(guid);
    if (!file.empty() && !is_one_of(file, {".unity", ".cs"})) references.uses.push_back(file);
  }
}

// Scripts keep a scene as its name or path: "nextScene: Cave", a list of such, or an instance's override.
void AssetIndex::add_scene_names(std::string_view text, FileReferences& references) const {
  std::string_view property;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(" -"), line.size()));
    if (const std::size_t colon = line.find(':'); colon != line.npos) {
      const std::string_view key = line.substr(0, colon);
      line.remove_prefix(std::min(colon + 2, line.size()));
      if (key != "value") property = key == "propertyPath" ? line : key;
      if (key == "propertyPath") continue;
    }
    if (line.empty() || line[0] == '{' || line.size() > 1000) continue;
    if (!has_ending(line, ".unity") && !may_name_a_scene(property)) continue;
    // A scene called "1" must not be linked by every flag, nor one called "Menu" by a class of that name.
    if (line.find_first_not_of("0123456789") == line.npos || property.ends_with("TypeName")) continue;
    for (const std::string& scene : names_.named_in(scalar(line)))
      references.mentions.push_back({std::string(property), scene});
  }
}

}  // namespace levelsim::unity
