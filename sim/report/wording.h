#pragma once

#include <string>
#include <vector>

#include "sim/base/text.h"
#include "sim/report/result/result.h"
#include "sim/report/result/searches.h"

// Phrases that several reports share. None is escaped.

namespace levelsim {

inline constexpr std::string_view doubtful_heading =
    "These may rest on parts of the engine that levelsim does not model, so they fail nothing:";

std::string moment_text(Time time);                                              // "12.300 s"
std::string first_few(const std::vector<std::string>& names, std::size_t most);  // "a, b and 3 more"
// "70 ms (budget 20 ms)", or by how much it is over if the two would look alike.
std::string cost_text(Duration cost, Duration budget);
std::string memory_text(Bytes bytes, std::optional<Bytes> ceiling);  // "1 GB (limit 2 GB)"

std::string finding_title(const Finding& finding);                                    // "soft_lock (door)"
std::string how_often(const ScenarioResult& scenario, const FindingResult& finding);  // "in 2 of 100 runs"
// So that a report with room for only a few never hides a new finding behind known ones. Doubtful ones are
// last.
std::vector<const FindingResult*> failing_first(const ScenarioResult& scenario);
std::string_view finding_label(const FindingResult& finding);  // "expected", "known", or its severity
// The commands that repeat it, or its place in a log.
std::vector<std::string> repeat_lines(const FindingResult& finding);
// The message, the advice, `repeat_lines`, and the lines of a log that led to it.
std::vector<std::string> finding_details(const FindingResult& finding);
std::string figure_change_text(const FigureChange& change);          // "peak memory: 1 MB to 2 MB (+100.0%)"
std::vector<std::string> worse_lines(const FindingResult& finding);  // how it is worse than it was

// What fails a scenario, other than a finding or a mistake in it.
struct Shortfall {
  std::string_view type;  // the kind that was expected, or "incomplete"
  std::string message;
};
std::vector<Shortfall> shortfalls(const ScenarioResult& scenario);
std::vector<std::string> error_lines(const ScenarioResult& scenario);  // of its mistake, if it has one
std::string not_applied_reason(const ScenarioResult& scenario);
std::string not_applied_message(const ScenarioResult& scenario);  // the reason, and the kinds
std::string unlisted_message(std::size_t findings);  // for a report that has no room for them all

std::string_view verdict_word(Status status);  // "PASS", "WARN", "STOP", "FAIL" or "ERROR"
std::string simulated_text(const Statistics& statistics);
// Each is empty if a log gave no such figure.
std::string worst_frame_text(const ScenarioResult& scenario);
std::string peak_memory_text(const ScenarioResult& scenario);

// What stands right under a verdict: that the layout is assumed, each remote machine, and the load times.
struct Remark {
  std::string_view label;
  std::string text;
  bool is_warning = false;
};
std::vector<Remark> scenario_remarks(const ScenarioResult& scenario);

std::vector<std::string> closing_remarks(
    const Results& results);                      // on unused worlds, a shard, an interruption
std::string totals_text(const Results& results);  // "2 passed, 1 failed"

// A line each, with the times aligned.
std::vector<std::string> story_lines(const Story& story);

enum class CoverageDetail : std::uint8_t {
  none,
  summary,  // the totals, and the first few names of what was never reached
  tables,   // every pair and every name
};

// Printable, and not indented.
std::vector<std::string> coverage_lines(const ScenarioResult& scenario, CoverageDetail detail);

// The verdict, then what was left out, then the bounds: a line each, not escaped.
std::vector<std::string> exploration_lines(const Exploration& exploration);

// What a campaign tested of a real game. Empty for any other.
std::vector<std::string> game_lines(const ScenarioResult& scenario,
                                    CoverageDetail detail = CoverageDetail::summary);
// Empty for an event that is not a real game's, or is in no story.
std::string game_event_text(const Happening& what, const Names& names);

// What `worst` prints below a scenario's verdict, not yet escaped. Nothing for other commands.
std::vector<std::string> worst_lines(const ScenarioResult& scenario);

std::string lead_text(const LeastLead& lead);  // "cave was active 2.9 s before a player walked in"

}  // namespace levelsim
