#pragma once

#include <string>
#include <vector>

#include "sim/base/yaml_reader.h"
#include "sim/model/platform.h"

namespace levelsim {

// The durations under `costs`.
struct CostKey {
  std::string_view key;
  Duration Costs::*cost;
  WorkKind work;
  bool is_extra = false;  // it refines the price of that work, which stays a preset's until that is restated
};

inline constexpr auto cost_keys = std::to_array<CostKey>({
    {"object", &Costs::object, WorkKind::objects},
    {"script", &Costs::script, WorkKind::scripts},
    {"collider", &Costs::collider, WorkKind::colliders},
    {"body", &Costs::body, WorkKind::bodies},
    {"destroy", &Costs::destroy, WorkKind::teardown},
    {"load", &Costs::load, WorkKind::load},
    {"disable", &Costs::disable, WorkKind::disable},
    {"reset", &Costs::reset, WorkKind::reset},
    {"sweep", &Costs::sweep, WorkKind::sweep},
    {"volume_test", &Costs::volume_test, WorkKind::volume_tests},
    {"collider_upkeep", &Costs::collider_upkeep, WorkKind::colliders, true},
    {"body_upkeep", &Costs::body_upkeep, WorkKind::bodies, true},
    {"slice", &Costs::slice, WorkKind::objects, true},
    {"regrow", &Costs::regrow, WorkKind::objects, true},
});

// All throw InputError.

// A preset's name, or a file relative to the file of `where`, which is also what errors name.
Platform read_platform(const std::string& name_or_file, const Location& where);
// These two append each file that they read to `sources`.
Platform read_platform(const std::string& name_or_file, const Location& where,
                       std::vector<std::string>& sources);
// What `platform:` holds: a name, a file or a map.
Platform read_platform(const Node& node, std::vector<std::string>& sources);

}  // namespace levelsim
