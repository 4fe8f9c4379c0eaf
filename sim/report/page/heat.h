#pragma once

#include <map>
#include <string>

#include "levelsim/atlas.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim::page {

// Where players were when a frame hitched, and where they stood in a scene that was not active, over any
// number of runs in one world.
class Heat {
 public:
  explicit Heat(const Atlas& atlas) : atlas_(atlas) {}

  void add(const timeline::Run& run);
  // Its members as assets/heat.js reads them, without braces. Spots that are close are joined until each of
  // the two kinds has no more than `most_spots`.
  std::string data(std::size_t most_spots) const;

 private:
  struct Spot {
    Place place;
    std::int64_t count = 0;
  };
  struct Trouble {
    std::vector<Spot> spots;
    std::map<SceneId, std::int64_t> blamed;
    std::int64_t total = 0;
  };

  void add_hitches(const timeline::Machine& machine);
  void add_late_scenes(const timeline::Machine& machine, Time end);
  static std::vector<Spot> joined(const std::vector<Spot>& spots, std::size_t most);

  const Atlas& atlas_;
  std::int64_t runs_ = 0;
  Trouble hitches_, late_scenes_;
};

}  // namespace levelsim::page
