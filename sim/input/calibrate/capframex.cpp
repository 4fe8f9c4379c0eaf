// CapFrameX's JSON, which holds PresentMon's columns as lists.

#include "sim/input/calibrate/json_capture.h"
#include "sim/input/calibrate/readers.h"

namespace levelsim::calibrate {

Capture read_capframex_json(std::string_view text, const std::string& path) {
  const nlohmann::json root = parse_json_at(text, 0, path);
  Capture capture{.column = "MsBetweenPresents"};
  FrameStream& stream = capture.streams.emplace_back();
  const nlohmann::json& process = member(member(root, "Info"), "ProcessName");
  if (process.is_string()) stream.application = process.get<std::string>();
  for (const nlohmann::json& run : member(root, "Runs")) {
    for (const nlohmann::json& time : member(member(run, "CaptureData"), "MsBetweenPresents"))
      stream.frame_ms.push_back(number_in(time, 0, max_frame_ms, path, capture.column));
  }
  capture.rows = std::ssize(stream.frame_ms);
  return capture;
}

}  // namespace levelsim::calibrate
