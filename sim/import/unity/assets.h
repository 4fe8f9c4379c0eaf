#pragma once

#include <map>

#include "sim/import/scenes/scene_names.h"
#include "sim/import/shared/file_graph.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim::unity {

// The files of a project, and what each refers to.
class AssetIndex {
 public:
  explicit AssetIndex(const ProjectFolder& folder);

  // Every .unity file.
  const std::vector<std::string>& scenes() const { return scenes_; }
  const std::vector<std::string>& scripts() const { return scripts_; }
  const std::vector<std::string>& build_profiles() const { return build_profiles_; }
  // Those that a build has as Addressables, and not in its list.
  std::vector<std::string> addressable_scenes() const;
  // By its .meta file, so it may be absent. Empty for an unknown guid.
  const std::string& file_of(std::string_view guid) const;

  const std::map<std::string, std::string, std::less<>>& files_by_guid() const { return files_by_guid_; }

  // Both throw InputError. A binary file is given as text.
  std::string text_of(const std::string& file) const;
  FileReferences references_of(const std::string& file) const;

 private:
  void add_guids(std::string_view text, FileReferences& references) const;
  void add_binary_guids(std::string_view bytes, FileReferences& references) const;
  void add_scene_names(std::string_view text, FileReferences& references) const;

  const ProjectFolder& folder_;
  std::vector<std::string> scenes_, scripts_, build_profiles_, addressable_groups_;
  std::map<std::string, std::string, std::less<>> files_by_guid_;
  SceneNames names_{{}};
};

}  // namespace levelsim::unity
