#include <levelsim/manager.h>

// Succeeds if the manager's first tick asks for the start scene.
int main() {
  levelsim::World world;
  world.start = world.scenes.add({.name = "hall", .bounds = levelsim::Box::flat(0, 0, 10, 10)});
  const levelsim::Atlas atlas(world);
  levelsim::Commands commands;
  levelsim::make_manager(atlas)->tick({}, {}, commands);
  for (const levelsim::Command& command : commands) {
    if (std::holds_alternative<levelsim::cmd::Read>(command)) return 0;
  }
  return 1;
}
