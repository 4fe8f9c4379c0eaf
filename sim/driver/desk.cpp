#include "sim/driver/desk.h"

#include <fmt/format.h>

#include "sim/driver/failure.h"

namespace levelsim::foreign {

void Desk::open(Commands& commands) {
  commands_ = &commands;
  store_.clear();
  origins_.clear();
}

void Desk::submit(const levelsim_command& flat, std::string origin) {
  const bool is_known = flat.kind >= 1 && flat.kind <= command_names().size();
  const std::string_view name = is_known ? command_names()[flat.kind - 1] : "command";
  const auto refuse = [&](std::string_view subject, std::string_view cause) {
    throw misuse(subject, fmt::format("{}{}{}: {}", origin, origin.empty() ? "" : ": ", name, cause));
  };
  if (commands_ == nullptr) refuse(name, "commands may be given only during a tick");
  if (commands_->size() >= most_commands())
    refuse("flood", fmt::format("more than {} commands in one tick", most_commands()));
  c::Storage storage;
  Command command;
  if (const c::Problem problem = c::from_c(flat, world, storage, command)) refuse(name, *problem);
  store_.adopt(command);
  commands_->push_back(command);
  origins_.push_back(std::move(origin));
}

// Bodies wake last and together, so that none is without its ground.
void Desk::activate(levelsim_command flat, std::string origin) {
  flat.kind = LEVELSIM_CMD_WORK;
  flat.step = flat.pool = LEVELSIM_STEP_ACTIVATE;
  flat.batch = 1;
  if (const SceneId scene(flat.scene); world.scenes.has(scene)) {
    const Counts rest = world.scenes[scene].counts - view.switched_on(scene);
    const bool only_bodies = rest == Counts{.bodies = rest.bodies};
    const bool with_bodies = only_bodies || flat.limit_ns == LEVELSIM_UNSET;
    flat.counts = {rest.objects, rest.scripts, rest.colliders, with_bodies ? rest.bodies : 0};
    if (only_bodies) flat.batch = std::max<std::int64_t>(rest.bodies, 1);
  }
  submit(flat, std::move(origin));
}

std::string_view Desk::origin(std::size_t command) const {
  return command < origins_.size() ? origins_[command] : std::string_view();
}

}  // namespace levelsim::foreign
