// Tables with a row for each frame: PresentMon's, with those of OCAT and CapFrameX, and Unreal's CSV
// profiler's.

#include <algorithm>

#include "sim/base/csv_reader.h"
#include "sim/base/json_reader.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/capture.h"

namespace levelsim::calibrate {
namespace {

using Column = std::optional<std::size_t>;

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return equal_ignoring_case(cell, word); });
}

bool is_frame_table_title(std::string_view cell) {
  return is_one_of(cell, {"MsBetweenPresents", "FrameTime", "Application", "ProcessID", "SwapChainAddress",
                          "EVENTS", "GameThreadTime"});
}

// Whether a stream's frames waited for the display, by what most of them say.
class SyncVote {
 public:
  // PresentMon writes -1 where it did not see the interval, which a tool may save as unsigned.
  void add(double interval) {
    if (interval < 0 || interval >= 0x7FFF'FFFF) return;
    lead_ += interval >= 1 ? 1 : -1;
    is_known_ = true;
  }

  // Keeps the work only where it is the better measure of a frame. If no frame says, it may have waited.
  void settle(FrameStream& stream) const {
    if ((is_known_ && lead_ <= 0) || 2 * stream.work_ms.size() < stream.frame_ms.size())
      stream.work_ms.clear();
  }

 private:
  std::int64_t lead_ = 0;  // frames that waited, less those that did not
  bool is_known_ = false;
};

class FrameTable {
 public:
  // At the header.
  FrameTable(CsvReader& csv, std::size_t time_column)
      : csv_(csv),
        time_(time_column),
        application_(csv.column("Application")),
        process_(csv.column("ProcessID")),
        swap_chain_(csv.column("SwapChainAddress")),
        sync_(csv.column("SyncInterval")),
        in_present_(csv.column("MsInPresentAPI")) {
    const bool is_unreal = !application_ && (csv.column("EVENTS") || csv.column("GameThreadTime"));
    capture_.format = is_unreal ? CaptureFormat::unreal_csv : CaptureFormat::presentmon;
    capture_.column = csv.cell(time_);
    for (const char* title : {"GameThreadTime", "MsCPUBusy", "CPUBusy"})
      work_ = work_ ? work_ : csv.column(title);
    if (work_) {
      capture_.work_column = csv.cell(*work_);
    } else if (in_present_) {
      capture_.work_column = capture_.column + " less " + std::string(csv.cell(*in_present_));
    }
  }

  Capture read() {
    while (csv_.next()) {
      if (csv_.cell(0).starts_with('[')) {
        read_metadata();
      } else if (!csv_.cell(0).starts_with("//") && !equal_ignoring_case(csv_.cell(time_), capture_.column)) {
        read_frame();
      }
    }
    for (std::size_t i = 0; i < capture_.streams.size(); ++i) synced_[i].settle(capture_.streams[i]);
    return std::move(capture_);
  }

 private:
  std::string text_in(Column column) const { return column ? std::string(csv_.cell(*column)) : ""; }

  bool has_value(Column column) const { return column && !is_one_of(csv_.cell(*column), {"", "NA", "N/A"}); }

  std::optional<double> time_in(Column column, std::string_view key) const {
    if (!has_value(column)) return std::nullopt;
    return csv_.number(*column, 0, max_frame_ms, key);
  }

  // Unreal's last row, as "[platform],Windows,[targetframerate],60".
  void read_metadata() {
    const Column key = csv_.column("[targetframerate]");
    if (!key || csv_.cell(*key + 1).empty()) return;
    const double rate = csv_.number(*key + 1, 0, 1e6, "targetframerate");
    if (rate >= 1 && rate <= 1000) capture_.target_rate = static_cast<int>(std::lround(rate));
  }

  void read_frame() {
    ++capture_.rows;
    const std::optional<double> time = time_in(time_, capture_.column);
    if (!time || is_one_of(csv_.cell(0), {"Total", "Sum", "Average"})) {
      ++capture_.skipped_rows;
      return;
    }
    const std::array<std::string, 3> key{text_in(application_), text_in(process_), text_in(swap_chain_)};
    const std::size_t index = indices_.try_emplace(key, indices_.size()).first->second;
    if (index == max_frame_streams) throw InputError(csv_.where(), "the capture has too many swap chains");
    if (index == capture_.streams.size()) {
      capture_.streams.push_back({.application = key[0], .swap_chain = key[2], .process = key[1]});
      synced_.emplace_back();
    }
    FrameStream& stream = capture_.streams[index];
    stream.frame_ms.push_back(*time);
    if (has_value(sync_)) synced_[index].add(csv_.number(*sync_, -1e10, 1e10, "SyncInterval"));
    if (const std::optional<double> work = time_in(work_, capture_.work_column)) {
      stream.work_ms.push_back(*work);
    } else if (const std::optional<double> waited = time_in(in_present_, "MsInPresentAPI")) {
      stream.work_ms.push_back(std::max(*time - *waited, 0.0));
    }
  }

  CsvReader& csv_;
  std::size_t time_;
  Column application_, process_, swap_chain_, sync_, in_present_, work_;
  Capture capture_;
  std::map<std::array<std::string, 3>, std::size_t> indices_;
  std::vector<SyncVote> synced_;  // for each stream
};

}  // namespace

std::optional<Capture> read_frame_table(std::string_view text, const std::string& path) {
  CsvReader csv(text, path);
  if (!csv.find_header(is_frame_table_title)) return std::nullopt;
  const Column time =
      csv.column("MsBetweenPresents") ? csv.column("MsBetweenPresents") : csv.column("FrameTime");
  if (!time) throw InputError(csv.where(), "the header has no MsBetweenPresents or FrameTime column");
  return FrameTable(csv, *time).read();
}

// CapFrameX's JSON holds PresentMon's columns as lists.
Capture read_capframex_json(std::string_view text, const std::string& path) {
  const JsonDocument document(text, path, {.allows_text_after = true});
  Capture capture{.column = "MsBetweenPresents", .work_column = "MsBetweenPresents less MsInPresentAPI"};
  FrameStream& stream = capture.streams.emplace_back();
  stream.application = document.root()["Info"]["ProcessName"].literal();
  SyncVote synced;
  for (const JsonValue run : document.root()["Runs"].items()) {
    const JsonValue columns = run["CaptureData"];
    std::size_t frame = stream.frame_ms.size();
    for (const JsonValue time : columns[capture.column].items())
      stream.frame_ms.push_back(time.number(0, max_frame_ms));
    for (const JsonValue waited : columns["MsInPresentAPI"].items()) {
      if (frame < stream.frame_ms.size())
        stream.work_ms.push_back(std::max(stream.frame_ms[frame++] - waited.number(0, max_frame_ms), 0.0));
    }
    for (const JsonValue interval : columns["SyncInterval"].items()) synced.add(interval.number_or(-1));
  }
  synced.settle(stream);
  capture.rows = std::ssize(stream.frame_ms);
  return capture;
}

}  // namespace levelsim::calibrate
