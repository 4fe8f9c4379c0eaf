#include <fmt/format.h>

#include "sim/analysis/bound/triggers.h"
#include "sim/analysis/bound/work_cost.h"
#include "sim/analysis/facts/timing.h"
#include "sim/analysis/tune/plan.h"
#include "sim/base/text.h"
#include "sim/base/unit_text.h"

namespace levelsim::analysis {
namespace {

Duration tidy_time(Duration time) {
  return Duration(leading_digits(std::max<std::int64_t>(time.count(), 1), 2));
}

std::int64_t tidy_count(Duration time, double each_ns) {
  const double count = static_cast<double>(time.count()) / std::max(each_ns, 1e-3);
  return leading_digits(
      static_cast<std::int64_t>(std::clamp(count, 1.0, static_cast<double>(Counts::max_count))), 2);
}

std::int64_t all_objects(const World& world) {
  std::int64_t objects = 0;
  for (const Scene& scene : world.scenes) objects += scene.counts.objects;
  return objects;
}

class FramePlanner {
 public:
  FramePlanner(const Setup& setup, const Plan& plan)
      : world_(setup.world),
        streaming_(setup.world.streaming),
        plan_(plan),
        engine_(plan.engine_settings(setup.world)),
        prices_(setup.platform.costs, all_objects(setup.world)),
        spare_(spare_time(setup.platform.frame)) {}

  std::vector<TunedValue> take() {
    if (plan_.slice && spare_ > 0s) plan_slices(times_rounded_up(slice_shares[*plan_.slice], spare_));
    if (plan_.queue) plan_guards();
    if (plan_.streams)
      values_.push_back({{"streaming", "load_everything"},
                         "false",
                         "Loading scenes as players approach takes less memory than loading all at boot."});
    if (plan_.unload) {
      values_.push_back(
          {{"streaming", "unload"},
           fmt::format("{{{}: {}}}", engine_.unloads_by_interval ? "min_interval" : "after",
                       exact_text(*plan_.unload)),
           *plan_.unload > streaming_.unload.time
               ? "With a shorter delay, scenes were unloaded and loaded again over and over."
               : "Unloading sooner takes less memory, and makes no further scene reload over and over."});
    }
    if (!plan_.sweep.empty())
      values_.push_back({{"streaming", "sweep"},
                         plan_.sweep,
                         "Freeing unused assets at these moments costs less frame time or less memory."});
    return std::move(values_);
  }

 private:
  void add(Topic topic, TunedValue value) {
    if (!plan_.dropped[topic]) values_.push_back(std::move(value));
  }

  // A world that counts objects goes on counting them.
  void plan_slicing(Topic topic, const Slicing& old, Duration allowance, double each_ns) {
    if (!engine_.has_slices && old.mode == Slicing::Mode::all_at_once) return;
    const std::string key(name_of(topic));
    const std::string share =
        fmt::format("{} of the {} that a frame has to spare", to_text(tidy_time(allowance)), to_text(spare_));
    if (old.mode == Slicing::Mode::per_frame) {
      return add(topic, {{"streaming", key},
                         fmt::format("{{per_frame: {}}}", tidy_count(allowance, each_ns)),
                         "This many objects take about " + share + "."});
    }
    const std::string batch =
        old.batch == 1 ? ""
                       : fmt::format(", batch: {}", std::min(old.batch, tidy_count(allowance / 4, each_ns)));
    add(topic, {{"streaming", key},
                fmt::format("{{budget: {}{}}}", exact_text(tidy_time(allowance)), batch),
                "This work gets " + share + "."});
  }

