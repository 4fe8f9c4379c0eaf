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
// The message, the advice and the commands that repeat it, a line each.
std::vector<std::string> finding_details(const FindingResult& finding);
std::string missing_message(const ScenarioResult& scenario, FindingKind kind);

// A line each, with the times aligned.
std::vector<std::string> story_lines(const Story& story);

}  // namespace levelsim
