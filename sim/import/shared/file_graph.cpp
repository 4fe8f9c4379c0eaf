#include "sim/import/shared/file_graph.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "sim/base/input_error.h"

namespace levelsim {
namespace {

class LinkList {
 public:
  explicit LinkList(std::string scene) : scene_(std::move(scene)) {}

  // `holder` numbers the file that has the mention, from the scene's own outwards.
  void add(const FileReferences::Mention& mention, std::size_t holder) {
    // A scene that sets a door's target overrides the one in the door's own file or script.
    if (!mention.property.empty() && first_setter_.emplace(mention.property, holder).first->second != holder)
      return;
    if (mention.file == scene_) return;
    const auto [known, is_new] = index_of_.emplace(mention.file, mentions.size());
    if (is_new) mentions.push_back(mention);
    FileReferences::Mention& kept = mentions[known->second];
    if (kept.loading == Loading::unknown) kept.loading = mention.loading;
    kept.is_listed = kept.is_listed && mention.is_listed;
  }

  std::vector<FileReferences::Mention> mentions;

 private:
  std::string scene_;
  std::map<std::string, std::size_t> first_setter_, index_of_;
};

}  // namespace

const FileReferences& FileGraph::references_of(const std::string& file) {
  if (const auto known = known_.find(file); known != known_.end()) return known->second;
  try {
    return known_[file] = read_(file);
  } catch (const InputError&) {
    return known_[file];
  }
}

SceneReach FileGraph::reach_of(const std::string& scene, const std::set<std::string>& levels) {
  SceneReach reach{.files = {scene}};
  std::unordered_set<std::string_view> read{scene};
  LinkList links(scene);
  const auto add = [&](std::vector<std::string>& list, const std::string& file) {
    if (read.insert(file).second) list.push_back(file);
  };
  const bool is_level = levels.contains(scene);
  std::size_t own_links = 0;
  for (std::size_t next = 0; next < reach.files.size(); ++next) {
    const FileReferences& references = references_of(reach.files[next]);
    for (const std::string& file : references.parts)
      add(!is_level && levels.contains(file) ? reach.held : reach.files, file);
    for (const std::string& file : references.uses)
      levels.contains(file) ? links.add({.file = file}, next) : add(reach.files, file);
    for (const std::string& file : references.scripts) add(reach.scripts, file);
    for (const FileReferences::Mention& mention : references.mentions) links.add(mention, next);
    if (next == 0) own_links = links.mentions.size();
  }
  for (const std::string& script : reach.scripts) {
    for (const FileReferences::Mention& mention : references_of(script).mentions)
      links.add(mention, reach.files.size());
  }
  reach.links = std::move(links.mentions);
  // More links than this, by way of other files, are a table of all levels rather than doors.
  constexpr std::ptrdiff_t most_borrowed_links = 8;
  const std::span borrowed = std::span(reach.links).subspan(own_links);
  const auto is_door = [&](const FileReferences::Mention& link) {
    return !link.is_listed && levels.contains(link.file);
  };
  if (std::ranges::count_if(borrowed, is_door) > most_borrowed_links) {
    for (FileReferences::Mention& link : borrowed) link.is_listed = true;
  }
  return reach;
}

}  // namespace levelsim
