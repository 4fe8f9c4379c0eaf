#include "sim/log/fit/samples.h"

#include <fmt/core.h>

#include <utility>

#include "sim/log/name_pool.h"
#include "sim/log/read/merged_logs.h"

namespace levelsim::logs {

// How many objects are active. The causes say so frame by frame, and scenes' events make up for any missing.
class SampleSet::Residents {
 public:
  explicit Residents(const World& world) : by_scene_(world.scenes.size()) {}

  std::int64_t total() const { return total_; }
  void change(SceneId scene, double step) {
    if (scene) set(scene, static_cast<double>(by_scene_[scene]) + step);
  }
  // A frame's events come before its costs, so this holds only from the next frame on.
  void set_after(Time time, SceneId scene, std::int64_t objects) { due_[scene] = {time, objects}; }
  void begin_frame(Time start) {
    std::erase_if(due_, [&](const auto& due) {
      if (due.second.first >= start) return false;
      set(due.first, static_cast<double>(due.second.second));
      return true;
    });
  }

 private:
  void set(SceneId scene, double objects) {
    const auto count = static_cast<std::int64_t>(std::clamp<double>(objects, 0, Counts::max_count));
    total_ += count - std::exchange(by_scene_[scene], count);
  }

  Table<SceneId, std::int64_t> by_scene_;
  std::map<SceneId, std::pair<Time, std::int64_t>> due_;
  std::int64_t total_ = 0;
};

void SampleSet::read(const LogSource& source) {
  const WorldIndex index(world_);
  NamePool pool;
  MergedLogs log({&source, 1}, index, pool.names());
  Residents residents(world_);
  std::optional<Name> machine;  // others may have other hardware
  while (const Record* record = log.next()) {
    const Event& event = record->event;
    if (!machine) machine = event.peer;
    pool.tidy(*record, [&](const check::NameCensus& census) { log.on(census); });
    if (event.peer != machine) continue;
    if (const auto* frames = std::get_if<ev::Frames>(&event.what)) {
      add(*frames, residents);
    } else if (const auto* active = std::get_if<ev::Active>(&event.what)) {
      residents.set_after(event.time, active->scene, world_.scenes[active->scene].counts.objects);
    } else if (const auto* dormant = std::get_if<ev::Dormant>(&event.what)) {
      residents.set_after(event.time, dormant->scene, 0);
    } else if (const auto* unloaded = std::get_if<ev::Unloaded>(&event.what)) {
      residents.set_after(event.time, unloaded->scene, 0);
    } else if (std::holds_alternative<ev::PowerCut>(event.what)) {
      residents = Residents(world_);
    }
  }
  for (std::string& note : log.notes()) notes_.push_back(std::move(note));
  if (cheapest_.size() == most_samples) {
    notes_.push_back(fmt::format("{}: only the first {} different frames count", source.path, most_samples));
  }
}

void SampleSet::add(const ev::Frames& frames, Residents& residents) {
  if (frames.count == 0) return;
  frames_ = std::min(frames_ + frames.count, std::numeric_limits<std::int64_t>::max() / 2);
  residents.begin_frame(frames.start);
  Sample sample{.counts = {1}, .cost = static_cast<double>(frames.cost.count())};
  std::vector<std::int64_t> work{residents.total()};
  std::array<bool, priced_kinds> is_unstated{};
  bool is_usable = true;
  std::int64_t most = 0, volume_tests = 0;
  auto crowd = static_cast<double>(residents.total());
  std::pair<SceneId, double> batch;  // the scene whose objects came last, and the crowd half way through them
  for (const Cause& cause : frames.causes) {
    const auto kind = static_cast<std::size_t>(cause.work);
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
    residents.change(cause.scene, step * static_cast<double>(frames.count));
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
  if (!is_usable || sample.cost <= 0) return;
  for (std::size_t kind = 0; kind < priced_kinds; ++kind) sample.stated[kind] *= is_unstated[kind] ? 0 : 1;

  if (most == 0) {
    if (idle_costs_ == most_samples) return;
    std::int64_t& count = idle_[volume_tests][Duration(std::llround(sample.cost))];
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
  for (const auto& [work, sample] : cheapest_) {
    samples.push_back(sample);
    repeats.push_back(sample.repeats);
  }
  std::ranges::sort(repeats);
  // Idle frames are so many that the cheapest would be a freak. The one taken is as lucky as the cheapest of
  // the usual number of repeats, which for a single run is the median.
  const std::int64_t one_in = 1 + (repeats.empty() ? 1 : repeats[repeats.size() / 2]);
  // Together they weigh a quarter of the rest.
  const double weight = std::max(static_cast<double>(cheapest_.size()) / 4, 1.0) /
                        static_cast<double>(std::max<std::size_t>(idle_.size(), 1));
  for (const auto& [volume_tests, costs] : idle_) {
    std::int64_t left = 0;
    for (const auto& [cost, count] : costs) left += count;
    left = (left + one_in - 1) / one_in;
    auto chosen = costs.begin();
    while ((left -= chosen->second) > 0) ++chosen;
    Sample idle{
        .counts = {1}, .cost = static_cast<double>(chosen->first.count()), .weight = weight, .is_idle = true};
    idle.counts.back() = static_cast<double>(volume_tests);
    samples.push_back(idle);
  }
  return samples;
}

}  // namespace levelsim::logs
