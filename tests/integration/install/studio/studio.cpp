#include <levelsim/manager.h>
#include <levelsim/sim.h>

int main() {
  const levelsim::sim::Report report =
      levelsim::sim::run({.path = "first/walk.lua", .make_driver = levelsim::make_manager, .runs = 2});
  return report.passed && report.runs == 2 ? 0 : 1;
}
