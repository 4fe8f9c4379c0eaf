#pragma once

#include "sim/app/output/reports.h"
#include "sim/app/replay/replay_folder.h"
#include "sim/app/replay/saved_run.h"
#include "sim/search/campaign.h"

namespace levelsim {

enum class Purpose : std::uint8_t { run, fuzz, worst, explore };
constexpr auto spellings(Purpose /*tag*/) { return spelt("run", "fuzz", "worst", "explore"); }

// A run that kept killing its worker, or hung. The campaign goes on without it, and counts as interrupted.
struct LostRun {
  TaskFailure failure;
  std::string place;  // its seed, and how to repeat it
};

// Where a campaign's products go. Any may be left out.
struct CampaignOutputs {
  ReplayFolder* replays = nullptr;  // with it, each serious finding is shrunk and saved
  Reports* reports = nullptr;       // is offered the runs to draw
  bool stories = false;             // each finding's headline gets its story
};

// One scenario's campaign, for the commands and the library: it plays the saved replays and the runs, shrinks
// the findings, tells their stories and saves them.
class ScenarioCampaign {
 public:
  // So many `campaigns` share the options' time. The options must outlive this. Throws InputError.
  ScenarioCampaign(const Scenario& scenario, const CampaignOptions& options, Purpose purpose,
                   ReplayFinder& finder, std::int64_t campaigns = 1);

  // Every file that has been read for it.
  std::vector<std::string> sources() const;
  // What is known before any run.
  ScenarioResult blank_result() const;
  // Completes a blank result. Throws InputError for a mistake in the scenario.
  std::vector<LostRun> run(ScenarioResult& result, const CampaignOutputs& outputs) const;

 private:
  // A run whose story is wanted, with the stem of its replay file if it is to have one.
  struct StoryRequest {
    Example example;
    Occurrence* occurrence;
    std::string stem;
  };

  CampaignRecord record() const;
  std::string identity() const;
  Tally play_all(ScenarioResult& result, bool shrinks, std::vector<LostRun>& lost) const;
  void take_tally(const Tally& tally, ScenarioResult& result) const;
  std::vector<std::optional<Example>> shrink(const Tally& tally, ScenarioResult& result) const;
  std::vector<StoryRequest> plan_story_requests(const Tally& tally,
                                                const std::vector<std::optional<Example>>& shrunk,
                                                ScenarioResult& result, const CampaignOutputs& outputs) const;
  void tell_and_save(const std::vector<StoryRequest>& story_requests, const CampaignOutputs& outputs) const;
  void offer_events(const Tally& tally, const ScenarioResult& result, Reports& reports) const;
  const SavedRun* saved_run_of(const RunRecord& run) const;  // null for a seeded run
  const ScenarioRunner& runner_of(const RunRecord& run) const;
  std::string run_command_for(std::uint64_t seed, std::int64_t runs) const;
  std::string repeat_command_for(const RunRecord& run) const;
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
