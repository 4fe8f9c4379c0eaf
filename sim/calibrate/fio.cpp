// The JSON that fio 3 writes.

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
                .runtime_ms = read_["runtime"].number(1, 1e12),
                .reads_per_s = read_["iops"].number(1e-3, 1e9)};
    // From what was done, since `bs` may be a list or a range.
    job.block = std::max<std::int64_t>(std::llround(job.bytes_per_s() / job.reads_per_s), 1);
    // A synchronous engine has one read in flight whatever the depth.
    const bool is_synchronous = option("ioengine", "psync").find("sync") != std::string::npos;
    const bool is_group = option("group_reporting", "0") != "0";
    job.in_flight =
        (is_synchronous ? 1 : job.depth) *
        (is_group ? parse_count(option("numjobs", "1"), 1, 1'000'000, job_.where(), "numjobs") : 1);
    read_latencies(job);
    return job;
  }

 private:
  std::string option(const char* key, const std::string& fallback) const {
    for (const JsonValue value : {job_["job options"][key], globals_[key]}) {
      if (value.is_text() || value.is_number()) return value.literal();
    }
    return fallback;
  }

  void read_latencies(DiskJob& job) const {
    constexpr double hour_ns = 3.6e12;
    const JsonValue completion = read_["clat_ns"];
    if (!completion) read_.fail("the job has no `clat_ns`; measure with fio 3 or later");
    job.mean_ns = completion["mean"].number(0, hour_ns);
    job.most_ns = completion["max"].number(0, hour_ns);
    const JsonValue own = completion["percentile"];
    const JsonValue percentiles = own.is_object() ? own : read_["lat_ns"]["percentile"];
    if (!percentiles.is_object()) return;
    for (const JsonValue entry : percentiles.members()) {
      const double percent = parse_number(entry.key(), 0, 100, entry.where(), "percentile");
      // fio 3.1 pads the list with "0.00".
      if (percent > 0) job.percentile_ns[percent] = entry.number(0, hour_ns);
    }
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
  for (const JsonValue entry : root[root["jobs"] ? "jobs" : "client_stats"].items()) {
    const FioJob job(root, entry);
    if (job.has_reads()) capture.jobs.push_back(job.take());
  }
  if (capture.jobs.empty())
    throw InputError({path}, "no job read anything; run fio with --rw=read or --rw=randread");
  return capture;
}

}  // namespace levelsim::calibrate
