#include "sim/game/unity/project_export.h"

#include <nlohmann/json.hpp>

#include "sim/base/files.h"
#include "sim/game/engine.h"
#include "sim/import/shared/nesting.h"
#include "sim/import/unity/build_list.h"
#include "sim/import/unity/hierarchy.h"

namespace levelsim::game::unity {
namespace {

using namespace levelsim::unity;
using levelsim::unity::Value;  // and not a Lua script's
using AssetJson = nlohmann::json;

bool ends_in_any(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(name, ending); });
}

// The others, such as particle systems and meshes, are large and are not modelled.
bool has_useful_values(std::string_view type) {
  return type.starts_with("Anim") ||
         ends_in_any(type, {"GameObject", "Transform", "MonoBehaviour", "Collider", "Collider2D",
                            "Controller", "Rigidbody", "Rigidbody2D", "Canvas", "CanvasGroup", "Camera",
                            "Tilemap", "Grid", "SpriteRenderer", "SceneRoots", "Manager", "Settings"});
}

AssetJson json_of_value(const Value& value) {
  if (value.members.empty() && value.items.empty()) return value.text;
  AssetJson items = AssetJson::array(), whole = AssetJson::object();
  for (const Value& item : value.items) items.push_back(json_of_value(item));
  if (value.members.empty() && value.text.empty()) return items;
  for (const Value& member : value.members) whole[member.key] = json_of_value(member);
  if (!value.text.empty()) whole.update({{"bytes", value.text}, {"items", std::move(items)}});
  return whole;
}

std::string text_of_json(const AssetJson& json) {
  return json.dump(-1, ' ', false, AssetJson::error_handler_t::replace);
}

class AssetExporter {
 public:
  AssetExporter(const ProjectFolder& project, std::filesystem::path folder)
      : project_(project),
        folder_(std::move(folder)),
        assets_(project),
        prefabs_(project, "prefabs", warnings_),
        graph_([this](const std::string& file) { return assets_.references_of(file); }) {
    for (const auto& [guid, file] : assets_.files_by_guid()) guids_[file] = guid;
  }

  void write(const std::string& start) {
    std::vector<std::string> build = build_list(project_, assets_, warnings_);
    // Unity builds the scene that is open if the list is empty, and numbers no scene that is not there.
    std::erase_if(build, [&](const std::string& scene) { return !project_.has(scene); });
    if (build.empty() && assets_.scenes().size() == 1) build = assets_.scenes();
    if (!start.empty()) number_of(find_start_scene(assets_.scenes(), start));
    if (files_.empty() && build.empty() && !warnings_.empty()) throw InputError(warnings_.front());
    if (files_.empty() && build.empty()) {
      throw InputError({project_.path_of("ProjectSettings/EditorBuildSettings.asset")},
                       "the build has no scene that is in the project; add the game's scenes to it, with the "
                       "one to start with first, or name one with --set start=SCENE");
    }
    AssetJson numbers = AssetJson::array();
    for (const std::string& scene : build) numbers.push_back(number_of(scene));
    add_roots();

    AssetJson entries = AssetJson::array();
    for (std::size_t i = 0; i < files_.size(); ++i) entries.push_back(export_file(std::string(files_[i]), i));
    if (entries[0].contains("problem")) throw InputError(entries[0]["problem"].get<std::string>());
    write_file_bytes(folder_ / "project.json", text_of_json({{"build", numbers}, {"files", entries}}));
  }

 private:
  std::size_t number_of(const std::string& file) {
    const auto [entry, is_new] = numbers_.try_emplace(file, files_.size());
    if (is_new) files_.push_back(file);
    return entry->second;
  }

  // What a game can load by name.
  void add_roots() {
    for (const char* name : {"ProjectSettings", "TimeManager", "InputManager", "TagManager",
                             "DynamicsManager", "Physics2DSettings"}) {
      if (const std::string file = fmt::format("ProjectSettings/{}.asset", name); project_.has(file))
        number_of(file);
    }
    for (const auto& [file, guid] : guids_) {
      const auto is_in = [&, &path = file](const char* name) { return path.find(name) != path.npos; };
      const bool is_root = has_ending(file, ".cs") || is_in("/Resources/") || is_in("/AssetGroups/");
      if (is_root && !is_in("/Editor/") && project_.has(file)) number_of(file);
    }
  }

