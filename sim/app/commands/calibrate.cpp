#include <fmt/format.h>
#include <filesystem>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/base/escape.h"
#include "sim/base/files.h"
#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/calibration.h"
#include "sim/calibrate/costs/cost_fit.h"
#include "sim/game/scene_timing.h"
#include "sim/world/platform_file.h"
#include "sim/world/presets.h"
#include "sim/world/world_file.h"

namespace levelsim::cli {
namespace {

struct CalibrateOptions {
  std::vector<std::string> paths;
  std::string output, json;
  std::string base = "sata_ssd";  // a preset or a file
  std::string world;              // that the event logs were written in
  std::string game, engine;
  std::string frame_event;
  std::string encoding;  // of files without a byte-order mark; empty for UTF-8
  FrameFitOptions frame;
};

// Returns the base frame, if the logs show it.
std::optional<Duration> fit_logs(const CalibrateOptions& options, const OutputFiles& files,
                                 Calibration& calibration) {
  std::vector<LogSource> logs;
  for (const Capture& capture : calibration.captures) {
    if (capture.format == CaptureFormat::event_log)
      logs.push_back({.path = capture.path, .encoding = options.encoding});
  }
  if (logs.empty()) return std::nullopt;
  if (options.world.empty())
    throw InputError({logs.front().path}, "an event log names scenes, so give their world with --world");
  const Setup setup(read_world(options.world));
  files.protect(setup.sources);

  const CostFit fit = fit_costs(setup, logs);
  const std::string basis = fmt::format("fitted to {} frames", fit.frames);
  for (const CostKey& row : cost_keys) {
    if (fit.measured[row.work])
      calibration.set({"costs", std::string(row.key), exact_text(fit.costs.*row.cost), basis});
  }
  if (fit.measured[WorkKind::objects])
    calibration.set({"costs", "doubles_at", std::to_string(fit.costs.doubles_at), basis});
  if (fit.costs.regrow > 0s)
    calibration.set({"costs", "regrow_at", std::to_string(fit.costs.regrow_at), basis});
  if (fit.held_out) {
    const std::string frames = fmt::format("of {} frames of scenes that were left out", fit.held_out->frames);
    calibration.held_out.push_back({"costs", "median " + frames, fit.held_out->median});
    calibration.held_out.push_back({"costs", "p90 " + frames, fit.held_out->p90});
  }
  calibration.notes.insert(calibration.notes.end(), fit.notes.begin(), fit.notes.end());
  return fit.measured[WorkKind::base] ? std::optional(fit.base) : std::nullopt;
}

void time_game(const CalibrateOptions& options, Calibration& calibration) {
  ProgressLine line;
  const ProgressNote progress = [&](std::string_view text) { line.show(text); };
  const game::Game game(game::open_project(options.game, {options.engine, progress}), calibration.base, {});
  game::SceneTimings timings = game::time_scenes(game, progress);
  if (timings.measured.empty()) throw InputError({options.game}, "none of this game's scenes could be timed");
  calibration.scenes = std::move(timings.measured);
  fit_scenes(calibration);
  calibration.notes.emplace_back("the scenes were timed on this machine, with nothing drawn");
  if (!timings.left_out.empty())
    calibration.notes.push_back(fmt::format("these could not be timed, and cost by their counts: {}",
                                            fmt::join(timings.left_out, ", ")));
}

Platform platform_in(const std::string& text, const std::string& path) {
  std::vector<std::string> sources;
  return read_platform(parse_document(text, {.name = path}), sources);
}

int calibrate_command(const CalibrateOptions& options) {
  check_encoding(options.encoding);
  OutputFiles files;
  OutputFile* platform_file = files.add(options.output, "-o");
  OutputFile* json_file = files.add(options.json, "--json");
  files.protect(options.paths);

  Calibration calibration{.base_name = options.base, .base = read_platform(options.base, {"--platform"})};
  // Whatever goes to a device is taken to end up in the working folder.
  const std::string home = platform_file->is_direct() ? "platform.yaml" : options.output;
  if (!find_preset(PresetKind::platform, options.base)) {
    files.protect({options.base});
    calibration.base_name = path_as_seen_from(home, options.base);
  }
  for (const std::string& path : options.paths)
    calibration.captures.push_back(read_capture(path, options.frame_event, options.encoding));
  if (!options.game.empty()) time_game(options, calibration);
  FrameFitOptions frame = options.frame;
  frame.logged_base = fit_logs(options, files, calibration);
  fit_frame(calibration, frame);
  fit_disk(calibration);

  const std::string text = platform_yaml(calibration);
  const Platform written = platform_in(text, home);
  platform_file->set_text(text);
  if (json_file != nullptr) json_file->set_text(calibration_json(calibration, written));
  files.commit();

  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(calibration_text(calibration, written)));
  if (!platform_file->is_direct()) console.say("Wrote " + printable(options.output) + "\n");
  return exit_passed;
}

Work declare_calibrate(Arguments& arguments) {
  auto& options = arguments.keep<CalibrateOptions>();
  arguments.list("FILE", "fio JSON, a folder to probe, PresentMon or Unreal CSV, Chrome traces, event logs",
                 options.paths);
  arguments.value("-o,--output", "PLATFORM", "The platform file to write; - is standard output",
                  into(options.output));
  arguments.value("--platform", "NAME|FILE",
                  "The platform that supplies the figures that are not measured (default: sata_ssd)",
                  into(options.base));
  arguments.value("--world", "WORLD", "The world that the event logs were written in", into(options.world));
  arguments.value("--game", "FOLDER", "Time each scene of this real game in its engine", into(options.game));
  add_engine_option(arguments, options.engine);
  arguments.value("--rate", "N", "The frames a second that the game aims at", [&](const std::string& text) {
    options.frame.rate = static_cast<int>(parse_count(text, 1, 1000, {"--rate"}));
  });
  arguments.value("--application", "NAME",
                  "The game among a capture's programs (default: the one with the most frames)",
                  into(options.frame.application));
  arguments.value("--frame-event", "NAME", "The event that spans a frame in a Chrome trace",
                  into(options.frame_event));
  arguments.value("--encoding", "NAME",
                  "The encoding of files without a byte-order mark, as in windows-1252 (default: UTF-8)",
                  into(options.encoding));
  arguments.value("--json", "FILE", "Write the statistics and the fit as JSON too", into(options.json));
  return [&] { return calibrate_command(options); };
}

const Registration calibrate_entry({110,
                                    "calibrate",
                                    "Write a platform file from measurements of a disk and a game",
                                    "levelsim calibrate fio.json presentmon.csv -o devkit.yaml",
                                    {"FILE|--game", "-o"},
                                    declare_calibrate});

}  // namespace
}  // namespace levelsim::cli
