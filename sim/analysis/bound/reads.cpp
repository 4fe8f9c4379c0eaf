#include "sim/analysis/bound/reads.h"

namespace levelsim::analysis {
namespace {

// The time that `size` takes at `rate` bytes a second, rounded up.
Duration time_to_pass(Bytes size, const std::optional<Bytes>& rate) {
  return rate ? times_rounded_up(static_cast<double>(size.count) / static_cast<double>(rate->count), 1s) : 0s;
}

Duration transfer_time(Bytes size, const DiskSpec& disk) {
  return times_rounded_up(1 / disk.compression, time_to_pass(size, disk.bandwidth));
}

// The least time from the end of one read to the end of this one, less what rounding may have added.
Duration spacing(const Scene& scene, const DiskSpec& disk) {
  const Duration time = disk.decompression
                            ? time_to_pass(scene.size, disk.decompression)
                            : transfer_time(scene.size, disk) + (disk.queue_depth == 1 ? disk.latency : 0s);
  return std::max<Duration>(time - 2ns, 0s);
}

// The first read to end may have begun at any time. The others have to fit into the window.
Duration gain_within(Duration window, const std::vector<EndingRead>& endings, const DiskSpec& disk) {
  struct Item {
    Duration time, gain;
    double density() const {
      return static_cast<double>(gain.count()) / static_cast<double>(time.count() + 1);
    }
  };
  std::vector<Item> items;
  Duration first{};
  for (const EndingRead& ending : endings) {
    const Duration time = spacing(*ending.scene, disk);
    if (time < window) items.push_back({std::max<Duration>(time - 1ns, 0s), ending.gain});
    first = std::max(first, ending.gain);
  }
  std::ranges::stable_sort(items, [](const Item& a, const Item& b) { return a.density() > b.density(); });
  WorkCost gain(WorkKind::load, first);
  for (const Item& item : items) {
    const double fits = static_cast<double>(window.count()) / static_cast<double>(item.time.count() + 1);
    gain.add(WorkKind::load, times_rounded_up(std::min(fits, 1.0), item.gain));
    window -= std::min(window, item.time + 1ns);
  }
  return gain.total();
}

}  // namespace

Window window_of(const Setup& setup, const Table<SceneId, Demand>& demands, Duration length) {
  const std::optional<Duration>& budget = setup.world.engine.load_budget;
  if (!budget) return {length, true};
  std::vector<EndingRead> all;
  for (const SceneId id : demands.ids()) {
    const Scene& scene = setup.world.scenes[id];
    if (demands[id].wanted && (!scene.persistent || setup.world.streaming.load_everything))
      all.push_back({&scene, times(scene.counts.objects, setup.platform.costs.load)});
  }
  return {length, gain_within(length, all, setup.platform.disk) <= *budget};
}

Duration gain_from_reads(const Setup& setup, const std::vector<EndingRead>& endings,
                         const std::optional<Window>& window) {
  const EngineRules& engine = setup.world.engine;
  Duration gain{};
  for (const EndingRead& ending : endings) {
    // A single queue starts a read only when the last has been finished, too late for the same frame.
    gain =
        engine.single_queue && window ? std::max(gain, ending.gain) : std::min(gain + ending.gain, most_cost);
  }
  if (gain == 0s) return gain;
  if (engine.load_budget) {
    // An object is begun while any of the budget is left.
    const Duration each = setup.platform.costs.load;
    gain = std::min(gain, (*engine.load_budget + each - 1ns) / each * each);
  }
  return window && window->keeps_up
             ? std::min(gain, gain_within(window->length, endings, setup.platform.disk))
             : gain;
}

bool stalls(const SceneActivity& activity) { return activity.loads && activity.demand.blocking; }

// While the frame waits, something is being transferred or decompressed, or every slot of the queue is
// waiting out a latency, or the read that is waited for is.
Duration longest_stall(const Setup& setup, const std::vector<SceneActivity>& activities) {
  const DiskSpec& disk = setup.platform.disk;
  const Duration latency = disk.latency + disk.jitter + (disk.tail_chance ? disk.tail : 0s);
  const std::int64_t depth = setup.world.engine.single_queue ? 1 : disk.queue_depth;
  WorkCost stall;
  for (const SceneActivity& activity : activities) {
    if (!activity.loads) continue;
    // An asset is read again if the read that carried it fails or is cancelled.
    Bytes size = activity.scene->size;
    for (const AssetId asset : activity.scene->assets) size += setup.world.assets[asset].size;
    stall.add(WorkKind::stall, stalls(activity) ? latency : (latency + Duration(depth - 1)) / depth);
    stall.add(WorkKind::stall, transfer_time(size, disk) + time_to_pass(size, disk.decompression));
  }
  return stall.total();
}

}  // namespace levelsim::analysis
