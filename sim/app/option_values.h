#pragma once

// The values of options, from text and back. Each parser throws an InputError that names its option.

#include "sim/app/options.h"

namespace levelsim {

std::uint64_t parse_seed(std::string_view text);
std::int64_t parse_runs(std::string_view text);
std::int64_t parse_bound(std::string_view text, std::int64_t low, const std::string& option);
int parse_jobs(std::string_view text);
Shard parse_shard(std::string_view text);                                    // "2/8"
Duration parse_wall_time(std::string_view text, const std::string& option);  // more than zero
void parse_faults(std::string_view text, FaultOverrides& faults);            // "silent=0.1,late=5%"
int parse_players(std::string_view text);
void parse_actions(std::string_view text, std::vector<RoamAction>& actions);  // "walk,sprint"
void parse_interrupts(std::string_view text, Interrupts& interrupts);         // "restart,transition"
void parse_tolerances(std::string_view text, Tolerances& tolerances);  // "10%", or "frame=1ms,memory=2%"

// Adds those of "ps4,switch" that are new. The name of a file that exists is not split.
void parse_platforms(const std::string& text, std::vector<std::string>& platforms);

// Each part without the spaces around it.
std::vector<std::string> split_at_commas(std::string_view text);

std::string chance_text(Chance chance);     // exact, as "0.1"
std::string wall_time_text(Duration time);  // exact, as "1500ms"
std::string faults_text(const FaultOverrides& faults);

}  // namespace levelsim
