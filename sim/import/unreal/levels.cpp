#include "sim/import/unreal/levels.h"

#include "sim/import/shared/names.h"

namespace levelsim::unreal {
namespace {

// These point into one vector, so they are in the order of their files.
using MapSet = std::set<const MapFile*>;

bool has_player_start(const PlannedScene& scene) { return scene.contents.player_start.has_value(); }

// Samples, asset packs and plug-ins bring maps that the game never opens.
bool is_borrowed(const MapFile& map) {
  return std::ranges::any_of(
      std::array{"/startercontent/", "/developers/", "/plugins/", "/demo/"},
      [&](const char* folder) { return in_lower_case("/" + map.file).find(folder) != std::string::npos; });
}

// The maps that a level's Blueprints and actors name.
struct NamedMaps {
  bool opens = false, opens_unknown = false, instances = false;
  MapSet opened, instanced, others;
  MapSet in_variables;  // these count only if there is a call that they can reach
};

class LevelPlanner {
 public:
  LevelPlanner(Content& content, const Config& config, const ProjectFolder& folder, ImportedWorld& imported)
      : content_(content),
        config_(config),
        imported_(imported),
        scenes_(content, folder, imported.warnings),
        default_map_(content.find_map(config.package_of("GameDefaultMap"))) {}

  std::vector<PlannedLevel> plan(bool all) {
    find_persistent_maps();
    const MapFile* start = default_map_ != nullptr ? default_map_ : likeliest_start();
    const MapSet chosen = choose(start, all);
    std::vector<PlannedLevel> levels;
    MapSet used;
    for (const MapFile* map : chosen) {
      PlannedLevel& level =
          *levels.insert(map == start ? levels.begin() : levels.end(), std::move(levels_.at(map)));
      std::erase_if(level.next, [&](const MapFile* next) { return !chosen.contains(next); });
      used.merge(maps_of(level));
    }
    for (const MapFile& map : content_.maps()) {
      if (!used.contains(&map)) imported_.left_out.push_back(map.file);
    }
    if (!imported_.left_out.empty())
      imported_.assumptions.push_back({"scenes", fmt::format("the game never opens {}; --all takes every map",
                                                             first_few(imported_.left_out))});
    return levels;
  }

 private:
  static MapSet maps_of(const PlannedLevel& level) {
    MapSet maps;
    for (const PlannedScene& scene : level.scenes)
      maps.insert(scene.contents.maps.begin(), scene.contents.maps.end());
    return maps;
  }

  // A map is persistent if the game opens it, or if it is part of no other.
  void find_persistent_maps() {
    MapSet parts;
    for (const MapFile& map : content_.maps()) {
      for (const MapFile* part : scenes_.maps_in(map)) parts.insert(part);
    }
    if (default_map_ != nullptr) opened_.insert(default_map_);
    for (const MapFile& map : content_.maps()) {
      if (&map == default_map_ || !parts.contains(&map)) add_level(map);
    }
    // What is left is listed only by sublevels, as when two maps list each other.
    for (const MapFile& map : content_.maps()) {
      if (!in_a_level_.contains(&map)) add_level(map);
    }
    for (std::size_t known = 0; known != levels_.size();) {
      known = levels_.size();
      for (const MapFile* map : MapSet(opened_)) add_level(*map);
    }
    // Maps that only instance one another would leave no level.
    const auto is_instance = [&](const auto& entry) {
      return instanced_.contains(entry.first) && !opened_.contains(entry.first);
    };
    if (!std::ranges::all_of(levels_, is_instance)) std::erase_if(levels_, is_instance);
  }

  void add_level(const MapFile& map) {
    if (levels_.contains(&map)) return;
    PlannedLevel& level = levels_[&map] = {.scenes = scenes_.scenes_of(map)};
    for (const char* key : {"GameInstanceClass", "GlobalDefaultGameMode"}) {
      const std::string file = content_.file_of(config_.package_of(key));
      if (!file.empty() && !(map.has_game_mode && key == std::string_view("GlobalDefaultGameMode")))
        level.scenes.front().contents.files.insert(file);
    }
    NamedMaps named;
    // A map that is instanced may name further ones.
    for (std::size_t next = 0; next < level.scenes.size();) {
      for (; next < level.scenes.size(); ++next) add_names(level.scenes[next].contents, named);
      add_instances(named, level);
    }
    const MapSet own = maps_of(level);
    in_a_level_.insert(own.begin(), own.end());
    opened_.insert(named.opened.begin(), named.opened.end());
    level.next = named.opened;
    level.opens_unknown = named.opens_unknown;
    std::ranges::set_difference(named.others, own, std::inserter(level.next, level.next.end()));
  }

