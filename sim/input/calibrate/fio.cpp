// The JSON that fio 3 writes.

#include "sim/input/calibrate/json_capture.h"
#include "sim/input/calibrate/readers.h"
#include "sim/input/units.h"

namespace levelsim::calibrate {
namespace {

using nlohmann::json;

class FioJob {
 public:
  FioJob(const json& root, const json& job, const std::string& path)
      : globals_(member(root, "global options")), job_(job), read_(member(job, "read")), path_(path) {}

  bool has_reads() const { return member(read_, "io_bytes") > 0 && member(read_, "runtime") > 0; }

  DiskJob take() const {
    const json& name = member(job_, "jobname");
    DiskJob job{.name = name.is_string() ? name.get<std::string>() : "",
                .pattern = option("rw", option("readwrite", "read")),
                .block_text = option("bs", option("blocksize", "4k")),
                .depth = parse_count(option("iodepth", "1"), 1, 1'000'000, {path_}, "iodepth"),
                .direct = option("direct", "0") != "0" || option("buffered", "1") == "0",
                .bytes = static_cast<std::int64_t>(figure(read_, "io_bytes", 1, 1e15)),
                .kib_per_s = static_cast<std::int64_t>(figure(read_, "bw", 0, 1e12)),
                .runtime_ms = figure(read_, "runtime", 1, 1e12),
                .reads_per_s = figure(read_, "iops", 1e-3, 1e9)};
    // From what was done, since `bs` may be a list or a range.
    job.block = std::max<std::int64_t>(std::llround(job.bytes_per_s() / job.reads_per_s), 1);
    // A synchronous engine has one read in flight whatever the depth.
    const bool is_synchronous = option("ioengine", "psync").find("sync") != std::string::npos;
    const bool is_group = option("group_reporting", "0") != "0";
    job.in_flight = (is_synchronous ? 1 : job.depth) *
                    (is_group ? parse_count(option("numjobs", "1"), 1, 1'000'000, {path_}, "numjobs") : 1);
    read_latencies(job);
    return job;
  }

 private:
  std::string option(const char* key, const std::string& fallback) const {
    for (const json* options : {&member(job_, "job options"), &globals_}) {
      const json& value = member(*options, key);
      if (value.is_string()) return value.get<std::string>();
      if (value.is_number()) return value.dump();
    }
    return fallback;
  }

  double figure(const json& object, const char* key, double low, double high) const {
    return number_in(member(object, key), low, high, path_, key);
  }

  void read_latencies(DiskJob& job) const {
    constexpr double hour_ns = 3.6e12;
    const json& completion = member(read_, "clat_ns");
    if (completion.is_null())
      throw InputError({path_}, "the job has no `clat_ns`; measure with fio 3 or later");
    job.mean_ns = figure(completion, "mean", 0, hour_ns);
    job.most_ns = figure(completion, "max", 0, hour_ns);
    const json& own = member(completion, "percentile");
    const json& percentiles = own.is_object() ? own : member(member(read_, "lat_ns"), "percentile");
    if (!percentiles.is_object()) return;
    for (const auto& entry : percentiles.items()) {
      const double percent = parse_number(entry.key(), 0, 100, {path_}, "percentile");
      // fio 3.1 pads the list with "0.00".
      if (percent > 0) job.percentile_ns[percent] = number_in(entry.value(), 0, hour_ns, path_, "percentile");
    }
  }

  const json &globals_, &job_, &read_;
  const std::string& path_;
};

}  // namespace

Capture read_fio(std::string_view text, const std::string& path) {
  // Warnings may come before the JSON, and the plain report before or after it.
  const std::size_t line = text.rfind("\n{", text.find("\"fio version\""));
  const std::size_t start = line != std::string_view::npos ? line + 1 : std::min(text.find('{'), text.size());
  const json root = parse_json_at(text, start, path);
  const json& version = member(root, "fio version");
  Capture capture{.format = CaptureFormat::fio,
                  .fio_version = version.is_string() ? version.get<std::string>() : "",
                  .leading_text = text.find_first_not_of(" \t\n") < start};
  for (const json& entry : member(root, root.contains("jobs") ? "jobs" : "client_stats")) {
    const FioJob job(root, entry, path);
    if (job.has_reads()) capture.jobs.push_back(job.take());
  }
  if (capture.jobs.empty())
    throw InputError({path}, "no job read anything; run fio with --rw=read or --rw=randread");
  return capture;
}

}  // namespace levelsim::calibrate