  void plan_slices(Duration allowance) {
    const Costs& each = prices_.each();
    const auto destroy_ns = static_cast<double>(each.destroy.count());
    double activate_ns = streaming_.teardown ? 0 : destroy_ns;
    std::int64_t most_objects = 0, most_colliders = 0;
    for (const Scene& scene : world_.scenes) {
      if (scene.persistent || (scene.level && world_.flow.loading_screen)) continue;
      const Counts bulk = Steps(world_, scene).bulk;
      if (!bulk.empty())
        activate_ns = std::max(activate_ns, static_cast<double>(prices_.activation(bulk).total().count()) /
                                                static_cast<double>(bulk.largest()));
      most_objects = std::max(most_objects, scene.counts.objects);
      most_colliders = std::max(most_colliders, scene.counts.colliders);
      plan_scene(scene, allowance);
    }
    const Duration rising = streaming_.teardown ? allowance * 3 / 4 : allowance;
    plan_slicing(Topic::activation, streaming_.activation, rising, activate_ns);
    if (streaming_.teardown)
      plan_slicing(Topic::teardown, *streaming_.teardown, allowance - rising, destroy_ns);
    if (streaming_.collider_group > 0 && most_colliders > 0 && each.collider > 0s) {
      const std::int64_t group = tidy_count(tidy_time(rising), static_cast<double>(each.collider.count()));
      add(Topic::collider_group,
          {{"streaming", "collider_group"},
           std::to_string(group),
           fmt::format("Switching on this many colliders takes {}.", to_text(group * each.collider))});
    }
    plan_reads(allowance / 2, times(most_objects, each.load));
    if (!world_.flow.loading_screen && times(all_objects(world_), each.reset) > allowance / 2) {
      const std::int64_t objects = tidy_count(allowance / 2, static_cast<double>(each.reset.count()));
      add(Topic::resets,
          {{"flow", "reset_per_frame"},
           std::to_string(objects),
           fmt::format("A restart or a restore resets its scenes over several frames, about {} in each.",
                       to_text(objects * each.reset))});
    }
    for (const Volume& volume : world_.volumes) {
      if (!is_blocking(volume.usage) || volume.preview_only) continue;
      add(Topic::blocking, {{"volumes", volume.name, "usage"},
                            shows(volume.usage) ? "load_and_show" : "load",
                            "A blocking load freezes the game until it ends."});
    }
  }

  void plan_scene(const Scene& scene, Duration allowance) {
    const Duration whole =
        std::max(prices_.activation(scene.counts), prices_.teardown(scene.counts.objects)).total();
    if (engine_.has_slices && !scene.sliced && whole > allowance / 4)
      add(Topic::unsliced,
          {{"scenes", scene.name, "sliced"},
           "true",
           fmt::format("Activating or removing this scene in one frame takes {}.", to_text(whole))});
    if (scene.blocking)
      add(Topic::blocking,
          {{"scenes", scene.name, "blocking"}, "false", "A blocking load freezes the game until it ends."});
  }

  void plan_reads(Duration allowance, Duration costliest) {
    const std::optional<Duration> old = world_.engine.load_budget,
                                  budget = engine_.load_budget_near(tidy_time(allowance));
    if (costliest <= allowance / 2 || !budget || (old && *old <= std::max(allowance, *budget))) return;
    add(Topic::load_budget,
        {{"engine", "load_budget"},
         exact_text(*budget),
         fmt::format("The main thread's part of a load takes up to {}, in frames that activate objects too.",
                     to_text(costliest))});
  }

  void plan_guards() {
    const Guards& guards = world_.guards;
    for (const auto& [name, is_on] :
         {std::pair("hold_ground", guards.hold_ground), std::pair("wait_for_ground", guards.wait_for_ground),
          std::pair("swept_gates", guards.swept_gates), std::pair("teleport_needs", guards.teleport_needs),
          std::pair("urgent_first", guards.urgent_first), std::pair("never_hold", guards.never_hold)}) {
      if (!is_on)
        add(Topic::guards,
            {{"guards", name},
             "on",
             "Scenes were late with this guard off. Add the same safeguard to the game's code."});
    }
  }

  const World& world_;
  const StreamingSettings& streaming_;
  const Plan& plan_;
  EngineSettings engine_;
  Prices prices_;
  Duration spare_;
  std::vector<TunedValue> values_;
};

}  // namespace

std::vector<TunedValue> plan_frames(const Setup& setup, const Plan& plan) {
  return FramePlanner(setup, plan).take();
}

}  // namespace levelsim::analysis
