// A calibration as a platform file, as text for people and as JSON.

#include "sim/calibrate/calibration.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/base/yaml_writer.h"

namespace levelsim {
namespace {

using Tree = nlohmann::ordered_json;

double four_decimals(double value) {
  const std::string text = fmt::format("{:.4f}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Tree number_or_text(const std::string& text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? Tree(number) : Tree(text);
}

std::vector<std::string_view> still_assumed(const Platform& platform) {
  std::vector<std::string_view> kinds;
  for (const WorkKind kind : all_of<WorkKind>()) {
    // A restore has no figure of its own.
    if (platform.assumed[kind] && kind != WorkKind::restore)
      kinds.push_back(kind == WorkKind::stall ? "disk" : name_of(kind));
  }
  return kinds;
}

std::string held_out_line(const HeldOut& test) {
  return fmt::format("{:.1f}% on {}: {}", 100 * test.error, test.part, test.what);
}

Tree stream_json(const FrameStream& stream, CaptureFormat format) {
  Tree json = Tree::object();
  if (format == CaptureFormat::presentmon)
    json = {{"application", stream.application},
            {"process_id", number_or_text(stream.process)},
            {"swap_chain", stream.swap_chain}};
  if (format == CaptureFormat::chrome_trace)
    json = {{"pid", number_or_text(stream.process)}, {"tid", number_or_text(stream.thread)}};
  const FrameTimes times = frame_times(stream.frame_ms);
  json.update({{"frames", stream.frame_ms.size()},
               {"mean_ms", four_decimals(times.mean)},
               {"median_ms", four_decimals(times.median)},
               {"p95_ms", four_decimals(times.p95)},
               {"p99_ms", four_decimals(times.p99)},
               {"worst_ms", four_decimals(times.worst)},
               {"worst_index", times.worst_index}});
  return json;
}

Tree times_json(const std::optional<ReadTimes>& times) {
  if (!times) return nullptr;
  const auto at = [&](double percent) { return std::llround(times->at(percent)); };
  return {{"mean", times->mean}, {"p50", at(50)},     {"p95", at(95)},
          {"p99", at(99)},       {"p99_9", at(99.9)}, {"max", std::llround(times->most)}};
}

std::string times_text(const std::optional<ReadTimes>& times) {
  if (!times) return "not measured";
  const auto time = [](double nanoseconds) { return to_text(Duration(std::llround(nanoseconds))); };
  if (times->percentiles.empty()) return "mean " + time(times->mean);
  return fmt::format("mean {}, median {}, p99 {}", time(times->mean), time(times->at(50)),
                     time(times->at(99)));
}

Tree job_json(const DiskJob& job) {
  const Tree read{{"io_bytes", job.bytes},
                  {"runtime_ms", std::llround(job.runtime_ms)},
                  {"bw_kib_s", job.kib_per_s},
                  {"bytes_per_s", std::llround(job.bytes_per_s())},
                  {"iops", job.reads_per_s},
                  {"clat_ns", times_json(job.completion)},
                  {"lat_ns", times_json(job.latency)}};
  return {{"name", job.name},     {"rw", job.pattern},          {"bs", job.block_text},
          {"iodepth", job.depth}, {"in_flight", job.in_flight}, {"read", read}};
}

Tree capture_json(const Capture& capture) {
  Tree json{{"path", capture.path}, {"kind", name_of(capture.format)}};
  if (capture.format == CaptureFormat::fio) {
    json.update({{"fio_version", capture.fio_version}, {"leading_text", capture.leading_text}});
  } else if (capture.format == CaptureFormat::chrome_trace) {
    json.update({{"events", capture.events},
                 {"complete_events", capture.complete_events},
                 {"frame_event", capture.column}});
  } else if (!capture.streams.empty()) {
    json.update({{"column", capture.column}, {"rows", capture.rows}, {"skipped_rows", capture.skipped_rows}});
  }
  for (const FrameStream& stream : capture.streams)
    json["streams"].push_back(stream_json(stream, capture.format));
  for (const DiskJob& job : capture.jobs) json["jobs"].push_back(job_json(job));
  return json;
}

std::string capture_text(const Capture& capture) {
  constexpr std::size_t most_streams = 8;
  std::string text = fmt::format("{} ({})\n", capture.path, name_of(capture.format));
  for (const FrameStream& stream :
       std::span(capture.streams).first(std::min(capture.streams.size(), most_streams))) {
    const FrameTimes times = frame_times(stream.frame_ms);
    const std::string name = !stream.application.empty() ? stream.application + " " + stream.swap_chain
                             : !stream.thread.empty()    ? capture.column + " on thread " + stream.thread
                                                         : capture.column;
    text += fmt::format("  {}: {} frames; mean {}, median {}, p95 {}, p99 {}, worst {} ms\n", name,
                        stream.frame_ms.size(), four_decimals(times.mean), four_decimals(times.median),
                        four_decimals(times.p95), four_decimals(times.p99), four_decimals(times.worst));
  }
  if (capture.streams.size() > most_streams)
    text += fmt::format("  and {} smaller streams\n", capture.streams.size() - most_streams);
  if (capture.skipped_rows > 0)
    text += fmt::format("  {} of {} rows have no frame time\n", capture.skipped_rows, capture.rows);
  for (const DiskJob& job : capture.jobs) {
    text += fmt::format("  {}: {} {} at depth {}: {}/s, {:.1f} reads a second; latency {}\n", job.name,
                        job.block_text, job.pattern, job.in_flight,
                        to_text(Bytes{std::llround(job.bytes_per_s())}), job.reads_per_s,
                        times_text(job.latency));
  }
  return text;
}

std::string scenes_text(std::vector<SceneMeasurement> scenes) {
  constexpr std::size_t most_shown = 5;
  if (scenes.empty()) return "";
  std::string text = fmt::format("Timed {}; the costliest to add:\n", counted(std::ssize(scenes), "scene"));
  std::ranges::stable_sort(scenes, std::greater(),
                           [](const SceneMeasurement& scene) { return scene.took.add; });
  for (const auto& [counts, took] : std::span(scenes).first(std::min(scenes.size(), most_shown))) {
    text +=
        fmt::format("  {}: {}; load {}, add {}, free {}\n", counts.scene, counted(counts.objects, "object"),
                    to_text(took.load), to_text(took.add), to_text(took.free));
  }
  return text;
}

}  // namespace

void Calibration::set(const PlatformFigure& figure) {
  std::erase_if(figures, [&](const PlatformFigure& old) {
    return old.section == figure.section && old.key == figure.key;
  });
  figures.push_back(figure);
}

std::string platform_yaml(const Calibration& calibration) {
  std::string text = "# Written by `levelsim calibrate`. What is not stated here is the preset's.\n";
  for (const Capture& capture : calibration.captures)
    text += yaml_comment_line(fmt::format("from {} ({})", capture.path, name_of(capture.format)));
  for (const HeldOut& test : calibration.held_out) text += yaml_comment_line("error " + held_out_line(test));
  for (const std::string& note : calibration.notes) text += yaml_comment_line("note: " + note);
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1 << "preset" << YamlText{calibration.base_name};
  for (const std::string section : {"frame", "disk", "costs"}) {
    if (std::ranges::count(calibration.figures, section, &PlatformFigure::section) == 0) continue;
    out << section << YAML::BeginMap;
    for (const PlatformFigure& figure : calibration.figures) {
      if (figure.section == section)
        out << figure.key << figure.value << YAML::Comment(printable(figure.basis));
    }
    out << YAML::EndMap;
  }
  if (!calibration.scenes.empty()) {
    out << "scene_costs" << YAML::BeginMap;
    for (const auto& [counts, took] : calibration.scenes) {
      out << YamlText{counts.scene} << YAML::Flow << YAML::BeginMap << "load" << exact_text(took.load)
          << "add" << exact_text(took.add) << "free" << exact_text(took.free) << YAML::EndMap;
    }
    out << YAML::EndMap;
  }
  return text + emitted_text(out << YAML::EndMap);
}

std::string calibration_text(const Calibration& calibration, const Platform& written) {
  std::string text;
  for (const Capture& capture : calibration.captures) text += capture_text(capture);
  text += scenes_text(calibration.scenes) + "Fitted\n";
  for (const PlatformFigure& figure : calibration.figures)
    text += fmt::format("  {}.{}: {}\n", figure.section, figure.key, figure.value);
  if (!calibration.held_out.empty()) text += "Error on what was not fitted\n";
  for (const HeldOut& test : calibration.held_out) text += "  " + held_out_line(test) + "\n";
  if (const std::vector<std::string_view> kinds = still_assumed(written); !kinds.empty())
    text += fmt::format("Still assumed, from {}: {}\n", calibration.base.name, fmt::join(kinds, ", "));
  for (const std::string& note : calibration.notes) text += "note: " + note + "\n";
  return text;
}

std::string calibration_json(const Calibration& calibration, const Platform& written) {
  Tree json{{"format", 1},
            {"captures", Tree::array()},
            {"platform", {{"preset", calibration.base_name}}},
            {"held_out", Tree::array()},
            {"assumed", still_assumed(written)},
            {"notes", calibration.notes}};
  for (const Capture& capture : calibration.captures) json["captures"].push_back(capture_json(capture));
  for (const PlatformFigure& figure : calibration.figures)
    json["platform"][figure.section][figure.key] = number_or_text(figure.value);
  for (const auto& [counts, took] : calibration.scenes) {
    json["platform"]["scene_costs"][counts.scene] = {
        {"load", exact_text(took.load)}, {"add", exact_text(took.add)}, {"free", exact_text(took.free)}};
  }
  for (const HeldOut& test : calibration.held_out)
    json["held_out"].push_back(
        {{"part", test.part}, {"what", test.what}, {"error", four_decimals(test.error)}});
  return json.dump(2, ' ', false, Tree::error_handler_t::replace) + "\n";
}

}  // namespace levelsim
