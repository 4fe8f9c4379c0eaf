#pragma once

#include <map>

#include "sim/import/shared/file_graph.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim::unity {

// The files of a project, and what each refers to.
class AssetIndex {
 public:
  explicit AssetIndex(const ProjectFolder& folder);

  // Every .unity file.
  const std::vector<std::string>& scenes() const { return scenes_; }
  // By its .meta file, so it may be absent. Empty for an unknown guid.
  const std::string& file_of(std::string_view guid) const;

  const std::map<std::string, std::string, std::less<>>& files_by_guid() const { return files_by_guid_; }

  // Both throw InputError. A binary file is given as text.
  std::string text_of(const std::string& file) const;
  FileReferences references_of(const std::string& file) const;

 private:
  void add_guids(std::string_view text, FileReferences& references) const;
  void add_scene_names(std::string_view text, FileReferences& references) const;

  const ProjectFolder& folder_;
  std::vector<std::string> scenes_;
  std::map<std::string, std::string, std::less<>> files_by_guid_, scenes_by_name_;
};

}  // namespace levelsim::unity
