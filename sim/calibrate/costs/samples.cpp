#include "sim/calibrate/costs/samples.h"

#include <fmt/core.h>

#include <utility>

#include "sim/log/read/merged_logs.h"

namespace levelsim::logs {
namespace {

// A scene that came in one frame counts for as much as one that came in a hundred.
double share_of_scene(const Cause& cause, const World& world) {
  if (cause.work == WorkKind::volume_tests) return 0;
  const std::int64_t whole = cause.scene ? world.scenes[cause.scene].counts.largest() : 0;
  return cause.count < whole ? static_cast<double>(cause.count) / static_cast<double>(whole) : 1;
}

void set_upkeep(Sample& sample, const Counts& active) {
  for (const auto& [term, count] :
       {std::pair(collider_upkeep_term, active.colliders), {body_upkeep_term, active.bodies}}) {
    sample.counts[term] = static_cast<double>(count);
    sample.crowding[term] = sample.counts[term] * static_cast<double>(active.objects);
  }
}

}  // namespace

// What is active. The causes say so frame by frame, and scenes' events make up for any missing.
class SampleSet::ActiveCounts {
 public:
  explicit ActiveCounts(const World& world) : by_scene_(world.scenes.size()) {}

  const Counts& total() const { return total_; }
  // Teardown counts only objects, so the rest is taken to go in step with them.
  void change(const Cause& cause, std::int64_t frames) {
    if (!cause.scene) return;
    Counts on = by_scene_[cause.scene];
    const auto count = static_cast<std::int64_t>(
        std::min<double>(static_cast<double>(cause.count) * static_cast<double>(frames), Counts::max_count));
    const auto add = [&](std::int64_t& to) { to = std::min(to + count, Counts::max_count); };
    if (cause.work == WorkKind::objects) add(on.objects);
    if (cause.work == WorkKind::colliders) add(on.colliders);
    if (cause.work == WorkKind::bodies) add(on.bodies);
    if (cause.work == WorkKind::teardown && on.objects > 0) {
      const std::int64_t left = std::max<std::int64_t>(on.objects - count, 0);
      on = {left, 0, on.colliders * left / on.objects, on.bodies * left / on.objects};
    }
    set(cause.scene, on);
  }
  // A frame's events come before its costs, so this holds only from the next frame on.
  void set_after(Time time, SceneId scene, const Counts& on) { due_[scene] = {time, on}; }
  void begin_frame(Time start) {
    std::erase_if(due_, [&](const auto& due) {
      if (due.second.first >= start) return false;
      set(due.first, due.second.second);
      return true;
    });
  }

 private:
  void set(SceneId scene, const Counts& on) { total_ = total_ + on - std::exchange(by_scene_[scene], on); }

