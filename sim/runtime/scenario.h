#pragma once

#include <optional>
#include <vector>

#include "sim/model/finding.h"
#include "sim/runtime/run.h"

namespace levelsim {

struct ForeignDriver;

// A world and what to do in it, ready for any number of runs.
struct Scenario {
  std::string name;  // the file's, without its extension
  std::string path;  // of the script, or of a world given in place of one
  std::shared_ptr<const Setup> setup;
  std::int64_t runs = 1;
  std::vector<FindingKind> expect;  // it passes only if each of these turns up, and no other error
  FaultRates faults;
  std::vector<std::string> sources;  // every file that it depends on, the world's too
  std::function<std::unique_ptr<Script>()> make_script;
  std::string driver_path;                      // of the driver that it names, if any
  std::shared_ptr<const ForeignDriver> driver;  // once one is loaded, it takes the place of core
  Duration driver_time = 48s;                   // the real time that this may take over one run
};

}  // namespace levelsim
