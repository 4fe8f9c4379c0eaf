#pragma once

// A platform's figures, fitted to captures.

#include "sim/calibrate/capture.h"
#include "sim/model/game.h"
#include "sim/model/platform.h"

namespace levelsim {

// A prediction of something that the fit had not seen.
struct HeldOut {
  std::string part;  // "frame", "disk" or "costs"
  std::string what;
  double error = 0;  // relative: 0.1 is 10%
};

// One key of the platform file.
struct PlatformFigure {
  std::string section, key, value;
  std::string basis;  // what it was taken from
};

struct Calibration {
  std::string base_name;  // the preset or file that gives whatever was not measured
  Platform base;
  std::vector<Capture> captures;
  std::vector<SceneMeasurement> scenes;  // of a real game
  std::vector<PlatformFigure> figures;
  std::vector<HeldOut> held_out;
  std::vector<std::string> notes;

  // A later figure takes the place of an earlier one.
  void set(const PlatformFigure& figure);
};

struct FrameFitOptions {
  std::string application;  // empty: the one with the most frames, the desktop's compositor aside
  std::optional<int> rate;
  std::optional<Duration> logged_base;  // serves if there is no capture of frames
};

// Each adds what the captures say of its part, and nothing if they say nothing. Both throw InputError.
void fit_frame(Calibration& calibration, const FrameFitOptions& options);
void fit_disk(Calibration& calibration);
// The prices of objects, from its scenes, of which there must be one.
void fit_scenes(Calibration& calibration);

// `written` is what the platform file reads as. Names in the text for people are not escaped.
std::string platform_yaml(const Calibration& calibration);
std::string calibration_text(const Calibration& calibration, const Platform& written);
std::string calibration_json(const Calibration& calibration, const Platform& written);

inline double relative_error(double predicted, double measured) {
  return measured > 0 ? std::abs(predicted - measured) / measured : 0;
}

}  // namespace levelsim
