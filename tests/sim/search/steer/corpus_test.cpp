#include "sim/search/steer/corpus.h"

#include <gtest/gtest.h>

namespace levelsim {
namespace {

void teach(Corpus& corpus, std::size_t draws, const std::vector<Sighting>& sightings, bool is_fresh = true) {
  Tapes tapes{.streams = {{"s"}}};
  for (std::size_t i = 0; i < draws; ++i) tapes.streams[0].draws.push_back({.count = 2, .order = i});
  corpus.learn(tapes, sightings, is_fresh);
}

TEST(Corpus, LeadsToWhatIsRareAndToNothingElse) {
  Corpus corpus;
  Generator generator;
  const Sighting common{1, 3}, rare{2, 7};
  for (int run = 0; run < 3; ++run) teach(corpus, 10, {common});
  EXPECT_FALSE(corpus.pick(generator));

  teach(corpus, 10, {common, rare});
  for (int run = 0; run < 20; ++run) {
    const Corpus::Way way = corpus.pick(generator).value();
    EXPECT_EQ(way.sighting.draws, 7);
    EXPECT_EQ(way.tapes->draws(), 7);
    teach(corpus, 10, {common, rare}, /*is_fresh=*/false);
  }
  EXPECT_EQ(corpus.runs(), 2);
}

TEST(Corpus, TakesAShorterWayAndGivesUpOnOneThatLeadsNowhere) {
  Corpus corpus;
  Generator generator;
  for (const std::size_t draws : {7, 4, 9}) teach(corpus, 10, {{1, draws}}, /*is_fresh=*/false);
  for (std::uint64_t pick = 0; pick < Corpus::most_picks; ++pick)
    ASSERT_EQ(corpus.pick(generator).value().sighting.draws, 4);
  EXPECT_FALSE(corpus.has_a_way());
}

TEST(Corpus, StaysWithinItsBounds) {
  Corpus corpus;
  for (FeatureHit::Feature feature = 0; feature < 60; ++feature) {
    const std::size_t draws = feature < 40 ? 5 : (feature - 39U) * 1000;
    teach(corpus, draws, {{feature, draws}});
    EXPECT_GT(corpus.runs(), 0);
    EXPECT_LE(corpus.runs(), Corpus::most_runs);
    EXPECT_LE(corpus.draws(), Corpus::most_draws);
  }
}

}  // namespace
}  // namespace levelsim