  Table<SceneId, Counts> by_scene_;
  std::map<SceneId, std::pair<Time, Counts>> due_;
  Counts total_;
};

void SampleSet::read(const LogSource& source) {
  const WorldNames index(world_);
  NamePool pool;
  MergedLogs log({&source, 1}, index, pool.names());
  ActiveCounts active_counts(world_);
  std::optional<Name> machine;  // others may have other hardware
  while (const LogRecord* record = log.next()) {
    const Event& event = record->event;
    if (!machine) machine = event.peer;
    pool.forget_unused(*record, [&](const check::NamesInUse& names_in_use) { log.on(names_in_use); });
    if (event.peer != machine) continue;
    if (const auto* frames = std::get_if<ev::Frames>(&event.what)) {
      add(*frames, active_counts);
    } else if (const auto* active = std::get_if<ev::Active>(&event.what)) {
      active_counts.set_after(event.time, active->scene, world_.scenes[active->scene].counts);
    } else if (const auto* dormant = std::get_if<ev::Dormant>(&event.what)) {
      active_counts.set_after(event.time, dormant->scene, {});
    } else if (const auto* unloaded = std::get_if<ev::Unloaded>(&event.what)) {
      active_counts.set_after(event.time, unloaded->scene, {});
    } else if (std::holds_alternative<ev::PowerCut>(event.what)) {
      active_counts = ActiveCounts(world_);
    }
  }
  for (std::string& note : log.notes()) notes_.push_back(std::move(note));
  if (cheapest_.size() == most_samples) {
    notes_.push_back(fmt::format("{}: only the first {} different frames count", source.path, most_samples));
  }
}

void SampleSet::add(const ev::Frames& frames, ActiveCounts& active_counts) {
  if (frames.count == 0) return;
  frames_ = std::min(frames_ + frames.count, std::numeric_limits<std::int64_t>::max() / 2);
  active_counts.begin_frame(frames.start);
  Sample sample{.counts = {1},
                .cost = static_cast<double>(frames.cost.count()),
                .weight = 0,
                .objects_before = active_counts.total().objects};
  std::vector<std::int64_t> work{sample.objects_before};
  std::array<bool, priced_kinds> is_unstated{};
  bool is_usable = true;
  std::int64_t most = 0, volume_tests = 0;
  auto crowd = static_cast<double>(sample.objects_before);
  std::pair<SceneId, double> batch;  // the scene whose objects came last, and the crowd half way through them
  for (const Cause& cause : frames.causes) {
    // A restore resets objects at the same price as a restart.
    const auto kind =
        static_cast<std::size_t>(cause.work == WorkKind::restore ? WorkKind::reset : cause.work);
    const auto count = static_cast<double>(cause.count), cost = static_cast<double>(cause.cost.count());
    if (cause.work == WorkKind::base) continue;
    if (kind >= priced_kinds || cause.count == 0) {
      sample.cost -= cost;
      is_usable = is_usable && cost > 0;
      continue;
    }
    const double step = cause.work == WorkKind::objects    ? count
                        : cause.work == WorkKind::teardown ? -count
                                                           : 0;
    if (step != 0) batch = {cause.scene, std::max(crowd + step / 2, 0.0)};
    if (cause.work <= WorkKind::teardown) {
      sample.crowding[kind] += count * (step != 0 || batch.first == cause.scene ? batch.second : crowd);
    }
    crowd += step;
    active_counts.change(cause, 1);
    if (cause.work < WorkKind::teardown) sample.counts[slice_term] = 1;
    sample.weight = std::max(sample.weight, share_of_scene(cause, world_));
    sample.counts[kind] += count;
    sample.stated[kind] += cost;
    is_unstated[kind] = is_unstated[kind] || cost == 0;
    work.insert(work.end(), {cause.scene.index(), static_cast<std::int64_t>(kind), cause.count});
    if (cause.work == WorkKind::volume_tests) {
      volume_tests = cause.count;
    } else if (cause.count > most) {
      most = cause.count;
      sample.scene = cause.scene;
    }
  }
  const Counts on = active_counts.total();
  sample.objects_after = on.objects;
  set_upkeep(sample, on);
  for (const Cause& cause : frames.causes) active_counts.change(cause, frames.count - 1);
  if (!is_usable || sample.cost <= 0) return;
  for (std::size_t kind = 0; kind < priced_kinds; ++kind) sample.stated[kind] *= is_unstated[kind] ? 0 : 1;

  if (most == 0) {
    if (idle_costs_ == most_samples) return;
    std::int64_t& count =
        idle_[{volume_tests, on.objects, on.colliders, on.bodies}][Duration(std::llround(sample.cost))];
    idle_costs_ += count == 0 ? 1 : 0;
    count += std::min<std::int64_t>(frames.count, 1'000'000);
  } else if (const auto known = cheapest_.find(work); known == cheapest_.end()) {
    if (cheapest_.size() < most_samples) cheapest_.emplace(std::move(work), sample);
  } else {
    sample.repeats = ++known->second.repeats;
    if (sample.cost < known->second.cost) known->second = sample;
  }
}

std::vector<Sample> SampleSet::samples() const {
  std::vector<Sample> samples;
  std::vector<std::int64_t> repeats;
  double total_weight = 0;
  for (const auto& [work, sample] : cheapest_) {
    samples.push_back(sample);
    repeats.push_back(sample.repeats);
    total_weight += sample.weight;
  }
  std::ranges::sort(repeats);
  // Idle frames are so many that the cheapest would be a freak. The one taken is as lucky as the cheapest of
  // the usual number of repeats, which for a single run is the median.
  const std::int64_t one_in = 1 + (repeats.empty() ? 1 : repeats[repeats.size() / 2]);
  // Together they weigh a quarter of the rest.
  const double weight =
      std::max(total_weight / 4, 1.0) / static_cast<double>(std::max<std::size_t>(idle_.size(), 1));
  for (const auto& [among, costs] : idle_) {
    std::int64_t left = 0;
    for (const auto& [cost, count] : costs) left += count;
    left = (left + one_in - 1) / one_in;
    auto chosen = costs.begin();
    while ((left -= chosen->second) > 0) ++chosen;
    Sample idle{
        .counts = {1}, .cost = static_cast<double>(chosen->first.count()), .weight = weight, .is_idle = true};
    idle.counts[priced_kinds - 1] = static_cast<double>(among[0]);
    set_upkeep(idle, {among[1], 0, among[2], among[3]});
    samples.push_back(idle);
  }
  return samples;
}

}  // namespace levelsim::logs
