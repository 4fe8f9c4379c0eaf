// The JSON that fio 3 writes.

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/json_reader.h"
#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/capture.h"

namespace levelsim::calibrate {
namespace {

class FioJob {
 public:
  FioJob(JsonValue root, JsonValue job) : globals_(root["global options"]), job_(job), read_(job["read"]) {}

  bool has_reads() const { return read_["io_bytes"].number_or(0) > 0 && read_["runtime"].number_or(0) > 0; }

  DiskJob take() const {
    DiskJob job{.name = job_["jobname"].literal(),
                .pattern = option("rw", option("readwrite", "read")),
                .block_text = option("bs", option("blocksize", "4k")),
                .depth = parse_count(option("iodepth", "1"), 1, 1'000'000, job_.where(), "iodepth"),
                .direct = option("direct", "0") != "0" || option("buffered", "1") == "0",
                .bytes = static_cast<std::int64_t>(read_["io_bytes"].number(1, 1e15)),
                .kib_per_s = static_cast<std::int64_t>(read_["bw"].number(0, 1e12)),
                .runtime_ms = runtime_ms(),
                .reads_per_s = read_["iops"].number(1e-3, 1e9)};
    // From what was done, since `bs` may be a list or a range.
    job.block = std::max<std::int64_t>(std::llround(job.bytes_per_s() / job.reads_per_s), 1);
    job.paced = std::ranges::any_of(std::array{"rate", "rate_iops", "thinktime"},
                                    [&](const char* key) { return is_on(key); });
    read_latencies(job);
    job.in_flight = reads_in_flight(job);
    return job;
  }

  // Whether this job ran while `earlier` did, on the same machine.
  bool ran_with(const FioJob& earlier) const {
    const auto is_same = [&](const char* key) { return job_[key].literal() == earlier.job_[key].literal(); };
    if (!is_same("hostname")) return false;
    if (start_ms() > 0 && earlier.start_ms() > 0) {
      const double shared = std::min(start_ms() + runtime_ms(), earlier.start_ms() + earlier.runtime_ms()) -
                            std::max(start_ms(), earlier.start_ms());
      return shared > std::min(runtime_ms(), earlier.runtime_ms()) / 2;
    }
    // Older versions record no start. A stonewall starts a new group, and the copies of one job start
    // together.
    if (is_same("groupid") && is_same("jobname")) return true;
    const bool waits = is_on("stonewall") || is_on("wait_for_previous") || is_on("wait_for") ||
                       option("startdelay", "") != earlier.option("startdelay", "");
    return !waits && (is_same("groupid") || is_on("new_group"));
  }

 private:
  std::string option(const char* key, const std::string& fallback) const {
    for (const JsonValue value : {job_["job options"][key], globals_[key]}) {
      if (value.is_text() || value.is_number()) return value.literal();
    }
    return fallback;
  }

  bool is_on(const char* key) const { return option(key, "0") != "0"; }
  double start_ms() const { return job_["job_start"].number_or(0, 0, 1e15); }
  double runtime_ms() const { return read_["runtime"].number(1, 1e12); }

  // Nothing if the measurement was switched off, which leaves zeros.
  std::optional<ReadTimes> times_in(const char* key) const {
    constexpr double hour_ns = 3.6e12;
    const JsonValue json = read_[key];
    ReadTimes times{json["mean"].number_or(0, 0, hour_ns), json["max"].number_or(0, 0, hour_ns)};
    if (times.mean == 0) return std::nullopt;
    for (const JsonValue entry : json["percentile"].members()) {
      const double percent = parse_number(entry.key(), 0, 100, entry.where(), "percentile");
      // fio 3.1 pads the list with "0.00".
      if (percent > 0 && entry.number(0, hour_ns) > 0) times.percentiles[percent] = entry.number();
    }
    return times;
  }

  // A read's latency is its submission and then its completion, and usually only the latter has percentiles.
  void read_latencies(DiskJob& job) const {
    if (!read_["clat_ns"]) read_.fail("the job has no `clat_ns`; measure with fio 3 or later");
    job.completion = times_in("clat_ns");
    job.latency = times_in("lat_ns");
    if (!job.completion || (job.latency && !job.latency->percentiles.empty())) return;
    const ReadTimes& completion = *job.completion;
    if (!job.latency) {
      const double submission = times_in("slat_ns").value_or(ReadTimes{}).mean;
      job.latency = {completion.mean + submission, completion.most + submission};
    }
    // With `lat_percentiles`, early versions write those of the whole latency in the completion's place.
    const double added = is_on("lat_percentiles") ? 0 : std::max(job.latency->mean - completion.mean, 0.0);
    for (const auto& [percent, time] : completion.percentiles)
      job.latency->percentiles[percent] = time + added;
  }

  // The depth at which most of one worker's reads were made. Many engines never reach the one asked for.
  std::optional<double> depth_reached(double asked) const {
    std::optional<double> depth;
    double largest_share = 0;
    for (const int least : {1, 2, 4, 8, 16, 32, 64}) {
      const std::string key = least == 64 ? ">=64" : std::to_string(least);
      const double share = job_["iodepth_level"][key].number_or(0);
      if (share <= largest_share) continue;
      largest_share = share;
      depth = std::clamp<double>(asked, least, least == 64 ? 1e6 : 2 * least - 1);
    }
    return depth;
  }

  std::int64_t reads_in_flight(const DiskJob& job) const {
    // Little's law: the rate of reads, times the time that each is in flight.
    const double on_average = job.latency ? job.reads_per_s * job.latency->mean / 1e9 : 0;
    const std::optional<double> depth = depth_reached(static_cast<double>(job.depth));
    double workers = 1;
    if (is_on("group_reporting")) {
      // A group's `job_runtime` is the sum of its workers'.
      const std::int64_t copies = parse_count(option("numjobs", "1"), 1, 1'000'000, job_.where(), "numjobs");
      workers = std::max({static_cast<double>(copies), job_["job_runtime"].number_or(0) / job.runtime_ms,
                          depth ? on_average / *depth : 0});
    }
    const double in_flight = !depth && job.latency ? on_average : depth.value_or(1) * std::round(workers);
    return std::llround(std::clamp(in_flight, 1.0, 1e6));
  }

  JsonValue globals_, job_, read_;
};

}  // namespace

Capture read_fio(std::string_view text, const std::string& path) {
  // Warnings may come before the JSON, and the plain report before or after it.
  const std::size_t line = text.rfind("\n{", text.find("\"fio version\""));
  const std::size_t start = line != std::string_view::npos ? line + 1 : std::min(text.find('{'), text.size());
  const JsonDocument document(text.substr(start), path,
                              {.first_line = line_at(text, start), .allows_text_after = true});
  const JsonValue root = document.root();
  Capture capture{.format = CaptureFormat::fio,
                  .fio_version = root["fio version"].literal(),
                  .leading_text = text.find_first_not_of(" \t\n") < start};
  std::optional<FioJob> previous;
  std::size_t wave = 0;
  for (const JsonValue entry : root[root["jobs"] ? "jobs" : "client_stats"].items()) {
    const FioJob job(root, entry);
    // A client's report ends with the sum over all of its servers, which is no disk.
    if (!job.has_reads() || (!root["jobs"] && entry["jobname"].literal() == "All clients")) continue;
    if (previous && !job.ran_with(*previous)) ++wave;
    capture.jobs.emplace_back(job.take()).wave = wave;
    previous = job;
  }
  if (capture.jobs.empty())
    throw InputError({path}, "no job read anything; run fio with --rw=read or --rw=randread");
  return capture;
}

}  // namespace levelsim::calibrate
