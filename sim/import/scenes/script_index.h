#pragma once

#include <map>

#include "sim/import/scenes/scene_names.h"
#include "sim/import/scenes/scripts.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {

// What a project's scripts do between them.
struct ProjectHabits {
  bool replaces = false, adds = false;
  bool is_networked = false;
  std::optional<double> cell_size;
};

// The scripts of a project, and the scenes that each names.
class ScriptIndex {
 public:
  // A script that cannot be read says nothing.
  ScriptIndex(const ProjectFolder& folder, std::span<const std::string> files);

  // An empty one for any other file.
  const ScriptSummary& of(const std::string& file) const;
  // Its texts, and those of other scripts' constants that it uses, as in "Scenes.CAVE".
  std::vector<ScriptText> texts_of(const ScriptSummary& script) const;
  const ProjectHabits& habits() const { return habits_; }

 private:
  std::map<std::string, ScriptSummary> scripts_;
  std::multimap<std::string, const ScriptText*> constants_;
  ProjectHabits habits_;
};

// The scenes that a text of a script names by a bare name or by a pattern.
std::vector<FileReferences::Mention> mentions_in(const ScriptText& text, const SceneNames& names);

}  // namespace levelsim
