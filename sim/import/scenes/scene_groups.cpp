#include "sim/import/scenes/scene_groups.h"

#include <deque>

#include "sim/import/shared/connected_sets.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

class SceneGrouper {
 public:
  SceneGrouper(const EngineProject& project, const SceneMap& map)
      : project_(project),
        map_(map),
        sets_(map.scenes.size()),
        roles_(map.scenes.size()),
        links_of_(roles_.size()) {
    for (const SceneLink& link : map.links) links_of_[link.from].push_back(&link);
    // Of several scenes that one names, the game most likely starts with the one that comes first by this.
    for (std::vector<const SceneLink*>& links : links_of_) {
      std::ranges::stable_sort(links, {}, [](const SceneLink* link) {
        return std::tuple(link->kind != Kind::holds, link->loader == nullptr, link->is_listed,
                          link->loader == nullptr ? link->to : 0);
      });
    }
    const auto first = map.index_of.find(project.first);
    if (first != map.index_of.end()) first_ = first->second;
  }

  SceneGroups group(bool all) {
    join_by_links();
    adopt_streamed_groups();
    find_persistent(all);
    for (std::size_t scene = 0; all && scene < roles_.size(); ++scene) {
      if (roles_[scene] == Role::none) roles_[scene] = Role::extra;
    }
    make_groups();
    for (std::size_t group = 0; group < result_.groups.size(); ++group) find_next(group);
    for (const auto& [level, scene] : shared_sublevels_) {
      std::vector<std::size_t>& sublevels = result_.groups[result_.group_of[level]].sublevels;
      if (std::ranges::count(sublevels, scene) == 0) sublevels.push_back(scene);
    }
    return std::move(result_);
  }

 private:
  using Kind = SceneLink::Kind;
  // An extra scene is there only because all were asked for.
  enum class Role : std::uint8_t { none, main, streamed, sublevel, persistent, extra };

  bool is_place(std::size_t scene) const { return map_.scenes[scene].is_place; }
  bool is_played(std::size_t scene) const {
    return roles_[scene] == Role::main || roles_[scene] == Role::streamed || roles_[scene] == Role::sublevel;
  }
  bool may_host(std::size_t scene) const {
    return !project_.scenes[scene].is_piece && !names_a_screen(stem_of(project_.scenes[scene].file));
  }

