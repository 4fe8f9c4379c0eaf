#include "sim/search/steer/corpus.h"

#include <algorithm>

namespace levelsim {

void Corpus::Record::update_worth() {
  constexpr std::uint64_t unit = std::uint64_t{1} << 52U, most_shown = std::uint64_t{1} << 20U;
  const std::uint64_t divisor = std::min(shown, most_shown) + 1;
  worth = picks < most_picks ? unit / (divisor * divisor * (picks + 1)) : 0;
}

void Corpus::learn(const Tapes& tapes, std::span<const Sighting> sightings, bool is_fresh) {
  fresh_runs_ += is_fresh ? 1 : 0;
  std::vector<Target> targets;
  for (const Sighting& sighting : sightings) {
    Record& record = records_[sighting.feature];
    record.shown += is_fresh ? 1 : 0;
    record.update_worth();
    // A feature that took no draw shows in every run.
    if (sighting.draws == 0 || sighting.draws > most_draws || (record.shown > 1 && !is_rare(record)))
      continue;
    // A shorter way is cheaper to play, and a fresh one may allow what the old one ruled out.
    if (record.entry == 0 || is_fresh || sighting.draws < record.draws)
      targets.push_back({sighting, &record});
  }
  if (!targets.empty()) keep(tapes, std::move(targets), is_fresh);
}

void Corpus::keep(const Tapes& tapes, std::vector<Target> targets, bool is_fresh) {
  constexpr std::size_t most_targets = 16;
  // Among equals the latest come first, which are the hardest to get to.
  const auto rank = [](const Target& target) {
    return std::tuple(target.record->worth, target.sighting.draws, target.sighting.feature);
  };
  const auto end = targets.begin() + static_cast<std::ptrdiff_t>(std::min(targets.size(), most_targets));
  std::partial_sort(targets.begin(), end, targets.end(),
                    [&](const Target& one, const Target& other) { return rank(one) > rank(other); });
  targets.erase(end, targets.end());

  std::uint64_t worth = 0;
  for (const Target& target : targets) worth += target.record->worth;
  const auto is_better = [&](const Entry& entry) { return promise(entry) > worth; };
  if (runs() == most_runs && std::ranges::all_of(entries_, is_better)) return;

  Entry& entry = entries_.emplace_back(Entry{++serial_, std::move(targets), tapes});
  std::size_t longest = 0;
  for (const auto& [sighting, record] : entry.targets) {
    if (is_fresh) record->picks /= 2;
    record->update_worth();
    record->entry = serial_;
    record->draws = sighting.draws;
    longest = std::max(longest, sighting.draws);
  }
  keep_prefix(entry.tapes, longest);
  for (Tape& tape : entry.tapes.streams) tape.draws.shrink_to_fit();
  while (runs() > most_runs || draws() > most_draws) drop_least_promising();
}

void Corpus::drop_least_promising() {
  const auto least =
      std::ranges::min_element(entries_, {}, [this](const Entry& entry) { return promise(entry); });
  for (const Target& target : least->targets) {
    if (target.record->entry == least->serial) target.record->entry = 0;
  }
  entries_.erase(least);
}

bool Corpus::has_a_way() const {
  return std::ranges::any_of(entries_, [this](const Entry& entry) { return promise(entry) > 0; });
}

std::optional<Corpus::Way> Corpus::pick(Generator& generator) {
  std::uint64_t total = 0;
  for (const Entry& entry : entries_) total += promise(entry);
  std::uint64_t left = generator.below(total);
  for (const Entry& entry : entries_) {
    for (const Target& target : entry.targets) {
      const std::uint64_t weight = promise(entry, target);
      if (left < weight) {
        ++target.record->picks;
        target.record->update_worth();
        return Way{&entry.tapes, target.sighting};
      }
      left -= weight;
    }
  }
  return std::nullopt;
}

std::uint64_t Corpus::shown(FeatureHit::Feature feature) const {
  const auto found = records_.find(feature);
  return found == records_.end() ? 0 : found->second.shown;
}

std::size_t Corpus::draws() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.tapes.draws();
  return total;
}

std::uint64_t Corpus::promise(const Entry& entry, const Target& target) const {
  return target.record->entry == entry.serial && is_rare(*target.record) ? target.record->worth : 0;
}

std::uint64_t Corpus::promise(const Entry& entry) const {
  std::uint64_t total = 0;
  for (const Target& target : entry.targets) total += promise(entry, target);
  return total;
}

}  // namespace levelsim
