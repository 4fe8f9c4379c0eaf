#pragma once

// Measurements as their tools wrote them, before anything is fitted.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/input_error.h"
#include "sim/model/enum_names.h"

namespace levelsim {

enum class CaptureFormat : std::uint8_t { presentmon, unreal_csv, chrome_trace, fio, probe, event_log };
constexpr auto spellings(CaptureFormat /*tag*/) {
  return spelt("presentmon", "unreal-csv", "chrome-trace", "fio", "probe", "event-log");
}

// The frames of one swap chain, or of one thread.
struct FrameStream {
  std::string application, swap_chain;
  std::string process, thread;  // as written: nearly always numbers
  std::vector<double> frame_ms;
  std::vector<double> work_ms;  // without waits for the display, if the frames have any and the capture tells
};

// How long a job's reads took, in nanoseconds.
struct ReadTimes {
  double mean = 0, most = 0;
  std::map<double, double> percentiles;

  // The nearest that was recorded at or above `percent`; the mean if none was.
  double at(double percent) const;
};

// One pattern of reads, and how the disk did.
struct DiskJob {
  std::string name, pattern, block_text;
  std::int64_t block = 4096;   // bytes a read
  std::int64_t depth = 1;      // as asked for
  std::int64_t in_flight = 1;  // as the capture shows
  std::size_t wave = 0;        // the jobs of a capture that ran at the same time have the same
  bool direct = false;         // past the system's cache
  bool paced = false;          // held to a rate, so its speed is not the disk's
  std::int64_t bytes = 0, kib_per_s = 0;
  double runtime_ms = 0, reads_per_s = 0;
  // From submission and from the request; none if they were not measured.
  std::optional<ReadTimes> completion, latency;

  double bytes_per_s() const { return static_cast<double>(bytes) * 1000 / runtime_ms; }
};

struct Capture {
  std::string path;
  CaptureFormat format = CaptureFormat::presentmon;

  std::string column, work_column;               // or the event that is a frame
  std::int64_t rows = 0, skipped_rows = 0;       // of a table
  std::int64_t events = 0, complete_events = 0;  // of a trace
  std::optional<int> target_rate;
  std::vector<FrameStream> streams;  // largest first

  std::string fio_version;
  bool leading_text = false;
  std::vector<DiskJob> jobs;
};

inline constexpr double max_frame_ms = 3'600'000;
inline constexpr std::size_t max_frame_streams = 10'000;

// `text` may be in any of the formats; of an event log only the format is noted. `frame_event` names a
// trace's frames, or is empty for the usual names. Throws InputError, which names `path`.
Capture parse_capture(std::string_view text, const std::string& path, const std::string& frame_event = {});
// The same for a file, in the `encoding` of --encoding. A folder is probed, and "-" is taken for an event
// log.
Capture read_capture(const std::string& path, const std::string& frame_event = {},
                     const std::string& encoding = {});

// The readers of each format, between which `read_capture` picks.
namespace calibrate {

// Nothing if the text has no header of PresentMon's or Unreal's.
std::optional<Capture> read_frame_table(std::string_view text, const std::string& path);
Capture read_capframex_json(std::string_view text, const std::string& path);
Capture read_chrome_trace(std::string_view text, const std::string& path, const std::string& frame_event);
Capture read_fio(std::string_view text, const std::string& path);
// Reads from the files below a folder for about two seconds, and writes nothing.
Capture probe_folder(const std::string& path);

}  // namespace calibrate

// No frame is left out.
struct FrameTimes {
  double mean = 0, median = 0, p95 = 0, p99 = 0, worst = 0;
  std::size_t worst_index = 0;
};
FrameTimes frame_times(std::span<const double> frame_ms);

// The value at position ceil(per_mille / 1000 * n), from 1. The list is not empty.
double nearest_rank(std::span<const double> sorted, std::size_t per_mille);
std::vector<double> sorted_copy(std::span<const double> values);

}  // namespace levelsim