  void join_by_links() {
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) {
      if (is_place(scene)) roles_[scene] = map_.scenes[scene].is_cell ? Role::streamed : Role::main;
    }
    for (const auto& [a, b] : map_.side_by_side) {
      sets_.merge(a, b);
      roles_[a] = roles_[b] = Role::streamed;
    }
    for (const SceneLink& link : map_.links) {
      if (link.kind == Kind::streams) roles_[link.to] = Role::streamed;
    }
    if (first_) join_zones_of(*first_);
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) join_zones_of(scene);
    for (const SceneLink& link : map_.links) {
      if (link.kind == Kind::sublevel) join_sublevel(link);
    }
  }

  // A zone lies in one set of coordinates, so of two scenes that each stream it only the first keeps it.
  void join_zones_of(std::size_t scene) {
    for (const SceneLink* link : links_of_[scene]) {
      if (link->kind != Kind::streams) continue;
      const std::size_t own = sets_.leader_of(scene), other = sets_.leader_of(link->to);
      const bool is_hosted = roles_[scene] != Role::streamed || hosted_.contains(own);
      if (own != other && is_hosted && hosted_.contains(other)) continue;
      sets_.merge(own, other);
      if (is_hosted || hosted_.contains(other)) hosted_.insert(sets_.leader_of(scene));
      if (roles_[scene] == Role::none) roles_[scene] = Role::main;
      hosts_.insert(scene);
    }
  }

  void join_sublevel(const SceneLink& link) {
    if (sets_.leader_of(link.from) == sets_.leader_of(link.to)) return;
    if (roles_[link.to] == Role::sublevel) shared_sublevels_.emplace_back(link.from, link.to);
    if (roles_[link.to] != Role::main) return;
    sets_.merge(link.from, link.to);
    roles_[link.to] = Role::sublevel;
    hosts_.insert(link.from);
  }

  // A manager that names the scenes of one streamed world, without triggers, belongs to that world.
  void adopt_streamed_groups() {
    std::set<std::size_t> hosted;
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) {
      if (roles_[scene] == Role::main) hosted.insert(sets_.leader_of(scene));
    }
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) {
      if (!may_host(scene) || (roles_[scene] != Role::none && !is_bare(scene))) continue;
      std::set<std::size_t> named;
      for (const SceneLink* link : links_of_[scene]) {
        if (roles_[link->to] == Role::streamed && link->loading != Loading::replaces)
          named.insert(sets_.leader_of(link->to));
      }
      if (named.size() != 1 || hosted.contains(*named.begin())) continue;
      sets_.merge(scene, *named.begin());
      hosted.insert(sets_.leader_of(scene));
      roles_[scene] = Role::main;
      hosts_.insert(scene);
    }
  }

  bool is_bare(std::size_t scene) const {
    return roles_[scene] == Role::main && !project_.scenes[scene].has_ground && !hosts_.contains(scene);
  }

  // The scenes that `from` leads to, nearest first, by way of menus and the like but of no scene that is
  // played.
  std::vector<std::size_t> reached_from(std::size_t from, bool takes_lists) const {
    std::vector<std::size_t> reached;
    std::set seen{from};
    for (std::deque open{from}; !open.empty(); open.pop_front()) {
      for (const SceneLink* link : links_of_[open.front()]) {
        const bool is_added = link->kind == Kind::streams || link->kind == Kind::sublevel;
        if ((is_added && is_played(open.front())) || (link->is_listed && !takes_lists) ||
            !seen.insert(link->to).second)
          continue;
        reached.push_back(link->to);
        if (!is_played(link->to)) open.push_back(link->to);
      }
    }
    return reached;
  }

  // It holds the player or the managers, and swaps the rooms beneath itself.
  bool swaps_rooms(std::size_t scene, bool all) const {
    const bool rooms_replace_all = std::ranges::any_of(map_.links, [&](const SceneLink& link) {
      return link.loading == Loading::replaces && link.has_trigger() && is_played(link.from) &&
             is_played(link.to);
    });
    // With all the scenes, each counts all that is instanced in it, and a room would be counted twice.
    if (!map_.scenes[scene].reach.held.empty()) return !all && !rooms_replace_all;
    if (scene == first_ && project_.scenes[scene].players > 0 && !project_.habits.replaces) return true;
    return std::ranges::any_of(links_of_[scene], [&](const SceneLink* link) {
      const bool keeps_player = link->loading == Loading::unknown && project_.scenes[scene].players > 0;
      return is_played(link->to) && (is_additive(link->loading) || (keeps_player && !rooms_replace_all));
    });
  }

  void find_persistent(bool all) {
    std::vector<std::size_t> early =
        first_ && !is_played(*first_) ? reached_from(*first_, true) : std::vector<std::size_t>();
    if (first_) early.push_back(*first_);
    // Where several scenes each wrap a room of their own, none of them stays.
    std::erase_if(early, [&](std::size_t scene) {
      return is_played(scene) || !may_host(scene) || !swaps_rooms(scene, all);
    });
    if (early.size() == 1) roles_[early.front()] = Role::persistent;
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) {
      if (roles_[scene] == Role::none && project_.scenes[scene].is_global) roles_[scene] = Role::persistent;
    }
    for (const SceneLink& link : map_.links) {
      const bool is_added = is_additive(link.loading) && !project_.scenes_are_prefabs && !link.is_listed;
      const bool is_in_game = roles_[link.from] != Role::none || link.from == first_;
      if (is_added && is_in_game && roles_[link.to] == Role::none && may_host(link.to))
        roles_[link.to] = Role::persistent;
    }
    if (!first_) return;
    for (const std::size_t scene : is_played(*first_) ? std::vector{*first_} : reached_from(*first_, true)) {
      if (!result_.first_room && is_played(scene)) result_.first_room = scene;
    }
  }

  void make_groups() {
    std::map<std::size_t, std::size_t> group_of_leader;
    std::vector<std::vector<std::size_t>> members;
    for (std::size_t scene = 0; scene < roles_.size(); ++scene) {
      const bool is_member = is_played(scene) || roles_[scene] == Role::extra;
      if (roles_[scene] == Role::persistent) result_.persistent.insert(scene);
      const bool only_hosts =
          hosts_.contains(scene) && roles_[scene] == Role::main && !project_.scenes[scene].has_ground;
      result_.is_room.push_back(roles_[scene] == Role::extra || (is_place(scene) && !only_hosts));
      const std::size_t group =
          is_member ? group_of_leader.emplace(sets_.leader_of(scene), members.size()).first->second
                    : SceneGroups::none;
      result_.group_of.push_back(group);
      if (group == members.size()) members.emplace_back();
      if (is_member) members[group].push_back(scene);
    }
    for (const std::vector<std::size_t>& scenes : members) result_.groups.push_back(group_of(scenes));
  }

  SceneGroup group_of(const std::vector<std::size_t>& scenes) {
    const auto is_main = [&](std::size_t scene) {
      return roles_[scene] == Role::main || roles_[scene] == Role::extra;
    };
    const auto host = std::ranges::find_if(scenes, is_main);
    SceneGroup group{.main = host == scenes.end() ? scenes.front() : *host, .has_host = host != scenes.end()};
    group.entrance = entrance_of(scenes, group);
    if (!group.has_host) group.main = group.entrance;
    result_.is_room[group.entrance] = true;
    for (const std::size_t scene : scenes) {
      if (group.has_host && scene == group.main) continue;
      (roles_[scene] == Role::sublevel ? group.sublevels : group.streamed).push_back(scene);
    }
    return group;
  }

  std::size_t entrance_of(const std::vector<std::size_t>& scenes, const SceneGroup& group) const {
    if (group.has_host && result_.is_room[group.main]) return group.main;
    const auto is_named_first = [&](std::size_t scene) {
      return group.has_host && std::ranges::any_of(links_of_[group.main], [&](const SceneLink* link) {
               return link->to == scene && link->kind == Kind::leads && !link->is_listed;
             });
    };
    const auto rank = [&](std::size_t scene) {
      const bool is_first = scene == result_.first_room && !map_.scenes[scene].is_cell;
      const bool holds_origin = contact_of(map_.scenes[scene].bounds.box, Box{}) != Contact::apart;
      return std::tuple(static_cast<bool>(result_.is_room[scene]), is_first, is_named_first(scene),
                        project_.scenes[scene].players > 0, map_.scenes[scene].is_cell && holds_origin);
    };
    return *std::ranges::max_element(scenes, {}, rank);
  }

  void find_next(std::size_t index) {
    SceneGroup& group = result_.groups[index];
    std::set<std::size_t> next;
    for (const auto& scenes : {std::vector{group.main}, group.sublevels, group.streamed}) {
      for (const std::size_t scene : scenes) {
        for (const std::size_t reached : reached_from(scene, false)) {
          if (is_played(reached)) next.insert(result_.group_of[reached]);
        }
      }
    }
    next.erase(index);
    group.next.assign(next.begin(), next.end());
  }

  const EngineProject& project_;
  const SceneMap& map_;
  ConnectedSets sets_;
  std::vector<Role> roles_;
  std::vector<std::vector<const SceneLink*>> links_of_;
  std::set<std::size_t> hosts_;   // the scenes that load others beside themselves
  std::set<std::size_t> hosted_;  // the leaders of the sets that have a scene that is not streamed
  IndexPairs shared_sublevels_;
  std::optional<std::size_t> first_;
  SceneGroups result_;
};

}  // namespace

SceneGroups group_scenes(const EngineProject& project, const SceneMap& map, bool all) {
  return SceneGrouper(project, map).group(all);
}

}  // namespace levelsim
