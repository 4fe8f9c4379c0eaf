#include "sim/search/steer/corpus.h"

#include <gtest/gtest.h>

#include <numeric>

namespace levelsim {
namespace {

// A run in which a draw comes before each event.
void teach(Corpus& corpus, std::size_t draws, const std::vector<FeatureHit>& feature_hits,
           bool is_plain = true) {
  Tapes tapes{.streams = {{"s"}}};
  for (std::size_t i = 0; i < draws; ++i) tapes.streams[0].draws.push_back({.count = 2, .order = i});
  std::vector<std::int64_t> events_before(draws);
  std::iota(events_before.begin(), events_before.end(), 0);
  corpus.learn(tapes, feature_hits, events_before, is_plain);
}

TEST(Corpus, LeadsToWhatIsRareAndToNothingElse) {
  Corpus corpus;
  Generator generator;
  const FeatureHit common{1, false, 3}, rare{2, false, 7};
  for (int run = 0; run < 3; ++run) teach(corpus, 10, {common});
  EXPECT_FALSE(corpus.pick(generator));

  teach(corpus, 10, {common, rare});
  for (int run = 0; run < 20; ++run) {
    const Corpus::Way way = corpus.pick(generator).value();
    EXPECT_EQ(way.draws, 7);
    EXPECT_EQ(way.tapes->draws(), 7);
    teach(corpus, 10, {common, rare}, /*is_plain=*/false);
  }
  EXPECT_EQ(corpus.runs(), 2);
}

TEST(Corpus, StaysWithinItsBounds) {
  Corpus corpus;
  for (FeatureHit::Feature feature = 0; feature < 60; ++feature) {
    const std::size_t draws = feature < 40 ? 5 : (feature - 39U) * 1000;
    teach(corpus, draws, {{feature, false, static_cast<std::int64_t>(draws)}});
    EXPECT_GT(corpus.runs(), 0);
    EXPECT_LE(corpus.runs(), Corpus::most_runs);
    EXPECT_LE(corpus.draws(), Corpus::most_draws);
  }
}

}  // namespace
}  // namespace levelsim
