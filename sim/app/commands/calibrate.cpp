#include "sim/base/unit_text.h"
#include "sim/app/commands/arguments.h"
#include "sim/app/calibrate_command.h"

namespace levelsim::cli {
namespace {

Work declare_calibrate(Arguments& arguments) {
  auto& options = arguments.keep<CalibrateOptions>();
  arguments.list("FILE", "fio JSON, a folder to probe, PresentMon or Unreal CSV, Chrome traces, event logs",
                 options.paths);
  arguments.value("-o,--output", "PLATFORM", "The platform file to write; - is standard output",
                  into(options.output));
  arguments.value("--platform", "NAME|FILE", "What gives the figures that are not measured (sata_ssd)",
                  into(options.base));
  arguments.value("--world", "WORLD", "The world that the event logs were written in", into(options.world));
  arguments.value("--rate", "N", "The frames a second that the game aims at", [&](const std::string& text) {
    options.frame.rate = static_cast<int>(parse_count(text, 1, 1000, {"--rate"}));
  });
  arguments.value("--application", "NAME",
                  "The game among a capture's programs (the one with the most frames)",
                  into(options.frame.application));
  arguments.value("--frame-event", "NAME", "The event that spans a frame in a Chrome trace",
                  into(options.frame_event));
  arguments.value("--encoding", "NAME", "Of files without a byte-order mark, as windows-1252 (UTF-8)",
                  into(options.encoding));
  arguments.value("--json", "FILE", "Write the statistics and the fit as JSON too", into(options.json));
  return [&] { return calibrate_command(options); };
}

const Registration calibrate_entry({110,
                                    "calibrate",
                                    "Write a platform file from measurements of a disk and a game",
                                    "levelsim calibrate fio.json presentmon.csv -o devkit.yaml",
                                    {"FILE", "-o"},
                                    declare_calibrate});

}  // namespace
}  // namespace levelsim::cli
