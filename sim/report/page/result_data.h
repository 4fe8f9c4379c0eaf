#pragma once

// Results as assets/findings.js and assets/coverage.js read them. Members come without their braces.

#include <string>

#include "sim/report/result/result.h"

namespace levelsim::page {

// All but the findings, of which `unlisted` are not on the page.
std::string scenario_members(const ScenarioResult& scenario, std::size_t unlisted);
std::string finding_members(const ScenarioResult& scenario, const FindingResult& finding);
// The lines that are nearest to the finding and fit in `room` bytes.
std::string story_data(const Story& story, std::size_t room);

}  // namespace levelsim::page
