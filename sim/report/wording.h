#pragma once

// Phrases that several reports share. None is escaped.

#include <string>
#include <vector>

#include "sim/result/result.h"

namespace levelsim {

std::string grouped(std::int64_t number);                          // "12,000"
std::string counted(std::int64_t number, std::string_view thing);  // "1 run", "12,000 runs"

std::string finding_title(const Finding& finding);                                    // "soft_lock (door)"
std::string how_often(const ScenarioResult& scenario, const FindingResult& finding);  // "in 2 of 100 runs"
// So that a report with room for only a few never hides a new finding behind known ones.
std::vector<const FindingResult*> failing_first(const ScenarioResult& scenario);
std::string_view finding_label(const FindingResult& finding);  // "expected", "known", or its severity
// The commands that repeat it, or its place in a log.
std::vector<std::string> repeat_lines(const FindingResult& finding);
// The message, the advice, `repeat_lines`, and the lines of a log that led to it.
std::vector<std::string> finding_details(const FindingResult& finding);
std::string missing_message(const ScenarioResult& scenario, FindingKind kind);
std::string not_applied_message(const ScenarioResult& scenario);
std::string unlisted_message(std::size_t findings);  // for a report that has no room for them all

std::string_view verdict_word(Status status);  // "PASS", "STOP" or "FAIL"
std::string simulated_text(const Statistics& statistics);
// Each is "70 ms of 20 ms" or the like, or empty if a log gave no such figure.
std::string worst_frame_text(const ScenarioResult& scenario);
std::string peak_memory_text(const ScenarioResult& scenario);
std::vector<std::string> machine_lines(const ScenarioResult& scenario);  // one for each remote machine

std::vector<std::string> closing_remarks(const Results& results);  // on a shard and an interruption
std::string totals_text(const Results& results);                   // "2 passed, 1 failed"

// A line each, with the times aligned.
std::vector<std::string> story_lines(const Story& story);

}  // namespace levelsim
