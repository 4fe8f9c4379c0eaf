#include "sim/report/page/heat.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "sim/report/page/parts.h"

namespace levelsim::page {
namespace {

using Stretch = std::pair<Time, Time>;

// For each scene, the stretches in which it was not active.
Table<SceneId, std::vector<Stretch>> inactive_stretches(const timeline::Machine& machine,
                                                        const World& world) {
  Table<SceneId, std::vector<Stretch>> all(world.scenes.size(), {{Time(), never}});
  for (const auto& [at, scene, state] : machine.scenes) {
    std::vector<Stretch>& own = all[scene];
    const bool was_active = own.back().second != never;
    if (state == SceneState::active) own.back().second = at;
    if (was_active) own.emplace_back(at, never);
  }
  return all;
}

struct Stay {
  SceneId scene;
  Time from, until;
};

// The scenes that a leg passes through before `until`.
std::vector<Stay> stays_of(const timeline::PlayerLeg& leg, Time until, const Atlas& atlas) {
  Trace trace;
  atlas.trace(Layer::ground, leg.space, leg.leg, trace);
  std::vector<Stay> stays;
  stays.reserve(trace.inside.size());
  for (const std::uint32_t region : trace.inside) stays.push_back({SceneId(region), leg.at, until});
  for (const Crossing& crossing : trace.crossings) {
    if (crossing.time >= until) break;
    for (Stay& stay : stays) {
      if (stay.scene.index() == crossing.region) stay.until = std::min(stay.until, crossing.time);
    }
    if (crossing.inside) stays.push_back({SceneId(crossing.region), crossing.time, until});
  }
  return stays;
}

}  // namespace

void Heat::add(const timeline::Run& run) {
  ++runs_;
  for (const timeline::Machine& machine : run.machines) {
    add_hitches(machine);
    add_late_scenes(machine, run.end);
  }
}

// A hitch is put where the player is who brought it on. If no player did, everyone met it.
void Heat::add_hitches(const timeline::Machine& machine) {
  std::map<std::string_view, const timeline::PlayerLeg*> players;
  auto next = machine.legs.begin();
  for (const timeline::Frames& frames : machine.frames) {
    if (!frames.is_hitch) continue;
    for (; next != machine.legs.end() && next->at <= frames.at; ++next) {
      players[next->who] = &*next;
      if (next->presence == timeline::Presence::absent) players.erase(next->who);
    }
    for (const auto& [who, leg] : players) {
      if (who == frames.needed_by || !players.contains(frames.needed_by))
        hitches_.spots.push_back({{leg->space, leg->leg.at(frames.at)}, frames.count});
    }
    hitches_.total += frames.count;
    const SceneId scene = frames.dearest_scene();
    if (!scene) continue;
    hitches_.blamed[scene] += frames.count;
    if (const Scene& culprit = atlas_.world().scenes[scene]; players.empty() && culprit.bounds)
      hitches_.spots.push_back({{culprit.space, culprit.bounds->centre()}, frames.count});
  }
}

void Heat::add_late_scenes(const timeline::Machine& machine, Time end) {
  const auto inactive = inactive_stretches(machine, atlas_.world());
  std::map<std::string_view, const timeline::PlayerLeg*> players;
  std::set<std::pair<std::string_view, const Stretch*>> met;  // a player meets each stretch once
  const auto follow = [&](const timeline::PlayerLeg* leg, Time until) {
    if (leg == nullptr || leg->presence != timeline::Presence::standing) return;
    for (const Stay& stay : stays_of(*leg, until, atlas_)) {
      const std::vector<Stretch>& stretches = inactive[stay.scene];
      for (auto stretch = std::ranges::upper_bound(stretches, stay.from, {}, &Stretch::second);
           stretch != stretches.end() && stretch->first < stay.until; ++stretch) {
        const Time since = std::max(stay.from, stretch->first);
        if (since >= std::min(stay.until, stretch->second) || !met.emplace(leg->who, &*stretch).second)
          continue;
        late_scenes_.spots.push_back({{leg->space, leg->leg.at(since)}, 1});
        ++late_scenes_.blamed[stay.scene];
        ++late_scenes_.total;
      }
    }
  };
  for (const timeline::PlayerLeg& leg : machine.legs) follow(std::exchange(players[leg.who], &leg), leg.at);
  for (const auto& [who, leg] : players) follow(leg, end);
}

std::vector<Heat::Spot> Heat::joined(const std::vector<Spot>& spots, std::size_t most) {
  double extent = 1;
  for (const Spot& spot : spots)
    extent = std::max({extent, std::abs(spot.place.point.x), std::abs(spot.place.point.y)});
  std::vector<Spot> result;
  for (int cells_across = 256; cells_across > 0 && (result.empty() || result.size() > most);
       cells_across /= 2) {
    const double side = extent / cells_across;
    std::map<std::tuple<SpaceId, double, double>, Spot> cells;
    for (const auto& [place, count] : spots) {
      Spot& cell = cells[{place.space, std::floor(place.point.x / side), std::floor(place.point.y / side)}];
      cell.count += count;
      const double share = static_cast<double>(count) / static_cast<double>(cell.count);
      cell.place = {place.space, cell.place.point + (place.point - cell.place.point) * share};
    }
    result.clear();
    for (const auto& [key, cell] : cells) result.push_back(cell);
  }
  // Spots in different spaces cannot be joined, so the hottest stay.
  std::ranges::stable_sort(result, std::greater(), &Spot::count);
  result.resize(std::min(result.size(), most));
  return result;
}

std::string Heat::data(std::size_t most_spots) const {
  const auto spot_data = [](const Spot& spot) {
    const auto& [space, point] = spot.place;
    return fmt::format("[{},{},{},{}]", space.index(), coordinate(point.x), coordinate(point.y), spot.count);
  };
  const auto trouble_data = [&](const Trouble& trouble) {
    using Blame = std::pair<SceneId, std::int64_t>;
    std::vector<Blame> blamed(trouble.blamed.begin(), trouble.blamed.end());
    std::ranges::stable_sort(blamed, std::greater(), &Blame::second);
    blamed.resize(std::min(blamed.size(), most_spots));
    const auto blame_data = [](const Blame& blame) {
      return fmt::format("[{},{}]", blame.first.index(), blame.second);
    };
    return fmt::format(R"({{"total":{},"blamed":{},"spots":{}}})", trouble.total,
                       json_list(blamed, blame_data),
                       json_list(joined(trouble.spots, most_spots), spot_data));
  };
  return fmt::format(R"("runs":{},"kinds":[{},{}])", runs_, trouble_data(hitches_),
                     trouble_data(late_scenes_));
}

}  // namespace levelsim::page
