#pragma once

#include "sim/calibrate/calibration.h"

namespace levelsim {

struct CalibrateOptions {
  std::vector<std::string> paths;
  std::string output, json;
  std::string base = "sata_ssd";  // a preset or a file
  std::string world;              // that the event logs were written in
  std::string frame_event;
  std::string encoding;  // of files without a byte-order mark; empty for UTF-8
  FrameFitOptions frame;
};

int calibrate_command(const CalibrateOptions& options);

}  // namespace levelsim
