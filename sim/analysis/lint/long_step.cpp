// One step of work that cannot fit a frame, even with nothing else in it.

#include "sim/analysis/facts/engine_settings.h"
#include "sim/analysis/lint/rules.h"
#include "sim/base/text.h"

namespace levelsim::analysis {
namespace {

constexpr int assumed_divisor = 4;

// The platform with each of a preset's figures at the least that it is taken to be.
Platform with_least_figures(Platform platform) {
  Costs& costs = platform.costs;
  for (const auto& [kind, figure] :
       {std::pair(WorkKind::base, &platform.frame.base), std::pair(WorkKind::objects, &costs.object),
        std::pair(WorkKind::scripts, &costs.script), std::pair(WorkKind::colliders, &costs.collider),
        std::pair(WorkKind::bodies, &costs.body), std::pair(WorkKind::teardown, &costs.destroy),
        std::pair(WorkKind::load, &costs.load), std::pair(WorkKind::disable, &costs.disable),
        std::pair(WorkKind::reset, &costs.reset), std::pair(WorkKind::sweep, &costs.sweep)}) {
    if (platform.assumed[kind]) *figure /= assumed_divisor;
  }
  return platform;
}

struct LongStep {
  std::string key;  // names the step whatever its cost
  bool is_set_by_setting = false;
  LintFinding finding;
};

class StepRule {
 public:
  // With `at_least_figures`, every assumed figure is at a quarter of its value.
  StepRule(const WorldFacts& facts, bool at_least_figures)
      : facts_(facts),
        world_(facts.world),
        platform_(at_least_figures ? with_least_figures(facts.setup.platform) : facts.setup.platform),
        stall_divisor_(at_least_figures && platform_.assumed[WorkKind::stall] ? assumed_divisor : 1),
        spare_(spare_time(platform_.frame)) {}

  std::vector<LongStep> find(const PlaceSamples& samples) {
    if (spare_ < 0s) {
      report({}, "base", "the game's own work, without any streaming,",
             "Lower platform.frame.base or platform.frame.rate.");
      return std::move(steps_);
    }
    for (const SceneId id : world_.scenes.ids()) {
      if (facts_.demands[id].wanted && !comes_only_in_load_time(world_.scenes[id])) check_scene(id);
    }
    for (const auto& [key, step] : by_setting_) {
      report(step.cost, step.subject, step.what, step.advice);
      steps_.back().key = key;
      steps_.back().is_set_by_setting = true;
    }
    for (const LevelId level : places_of_play(world_)) {
      const ResidentSet resident = samples.heaviest(level, facts_.players, Measure::objects);
      if (!world_.flow.loading_screen) check_reset(resident);
      check_sweep(resident);
    }
    return std::move(steps_);
  }

 private:
  struct SettingStep {
    WorkCost cost;
    std::string subject, what, advice;
  };

  bool comes_only_in_load_time(const Scene& scene) const {
    if (!scene.level) return scene.persistent;
    return world_.flow.loading_screen ||
           (world_.levels.size() == 1 && world_.start_level() && !world_.can_reload(scene.level));
  }
  bool fits(const WorkCost& cost) const { return cost.total() <= spare_; }
  std::int64_t parts_for(const WorkCost& cost) const {
    return divide_up(cost.total().count(), std::max<std::int64_t>(spare_.count(), 1));
  }
  std::int64_t count_that_fits(const WorkCost& cost, std::int64_t count) const {
    return static_cast<std::int64_t>(static_cast<double>(count) * seconds_in(spare_) /
                                     seconds_in(cost.total()));
  }
  std::string budget_advice(std::string_view key) const {
    return fmt::format("Spread it over frames with streaming.{}: {{budget: {}}}", key, to_text(spare_ / 2));
  }

  void report(const WorkCost& cost, const std::string& subject, const std::string& what,
              const std::string& cure) {
    const Duration budget = platform_.frame.budget(), base = costliest_base(platform_.frame),
                   total = base + cost.total();

    const std::string takes = spare_ < 0s
                                  ? fmt::format("{}, but a frame lasts {}", to_text(base), to_text(budget))
                                  : fmt::format("{} in one frame, but a frame has only {} to spare",
                                                to_text(cost.total()), to_text(spare_));
    LintFinding finding{
        .rule = LintRule::long_step,
        .subject = subject,
        .message = fmt::format("{} takes {}: {} too much", what, takes, to_text(total - budget)),
        .advice = cure,
        .time = total - budget};
    steps_.push_back({.key = what, .finding = std::move(finding)});
  }

  // `setting` is a cure short of splitting the scene, if there is one.
  void check_piece(const WorkCost& cost, const Scene& scene, const std::string& what,
                   const std::string& setting = {}) {
    if (fits(cost)) return;
    const std::string split = fmt::format("plit {} into {} parts.", scene.name, parts_for(cost));
    report(cost, scene.name, what, setting.empty() ? "S" + split : setting + ", or s" + split);
    steps_.back().finding.splits.push_back({scene.name, parts_for(cost)});
  }

