#include "sim/log/log_check.h"

#include <fmt/core.h>

#include <filesystem>

#include "sim/base/text.h"
#include "sim/check/check.h"
#include "sim/check/findings.h"
#include "sim/log/applicability.h"
#include "sim/log/history.h"
#include "sim/log/normalizer.h"
#include "sim/log/read/merged_logs.h"

namespace levelsim {
namespace logs {

class LogChecker {
 public:
  LogChecker(Setup& setup, std::span<const LogSource> sources, const LogCheckOptions& options)
      : setup_(setup),
        options_(options),
        logs_(sources, index_, pool_.names()),
        checker_(without_assumptions(setup, logs_), pool_.names(), options.policy,
                 core_parts_of(options.policy)) {
    checker_.watch([this](const Finding& finding) { note_origin(finding); });
  }

  void read() {
    const std::function<void(const check::NamesInUse&)> ask = [this](const auto& names_in_use) {
      keep_names(names_in_use);
    };
    while ((record_ = logs_.next()) != nullptr) {
      first_ = std::min(first_, record_->event.time);
      last_ = std::max(last_, record_->event.time);
      // A game has measured its frames, whatever its log says of a client's platform.
      auto* client = std::get_if<ev::Machine>(&record_->event.what);
      if (client != nullptr && !is_simulated_) client->assumed = {};
      evidence_.note(*record_);
      MachineLog& machine = machines_.try_emplace(record_->event.peer, *this).first->second;
      machine.evidence.note(*record_);
      machine.normalizer.take(*record_);
      if (machine.normalizer.unplaced_level()) evidence_.has_unplaced_path = true;
      pool_.forget_unused(*record_, ask);
    }
    checker_.tell(check::LogStopped{});
  }

  void conclude(ScenarioResult& result) {
    RunResult run_result = checker_.take_result();
    keep_doubtful_findings(run_result);
    std::erase_if(run_result.findings, [&](const Finding& finding) {
      const MachineLog* machine = is_about_network(finding.kind) ? nullptr : machine_of(finding);
      return applicability(finding.kind, machine != nullptr ? machine->evidence : evidence_) ==
             Applicability::none;
    });
    result.notes = logs_.notes();
    for (const auto& [peer, machine] : machines_) {
      add_notes(result.notes, machine, run_result);
      const auto remote = run_result.machines.find(std::string(pool_.names()[peer]));
      if (!peer) machine.normalizer.frame_costs().correct(run_result.frames);
      if (remote != run_result.machines.end())
        machine.normalizer.frame_costs().correct(remote->second.frames);
    }
    for (const FindingKind kind : all_of<FindingKind>()) {
      const auto count =
          static_cast<std::size_t>(std::ranges::count(run_result.findings, kind, &Finding::kind));
      if (count == 0 &&
          applicability(kind, evidence_).value_or(Applicability::whole) != Applicability::whole) {
        result.not_applied.push_back(kind);
      } else if (count >= check::Findings::most_of_a_kind) {
        result.notes.push_back(
            fmt::format("only the first {} findings of the kind {} were kept", count, name_of(kind)));
      }
    }
    std::erase_if(run_result.machines, [](const auto& machine) {
      return machine.second.frames.histogram.empty() && machine.second.peak_memory == Bytes{};
    });
    run_result.simulated = last_ - first_;
    result.statistics = statistics_of(run_result, result.first_seed, setup_.world);
    for (const Finding& finding : run_result.findings) {
      result.findings.push_back(
          {.found = occurrence_of(finding, run_result), .count = 1, .seed = result.first_seed});
    }
  }

  std::optional<InputError> why_nothing_was_tested(const ScenarioResult& result) const {
    const auto is_applied = [&](FindingKind kind) {
      return applicability(kind, evidence_) == Applicability::whole;
    };
    if (std::optional<InputError> mismatch = positions_.mismatch()) return mismatch;
    if (!result.findings.empty() || std::ranges::any_of(all_of<FindingKind>(), is_applied))
      return std::nullopt;
    return InputError(
        {result.path == "-" ? "standard input" : result.path},
        "no check applied, because the log lacks the events that each one needs; write at least "
        "'frames', or 'wait_opened' and 'wait_closed', or 'active' with the players' positions");
  }

 private:
  static constexpr std::size_t most_stories = 256;

  struct MachineLog {
    explicit MachineLog(LogChecker& checker)
        : peer(checker.record_->event.peer),
          normalizer(checker.checker_, checker.setup_, peer,
                     [this, &checker](const Event& event, bool is_implied) {
                       checker.deliver(*this, event, is_implied);
                     }),
          evidence(checker.setup_, checker.options_.policy) {}

    Name peer;
    LogNormalizer normalizer;
    LogEvidence evidence;  // one machine's log may tell of less than another's
    EventHistory history;
  };
  using Identity = std::pair<FindingIdentity, std::string>;  // and the peer

  static CoreParts core_parts_of(NeedsPolicy policy) {
    const bool runs_core = policy == NeedsPolicy::world;
    return {runs_core, runs_core, runs_core};
  }

  // A log cannot be played again without its faults, so only a known cause excuses a finding.
  static void keep_doubtful_findings(RunResult& run_result) {
    for (Finding& finding : run_result.excused) {
      const auto is_same = [&](const Finding& other) {
        return other.kind == finding.kind && other.subject == finding.subject;
      };
      if (finding.injected || std::ranges::any_of(run_result.findings, is_same)) continue;
      finding.severity = Severity::warning;
      finding.message += "; an injected fault was in effect, and may be the cause";
      run_result.findings.push_back(std::move(finding));
    }
  }

