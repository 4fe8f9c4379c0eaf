#pragma once

#include "sim/report/result/result.h"

namespace levelsim {

// What `worst` prints below a scenario's verdict, not yet escaped. Nothing for other commands.
std::vector<std::string> worst_lines(const ScenarioResult& scenario);

std::string lead_text(const LeastLead& lead);  // "cave was active 2.9 s before a player walked in"

}  // namespace levelsim