  // A step whose size is a setting is told once, for the scene in which it is costliest.
  void check_setting(const std::string& key, const SettingStep& step) {
    if (!fits(step.cost) && by_setting_[key].cost < step.cost) by_setting_[key] = step;
  }

  void check_slice(const std::string& key, const Slicing& rule, const Scene& scene, const WorkCost& cost,
                   std::int64_t count) {
    if (fits(cost)) return;
    const std::int64_t most = count_that_fits(cost, count);
    std::string cure = fmt::format("Lower streaming.{}.budget to {}.", key, to_text(spare_ / 2));
    if (most == 0) {
      cure = "Not even one object fits: make them cheaper, or lower platform.frame.base.";
    } else if (rule.mode == Slicing::Mode::per_frame || rule.batch > most) {
      cure = fmt::format("Lower streaming.{}.{} to {} or less.", key,
                         rule.mode == Slicing::Mode::per_frame ? "per_frame" : "batch", most);
    }
    check_setting(key,
                  {cost, scene.name,
                   fmt::format("one frame's share of {}, {},", scene.name, counted(count, "object")), cure});
  }

  void check_stage(const Scene& scene, const Stage& stage, bool blocks) {
    const std::string& name = scene.name;
    switch (stage.kind) {
      case Stage::Kind::whole:
        return check_piece(stage.cost, scene, fmt::format("activating {} at once", name),
                           blocks ? "Load it without blocking"
                           : !scene.sliced
                               ? fmt::format("Spread it over frames with scenes.{}.sliced: true", name)
                               : budget_advice("activation"));
      case Stage::Kind::disable:
        return check_piece(stage.cost, scene,
                           fmt::format("disabling the {} of {} before they are activated in slices",
                                       counted(stage.count, "object"), name));
      case Stage::Kind::bodies:
        return check_piece(stage.cost, scene,
                           fmt::format("waking the {} physics bodies of {}", grouped(stage.count), name));
      case Stage::Kind::slice:
        return check_slice("activation", world_.streaming.activation, scene, stage.cost, stage.count);
      case Stage::Kind::collider_group:
        if (fits(stage.cost)) return;
        return check_setting(
            "collider_group",
            {stage.cost, name,
             fmt::format("switching on a group of {} in {}", counted(stage.count, "collider"), name),
             fmt::format("Lower streaming.collider_group to {} or less.",
                         std::max<std::int64_t>(count_that_fits(stage.cost, stage.count), 1))});
    }
  }

  void check_teardown(const Scene& scene) {
    const Slicing rule = world_.streaming.teardown.value_or(world_.streaming.activation);
    const std::string key = world_.streaming.teardown ? "teardown" : "activation";
    const Prices prices(platform_.costs, scene.counts.objects / 2);
    const WorkCost whole = prices.teardown(scene.counts.objects);
    if (!scene.sliced || rule.mode == Slicing::Mode::all_at_once) {
      return check_piece(whole, scene, fmt::format("tearing {} down at once", scene.name),
                         scene.sliced
                             ? budget_advice(key)
                             : fmt::format("Spread it over frames with scenes.{}.sliced: true", scene.name));
    }
    const Counts slice =
        scene.counts.slice(slice_size(rule, world_.engine, scene.counts.largest(), whole.total()));
    check_slice(key, rule, scene, prices.teardown(slice.objects), slice.largest());
  }

  void check_read(const Scene& scene, bool blocks) {
    const WorkCost finishing(WorkKind::load, times(scene.counts.objects, platform_.costs.load));
    const std::optional<Duration>& budget = world_.engine.load_budget;
    if (blocks) {
      const WorkCost stall =
          finishing + WorkCost(WorkKind::stall, disk_time(platform_.disk, scene.size).least / stall_divisor_);
      if (!fits(stall)) {
        report(stall, scene.name, fmt::format("the blocking load of {}", scene.name),
               "Load it earlier and in the background: switch off the scene's `blocking`, or give its volume "
               "a `usage` that does not block.");
      }
    } else {
      const std::optional<Duration> shorter = EngineSettings(world_).load_budget_near(spare_ / 2);
      check_piece(budget ? finishing.within(*budget) : finishing, scene,
                  fmt::format("the main thread's part of loading {}", scene.name),
                  shorter && *shorter <= spare_ ? "Set engine.load_budget: " + to_text(*shorter) : "");
    }
  }

  void check_scene(SceneId id) {
    const Scene& scene = world_.scenes[id];
    const Demand& demand = facts_.demands[id];
    if (!world_.streaming.load_everything) check_read(scene, demand.blocking);
    if (!demand.active) return;
    for (const Stage& stage : activation_stages(world_, platform_.costs, scene, demand.blocking))
      check_stage(scene, stage, demand.blocking);
    check_teardown(scene);
  }

  std::string where(const ResidentSet& resident) const {
    return resident.level ? "level " + world_.levels[resident.level].name
                          : scene_list(world_, resident.scenes);
  }

