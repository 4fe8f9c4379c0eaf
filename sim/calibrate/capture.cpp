#include <algorithm>
#include <filesystem>
#include <vector>

#include "sim/base/text_file.h"
#include "sim/calibrate/capture.h"

namespace levelsim {
namespace {

Capture read_by_content(std::string_view text, const std::string& path, const std::string& frame_event) {
  using namespace calibrate;
  const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
  const std::string_view head = text.substr(start, 65'536), first_line = head.substr(0, head.find('\n'));
  const auto has = [](std::string_view part, std::string_view word) {
    return part.find(word) != std::string_view::npos;
  };
  if (has(head, "\"fio version\"")) return read_fio(text, path);
  if (head.starts_with('{') || head.starts_with('[')) {
    if (has(text, "\"traceEvents\"") || (head.starts_with('[') && has(head, "\"ph\"")))
      return read_chrome_trace(text, path, frame_event);
    if (has(text, "\"CaptureData\"")) return read_capframex_json(text, path);
    if (head.starts_with('{') && has(first_line, "\"event\"")) return {.format = CaptureFormat::event_log};
  }
  if (std::optional<Capture> table = read_frame_table(text, path)) return std::move(*table);
  if (has(head, "\"t_us\"") && has(head, "\"event\"")) return {.format = CaptureFormat::event_log};
  if (head.empty()) throw InputError({path}, "the file is empty");
  if (has(head, "Run status group"))
    throw InputError({path}, "this is fio's plain report; run it with --output-format=json");
  throw InputError({path},
                   "this is not fio JSON, a Chrome trace, an event log, or a table with a MsBetweenPresents "
                   "or FrameTime column");
}

// Keeps what each addition rounds away, so that the order of the frames does not reach the fourth decimal.
double careful_sum(std::span<const double> values) {
  double sum = 0, lost = 0;
  for (const double value : values) {
    const double next = sum + value;
    lost += std::min(sum, value) - (next - std::max(sum, value));
    sum = next;
  }
  return sum + lost;
}

}  // namespace

double ReadTimes::at(double percent) const {
  const auto found = percentiles.lower_bound(percent);
  if (found != percentiles.end()) return found->second;
  return percentiles.empty() ? mean : most;
}

Capture parse_capture(std::string_view text, const std::string& path, const std::string& frame_event) {
  Capture capture = read_by_content(text, path, frame_event);
  capture.path = path;
  std::erase_if(capture.streams, [](const FrameStream& stream) { return stream.frame_ms.empty(); });
  std::ranges::stable_sort(capture.streams, std::ranges::greater(),
                           [](const FrameStream& stream) { return stream.frame_ms.size(); });
  if (capture.format < CaptureFormat::fio && capture.streams.empty())
    throw InputError({path}, "the capture has no frames");
  return capture;
}

Capture read_capture(const std::string& path, const std::string& frame_event, const std::string& encoding) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return calibrate::probe_folder(path);
  // Only a log is read piece by piece, so only a log can be this large.
  const bool is_huge = std::filesystem::is_regular_file(path, ignored) &&
                       std::filesystem::file_size(path, ignored) > max_text_file_size;
  if (path == "-" || (is_huge && path.ends_with(".jsonl")))
    return {.path = path, .format = CaptureFormat::event_log};
  return parse_capture(read_encoded_file(path, encoding), path, frame_event);
}

std::vector<double> sorted_copy(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return sorted;
}

double nearest_rank(std::span<const double> sorted, std::size_t per_mille) {
  return sorted[std::max<std::size_t>((per_mille * sorted.size() + 999) / 1000, 1) - 1];
}

FrameTimes frame_times(std::span<const double> frame_ms) {
  const std::vector<double> sorted = sorted_copy(frame_ms);
  return {.mean = careful_sum(frame_ms) / static_cast<double>(frame_ms.size()),
          .median = nearest_rank(sorted, 500),
          .p95 = nearest_rank(sorted, 950),
          .p99 = nearest_rank(sorted, 990),
          .worst = sorted.back(),
          .worst_index = static_cast<std::size_t>(std::ranges::max_element(frame_ms) - frame_ms.begin())};
}

}  // namespace levelsim
