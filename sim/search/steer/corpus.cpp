#include "sim/search/steer/corpus.h"

#include <algorithm>

namespace levelsim {

void Corpus::learn(const Tapes& tapes, std::span<const FeatureHit> feature_hits,
                   std::span<const std::int64_t> events_before, bool is_plain) {
  plain_runs_ += is_plain ? 1 : 0;
  std::vector<Target> targets;
  for (const FeatureHit& hit : feature_hits) {
    std::uint8_t& shown = shown_[hit.feature];
    const bool is_new = shown == 0;
    if (is_new) shown = 1;
    if (is_plain && shown < UINT8_MAX) ++shown;
    if (!is_new) continue;
    const auto draws =
        static_cast<std::size_t>(std::ranges::lower_bound(events_before, hit.events) - events_before.begin());
    // A feature that took no draw shows in every run.
    if (draws > 0 && draws <= most_draws) targets.push_back({hit, draws});
  }
  if (!targets.empty()) keep(tapes, std::move(targets));
}

void Corpus::keep(const Tapes& tapes, std::vector<Target> targets) {
  constexpr std::size_t most_targets = 16;
  // Goals come first, and then the latest, which are the hardest to get to.
  std::ranges::stable_sort(targets, std::greater(),
                           [](const Target& target) { return std::pair(target.hit.is_goal, target.draws); });
  targets.resize(std::min(targets.size(), most_targets));

  Entry entry{tapes, targets};
  keep_prefix(entry.tapes, std::ranges::max(targets, {}, &Target::draws).draws);
  for (Tape& tape : entry.tapes.streams) tape.draws.shrink_to_fit();
  entries_.push_back(std::move(entry));
  while (runs() > most_runs || draws() > most_draws) {
    entries_.erase(
        std::ranges::min_element(entries_, {}, [this](const Entry& each) { return promise(each); }));
  }
}

std::optional<Corpus::Way> Corpus::pick(Generator& generator) {
  std::uint64_t total = 0;
  for (const Entry& entry : entries_) total += promise(entry);
  std::uint64_t left = generator.below(total);
  for (Entry& entry : entries_) {
    for (Target& target : entry.targets) {
      const std::uint64_t weight = promise(target);
      if (left < weight) {
        ++target.picks;
        return Way{&entry.tapes, target.draws};
      }
      left -= weight;
    }
  }
  return std::nullopt;
}

std::size_t Corpus::draws() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.tapes.draws();
  return total;
}

std::uint64_t Corpus::promise(const Target& target) const {
  constexpr std::uint64_t unit = std::uint64_t{1} << 40U, worth_of_a_goal = 8;
  const std::uint64_t shown = shown_[target.hit.feature];
  const bool is_common = shown == UINT8_MAX || 2 * (shown - 1) > plain_runs_;
  if (is_common) return 0;
  return unit * (target.hit.is_goal ? worth_of_a_goal : 1) / (shown * shown * (target.picks + 1));
}

std::uint64_t Corpus::promise(const Entry& entry) const {
  std::uint64_t total = 0;
  for (const Target& target : entry.targets) total += promise(target);
  return total;
}

}  // namespace levelsim