  void add_names(const SceneContents& contents, NamedMaps& named) {
    const auto add = [&](const std::vector<std::string>& texts, MapSet& maps) {
      for (const std::string& text : texts) {
        if (const MapFile* map = content_.find_map(text)) maps.insert(map);
      }
    };
    named.others.insert(contents.named.begin(), contents.named.end());
    for (const std::string& file : content_.loaded_with(contents.files)) {
      const Content::Links& links = content_.links_in(file);
      const MapCalls& calls = links.calls;
      const bool names_its_map =
          calls.restarts || std::ranges::any_of(calls.opened, [&](const std::string& text) {
            return content_.find_map(text) != nullptr;
          });
      named.opens_unknown = named.opens_unknown || (calls.opens && !names_its_map);
      named.opens = named.opens || calls.opens;
      named.instances = named.instances || calls.instances;
      add(calls.opened, named.opened);
      add(calls.instanced, named.instanced);
      add(calls.others, named.in_variables);
      add(links.soft_maps, named.others);
    }
    if (named.opens || named.instances) named.others.merge(named.in_variables);
  }

  // Where a name may reach either call, only a map with a place to start is taken to be opened.
  void add_instances(const NamedMaps& named, PlannedLevel& level) {
    if (!named.instances) return;
    const MapSet own = maps_of(level);
    MapSet candidates = named.others;
    candidates.insert(named.instanced.begin(), named.instanced.end());
    for (const MapFile* map : candidates) {
      if (own.contains(map)) continue;
      PlannedScene scene = scenes_.whole(*map, {});
      const bool is_opened =
          map == default_map_ || named.opened.contains(map) || (named.opens && has_player_start(scene));
      if (is_opened && !named.instanced.contains(map)) continue;
      scene.contents.maps.insert(map);
      scene.loader = Loader::script;
      scene.is_placed = false;
      level.scenes.push_back(std::move(scene));
      instanced_.insert(map);
    }
  }

  const MapFile* likeliest_start() {
    const auto rank = [](const auto& entry) {
      const std::vector<PlannedScene>& scenes = entry.second.scenes;
      return std::tuple(!is_borrowed(*entry.first), !entry.second.next.empty(), scenes.size(),
                        std::ranges::any_of(scenes, has_player_start),
                        scenes.front().contents.counts.objects);
    };
    const std::string stated = config_.package_of("GameDefaultMap");
    imported_.assumptions.push_back(
        {"start",
         stated.empty()
             ? "the largest map, since no GameDefaultMap is set"
             : fmt::format("the largest map, since the GameDefaultMap, {}, was not imported", stated)});
    return std::ranges::max_element(levels_, {}, rank)->first;
  }

  // A map that nothing leads to is taken if it streams, or if it can be played and the game may open it.
  MapSet choose(const MapFile* start, bool all) const {
    MapSet chosen;
    add_with_next(start, chosen);
    const std::vector<std::string> cooked = config_.maps_to_cook();
    for (const std::string& package : cooked) add_with_next(content_.find_map(package), chosen);
    const bool may_open_any =
        default_map_ == nullptr || content_.code_opens_maps() ||
        std::ranges::any_of(chosen, [&](const MapFile* map) { return levels_.at(map).opens_unknown; });
    for (const auto& [map, level] : levels_) {
      const bool is_playable = has_player_start(level.scenes.front()) || !level.next.empty();
      const bool is_likely = level.scenes.size() > 1 || (may_open_any && is_playable);
      if (all || (cooked.empty() && is_likely && !is_borrowed(*map))) add_with_next(map, chosen);
    }
    return chosen;
  }

  void add_with_next(const MapFile* first, MapSet& chosen) const {
    std::vector open{first};
    while (!open.empty()) {
      const auto level = levels_.find(open.back());
      open.pop_back();
      if (level != levels_.end() && chosen.insert(level->first).second)
        open.insert(open.end(), level->second.next.begin(), level->second.next.end());
    }
  }

  Content& content_;
  const Config& config_;
  ImportedWorld& imported_;
  ScenePlanner scenes_;
  const MapFile* default_map_;
  std::map<const MapFile*, PlannedLevel> levels_;
  MapSet opened_, instanced_, in_a_level_;
};

}  // namespace

std::vector<PlannedLevel> plan_levels(Content& content, const Config& config, const ProjectFolder& folder,
                                      bool all, ImportedWorld& imported) {
  return LevelPlanner(content, config, folder, imported).plan(all);
}

}  // namespace levelsim::unreal
