#include "sim/import/godot/resources.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/input_error.h"
#include "sim/import/shared/names.h"

namespace levelsim::godot {
namespace {

bool is_text_resource(std::string_view file) {
  return has_ending(file, ".tscn") || has_ending(file, ".tres") || has_ending(file, ".escn");
}

bool is_script_file(std::string_view file) { return has_ending(file, ".gd") || has_ending(file, ".cs"); }

std::vector<std::string> files_where(bool (*is_wanted)(std::string_view), std::vector<std::string> files) {
  std::erase_if(files, [&](const std::string& file) { return !is_wanted(file); });
  return files;
}

bool is_path(std::string_view text) {
  return text.starts_with("res://") || text.starts_with("uid://") || text.ends_with(".tscn");
}

// The path in a text such as "warp res://cave.tscn 3 4", or nothing.
std::string_view scene_path_in(std::string_view text) {
  if (const std::size_t uid = text.find("uid://"); uid != text.npos)
    return text.substr(uid, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", uid + 6) - uid);
  for (const std::string_view ending : {".tscn", ".scn"}) {
    const std::size_t end = text.find(ending), start = text.rfind("res://", end);
    if (end != text.npos) return text.substr(0, end + ending.size()).substr(start == text.npos ? 0 : start);
  }
  return {};
}

}  // namespace

bool is_scene_file(std::string_view file) { return has_ending(file, ".tscn") || has_ending(file, ".scn"); }

ScriptSummary built_in_script(const Section& section) {
  return read_script(unquoted(section.property("script/source")), ScriptLanguage::gdscript);
}

std::string TextResource::file_of(std::string_view value) const {
  const auto found = external.find(resource_id(value, "ExtResource"));
  return found == external.end() ? "" : found->second;
}

std::vector<std::string> ResourceIndex::files_in(const ProjectFolder& folder) {
  return folder.list("", [&](const std::string& below) {
    return !folder.has(below + "/.gdignore") && !folder.has(below + "/project.godot");
  });
}

ResourceIndex::ResourceIndex(const ProjectFolder& folder, const std::vector<std::string>& files)
    : folder_(folder),
      scenes_(files_where(is_scene_file, files)),
      names_(scenes_),
      scripts_(folder, files_where(is_script_file, files)) {
  for (const std::string& file : files) {
    const bool is_sidecar = has_ending(file, ".import") || has_ending(file, ".uid");
    if (!is_sidecar && !is_text_resource(file)) continue;
    std::string head = folder.head_of(file);
    if (!is_sidecar) head = head.substr(0, head.find(']'));
    const std::size_t at = head.find("uid://");
    if (at == head.npos || (!is_sidecar && head.find("[gd_") == head.npos)) continue;
    files_by_uid_.emplace(head.substr(at, head.find_first_of("\"\r\n", at) - at),
                          is_sidecar ? file.substr(0, file.rfind('.')) : file);
  }
}

std::string ResourceIndex::resolve(const std::string& holder, std::string_view path) const {
  if (path.starts_with("uid://")) {
    const auto found = files_by_uid_.find(path);
    return found == files_by_uid_.end() ? "" : found->second;
  }
  if (!path.starts_with("res://")) return path_beside(holder, std::string(path));
  return path_beside("", std::string(path.substr(std::min(path.find_first_not_of('/', 6), path.size()))));
}

TextResource ResourceIndex::parse(std::string text, const std::string& file) const {
  TextResource resource{std::make_unique<const std::string>(std::move(text))};
  resource.sections = split_sections(*resource.text, folder_.path_of(file));
  for (std::size_t i = 0; i < resource.sections.size(); ++i) {
    const Section& section = resource.sections[i];
    if (section.tag == "sub_resource") resource.internal[unquoted(section.attribute("id"))] = i;
    if (section.tag != "ext_resource") continue;
    // The path goes stale when a file is moved outside the editor, and a uid is repeated when one is copied.
    const std::string path = resolve(file, unquoted(section.attribute("path")));
    const std::string uid = unquoted(section.attribute("uid"));
    const std::string moved = uid.empty() || folder_.has(path) ? "" : resolve(file, uid);
    resource.external[unquoted(section.attribute("id"))] = moved.empty() ? path : moved;
  }
  return resource;
}

TextResource ResourceIndex::read(const std::string& file) const {
  const std::string head = folder_.head_of(file);
  if (head.starts_with("RSRC") || head.starts_with("RSCC")) {
    throw InputError({folder_.path_of(file)}, "this is a binary scene; save it as .tscn");
  }
  return parse(folder_.text_of(file), file);
}

std::vector<std::string> ResourceIndex::scenes_named(std::string_view key, std::string_view value,
                                                     const std::string& holder) const {
  constexpr std::size_t longest = 1000;
  std::vector<std::string> files;
  // Godot notes where a resource and its script came from, which is no way out of the scene.
  if (key.starts_with("metadata/_") || key == "resource_path" || key == "editor_description") return files;
  if (value.starts_with("NodePath") || value.find("Resource(") != value.npos) return files;
  for (const std::string_view text : quoted_texts(value)) {
    if (text.size() > longest) continue;
    const std::string_view path = scene_path_in(text);
    const std::string file = path.empty() ? "" : resolve(holder, path);
    if (is_scene_file(file) && (folder_.has(file) || path.find("://") != path.npos)) {
      files.push_back(file);
    } else if (!path.empty() || may_name_a_scene(key)) {
      std::ranges::copy(names_.named_in(text), std::back_inserter(files));
    }
  }
  return files;
}

FileReferences ResourceIndex::references_of(const ScriptSummary& script, const std::string& holder) const {
  FileReferences references;
  for (const ScriptText& text : scripts_.texts_of(script)) {
    if (!is_path(text.text) || text.text.find(text_gap) != std::string::npos) {
      std::ranges::copy(mentions_in(text, names_), std::back_inserter(references.mentions));
      continue;
    }
    const std::string file = resolve(holder, text.text);
    if (text.is_preloaded && !file.empty()) references.uses.push_back(file);
    if (is_scene_file(file))
      references.mentions.push_back({text.variable, file, text.loading, false, text.function});
  }
  return references;
}

// Baked lighting keeps its pictures beside it, and a glTF file names its buffers and textures.
FileReferences ResourceIndex::references_of_asset(const std::string& file) const {
  FileReferences references;
  if (has_ending(file, ".lmbake")) {
    const std::string base = folder_of(file) + stem_of(file);
    if (folder_.has(base + ".exr")) references.uses.push_back(base + ".exr");
    for (int atlas = 0; folder_.has(fmt::format("{}_{}.exr", base, atlas)); ++atlas)
      references.uses.push_back(fmt::format("{}_{}.exr", base, atlas));
  } else if (has_ending(file, ".gltf")) {
    const std::string json = folder_.text_of(file);
    const std::vector<std::string_view> texts = quoted_texts(json);
    for (std::size_t at = 1; at < texts.size(); ++at) {
      if (texts[at - 1] != "uri" || texts[at].starts_with("data:")) continue;
      std::string uri(texts[at]);
      for (std::size_t space = 0; (space = uri.find("%20", space)) != uri.npos;) uri.replace(space, 3, " ");
      references.uses.push_back(path_beside(file, uri));
    }
  }
  return references;
}

FileReferences ResourceIndex::references_of(const std::string& file) const {
  if (is_script_file(file)) return references_of(scripts_.of(file), file);
  if (!is_text_resource(file)) return references_of_asset(file);
  FileReferences references;
  const TextResource resource = read(file);
  std::set<std::string> parts;
  for (const Section& section : resource.sections) {
    parts.insert(resource.file_of(section.attribute("instance")));
    for (const std::string& scene : scenes_named("", section.attribute("instance_placeholder"), file))
      references.mentions.push_back({"", scene});
    for (const auto& [key, value] : section.properties) {
      if (key == "script/source") {
        const FileReferences inner = references_of(built_in_script(section), file);
        std::ranges::copy(inner.uses, std::back_inserter(references.uses));
        std::ranges::copy(inner.mentions, std::back_inserter(references.mentions));
        continue;
      }
      for (const std::string& scene : scenes_named(key, value, file))
        references.mentions.push_back({std::string(key), scene});
    }
  }
  for (const auto& [id, used] : resource.external) {
    if (!used.empty()) (parts.contains(used) ? references.parts : references.uses).push_back(used);
  }
  return references;
}

}  // namespace levelsim::godot
