#include "levelsim/message_text.h"

#include "net/notes.h"

namespace levelsim::core {
namespace {

struct NoteWording {
  std::string operator()(const note::Status& status) const {
    if (status.called_off) return "the transition is called off";
    if (is_restart(status.phase))
      return "restart, step " + step(status.phase, Phase::restart_notice) + " of 5";
    if (is_transition(status.phase)) {
      const LevelId level = status.incoming ? status.incoming : status.current;
      return "transition" + name(" to ", level) + ", step " + step(status.phase, Phase::transition_pre) +
             " of 3";
    }
    return (status.phase == Phase::boot ? "booting" : "ready") + name(" in ", status.current);
  }
  std::string operator()(const note::Reset& reset) const {
    return reset.scene ? "reset " + world.scenes[reset.scene].name : "reset all state";
  }
  std::string operator()(const note::Object& object) const {
    const std::string where = object.scene ? "in " + world.scenes[object.scene].name : "carried";
    return world.objects[object.object].name + " is " + where;
  }
  std::string operator()(const note::Change& change) const {
    return "set " + change.key + " in " + world.scenes[change.scene].name;
  }
  std::string operator()(const note::Need& need) const {
    return (need.want == Want::none ? "I no longer need " : "I need ") + world.scenes[need.scene].name;
  }
  std::string operator()(const note::CaughtUp& /*caught_up*/) const { return "I have caught up"; }
  std::string operator()(const note::Report& report) const {
    if (report.trouble == Trouble::none) return "I have finished this step";
    return report.trouble == Trouble::load_failed ? "my load failed" : "I timed out";
  }

  static std::string step(Phase phase, Phase first) {
    return std::to_string(static_cast<int>(phase) - static_cast<int>(first) + 1);
  }
  std::string name(const char* lead, LevelId level) const {
    return level ? lead + world.levels[level].name : "";
  }

  const World& world;
};

}  // namespace
}  // namespace levelsim::core

namespace levelsim {

std::optional<std::string> message_text(std::string_view message, const World& world) {
  const std::optional<std::vector<core::Note>> notes = core::read_notes(message, world);
  if (!notes || notes->empty()) return std::nullopt;
  std::string text;
  for (const core::Note& note : *notes)
    text += (text.empty() ? "" : "; ") + std::visit(core::NoteWording{world}, note);
  return text;
}

}  // namespace levelsim
