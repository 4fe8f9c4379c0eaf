#pragma once

#include <bitset>

#include "sim/model/coverage.h"
#include "sim/model/random_choices.h"

namespace levelsim::check {

enum class FeatureKind : std::uint8_t { pair, landmark, goal, open_ticket, requests, repeats };

// Notes each feature of a run the first time that it shows.
class FeatureHits {
 public:
  void count_event() { ++events_; }

  // `parts` are numbers, enumerators and texts that mean the same in every run, as a Name does not.
  template <class... Parts>
  void note(FeatureKind kind, Parts... parts) {
    auto hash = static_cast<std::uint64_t>(kind);
    ((hash = mix(hash, parts)), ...);
    const auto feature = static_cast<FeatureHit::Feature>(Generator(hash).next());
    if (seen_[feature]) return;
    seen_[feature] = true;
    if (feature_hits_.empty()) feature_hits_.reserve(64);
    feature_hits_.push_back({feature, kind == FeatureKind::goal, events_});
  }

  std::vector<FeatureHit> take() { return std::move(feature_hits_); }

 private:
  template <class Number>
  static std::uint64_t mix(std::uint64_t hash, Number number) {
    constexpr std::uint64_t odd = 0xd6e8feb86659fd93U;
    return (hash + 1) * odd + static_cast<std::uint64_t>(number);
  }
  static std::uint64_t mix(std::uint64_t hash, std::string_view text) {
    for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
    return hash;
  }

  std::int64_t events_ = 0;
  std::bitset<FeatureHit::feature_count> seen_;
  std::vector<FeatureHit> feature_hits_;
};

}  // namespace levelsim::check