  AssetJson export_file(const std::string& file, std::size_t number) {
    constexpr Bytes largest_text{4'000'000};
    const Bytes size = project_.size_of(file).value_or(Bytes());
    const std::filesystem::path copy = folder_ / "assets" / std::to_string(number);
    AssetJson entry{{"path", file}, {"guid", guids_[file]}, {"bytes", size.count}};
    try {
      if (has_ending(file, ".cs")) {
        entry["order"] = scalar(field(project_.head_of(file + ".meta"), "executionOrder"));
      } else if (ends_in_any(file, {".txt", ".json", ".csv", ".xml", ".bytes", ".yaml", ".inputactions"})) {
        if (size < largest_text) write_file_bytes(copy, read_file_bytes(project_.path_of(file)));
      } else if (ends_in_any(file, {".unity", ".prefab", ".asset", "controller", ".anim"})) {
        write_file_bytes(copy, text_of_json(objects_in(file)));
        entry["has_objects"] = true;
      }
    } catch (const InputError& error) {
      entry["problem"] = error.what();
    }
    if (has_ending(file, ".unity")) {
      const std::set<std::string> scenes(assets_.scenes().begin(), assets_.scenes().end());
      for (const std::string& needed : graph_.reach_of(file, scenes).files)
        entry["needs"].push_back(number_of(needed));
    }
    return entry;
  }

  AssetJson objects_in(const std::string& file) {
    AssetJson objects = AssetJson::array();
    for (const Part& part : expand_file(file).parts) {
      const Value values = has_useful_values(part.type) ? part.values() : Value();
      add_references(values);
      if (!assets_.file_of(part.unread_guid).empty()) number_of(assets_.file_of(part.unread_guid));
      objects.push_back({{"id", part.id},
                         {"type", part.type},
                         {"parent", part.parent == Part::none ? -1 : static_cast<std::int64_t>(part.parent)},
                         {"unread", part.unread_guid},
                         {"values", json_of_value(values)}});
    }
    return objects;
  }

  void add_references(const Value& value) {
    if (value.key == "guid" || value.key == "m_AssetGUID" || value.key == "m_GUID") {
      if (const std::string& file = assets_.file_of(value.text); !file.empty() && project_.has(file))
        number_of(file);
    }
    if (value.key == "m_GUID") add_addressable_folder(assets_.file_of(value.text));
    for (const Value& member : value.members) add_references(member);
    for (const Value& item : value.items) add_references(item);
  }

  void add_addressable_folder(const std::string& folder) {
    const std::string inside = folder + '/';
    for (auto each = guids_.lower_bound(inside); each != guids_.end() && each->first.starts_with(inside);
         ++each) {
      number_of(folder);
      if (project_.has(each->first)) number_of(each->first);
    }
  }

  Hierarchy expand_file(const std::string& file) {
    const auto prefab_of = [this](std::string_view guid) -> const Hierarchy* {
      const std::string& prefab = assets_.file_of(guid);
      if (!has_ending(prefab, ".prefab")) return nullptr;
      return prefabs_.get(prefab, [this](const std::string& each) { return expand_file(each); });
    };
    return expand(assets_.text_of(file), project_.path_of(file), has_ending(file, ".prefab"),
                  {prefab_of, [](const std::string& /*warning*/) {}});
  }

  const ProjectFolder& project_;
  std::filesystem::path folder_;
  std::vector<std::string> warnings_;
  AssetIndex assets_;
  NestedFiles<Hierarchy> prefabs_;
  FileGraph graph_;
  std::map<std::string, std::string> guids_;
  std::vector<std::string> files_;  // it grows as they are read
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace

void export_assets(const ProjectFolder& project, const std::string& start,
                   const std::filesystem::path& folder) {
  AssetExporter(project, folder).write(start);
}

}  // namespace levelsim::game::unity
