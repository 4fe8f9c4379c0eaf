#include "sim/import/shared/file_graph.h"

#include <unordered_set>

#include "sim/base/input_error.h"

namespace levelsim {

const FileReferences& FileGraph::references_of(const std::string& file) {
  if (const auto known = known_.find(file); known != known_.end()) return known->second;
  try {
    return known_[file] = read_(file);
  } catch (const InputError&) {
    return known_[file];
  }
}

SceneReach FileGraph::reach_of(const std::string& scene, const std::set<std::string>& levels) {
  // More links than this, by way of other files, are a table of all levels rather than doors.
  constexpr std::size_t most_borrowed_links = 8;
  SceneReach reach{.files = {scene}};
  std::unordered_set<std::string_view> read{scene}, linked{scene};
  // A scene that sets a door's target overrides the one in the door's own file.
  std::map<std::string_view, std::size_t> first_setter;
  std::size_t own_links = 0;
  const auto load = [&](const std::string& file) {
    if (read.insert(file).second) reach.files.push_back(file);
  };
  const auto link = [&](const std::string& file) {
    if (linked.insert(file).second) reach.links.push_back(file);
  };
  for (std::size_t next = 0; next < reach.files.size(); ++next) {
    const FileReferences& references = references_of(reach.files[next]);
    for (const std::string& file : references.parts) load(file);
    for (const std::string& file : references.uses) levels.contains(file) ? link(file) : load(file);
    for (const FileReferences::Mention& mention : references.mentions) {
      const bool overridden =
          !mention.property.empty() && first_setter.emplace(mention.property, next).first->second != next;
      if (!overridden && levels.contains(mention.file)) link(mention.file);
    }
    if (next == 0) own_links = reach.links.size();
  }
  if (reach.links.size() > own_links + most_borrowed_links) reach.links.resize(own_links);
  return reach;
}

}  // namespace levelsim
