#include "sim/search/climb/mutation.h"

#include <algorithm>

#include "sim/runtime/roam/roam.h"
#include "sim/search/shrink/attempts.h"

namespace levelsim {
namespace {

// How `sim:roam` spells its choices. A test fails if these differ from its own.
constexpr std::string_view swarm_stream = "roam", game_stream = "roam.game";
constexpr Duration wait_unit = 10ms, longest_wait = 29s;

class GameSteps {
 public:
  GameSteps(Tapes& tapes, Time now) : tapes_(tapes), now_(now) {}

  // Saves fill a long wait, since they change nothing.
  void add(Time at, RoamAction action, bool restores = false) {
    while (at - now_ > longest_wait) add(now_ + longest_wait - 1s, RoamAction::save);
    draw("go on", 1, true);
    draw("when", 1);
    draw("after", static_cast<std::uint64_t>(std::max<Duration>(at - now_, 0s) / wait_unit));
    draw("action", static_cast<std::uint64_t>(action));
    draw("restore", restores ? 1 : 0);
    now_ = std::max(now_, at);
  }

 private:
  void draw(const std::string& label, std::uint64_t value, bool starts_step = false) {
    draws_of(tapes_, game_stream).push_back({value, label_in(tapes_, label), starts_step});
  }

  Tapes& tapes_;
  Time now_;
};

}  // namespace

void ResetFrameFinder::note_scene(SceneId scene, bool worked_on) {
  if (worked_on_[scene] == worked_on) return;
  worked_on_[scene] = worked_on;
  objects_ += (worked_on ? 1 : -1) * setup_.world.scenes[scene].counts.objects;
}

void ResetFrameFinder::note_frames(const ev::Frames& frames) {
  if (phase_ == Phase::boot || frames.start < in_reach_from_) return;
  // A restore can fall in any frame, and a restart in any outside a transition.
  const Duration each = objects_ * setup_.platform.costs.reset;
  Duration cost = frames.cost + each + (is_transition(phase_) ? 0s : each);
  for (const Cause& cause : frames.causes) {
    if (cause.work == WorkKind::reset || cause.work == WorkKind::restore) cost -= cause.cost;
  }
  if (cost <= potential_) return;
  potential_ = cost;
  target_ = frames.start;
}

void ResetFrameFinder::on(const Event& event) {
  if (const auto* frames = std::get_if<ev::Frames>(&event.what)) {
    note_frames(*frames);
  } else if (const auto* activating = std::get_if<ev::Activating>(&event.what)) {
    note_scene(activating->scene, true);
  } else if (const auto* unloaded = std::get_if<ev::Unloaded>(&event.what)) {
    note_scene(unloaded->scene, false);
  } else if (const auto* began = std::get_if<ev::PhaseBegan>(&event.what)) {
    phase_ = began->phase;
    if (phase_ == Phase::restart_notice) restart_began_ = event.time;
    if (phase_ == Phase::restart_main) delays_.restart = event.time - restart_began_;
  } else if (const auto* acted = std::get_if<ev::Acted>(&event.what)) {
    if (acted->action == Action::restore) restore_asked_ = event.time;
  } else if (std::holds_alternative<ev::SaveRestored>(event.what)) {
    delays_.restore = event.time - restore_asked_;
  } else if (std::holds_alternative<ev::Settling>(event.what)) {
    in_reach_from_ = never;
  }
}

void ResetFrameFinder::on_stream(std::string_view name, Time now) {
  if (name == swarm_stream) in_reach_from_ = std::min(in_reach_from_, now + 1s);
}

Mutant aim_resets(const Parent& parent, std::span<const Time> times, const Aim& aim, Generator& random) {
  // A scenario of its own may use the name without drawing from it.
  if (parent.tapes.find(swarm_stream) == nullptr) return mutate(parent, parent, random);
  Tapes tapes = parent.tapes;
  cut_after_focus(tapes, parent.focus);
  Time now = times[parent.tapes.find(swarm_stream)->draws.front().order];
  for (Draw& draw : draws_of(tapes, swarm_stream)) {
    const std::string& action = tapes.labels[draw.label];
    if (action == name_of(RoamAction::save) || action == name_of(RoamAction::restart))
      draw.value = std::max<std::uint64_t>(draw.value, 1);
  }

  const auto roughly = [&](Duration delay) {
    constexpr std::array<int, 6> frames_off{0, 0, 0, 0, -1, 1};
    return aim.target - delay + frames_off[random.below(frames_off.size())] * aim.frame;
  };
  const Time restart = roughly(aim.delays.restart), restore = roughly(aim.delays.restore);
  const Time save = std::min(restart, restore) - 20 * aim.frame;

  // The step that is under way when the save is due is dropped, with all after it.
  std::vector<Draw>& steps = draws_of(tapes, game_stream);
  const auto last = std::find_if(steps.rbegin(), steps.rend(), [&](const Draw& draw) {
    return draw.starts_step && times[draw.order] <= save;
  });
  if (last != steps.rend()) now = times[last->order];
  steps.erase(last == steps.rend() ? steps.begin() : std::prev(last.base()), steps.end());

  GameSteps game(tapes, now);
  game.add(save, RoamAction::save);
  if (restart < restore) game.add(restart, RoamAction::restart);
  game.add(restore, RoamAction::save, true);
  if (restart >= restore) game.add(restart, RoamAction::restart);
  return {std::move(tapes), false};
}

}  // namespace levelsim
