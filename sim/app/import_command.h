#pragma once

#include <string>

#include "sim/import/import.h"

namespace levelsim {

struct ImportCommandOptions {
  ProjectSource project;
  std::string world, json;
  std::string settings;  // the world for the user's own values, which is started if it is not there
};

int import_command(const ImportCommandOptions& options);

}  // namespace levelsim
