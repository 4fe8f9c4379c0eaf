#include "sim/game/game_runner.h"

#include "sim/check/game/game_checker.h"
#include "sim/game/player/roam.h"
#include "sim/game/player/way_out.h"
#include "sim/search/tape/recorder.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim::game {
namespace {

constexpr std::int64_t work_of_a_hang = 900'000;  // as in EngineTraits

// How long a player who is stuck waits before giving up.
constexpr Duration roaming_patience = 45s;

class CheckedRun final : public EventSink {
 public:
  CheckedRun(const Game& game, const EventObserver& observer)
      : checker(game.world, game.platform, names), observer_(observer) {}

  void on(const Event& event) override {
    checker.on(event);
    if (observer_) observer_(event, names);
  }

  Names names;
  GameChecker checker;

 private:
  const EventObserver& observer_;
};

std::optional<Finding> unrepeatable_warning(const Engine& engine, const Survey& survey) {
  std::vector<std::string> lines = engine.unrepeatable_lines();
  lines.insert(lines.begin(), survey.free_threads.begin(), survey.free_threads.end());
  if (survey.repeats && survey.free_threads.empty()) return std::nullopt;
  return Finding{
      .kind = FindingKind::nondeterminism,
      .subject = lines.empty() ? "game" : lines.front(),
      .severity = Severity::warning,
      .message =
          "the game does not play the same way twice" +
          (lines.empty() ? "" : ", since " + lines.front() + " starts work that levelsim cannot time") +
          "; only findings that come again on a second try are reported",
      .advice = "Keep threads that never wait, and the addresses of objects, out of the game's decisions."};
}

Finding leftover_state_warning() {
  return {.kind = FindingKind::nondeterminism,
          .subject = "state between runs",
          .severity = Severity::warning,
          .message = "a finding did not come again in a fresh process, and is not reported",
          .advice = "Look for state that the game keeps outside its own static fields, such as in files."};
}

}  // namespace

const Survey& SurveyedGame::survey(const ProgressNote& progress) const {
  if (!survey_) survey_ = take_survey(game_, progress);
  return *survey_;
}

RunOutcome GameRunner::play(ChoiceSource& choices, const FaultRates& faults, const RunExtras& extras) const {
  const Engine& engine = *game_->game().engine;
  std::optional<Finding> unrepeatable = unrepeatable_warning(engine, game_->survey());
  if (!unrepeatable && !engine.traits().is_model) return play_once(choices, faults, extras.observer, true);

  Recorder recorder(choices);
  RunOutcome outcome = play_once(recorder, faults, extras.observer, false);
  std::vector<Finding>& findings = outcome.run_result.findings;
  const auto is_unconfirmed = [&](const Finding& finding) {
    return finding.severity == Severity::error &&
           (unrepeatable || !confirmed_.contains(identity_of(finding)));
  };
  if (std::ranges::any_of(findings, is_unconfirmed)) {
    const Tapes tapes = recorder.take();
    TapePlayer player(tapes);
    const RunOutcome again = play_once(player, faults, {}, true);
    // Work decides how far a finding is shrunk, so it must not depend on which runs came before.
    if (unrepeatable) outcome.work += again.work;
    const std::size_t lost = std::erase_if(findings, [&](const Finding& finding) {
      return std::ranges::count(again.run_result.findings, identity_of(finding), identity_of) == 0;
    });
    for (const Finding& finding : findings) confirmed_.insert(identity_of(finding));
    if (lost > 0 && !unrepeatable) unrepeatable = leftover_state_warning();
  }
  if (unrepeatable) findings.push_back(*unrepeatable);
  return outcome;
}

RunOutcome GameRunner::play_once(ChoiceSource& choices, const FaultRates& faults,
                                 const EventObserver& observer, bool is_clean) const {
  constexpr std::int64_t seeds = 16;
  const Game& game = game_->game();
  const Survey& survey = game_->survey();
  const std::int64_t seed = choices.between(choices.stream("game"), "seed", 0, seeds - 1);
  KnownControls known = survey.controls;
  CheckedRun run(game, observer);
  Session session(game, survey.calm,
                  {.seed = seed, .slows_loads = true, .faults = faults, .is_clean = is_clean}, choices,
                  run.names, run);
  Player player(session, known);
  session.run([&] {
    script_ ? script_(player, known, choices) : roam(player, choices, roaming_time);
    settle(player, roaming_patience);
  });

  const auto work_of = [traits = game.engine->traits()](std::int64_t frames) {
    return traits.work_of_a_start + traits.work_of_a_frame * frames;
  };
  RunOutcome outcome{.run_result = run.checker.result(survey.calm), .work = work_of(session.frame())};
  RunResult& result = outcome.run_result;
  if (session.failure() && session.failure()->how == "hang") outcome.work += work_of_a_hang;
  // The survey may never have come here, so the same deeds are done calmly before anything is claimed.
  if (std::ranges::any_of(result.findings, rests_on_calm_play)) {
    check::CalmPlay calm = survey.calm;
    outcome.work += work_of(repeat_calmly(game, known, seed, player.deeds(), calm));
    result = run.checker.result(calm);
  }
  for (const Fault fault : all_of<Fault>()) result.opportunities[fault] = session.had_opportunity(fault);
  result.roamed = player.has_roamed;
  result.game->inert = game.engine->inert_code();
  result.game->can_walk =
      std::ranges::any_of(known.gaits, [](const auto& entry) { return entry.second.can_walk(); });
  return outcome;
}

}  // namespace levelsim::game
