#include <fmt/format.h>

#include <filesystem>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/calibration.h"

namespace levelsim {
namespace {

// Smaller reads measure how many the disk can serve, not how fast it streams.
constexpr std::int64_t streaming_block = 60'000;
constexpr double tail_share = 0.01;

class DiskFit {
 public:
  explicit DiskFit(Calibration& calibration) : calibration_(calibration) {
    for (const Capture& capture : calibration.captures) {
      for (const DiskJob& job : capture.jobs) jobs_.push_back({&capture, &job});
    }
    if (const std::optional<Bytes>& rate = calibration.base.disk.bandwidth)
      bytes_per_ns_ = static_cast<double>(rate->count) / 1e9;
  }

  void fit() {
    if (jobs_.empty()) return;
    keep_to_one_disk();
    // The first among equals, which leaves the others to be held out.
    Job* small = best([](const DiskJob& job) { return job.block < streaming_block; },
                      [](const DiskJob& job) { return job.in_flight; });
    Job* large = best([](const DiskJob& job) { return job.block >= streaming_block; },
                      [](const DiskJob& job) {
                        return std::pair(job.pattern != "read", -job.block / 4096 * job.in_flight);
                      });
    if (large != nullptr) fit_bandwidth(*large, small);
    if (small != nullptr) fit_latency(*small);
    if (small != nullptr) fit_queue(*small);
    if (large == nullptr) doubt_bandwidth();
    if (small == nullptr)
      note("large reads do not show the latency; add a fio run with --rw=randread --bs=4k");
    if (std::ranges::any_of(jobs_, [](const Job& job) { return job.is_fitted && !job.reads->direct; }))
      note("the reads may have come from the system's cache; run fio with --direct=1");
    hold_out(small);
  }

 private:
  struct Job {
    const Capture* capture;
    const DiskJob* reads;
    bool is_fitted = false;

    std::string title() const {
      return fmt::format("{} {} at depth {} in {}{}", reads->block_text, reads->pattern, reads->depth,
                         capture->path, capture->format == CaptureFormat::probe ? ", " + reads->name : "");
    }
  };

  void note(const std::string& text) { calibration_.notes.push_back(text); }

  void set_time(const char* key, double nanoseconds, const std::string& basis) {
    const auto time = static_cast<std::int64_t>(std::clamp(nanoseconds, 0.0, 3.6e12));
    calibration_.set({"disk", key, exact_text(Duration(leading_digits(time, 4))), basis});
  }

  template <class Which, class Rank>
  Job* best(Which which, Rank rank) {
    Job* found = nullptr;
    for (Job& job : jobs_) {
      if (which(*job.reads) && (found == nullptr || rank(*job.reads) < rank(*found->reads))) found = &job;
    }
    return found;
  }

  // The same job at very different speeds, in two folders.
  void keep_to_one_disk() {
    const auto folder = [](const Job& job) { return std::filesystem::path(job.capture->path).parent_path(); };
    const std::filesystem::path first = folder(jobs_.front());
    std::map<std::string, double> speeds;
    bool differ = false;
    for (const Job& job : jobs_) {
      const double speed = job.reads->bytes_per_s();
      const double known = speeds
                               .try_emplace(fmt::format("{} {} {}", job.reads->pattern, job.reads->block_text,
                                                        job.reads->in_flight),
                                            speed)
                               .first->second;
      differ = differ || (folder(job) != first && std::max(speed, known) > 1.5 * std::min(speed, known));
    }
    if (!differ) return;
    note(fmt::format("the captures seem to be of different disks, so only those beside {} were used",
                     jobs_.front().capture->path));
    std::erase_if(jobs_, [&](const Job& job) { return folder(job) != first; });
  }

  double transfer_ns(const DiskJob& job) const { return static_cast<double>(job.block) / bytes_per_ns_; }
  double mean_latency_ns() const { return latency_ns_ + jitter_ns_ / 2 + tail_share * tail_ns_ / 2; }

  void fit_bandwidth(Job& large, const Job* small) {
    const DiskJob& job = *large.reads;
    double each_ns = static_cast<double>(job.block) / job.bytes_per_s() * 1e9;
    // Reads in order do not seek, and those in flight together hide each other's latency.
    if (job.pattern != "read" && job.in_flight == 1 && small != nullptr && small->reads->in_flight == 1)
      each_ns = std::max(each_ns - small->reads->mean_ns, each_ns / 10);
    bytes_per_ns_ = std::clamp(static_cast<double>(job.block) / each_ns, 1e-6, 1e3);
    const Bytes rate{leading_digits(std::llround(bytes_per_ns_ * 1e9), 4)};
    calibration_.set({"disk", "bandwidth", exact_text(rate) + "/s", large.title()});
    large.is_fitted = true;
  }

