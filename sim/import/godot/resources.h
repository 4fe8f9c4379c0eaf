#pragma once

#include <map>
#include <memory>

#include "sim/import/godot/sections.h"
#include "sim/import/shared/file_graph.h"
#include "sim/import/shared/project_folder.h"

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

// The files of a project, and what each refers to.
class ResourceIndex {
 public:
  explicit ResourceIndex(const ProjectFolder& folder);

  // Every scene file, binary ones too.
  const std::vector<std::string>& scenes() const { return scenes_; }
  // The file that `holder` means by "res://a", "uid://b" or a relative path. Empty for an unknown uid.
  std::string resolve(const std::string& holder, std::string_view path) const;

  // These three functions throw InputError.
  TextResource parse(std::string text, const std::string& file) const;
  TextResource read(const std::string& file) const;
  FileReferences references_of(const std::string& file) const;

 private:
  void add_script_references(std::string_view script, const std::string& file,
                             FileReferences& references) const;

  const ProjectFolder& folder_;
  std::vector<std::string> scenes_;
  std::map<std::string, std::string, std::less<>> files_by_uid_;
};

}  // namespace levelsim::godot
