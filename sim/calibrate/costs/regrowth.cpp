#include "sim/calibrate/costs/samples.h"

#include <bit>

namespace levelsim::logs {
namespace {

// A table doubles once while the active objects do, wherever in that octave it may be.
int octave_of(std::int64_t objects) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(objects)));
}

// For each octave, the frame with the most excess of each scene that was sliced all the way through it.
std::map<int, std::vector<std::size_t>> peaks_by_octave(std::span<const Sample> samples,
                                                        std::span<const double> excess) {
  constexpr int least_frames = 8;
  struct Passage {
    std::size_t peak = 0;
    int frames = 0;
    bool left = false;
  };
  std::map<std::pair<int, SceneId>, Passage> passages;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    if (sample.objects_after <= sample.objects_before || !is_small_step(sample)) continue;
    const int octave = octave_of(sample.objects_after);
    if (octave_of(sample.objects_before) < octave) passages[{octave - 1, sample.scene}].left = true;
    Passage& passage = passages[{octave, sample.scene}];
    if (passage.frames++ == 0 || excess[i] > excess[passage.peak]) passage.peak = i;
  }
  std::map<int, std::vector<std::size_t>> peaks;
  for (const auto& [key, passage] : passages) {
    if (passage.left && passage.frames >= least_frames) peaks[key.first].push_back(passage.peak);
  }
  return peaks;
}

template <class Number>
Number middle_of(std::vector<Number> numbers) {
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 2];
}

}  // namespace

std::optional<Regrowth> find_regrowth(std::span<const Sample> samples, std::span<const double> excess) {
  constexpr std::size_t least_spikes = 4;
  constexpr double least_excess = 0.1;  // of a frame's cost
  constexpr std::int64_t smallest_table = 512;
  Regrowth found;
  std::size_t compared = 0;
  for (const auto& [octave, peaks] : peaks_by_octave(samples, excess)) {
    if (peaks.size() < 2) continue;
    compared += peaks.size();
    std::vector<std::int64_t> places;
    for (const std::size_t peak : peaks) places.push_back(samples[peak].objects_after);
    const std::int64_t usual = middle_of(places);
    std::vector<std::size_t> agreeing;
    for (const std::size_t peak : peaks) {
      const Sample& sample = samples[peak];
      const bool is_there =
          std::abs(sample.objects_after - usual) <= sample.objects_after - sample.objects_before;
      if (is_there && excess[peak] > least_excess * sample.cost) agreeing.push_back(peak);
    }
    if (agreeing.size() >= 2) found.spikes.insert(found.spikes.end(), agreeing.begin(), agreeing.end());
  }
  if (found.spikes.size() < least_spikes || 3 * found.spikes.size() < 2 * compared) return std::nullopt;

  std::vector<double> prices;
  std::vector<std::int64_t> firsts;
  for (const std::size_t spike : found.spikes) {
    std::int64_t objects = samples[spike].objects_after;
    prices.push_back(excess[spike] / static_cast<double>(objects));
    while (objects >= 2 * smallest_table) objects /= 2;
    firsts.push_back(objects);
  }
  found.each = middle_of(prices);
  found.at = middle_of(firsts);
  return found;
}

}  // namespace levelsim::logs