  static const Setup& without_assumptions(Setup& setup, const MergedLogs& logs) {
    if (!logs.is_simulated()) setup.platform.assumed = {};
    return setup;
  }

  void deliver(MachineLog& machine, const Event& event, bool is_implied) {
    if (!is_implied) machine.history.add(event, *record_);
    checker_.on(event);
    positions_.note(event, machine.normalizer.run_state().levels, *record_);
    if (options_.observer) options_.observer(event, pool_.names(), is_implied);
  }

  // Null if the finding's machine wrote no events of its own.
  const MachineLog* machine_of(const Finding& finding) {
    const auto found = machines_.find(finding.peer.empty() ? Name() : pool_.names().intern(finding.peer));
    return found == machines_.end() ? nullptr : &found->second;
  }

  void note_origin(const Finding& finding) {
    const MachineLog* machine = machine_of(finding);
    if (machine == nullptr) return;
    FindingOrigin origin = machine->history.origin_of(finding, index_.scenes.find(finding.subject),
                                                      pool_.names().intern(finding.subject));
    const auto [entry, is_new] = origins_.try_emplace({identity_of(finding), finding.peer});
    if (is_new ? origins_.size() > most_stories : entry->second.entries.empty())
      origin.entries = std::vector<LoggedEvent>();
    entry->second = std::move(origin);
  }

  void keep_names(const check::NamesInUse& names_in_use) {
    checker_.tell(names_in_use);
    for (auto& [peer, machine] : machines_) {
      const auto present = std::ranges::count_if(
          machine.normalizer.run_state().players,
          [](const auto& player) { return player.value.presence != check::Player::Presence::absent; });
      if (static_cast<std::size_t>(present) > LogNormalizer::most_at_once) {
        record_->fail(fmt::format("there are more than {} players at once; is 'left' missing?",
                                  LogNormalizer::most_at_once));
      }
      machine.history.forget_others(names_in_use);
    }
    logs_.on(names_in_use);
    for (const auto& [peer, machine] : machines_) machine.history.on(names_in_use);
    for (const auto& [identity, origin] : origins_) {
      for (const LoggedEvent& entry : origin.entries) names_in_use.keep_all(entry.event);
    }
  }

  Occurrence occurrence_of(const Finding& finding, const RunResult& run_result) {
    Occurrence occurrence{.finding = finding, .steps = run_result.steps};
    const auto origin = origins_.find({identity_of(finding), finding.peer});
    if (origin == origins_.end() || origin->second.file == nullptr) return occurrence;
    occurrence.log = *origin->second.file;
    occurrence.line = origin->second.line;
    occurrence.story = origin->second.story(setup_.world, pool_.names());
    return occurrence;
  }

  void add_notes(std::vector<std::string>& notes, const MachineLog& machine, const RunResult& run_result) {
    const check::RunState& run_state = machine.normalizer.run_state();
    const std::string_view peer = run_state.name(machine.peer);
    const auto add = [&](const std::string& note) {
      notes.push_back(machine.peer ? fmt::format("on {}'s machine, {}", peer, note) : note);
    };
    const bool is_locked = std::ranges::any_of(run_result.findings, [&](const Finding& finding) {
      return finding.kind == FindingKind::soft_lock && finding.peer == peer;
    });
    if (!run_state.has_ended && !is_locked &&
        (run_state.waits.phase() != Phase::ready || run_state.waits.open_count() > 0)) {
      const check::Wait* wait = run_state.waits.first_open();
      add(fmt::format(
          "the log stops in {}{} after {}; nothing shows that it cannot end, and settle_limit is {}",
          name_of(run_state.waits.phase()),
          wait == nullptr ? "" : ", still waiting for " + still_awaited(run_state),
          to_text(run_state.clock.now - (wait == nullptr ? run_state.waits.phase_began() : wait->opened_at)),
          to_text(setup_.checks.settle_limit)));
    }
    if (const LevelId level = machine.normalizer.unplaced_level()) {
      add(fmt::format(
          "a player was in level {} before any 'placed' event for it, so its path there was not checked",
          run_state.name(level)));
    }
    if (machine.normalizer.frame_costs().were_coarsened()) {
      add(fmt::format("frames had more than {} different costs, so percentiles may be 0.1% low",
                      FrameCosts::most_exact));
    }
  }

  const Setup& setup_;
  const LogCheckOptions& options_;
  const WorldNames index_{setup_.world};
  NamePool pool_;
  MergedLogs logs_;
  const bool is_simulated_ = logs_.is_simulated();
  PositionCoverage positions_{setup_};
  Checker checker_;
  LogEvidence evidence_{setup_, options_.policy};
  std::map<Name, MachineLog> machines_;
  std::map<Identity, FindingOrigin> origins_;
  LogRecord* record_ = nullptr;
  Time first_ = never, last_;
};

}  // namespace logs

LogCheck check_logs(Setup& setup, std::span<const LogSource> sources, const LogCheckOptions& options) {
  const std::string& path = sources.front().path;
  ScenarioResult result = result_in(setup);
  result.name = path == "-" ? "log" : std::filesystem::path(path).stem().string();
  result.path = path;
  logs::LogChecker checker(setup, sources, options);
  checker.read();
  checker.conclude(result);
  decide(result, "");
  std::optional<InputError> nothing_tested = checker.why_nothing_was_tested(result);
  return {std::move(result), std::move(nothing_tested)};
}

}  // namespace levelsim
