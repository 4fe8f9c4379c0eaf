#pragma once

#include <map>

#include <optional>
#include <span>
#include "sim/log/read/merged_logs.h"
#include "sim/model/events.h"
#include "sim/model/setup.h"

namespace levelsim::logs {

// The kinds of work up to this one have a price. The rest are waiting, and injected faults.
inline constexpr std::size_t priced_kinds = static_cast<std::size_t>(WorkKind::volume_tests) + 1;

// After those come the terms that no cause names: the two upkeeps and Costs::slice.
inline constexpr std::size_t collider_upkeep_term = priced_kinds, body_upkeep_term = priced_kinds + 1,
                             slice_term = priced_kinds + 2, priced_terms = priced_kinds + 3;

// One frame, by kind of work. Costs are in nanoseconds.
struct Sample {
  using ByKind = std::array<double, priced_terms>;

  ByKind counts{};    // 1 for the base
  ByKind crowding{};  // each count times the objects that were active meanwhile, where that matters
  ByKind stated{};    // what the log says that it cost; 0 if it does not say
  double cost = 0;
  double weight = 1;
  std::int64_t repeats = 1;  // that it is the cheapest of
  SceneId scene;             // with most of the work
  bool is_idle = false;
  std::int64_t objects_before = 0, objects_after = 0;  // active
};

// Boils logs down to the different frames in them.
class SampleSet {
 public:
  static constexpr std::size_t most_samples = 100'000;

  explicit SampleSet(const World& world) : world_(world) {}

  void read(const LogSource& source);

  std::vector<Sample> samples() const;
  std::int64_t frames() const { return frames_; }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  class ActiveCounts;

  void add(const ev::Frames& frames, ActiveCounts& active_counts);

  const World& world_;
  // By what was done, and among how many objects.
  std::map<std::vector<std::int64_t>, Sample> cheapest_;
  // By the volume tests and the active objects, colliders and bodies: how many frames had each cost.
  std::map<std::array<std::int64_t, 4>, std::map<Duration, std::int64_t>> idle_;
  std::size_t idle_costs_ = 0;
  std::int64_t frames_ = 0;
  std::vector<std::string> notes_;
};

struct Regrowth {
  double each = 0;                  // nanoseconds for each active object: Costs::regrow
  std::int64_t at = 0;              // Costs::regrow_at
  std::vector<std::size_t> spikes;  // the samples that show it
};

// Of a frame that less than doubles the active objects, only the log can say whether a table doubled in it.
inline bool is_small_step(const Sample& sample) { return sample.objects_after < 2 * sample.objects_before; }

// Looks for tables that double. `excess` is what each sample cost beyond a smooth fit. Noise makes spikes
// too, so they count only if different scenes have them at the same number of active objects.
std::optional<Regrowth> find_regrowth(std::span<const Sample> samples, std::span<const double> excess);

}  // namespace levelsim::logs
