#pragma once

#include <map>
#include <memory>

#include "sim/import/godot/sections.h"
#include "sim/import/scenes/script_index.h"

namespace levelsim::godot {

// A .tscn or .tres file.
struct TextResource {
  std::unique_ptr<const std::string> text;  // which the sections point into
  std::vector<Section> sections;
  std::map<std::string, std::string> external;  // files, by id
  std::map<std::string, std::size_t> internal;  // sections, by id

  // The file that `ExtResource(...)` names, or nothing.
  std::string file_of(std::string_view value) const;
};

bool is_scene_file(std::string_view file);
// That of a [sub_resource] section of the type GDScript.
ScriptSummary built_in_script(const Section& section);

// The files of a project, and what each refers to.
class ResourceIndex {
 public:
  explicit ResourceIndex(const ProjectFolder& folder) : ResourceIndex(folder, files_in(folder)) {}

  // Every scene file, binary ones too.
  const std::vector<std::string>& scenes() const { return scenes_; }
  const ScriptIndex& scripts() const { return scripts_; }
  // The file that `holder` means by "res://a", "uid://b" or a relative path. Empty for an unknown uid.
  std::string resolve(const std::string& holder, std::string_view path) const;

  // These three functions throw InputError.
  TextResource parse(std::string text, const std::string& file) const;
  TextResource read(const std::string& file) const;
  FileReferences references_of(const std::string& file) const;
  // Those of a script in the file `holder`.
  FileReferences references_of(const ScriptSummary& script, const std::string& holder) const;
  // The scenes that a property names by a path, a uid or, if its key speaks of scenes, a bare name.
  std::vector<std::string> scenes_named(std::string_view key, std::string_view value,
                                        const std::string& holder) const;

 private:
  ResourceIndex(const ProjectFolder& folder, const std::vector<std::string>& files);
  static std::vector<std::string> files_in(const ProjectFolder& folder);
  FileReferences references_of_asset(const std::string& file) const;

  const ProjectFolder& folder_;
  std::vector<std::string> scenes_;
  SceneNames names_;
  ScriptIndex scripts_;
  std::map<std::string, std::string, std::less<>> files_by_uid_;
};

}  // namespace levelsim::godot
