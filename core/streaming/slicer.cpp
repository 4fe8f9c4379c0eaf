#include "streaming/slicer.h"

namespace levelsim::core {
namespace {

using Mode = Slicing::Mode;

const Slicing& teardown_rule(const StreamingSettings& settings) {
  return settings.teardown ? *settings.teardown : settings.activation;
}

}  // namespace

Slicer::Slicer(const World& world, TickContext& context)
    : world_(world),
      context_(context),
      activation_{world.streaming.activation, Step::activate, world.streaming.activation.per_frame},
      teardown_{teardown_rule(world.streaming), Step::tear_down, teardown_rule(world.streaming).per_frame} {}

void Slicer::issue_unlimited(SceneId scene, Step step, const Counts& counts) {
  context_.command(cmd::Work{scene, step, counts, std::nullopt, 1, step});
}

void Slicer::issue(const Allowance& allowance, SceneId scene, Step step, const Counts& counts,
                   std::int64_t batch) {
  std::optional<Duration> limit;
  if (allowance.rule.mode == Mode::budget) limit = allowance.rule.budget;
  context_.command(cmd::Work{scene, step, counts, limit, batch, allowance.pool});
}

bool Slicer::issue_slice(Allowance& allowance, SceneId scene, Step step, const Counts& counts) {
  Counts slice = counts;
  if (allowance.rule.mode == Mode::per_frame) {
    if (allowance.left <= 0) return false;
    slice = counts.slice(allowance.left);
    allowance.left -= slice.largest();
  }
  allowance.used = true;
  issue(allowance, scene, step, slice, allowance.rule.batch);
  return true;
}

bool Slicer::issue_whole(Allowance& allowance, SceneId scene, Step step, const Counts& counts) {
  if (allowance.rule.mode == Mode::per_frame) {
    if (allowance.used && counts.largest() > allowance.left) return false;
    allowance.left -= counts.largest();
  }
  allowance.used = true;
  issue(allowance, scene, step, counts, counts.largest());
  return true;
}

bool Slicer::can_activate(SceneId scene, bool at_once) const {
  if (at_once || !world_.scenes[scene].sliced) return true;
  return !(adding_ && world_.engine.one_at_a_time) &&
         (activation_.rule.mode != Mode::per_frame || activation_.left > 0);
}

void Slicer::activate(SceneId scene, const Counts& on, bool fresh, bool at_once) {
  const Scene& description = world_.scenes[scene];
  const Counts rest = description.counts - on;
  const std::int64_t group = world_.streaming.collider_group;
  const bool sliced = activation_.rule.mode != Mode::all_at_once;
  const bool grouped = group > 0 && description.counts.colliders > 0;
  if (at_once || !description.sliced || (!sliced && !grouped)) {
    issue_unlimited(scene, Step::activate, rest);
    return;
  }

  adding_ = true;
  if (fresh && sliced && world_.engine.disable_pass && rest.objects > 0) {
    issue_whole(activation_, scene, Step::disable, {.objects = rest.objects});
    return;
  }
  const Counts bulk{rest.objects, rest.scripts, grouped ? 0 : rest.colliders,
                    world_.guards.bodies_last ? 0 : rest.bodies};
  if (!bulk.empty()) {
    issue_slice(activation_, scene, Step::activate, bulk);
  } else if (rest.colliders == 0) {
    issue_whole(activation_, scene, Step::activate, rest);
  } else if (!group_issued_) {
    group_issued_ =
        issue_whole(activation_, scene, Step::activate, {.colliders = std::min(group, rest.colliders)});
  }
}

bool Slicer::tears_down_at_once(SceneId scene) const {
  return teardown_.rule.mode == Mode::all_at_once || !world_.scenes[scene].sliced;
}

void Slicer::tear_down(SceneId scene, const Counts& on) {
  if (tears_down_at_once(scene)) {
    issue_unlimited(scene, Step::tear_down, on);
    return;
  }
  if (removing_ && world_.engine.one_at_a_time) return;
  removing_ = true;
  Counts rest = on;
  if (world_.guards.bodies_last && on.bodies > 0) {
    issue_unlimited(scene, Step::tear_down, {.bodies = on.bodies});
    rest.bodies = 0;
    if (rest.empty()) return;
  }
  issue_slice(world_.streaming.teardown ? teardown_ : activation_, scene, Step::tear_down, rest);
}

}  // namespace levelsim::core
