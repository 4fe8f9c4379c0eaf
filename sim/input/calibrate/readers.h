#pragma once

// One reader for each format. Each throws InputError.

#include "sim/input/calibrate/capture.h"

namespace levelsim::calibrate {

// Nothing if the text has no header of PresentMon's or Unreal's.
std::optional<Capture> read_frame_table(std::string_view text, const std::string& path);
Capture read_capframex_json(std::string_view text, const std::string& path);
Capture read_chrome_trace(std::string_view text, const std::string& path, const std::string& frame_event);
Capture read_fio(std::string_view text, const std::string& path);
// Reads from the files below a folder for about two seconds, and writes nothing.
Capture probe_folder(const std::string& path);

}  // namespace levelsim::calibrate
