#pragma once

// The `choices` of a replay file.

#include "sim/base/yaml_writer.h"
#include "sim/base/yaml_reader.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

void emit_choices(YAML::Emitter& yaml, const Tapes& tapes);
// Throws InputError.
Tapes read_choices(const Node& choices);

}  // namespace levelsim
