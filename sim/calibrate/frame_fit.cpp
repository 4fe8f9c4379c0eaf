#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/calibration.h"

namespace levelsim {
namespace {

// Frames drawn evenly from base ± spread, in milliseconds. Nine in ten lie in 0.9 of that range.
struct FrameBand {
  double base = 0, spread = 0;

  explicit FrameBand(std::span<const double> frames) {
    const std::vector<double> sorted = sorted_copy(frames);
    base = nearest_rank(sorted, 500);
    spread = std::min((nearest_rank(sorted, 950) - nearest_rank(sorted, 50)) / 1.8, base);
  }
  double p95() const { return base + 0.9 * spread; }
};

Duration whole_microseconds(double milliseconds) {
  return std::chrono::microseconds(std::llround(milliseconds * 1000));
}

const FrameStream& stream_of_the_game(const Capture& capture, const std::string& application) {
  const bool is_chosen = !application.empty() && !capture.streams.front().application.empty();
  std::vector<std::string_view> names;
  for (const FrameStream& stream : capture.streams) {
    const bool is_named = equal_ignoring_case(stream.application, application) ||
                          equal_ignoring_case(stream.application, application + ".exe");
    if (is_chosen ? is_named : !equal_ignoring_case(stream.application, "dwm.exe")) return stream;
    if (std::ranges::count(names, stream.application) == 0) names.emplace_back(stream.application);
  }
  if (is_chosen)
    throw InputError({capture.path},
                     "no frames are of '" + application + "'" + suggestion(application, names));
  return capture.streams.front();
}

// Not alternate frames, which would hide how a capture drifts.
void hold_out_later_frames(std::span<const double> early, std::span<const double> late,
                           Calibration& calibration) {
  constexpr std::size_t fewest = 5;
  if (early.size() < fewest) {
    calibration.notes.emplace_back("there are too few frames to hold any out");
    return;
  }
  const FrameBand band(early);
  const FrameTimes measured = frame_times(late);
  calibration.held_out.push_back(
      {"frame", "median of the second half, from the first", relative_error(band.base, measured.median)});
  calibration.held_out.push_back(
      {"frame", "p95 of the second half, from the first", relative_error(band.p95(), measured.p95)});
}

void set_rate(Duration dearest, std::optional<int> rate, const std::string& basis, Calibration& calibration) {
  const int wanted = rate.value_or(calibration.base.frame.rate);
  const auto fits = [&](int each) { return dearest < FrameSpec{.rate = each}.budget(); };
  if (rate) calibration.set({"frame", "rate", std::to_string(*rate), basis});
  if (fits(wanted)) return;
  const std::string trouble =
      fmt::format("base frames of up to {} do not fit {} a second", to_text(dearest), wanted);
  if (rate) {
    calibration.notes.push_back(trouble + ", so the game hitches without streaming anything");
    return;
  }
  for (const int lower : {144, 120, 90, 60, 50, 40, 30, 25, 20, 15, 10, 5, 2, 1}) {
    if (!fits(lower)) continue;
    calibration.set({"frame", "rate", std::to_string(lower), "the highest usual rate that the base fits"});
    calibration.notes.push_back(fmt::format("{}, so the rate is {}; --rate sets another", trouble, lower));
    return;
  }
}

}  // namespace

void fit_frame(Calibration& calibration, const FrameFitOptions& options) {
  std::vector<double> early, late;
  std::vector<std::string> sources;
  std::optional<int> target_rate;
  std::string last_path;
  for (const Capture& capture : calibration.captures) {
    if (capture.streams.empty()) continue;
    const FrameStream& stream = stream_of_the_game(capture, options.application);
    const std::vector<double>& frames = stream.work_ms.empty() ? stream.frame_ms : stream.work_ms;
    const auto middle = frames.begin() + std::ssize(frames) / 2;
    early.insert(early.end(), frames.begin(), middle);
    late.insert(late.end(), middle, frames.end());
    const std::string source = (stream.work_ms.empty() ? capture.column : capture.work_column) +
                               (stream.application.empty() ? "" : " of " + stream.application);
    if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    if (capture.target_rate) target_rate = capture.target_rate;
    last_path = capture.path;
  }

  Duration dearest =
      options.logged_base.value_or(calibration.base.frame.base) + calibration.base.frame.spread;
  if (!late.empty()) {
    hold_out_later_frames(early, late, calibration);
    early.insert(early.end(), late.begin(), late.end());
    const FrameBand band(early);
    const Duration base = whole_microseconds(band.base), spread = whole_microseconds(band.spread);
    dearest = base + spread;
    if (dearest >= Costs::max_cost)
      throw InputError({last_path},
                       "usual frames last up to " + to_text(dearest) +
                           ", and a platform's take less than 1 s; times must be in milliseconds");
    calibration.set({"frame", "base", exact_text(base),
                     fmt::format("median of {} frames: {}", early.size(), fmt::join(sources, ", "))});
    calibration.set({"frame", "spread", exact_text(spread), "from their p5 and p95"});
    if (sources.size() > 1)
      calibration.notes.emplace_back("frames of different programs or columns were pooled");
  } else if (options.logged_base) {
    calibration.set(
        {"frame", "base", exact_text(*options.logged_base), "the event log's frames without work"});
  }
  set_rate(dearest, options.rate ? options.rate : target_rate,
           options.rate ? "--rate" : "the capture's target", calibration);
}

}  // namespace levelsim
