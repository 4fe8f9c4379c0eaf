#pragma once

#include "sim/command/output/reports.h"
#include "sim/command/replay/replay_folder.h"
#include "sim/command/replay/saved_run.h"
#include "sim/search/campaign.h"

namespace levelsim {

enum class Purpose : std::uint8_t { run, fuzz, worst, explore };
constexpr auto spellings(Purpose /*tag*/) { return spelt("run", "fuzz", "worst", "explore"); }

// A run that kept killing its worker, or hung. The campaign goes on without it, and counts as interrupted.
struct LostRun {
  TaskFailure failure;
  std::string place;  // its seed, and how to repeat it
};

// One scenario's part in `run`, `fuzz` or `worst`, from its saved replays to its result.
class ScenarioCampaign {
 public:
  // `plan` gives the runs and the search. The options must outlive this.
  ScenarioCampaign(const Scenario& scenario, std::vector<SavedRun> saved, CampaignPlan plan,
                   const CampaignOptions& options, Purpose purpose);

  // What is known before any run.
  ScenarioResult blank_result() const;
  // Completes a blank result. With `replays`, each serious finding is shrunk and saved there.
  std::vector<LostRun> run(ScenarioResult result, Reports& reports, ReplayFolder* replays) const;

 private:
  CampaignRecord record() const;
  Tally play_all(ScenarioResult& result, std::vector<LostRun>& lost) const;
  FindingResult finding_result(const FindingGroup& group, const ScenarioResult& result) const;
  void shrink_and_save(const Tally& tally, ScenarioResult& result, ReplayFolder& replays,
                       Reports& reports) const;
  void offer_events(const Tally& tally, const ScenarioResult& result, Reports& reports) const;
  const SavedRun* saved_run_of(const RunRecord& run) const;  // null for a seeded run
  std::string run_command_for(std::uint64_t seed, std::int64_t runs) const;
  std::string repeat_command_for(std::int64_t index) const;
  std::string place_of_run(std::int64_t index) const;
  Replay blank_replay() const;

  const CampaignOptions& options_;
  Purpose purpose_;
  ScenarioRunner runner_;
  std::vector<InputHash> inputs_;  // as they were when they were read
  std::vector<SavedRun> saved_;
  CampaignPlan plan_;
};

}  // namespace levelsim