  void doubt_bandwidth() {
    const Platform& base = calibration_.base;
    note(fmt::format(
        "small reads do not show the bandwidth, so it is still {}'s; add a fio run with --rw=read --bs=1m, "
        "or probe a folder with 8 MB in large files",
        base.name));
    if (mean_latency_ns() > 3e6 && base.disk.latency < 1ms)
      note(
          fmt::format("the latency is a hard disk's, which is far slower than {}; measure the bandwidth, or "
                      "give --platform ps4",
                      base.name));
  }

  // The even part goes through p5 and the median, and the tail through p99.9.
  void fit_latency(Job& small) {
    const DiskJob& job = *small.reads;
    small.is_fitted = true;
    if (job.in_flight > 1) {
      latency_ns_ = 1e9 / job.reads_per_s;
      note(
          "no job had one read in flight, so the latency is only the time from one read's end to the next's");
    } else {
      jitter_ns_ = std::max(job.latency_ns(50) - job.latency_ns(5), 0.0) / 0.45;
      latency_ns_ = job.latency_ns(5) - 0.05 * jitter_ns_;
      tail_ns_ = std::max(job.latency_ns(99.9) - job.latency_ns(50), 0.0) / 0.9;
    }
    latency_ns_ = std::max(latency_ns_ - transfer_ns(job), 0.0);
    set_time("latency", latency_ns_, small.title());
    set_time("jitter", jitter_ns_, "from its p5 and median");
    calibration_.set({"disk", "tail_chance", tail_ns_ > 0 ? "1%" : "0", "by definition"});
    set_time("tail", tail_ns_, "from its p99.9");
  }

  void fit_queue(const Job& small) {
    Job* deep = best([](const DiskJob& job) { return job.block < streaming_block && job.in_flight > 1; },
                     [](const DiskJob& job) { return -job.in_flight; });
    if (deep == nullptr) return calibration_.set({"disk", "queue_depth", "1", "no job had more in flight"});
    const double overlap = deep->reads->reads_per_s * (mean_latency_ns() + transfer_ns(*small.reads)) / 1e9;
    queue_depth_ =
        std::clamp(std::round(overlap), 1.0, std::min(static_cast<double>(deep->reads->in_flight), 1024.0));
    calibration_.set({"disk", "queue_depth", fmt::format("{}", queue_depth_), deep->title()});
    deep->is_fitted = true;
  }

  double predict_bytes_per_s(const DiskJob& job) const {
    // To the model, reads in order are one long read.
    const double each_ns =
        transfer_ns(job) + (job.pattern == "read" && job.block >= streaming_block ? 0 : mean_latency_ns());
    const double overlap = std::min(queue_depth_, static_cast<double>(job.in_flight));
    return std::min(overlap * static_cast<double>(job.block) / std::max(each_ns, 1.0), bytes_per_ns_) * 1e9;
  }

  void hold_out(const Job* small) {
    const auto add = [&](const std::string& what, double predicted, double measured) {
      calibration_.held_out.push_back({"disk", what, relative_error(predicted, measured)});
    };
    for (const Job& job : jobs_) {
      if (!job.is_fitted)
        add("throughput of " + job.title(), predict_bytes_per_s(*job.reads), job.reads->bytes_per_s());
    }
    if (std::ranges::all_of(jobs_, &Job::is_fitted))
      note("every disk job was needed for the fit; give a second run of one to have it held out");
    if (small == nullptr || small->reads->in_flight > 1 || small->reads->percentile_ns.empty()) return;
    const DiskJob& job = *small->reads;
    add("mean latency of the fitted job, which the fit does not use", mean_latency_ns() + transfer_ns(job),
        job.mean_ns);
    add("p95 latency of the fitted job, which the fit does not use",
        latency_ns_ + 0.95 * jitter_ns_ + transfer_ns(job), job.latency_ns(95));
  }

  Calibration& calibration_;
  std::vector<Job> jobs_;
  double latency_ns_ = 0, jitter_ns_ = 0, tail_ns_ = 0, queue_depth_ = 1, bytes_per_ns_ = infinity;
};

}  // namespace

void fit_disk(Calibration& calibration) { DiskFit(calibration).fit(); }

}  // namespace levelsim
