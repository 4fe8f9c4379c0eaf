#include "sim/import/godot/resources.h"

#include <algorithm>

#include "sim/base/input_error.h"

namespace levelsim::godot {
namespace {

bool is_text_resource(std::string_view file) {
  return has_ending(file, ".tscn") || has_ending(file, ".tres") || has_ending(file, ".escn");
}

}  // namespace

std::string TextResource::file_of(std::string_view value) const {
  const auto found = external.find(resource_id(value, "ExtResource"));
  return found == external.end() ? "" : found->second;
}

ResourceIndex::ResourceIndex(const ProjectFolder& folder) : folder_(folder) {
  const auto is_seen = [&](const std::string& below) {
    return !folder.has(below + "/.gdignore") && !folder.has(below + "/project.godot");
  };
  for (const std::string& file : folder.list("", is_seen)) {
    if (has_ending(file, ".tscn") || has_ending(file, ".scn")) scenes_.push_back(file);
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

FileReferences ResourceIndex::references_of(const std::string& file) const {
  FileReferences references;
  if (has_ending(file, ".gd") || has_ending(file, ".cs"))
    add_script_references(folder_.text_of(file), file, references);
  if (!is_text_resource(file)) return references;
  const TextResource resource = read(file);
  std::set<std::string> parts;
  for (const Section& section : resource.sections) {
    parts.insert(resource.file_of(section.attribute("instance")));
    for (const std::string_view path : quoted_paths(section.attribute("instance_placeholder"))) {
      references.mentions.push_back({"", resolve(file, path)});
    }
    for (const auto& [key, value] : section.properties) {
      // Godot notes where a resource and its script came from, which is no way out of the scene.
      if (key.starts_with("metadata/_") || key == "resource_path") continue;
      for (const std::string_view path : quoted_paths(value)) {
        references.mentions.push_back({std::string(key), resolve(file, path)});
      }
    }
  }
  for (const auto& [id, used] : resource.external) {
    if (!used.empty()) (parts.contains(used) ? references.parts : references.uses).push_back(used);
  }
  return references;
}

void ResourceIndex::add_script_references(std::string_view script, const std::string& file,
                                          FileReferences& references) const {
  for (const std::string_view path : quoted_paths(script)) {
    const std::string_view before =
        script.substr(0, static_cast<std::size_t>(path.data() - script.data()) - 1);
    const std::string named = resolve(file, path);
    if (named.empty()) continue;
    if (before.ends_with("preload(") || before.ends_with("extends ")) {
      references.uses.push_back(named);
    } else {
      references.mentions.push_back({"", named});
    }
  }
}

}  // namespace levelsim::godot
