#include "sim/game/game_runner.h"

#include <gmock/gmock.h>

#include <utility>

#include "sim/model/random_choices.h"

namespace levelsim::game {
namespace {

// A second engine, as thin as one can be. Its game is a title whose button starts a load behind a black
// screen, and then the credits. With the bug, the screen stays black if the button was pressed during the
// load.
class TitleRun final : public EngineRun {
 public:
  explicit TitleRun(bool has_bug) : has_bug_(has_bug) { add_scene("title", 1); }

  void send(const Command& command) override {
    for (const Order& order : command.orders) {
      if (order.kind == Order::Kind::list && is_on_title_)
        report_.controls = {{ControlKind::button, 0, "Play", "/Play", "Play"}};
      if (order.kind == Order::Kind::click && ++presses_ == 1)
        say(note::LoadBegan{{"credits", "title.gd:3", {1000}}, 1, true});
      if (order.kind == Order::Kind::time_load) load_ends_ = frame_ + order.frames;
    }
    while (frame_ < command.until) {
      if (++frame_ == load_ends_) {
        is_on_title_ = false;
        say(note::LoadEnded{1});
        say(note::SceneRemoved{1});
        add_scene("credits", 2);
      }
      if (!report_.notes.empty()) break;
    }
  }

  Report receive() override {
    report_.frame = frame_;
    report_.view = {.buttons = is_on_title_ ? 1 : 0};
    if (is_on_title_ ? presses_ > 0 : has_bug_ && presses_ > 1)
      report_.view->covers = {{"/Black", "black.gd", 1}};
    return std::exchange(report_, {});
  }

 private:
  void say(decltype(Note::what) what) { report_.notes.push_back({frame_, std::move(what)}); }
  void add_scene(const std::string& file, std::int64_t id) {
    say(note::SceneAdded{.id = id, .file = file, .path = "/" + file, .is_main = true});
  }

  bool has_bug_, is_on_title_ = true;
  int presses_ = 0;
  std::int64_t frame_ = 0, load_ends_ = -1;
  Report report_;
};

class TitleEngine : public Engine {
 public:
  explicit TitleEngine(bool has_bug) : has_bug_(has_bug) {}

  std::unique_ptr<EngineRun> start(const Start& /*start*/) const override {
    return std::make_unique<TitleRun>(has_bug_);
  }
  const std::vector<std::string>& scenes() const override { return scenes_; }
  std::string revision() const override { return "1"; }

 private:
  bool has_bug_;
  std::vector<std::string> scenes_{"credits", "title"};
};

// Its bug is state that is left over from an earlier run.
class LeakyEngine final : public TitleEngine {
 public:
  LeakyEngine() : TitleEngine(false) {}

  std::unique_ptr<EngineRun> start(const Start& start) const override {
    return std::make_unique<TitleRun>(!start.is_clean);
  }
  EngineTraits traits() const override { return {.is_model = true}; }
};

GameRunner title_runner(bool has_bug, GamePlay script = {}, GameSettings settings = {}) {
  return {
      "title",
      std::make_shared<SurveyedGame>(Game(std::make_shared<TitleEngine>(has_bug), {}, std::move(settings))),
      std::move(script)};
}

RunResult play_seed(const GameRunner& runner, std::uint64_t seed) {
  RandomChoices choices(seed);
  return runner.play(choices, {}, {}).run_result;
}

void press_twice(Player& player, KnownControls& /*known*/, ChoiceSource& /*choices*/) {
  const Control play = player.session().controls().at(0);
  player.session().wait(1s);
  player.press(play);
  player.press(play);
}

TEST(GameRunner, FindsALockThatTheSameDeedsDoNotCauseWhenDoneCalmly) {
  const RunResult result = play_seed(title_runner(true, press_twice), 1);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].severity, Severity::error);
  EXPECT_THAT(result.findings[0].message,
              testing::HasSubstr("the screen stayed covered by /Black (black.gd)"));
  EXPECT_EQ(result.steps, 2);
  EXPECT_THAT(result.game->loads, testing::ElementsAre(testing::Pair("credits", true)));
}

TEST(GameRunner, DropsAFindingThatACleanRunDoesNotHave) {
  const GameRunner runner(
      "title", std::make_shared<SurveyedGame>(Game(std::make_shared<LeakyEngine>(), {}, {})), press_twice);
  const RunResult result = play_seed(runner, 1);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].kind, FindingKind::nondeterminism);
  EXPECT_EQ(result.findings[0].severity, Severity::warning);
}

TEST(GameRunner, RoamingFindsTheBugAndNothingInTheFixedGameAndRepeats) {
  const GameRunner broken = title_runner(true), fixed = title_runner(false);
  std::size_t findings = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const RunResult result = play_seed(broken, seed);
    findings += result.findings.size();
    EXPECT_EQ(result.digest, play_seed(broken, seed).digest);
    EXPECT_THAT(play_seed(fixed, seed).findings, testing::IsEmpty());
  }
  EXPECT_GT(findings, 0U);
}

TEST(GameRunner, LeavesAloneWhatItIsToldTo) {
  const GameRunner runner = title_runner(true, {}, {.leave_alone = {"pl*"}});
  for (std::uint64_t seed = 1; seed <= 5; ++seed) EXPECT_EQ(play_seed(runner, seed).steps, 0);
}

}  // namespace
}  // namespace levelsim::game
