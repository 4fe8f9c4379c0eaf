#include "sim/advice/survey/survey.h"

namespace levelsim::advice {

Survey::Survey(const Setup& world_setup, int most_players)
    : setup(world_setup),
      world(setup.world),
      players(most_players),
      doors(find_doors(setup.atlas)),
      demands(bound::find_demands(setup, {.players = players})),
      switchers(world.scenes.size()),
      bypasses(world.scenes.size()) {
  for (const SwitcherId id : world.switchers.ids()) switchers[world.switchers[id].scene].push_back(id);
  for (const SceneId id : world.scenes.ids()) {
    if (is_streamed(world.scenes[id])) bypasses[id] = find_bypasses(setup.atlas, doors, id, switchers[id]);
  }
}

}  // namespace levelsim::advice
