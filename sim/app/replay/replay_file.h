#pragma once

#include "sim/base/yaml_reader.h"
#include "sim/base/yaml_writer.h"
#include "sim/report/result/run_settings.h"
#include "sim/runtime/run.h"
#include "sim/search/tally.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

inline constexpr int replay_format = 1;

struct InputHash {
  std::string path;
  std::string hash;  // of a library's bytes, or of the decoded text, so neither line endings nor the encoding
                     // change it
};

std::vector<InputHash> hash_inputs(const std::vector<std::string>& paths);
// Its sources, and its game as a whole.
std::vector<InputHash> inputs_of(const Scenario& scenario);

// A saved run. Here paths are as the program can open them; in the file they are relative to the file.
struct Replay {
  std::string scenario;
  RunSettings settings;  // with the scenario's own faults
  std::vector<InputHash> inputs;
  Finding finding;
  RunRecord run;                   // its seed and tapes
  bool is_record = false;          // `worst` saved it for a figure, so `finding` has no kind or severity
  bool has_linked_driver = false;  // a program of the studio's own saved it, with a driver that has no file
};

// The text of the file that is to be at `path`. It hashes the files that the run read, beside `inputs`. The
// story is for people, and is not read back.
std::string replay_yaml(const Replay& replay, const Story& story, const std::string& path);

// If the scenario is not where the file says, but one of that name is beside the file, the file has been
// moved there, and that is the one. `game` takes the place of the folder of a game that was roamed. Throws
// InputError.
Replay read_replay(const std::string& path, const std::string& game = {});

// Tells a replay file from a world or anything else, without parsing it.
bool is_replay_file(const std::string& path);

}  // namespace levelsim

// The `choices` of a replay file.

namespace levelsim {

void emit_choices(YAML::Emitter& yaml, const Tapes& tapes);
// Throws InputError.
Tapes read_choices(const Node& choices);

}  // namespace levelsim
