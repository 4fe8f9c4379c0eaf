#include "sim/app/commands/shared_options.h"
#include "sim/app/commands.h"

namespace levelsim::cli {
namespace {

Work declare_replay(Arguments& arguments) {
  auto& options = arguments.keep<ReplayOptions>();
  arguments.value("FILE", "", "A replay file", into(options.path));
  add_roam_options(arguments, options.play.roam);
  add_play_options(arguments, options.play);
  return [&] { return replay_command(options); };
}

const Registration replay_entry({50,
                                 "replay",
                                 "Repeat a saved run and tell its story",
                                 "levelsim replay out/door-soft_lock-lift.yaml --events events.jsonl",
                                 {"FILE"},
                                 declare_replay});

}  // namespace
}  // namespace levelsim::cli
