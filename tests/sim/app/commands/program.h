#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/scratch.h"

namespace levelsim {

// Runs the built program as a user's shell would, in a folder that holds the world `world.yaml`.
class Program : public testing::Test {
 protected:
  struct Finished {
    int status = -1;
    std::string out, err;
  };

  Program();

  Finished shell(const std::string& line) const;
  // The first scenario of the JSON report. The command must exit with `status`.
  nlohmann::json scenario_of(const std::string& line, int status) const;
  // `fields` go beside `world` and `run` in the scenario's table.
  void write_scenario(const std::string& name, const std::string& body, const std::string& fields = "") const;
  // Every file below the folder, in order.
  std::vector<std::string> files() const;

  // A lift that forgets to report in a second restart in a row.
  static const char* const forgetful_lift;
  Scratch scratch;
};

}  // namespace levelsim
