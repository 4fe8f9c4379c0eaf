#pragma once

#include "sim/script/bindings/objects.h"

namespace levelsim::script {

// Of `sim`, by topic.
Members sim_time_members();
Members sim_choice_members();
Members sim_player_members();
Members sim_flow_members();
Members sim_participant_members();
Members sim_streaming_members();
Members sim_save_members();
Members sim_network_members();
Members sim_report_members();

Members player_members();
Members player_state_members();
Members player_network_members();
Members participant_members();
Members ticket_members();
Members task_members();
Members request_members();
Members machine_members();
// Whether a machine has this member of `sim` too.
bool works_on_any_machine(std::string_view member);

// A preset's name, or a file beside the scenario.
const Platform& read_platform_option(const Call& call, const Value& value);

// A list of tags, or one.
Tags read_tags(Call& call, const Value& value);

}  // namespace levelsim::script
