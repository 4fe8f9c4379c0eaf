#include "sim/search/runner.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <deque>

#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/model/event_log.h"
#include "sim/search/tape/recorder.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {
namespace {

// The first events of a run. They become text only if two runs differ.
class EventRecord {
 public:
  static constexpr std::size_t most_events = 50'000;

  void on(const Event& event, const Names& names) {
    if (events_.size() == most_events) return;
    while (names_.size() < names.size()) names_.intern(names[Name(names_.size())]);
    if (auto* frames = std::get_if<ev::Frames>(&events_.emplace_back(event).what))
      frames->causes = causes_.emplace_back(frames->causes.begin(), frames->causes.end());
  }

  std::size_t size() const { return events_.size(); }
  Time time(std::size_t index) const { return index < size() ? events_[index].time : never; }
  std::string text(std::size_t index, const World& world) const {
    if (index >= size()) return "the end of the run";
    std::string line;
    append_event_json(line, events_[index], world, names_);
    line.pop_back();
    return line;
  }

 private:
  Names names_;
  std::deque<Event> events_;
  std::deque<std::vector<Cause>> causes_;
};

Finding first_difference(const Runner& runner, const EventRecord& first, const EventRecord& second) {
  const bool is_foreign = runner.has_foreign_driver();
  Finding finding{
      .kind = FindingKind::nondeterminism,
      .subject = is_foreign ? "driver" : "levelsim",
      .advice = is_foreign
                    ? "Keep real time, unseeded random numbers, addresses, threads and files out of the "
                      "driver's decisions."
                    : "This is a fault of levelsim's own; please report it with the replay file."};
  if (runner.has_real_game()) {
    // A game may well use what levelsim does not control, and that is no bug of the game's.
    finding = {.kind = finding.kind,
               .subject = "game",
               .severity = Severity::warning,
               .advice = "Replays of this game may not repeat. Look at what the game does at that moment."};
  }
  const std::size_t most = std::max(first.size(), second.size());
  std::string difference = fmt::format("they part after event {}", most);
  for (std::size_t i = 0; i < most; ++i) {
    finding.at = std::min(first.time(i), second.time(i));
    const std::string one = first.text(i, runner.world()), other = second.text(i, runner.world());
    if (one == other) continue;
    difference = fmt::format("event {} was first {} and then {}", i + 1, one, other);
    break;
  }
  finding.message = fmt::format("nondeterminism at {}: the same choices gave two runs; {}",
                                to_text(finding.at), difference);
  return finding;
}

// Where such a run ends depends on the machine.
bool has_hung(const RunOutcome& outcome) {
  return std::ranges::count(outcome.run_result.findings, FindingKind::driver_hang, &Finding::kind) > 0;
}

}  // namespace

bool is_sampled_for_rerun(const Runner& runner, std::uint64_t seed, std::int64_t index) {
  // Primes, so that every lane gets its share.
  constexpr std::uint64_t of_core_one_in = 97, of_foreign_one_in = 7;
  return runner.has_foreign_driver() ? index == 0 || seed % of_foreign_one_in == 0
                                     : seed % of_core_one_in == 0;
}

RunOutcome run_twice(const Runner& runner, ChoiceSource& choices, RunExtras extras) {
  EventRecord first, second;
  extras.twice = false;
  extras.observer = [&first, own = std::move(extras.observer)](const Event& event, const Names& names) {
    first.on(event, names);
    if (own) own(event, names);
  };
  RunOutcome outcome = runner.run(choices, extras);
  if (has_hung(outcome)) return outcome;

  try {
    const SilenceStderr silence;
    TapePlayer player(outcome.tapes);
    // Watching branches changes where a script meets its limits, so both runs are watched or neither.
    const RunOutcome again = runner.run(
        player, {.observer = [&second](const Event& event, const Names& names) { second.on(event, names); },
                 .seed = outcome.tapes.seed,
                 .branch_observer = extras.branch_observer ? [](std::uint64_t) {} : BranchObserver()});
    outcome.work += again.work;
    if (again.run_result.digest == outcome.run_result.digest) return outcome;
  } catch (const InputError&) {
    // The script got through the first time, so this is a difference too.
  }
  outcome.run_result.findings.push_back(first_difference(runner, first, second));
  return outcome;
}

void try_without_faults(const Runner& runner, RunOutcome& outcome, Time until) {
  std::vector<Finding>& findings = outcome.run_result.findings;
  const std::vector<Finding>& excused = outcome.run_result.excused;
  if (outcome.run_result.faults == 0 ||
      (excused.empty() && std::ranges::none_of(findings, &Finding::injected)))
    return;
  RunOutcome calm;
  try {
    const SilenceStderr silence;
    TapePlayer player(outcome.tapes);
    calm = runner.run(player, {.seed = outcome.tapes.seed, .without_faults = true, .until = until});
  } catch (const InputError&) {
    return;  // the scenario counts on its faults
  }
  outcome.work += calm.work;
  outcome.is_partial = outcome.is_partial || calm.is_partial;

  for (Finding& own : calm.run_result.findings) {
    const auto is_same = [&](const Finding& other) {
      return other.kind == own.kind && other.subject == own.subject && other.severity == own.severity;
    };
    const auto found = std::ranges::find_if(findings, is_same);
    const auto suspect = std::ranges::find_if(excused, is_same);
    if (found != findings.end() ? !found->injected : suspect == excused.end()) continue;
    own.message += " (in the same run without its injected faults)";
    own.at = found != findings.end() ? found->at : suspect->at;
    (found != findings.end() ? *found : findings.emplace_back()) = std::move(own);
  }
  std::ranges::stable_sort(findings, {}, &Finding::at);
}

SilenceStderr::SilenceStderr() : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

SilenceStderr::~SilenceStderr() {
  dup2(saved_, STDERR_FILENO);
  close(saved_);
}

RunOutcome Runner::run(ChoiceSource& choices, const RunExtras& extras) const {
  if (extras.twice) return run_twice(*this, choices, extras);
  Recorder recorder(choices, extras.seed);
  RunOutcome outcome = play_and_judge(recorder, extras);
  outcome.work += static_cast<std::int64_t>(recorder.draws());
  outcome.tapes = recorder.take();
  if (!extras.without_faults) try_without_faults(*this, outcome, extras.until);
  return outcome;
}

}  // namespace levelsim
