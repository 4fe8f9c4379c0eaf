#include "sim/search/tape/tape_player.h"

#include <gmock/gmock.h>

#include "sim/search/tape/recorder.h"

namespace levelsim {
namespace {

using testing::ElementsAre;

// Each letter asks for a number below 10 under that label, and "|" marks a step.
std::vector<std::uint64_t> ask(ChoiceSource& choices, std::string_view questions,
                               std::string_view name = "s") {
  const StreamId stream = choices.stream(name);
  std::vector<std::uint64_t> answers;
  for (const char& label : questions) {
    if (label == '|') {
      choices.mark_step(stream);
    } else {
      answers.push_back(choices.below(stream, {&label, 1}, 10));
    }
  }
  return answers;
}

// A recording of those questions, with the answers 1, 2, 3 and so on.
Tapes counting_tapes(std::string_view questions) {
  RandomChoices random(1);
  Recorder recorder(random);
  ask(recorder, questions);
  Tapes tapes = recorder.take();
  for (Draw& draw : tapes.streams.at(0).draws) draw.value = draw.order + 1;
  return tapes;
}

TEST(Recorder, ChangesNoAnswerAndItsTapesRepeatThemInAnyOrderOfStreams) {
  RandomChoices plain(5), recorded(5);
  Recorder recorder(recorded);
  const auto second = ask(recorder, "a||bc|bc", "second"), first = ask(recorder, "xyx", "first");
  recorder.stream("unused");
  EXPECT_EQ(second, ask(plain, "a||bc|bc", "second"));

  const Tapes tapes = recorder.take();
  EXPECT_THAT(tapes.streams,
              ElementsAre(testing::Field(&Tape::stream, "first"), testing::Field(&Tape::stream, "second")));
  TapePlayer player(tapes);
  EXPECT_EQ(ask(player, "xyx", "first"), first);
  EXPECT_EQ(ask(player, "a||bc|bc", "second"), second);
  EXPECT_EQ(player.unused() + player.improvised(), 0);
}

TEST(TapePlayer, FollowsATapeThatNoLongerFitsAsFarAsItCan) {
  struct Case {
    const char *recorded, *asked;
    std::vector<std::uint64_t> answers;
    std::size_t unused, improvised;
  };
  const std::vector<Case> cases{
      {"ab", "abab", {1, 2, 0, 0}, 0, 2},           // past the end
      {"abc", "ac", {1, 3}, 1, 0},                  // a question has gone
      {"ac", "abc", {1, 0, 2}, 0, 1},               // one is new
      {"|ab|ab", "|a|ab", {1, 3, 4}, 1, 0},         // a step is shorter
      {"|a|ab", "|aab|ab", {1, 0, 0, 2, 3}, 0, 2},  // a step is longer
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.asked);
    const Tapes tapes = counting_tapes(each.recorded);
    TapePlayer player(tapes);
    EXPECT_EQ(ask(player, each.asked), each.answers);
    EXPECT_EQ(player.unused(), each.unused);
    EXPECT_EQ(player.improvised(), each.improvised);
  }
}

TEST(TapePlayer, GivesTheTamestAnswerInPlaceOfAnImpossibleOne) {
  const Tapes tapes = counting_tapes("aaa");
  TapePlayer player(tapes);
  const StreamId stream = player.stream("s");
  EXPECT_EQ(player.weighted(stream, "a", std::array<std::uint64_t, 4>{0, 0, 1, 1}), 2);
  EXPECT_EQ(player.below(stream, "a", 2), 0);
  EXPECT_EQ(player.below(stream, "a", 4), 3);
}

TEST(TapePlayer, ContinuesAtRandomOnceItsPatienceIsOver) {
  const Tapes tapes = counting_tapes("a");
  TapePlayer player(tapes, {.patience = 2, .seed = 9});
  EXPECT_THAT(ask(player, "aaa"), ElementsAre(1, 0, 0));
  RandomChoices random(9);
  EXPECT_EQ(ask(player, "aaaaaaaa"), ask(random, "aaaaaaaa"));
}

}  // namespace
}  // namespace levelsim