  // A restore leaves scenes that are merely loaded alone, and so, as a rule, does a restart in the open
  // world.
  std::vector<SceneId> active_scenes(const ResidentSet& resident) const {
    std::set<SceneId> scenes;
    for (const SceneId id : std::span(resident.scenes).first(resident.fixed)) {
      if (world_.scenes[id].persistent || (resident.level && world_.levels[resident.level].streams(id)))
        scenes.insert(id);
    }
    for (const Place& place : resident.places) {
      for (const auto& [id, want] : wanted_at(facts_.setup, place)) {
        if (want == Want::active) scenes.insert(id);
      }
    }
    return {scenes.begin(), scenes.end()};
  }

  // Returns whether resetting the scenes fits a frame. `occasion` is "a restart" or the like.
  bool check_reset_of(const std::vector<SceneId>& scenes, LevelId level, const std::string& occasion) {
    const Duration each = platform_.costs.reset;
    const std::int64_t limit = world_.flow.reset_per_frame;
    std::int64_t objects = 0;
    bool has_piece = false;
    for (const SceneId id : scenes) {
      const Scene& scene = world_.scenes[id];
      const WorkCost own(WorkKind::reset, times(scene.counts.objects, each));
      if (reset_alone_.insert(id).second)
        check_piece(own, scene, fmt::format("resetting {} in {}", scene.name, occasion));
      has_piece = has_piece || !fits(own);
      objects += scene.counts.objects;
    }
    if (limit > 0) objects = std::min(objects, limit);
    const WorkCost cost(WorkKind::reset, times(objects, each));
    if (has_piece || fits(cost)) return !has_piece;
    const std::string name = level ? world_.levels[level].name : "reset";
    report(
        cost, name,
        fmt::format("resetting {} of {} in {}", counted(objects, "object"),
                    level ? "level " + name : scene_list(world_, scenes), occasion),
        fmt::format("Set flow.reset_per_frame: {} or less{}.", count_that_fits(cost, objects),
                    level ? fmt::format(", or split level {} into {} levels", name, parts_for(cost)) : ""));
    if (level) steps_.back().finding.splits.push_back({name, parts_for(cost), true});
    return false;
  }

  // A level's restart resets its own space. A restore there resets the persistent scenes too.
  void check_reset(const ResidentSet& resident) {
    const LevelId level = resident.level;
    std::vector<SceneId> own = resident.scenes;
    std::erase_if(own, [&](SceneId id) {
      return world_.level_around(id) != level && !(level && world_.levels[level].streams(id));
    });
    if (!level || check_reset_of(own, level, "a restart"))
      check_reset_of(active_scenes(resident), level, level ? "a restore" : "a restart or a restore");
  }

  void check_sweep(const ResidentSet& resident) {
    const SweepPolicy& policy = world_.streaming.sweep;
    std::int64_t objects = resident.weight;
    if (!policy.every) {
      const bool unloads =
          !world_.streaming.load_everything && ((world_.levels.size() > 1 && !world_.flow.loading_screen) ||
                                                resident.fixed < resident.scenes.size());
      if (!unloads || !(policy.after_unload || (policy.quiet && leaves_garbage(world_)))) return;
      // Such a sweep follows an unload, which may have been that of the largest.
      std::int64_t largest = 0;
      for (const SceneId id : std::span(resident.scenes).subspan(resident.fixed))
        largest = std::max(largest, world_.scenes[id].counts.objects);
      objects -= largest;
    }
    const WorkCost cost(WorkKind::sweep, times(objects, platform_.costs.sweep));
    if (fits(cost)) return;
    report(cost, "sweep",
           fmt::format("freeing unused assets, which looks at the {} of {},", counted(objects, "object"),
                       where(resident)),
           fmt::format("Keep at most {} in memory, or set streaming.sweep: under_pressure.",
                       counted(count_that_fits(cost, objects), "object")));
  }

  const WorldFacts& facts_;
  const World& world_;
  Platform platform_;
  int stall_divisor_;
  Duration spare_;
  std::vector<LongStep> steps_;
  std::map<std::string, SettingStep> by_setting_;
  std::set<SceneId> reset_alone_;  // the scenes whose own reset has been checked
};

}  // namespace

// A step is an error if it is too long even with the assumed figures at their least, and otherwise a warning.
void lint_long_steps(const WorldFacts& facts, const PlaceSamples& samples, LintFindings& findings) {
  std::map<std::string, LongStep> errors;
  for (LongStep& step : StepRule(facts, true).find(samples)) errors[step.key] = std::move(step);
  for (LongStep& step : StepRule(facts, false).find(samples)) {
    if (errors.erase(step.key) == 0) {
      step.finding.severity = Severity::warning;
      step.finding.message +=
          ". This is an estimate: the costs are the platform preset's, not measured in your game";
    }
    findings.push_back(std::move(step.finding));
  }
  // A warning about the game's own work or about one scene's reset stands for other steps, but not for
  // errors.
  const bool has_spare_time = spare_time(facts.setup.platform.frame) >= 0s;
  for (auto& [key, step] : errors) {
    if (step.is_set_by_setting && has_spare_time) continue;
    step.finding.message += ", even at a quarter of the platform preset's costs";
    findings.push_back(std::move(step.finding));
  }
}

}  // namespace levelsim::analysis
