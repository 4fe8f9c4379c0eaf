#include <fmt/format.h>

#include <filesystem>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/calibration.h"

namespace levelsim {
namespace {

// Smaller reads measure how many the disk can serve, not how fast it streams.
constexpr std::int64_t streaming_block = 60'000;

bool is_large(const DiskJob& job) { return job.block >= streaming_block; }

// Jobs that ran at the same time, as the one load that the disk served. Large reads set its kind.
DiskJob sum_of(std::span<const DiskJob> wave) {
  if (wave.size() == 1) return wave.front();
  DiskJob sum = *std::ranges::max_element(wave, {}, &DiskJob::block);
  sum.completion.reset();
  sum.latency.reset();
  sum.in_flight = 0;
  double bytes = 0;
  for (const DiskJob& job : wave) {
    bytes += static_cast<double>(job.bytes);
    sum.in_flight += job.in_flight;
    sum.runtime_ms = std::max(sum.runtime_ms, job.runtime_ms);
    sum.direct = sum.direct && job.direct;
    sum.paced = sum.paced && job.paced;
  }
  sum.bytes = std::llround(std::min(bytes, 1e15));
  sum.reads_per_s = sum.bytes_per_s() / static_cast<double>(sum.block);
  return sum;
}

// Whether the percentiles reach from the quick reads to the slow ones. `percentile_list` may leave any out.
bool shows_spread(const DiskJob& job) {
  const auto has = [&](double least, double most) {
    const auto found = job.latency->percentiles.lower_bound(least);
    return found != job.latency->percentiles.end() && found->first <= most;
  };
  return job.in_flight == 1 && job.latency && has(5, 10) && has(50, 60);
}

class DiskFit {
 public:
  explicit DiskFit(Calibration& calibration) : calibration_(calibration) {
    for (const Capture& capture : calibration.captures) {
      for (auto first = capture.jobs.begin(); first != capture.jobs.end();) {
        const auto end = std::find_if(first, capture.jobs.end(),
                                      [&](const DiskJob& job) { return job.wave != first->wave; });
        if (std::any_of(first, end, is_large) && !std::all_of(first, end, is_large))
          note(
              fmt::format("small and large reads ran at once in {}, so they count as large ones; part them "
                          "with --stonewall",
                          capture.path));
        jobs_.push_back({&capture, sum_of({first, end})});
        first = end;
      }
    }
    if (const std::optional<Bytes>& rate = calibration.base.disk.bandwidth)
      bytes_per_ns_ = static_cast<double>(rate->count) / 1e9;
  }

  void fit() {
    if (jobs_.empty()) return;
    keep_to_one_disk();
    // The first among equals, which leaves the others to be held out.
    Job* small = best(
        [](const DiskJob& job) {
          return !is_large(job) && (!job.paced || (job.latency && job.in_flight == 1));
        },
        [](const DiskJob& job) { return std::pair(job.in_flight, !shows_spread(job)); });
    Job* large = best([](const DiskJob& job) { return is_large(job) && !job.paced; },
                      [](const DiskJob& job) {
                        return std::pair(job.pattern != "read", -job.block / 4096 * job.in_flight);
                      });
    if (small == nullptr && large == nullptr)
      throw InputError({jobs_.front().capture->path},
                       "every job was held to a rate, so none shows what the disk can do; run fio without "
                       "`rate`, `rate_iops` and `thinktime`");
    if (large != nullptr) fit_bandwidth(*large, small);
    if (small != nullptr) fit_latency(*small);
    if (small != nullptr) fit_queue(*small);
    if (large == nullptr) doubt_bandwidth();
    if (small == nullptr)
      note("large reads do not show the latency; add a fio run with --rw=randread --bs=4k");
    if (std::ranges::any_of(jobs_, [](const Job& job) { return job.is_fitted && !job.reads.direct; }))
      note("the reads may have come from the system's cache; run fio with --direct=1");
    hold_out(small);
  }

 private:
  struct Job {
    const Capture* capture;
    DiskJob reads;
    bool is_fitted = false;

    std::string title() const {
      return fmt::format("{} {} at depth {} in {}{}", reads.block_text, reads.pattern, reads.in_flight,
                         capture->path, capture->format == CaptureFormat::probe ? ", " + reads.name : "");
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
      if (which(job.reads) && (found == nullptr || rank(job.reads) < rank(found->reads))) found = &job;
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
      const double speed = job.reads.bytes_per_s();
      const double known = speeds
                               .try_emplace(fmt::format("{} {} {}", job.reads.pattern, job.reads.block_text,
                                                        job.reads.in_flight),
                                            speed)
                               .first->second;
      differ = differ || (folder(job) != first && std::max(speed, known) > 1.5 * std::min(speed, known));
    }
    if (!differ) return;
    note(fmt::format("the captures seem to be of different disks, so only those beside {} were used",
                     jobs_.front().capture->path));
    std::erase_if(jobs_, [&](const Job& job) { return folder(job) != first; });
  }

  // With one read in flight, the rate gives the mean where it was not measured.
  static double mean_ns(const DiskJob& job) {
    return job.latency ? job.latency->mean : 1e9 / job.reads_per_s;
  }
  double transfer_ns(const DiskJob& job) const { return static_cast<double>(job.block) / bytes_per_ns_; }
  double mean_latency_ns() const { return latency_ns_ + jitter_ns_ / 2 + tail_chance_ * tail_ns_ / 2; }

  void fit_bandwidth(Job& large, const Job* small) {
    const DiskJob& job = large.reads;
    double each_ns = static_cast<double>(job.block) / job.bytes_per_s() * 1e9;
    // Reads in order do not seek, and those in flight together hide each other's latency.
    if (job.pattern != "read" && job.in_flight == 1 && small != nullptr && small->reads.in_flight == 1)
      each_ns = std::max(each_ns - mean_ns(small->reads), each_ns / 10);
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

  void fit_latency(Job& small) {
    small.is_fitted = true;
    if (shows_spread(small.reads)) return fit_spread(small);
    const DiskJob& job = small.reads;
    const double whole = job.in_flight > 1 ? 1e9 / job.reads_per_s : mean_ns(job);
    if (job.in_flight > 1) {
      note(
          "no job had one read in flight, so the latency is only the time from one read's end to the next's");
    } else if (!job.latency) {
      note(
          "fio measured no latency, so its mean is taken from the rate of reads; run it without "
          "--gtod_reduce and --disable_lat");
    }
    // How reads vary is unknown, which does not make it nothing: the preset's spread is scaled to the mean.
    const auto& usual = calibration_.base.disk;
    const auto in_ns = [](Duration time) { return static_cast<double>(time.count()); };
    latency_ns_ = std::max(in_ns(usual.latency), 1.0);
    jitter_ns_ = in_ns(usual.jitter);
    tail_ns_ = in_ns(usual.tail);
    tail_chance_ = static_cast<double>(usual.tail_chance.per_billion) / Chance::certain;
    const double scale = less_transfer(whole, job) / mean_latency_ns();
    set_time("latency", latency_ns_ *= scale, small.title());
    const std::string basis = fmt::format("not measured: {}'s, scaled to the mean", calibration_.base.name);
    set_time("jitter", jitter_ns_ *= scale, basis);
    set_time("tail", tail_ns_ *= scale, basis);
  }

  // The bandwidth may be a preset's, and slower than this whole read.
  double less_transfer(double nanoseconds, const DiskJob& job) const {
    return std::max(nanoseconds - transfer_ns(job), nanoseconds / 10);
  }

  // The even part goes through p5 and the median, and the tail through p99.9.
  void fit_spread(const Job& small) {
    const ReadTimes& times = *small.reads.latency;
    jitter_ns_ = std::max(times.at(50) - times.at(5), 0.0) / 0.45;
    latency_ns_ = less_transfer(std::max(times.at(5) - 0.05 * jitter_ns_, times.at(5) / 10), small.reads);
    tail_ns_ = std::max(times.at(99.9) - times.at(50), 0.0) / 0.9;
    set_time("latency", latency_ns_, small.title());
    set_time("jitter", jitter_ns_, "from its p5 and median");
    calibration_.set({"disk", "tail_chance", tail_ns_ > 0 ? "1%" : "0", "by definition"});
    set_time("tail", tail_ns_, "from its p99.9");
  }

  void fit_queue(const Job& small) {
    Job* deep = best([](const DiskJob& job) { return !is_large(job) && !job.paced && job.in_flight > 1; },
                     [](const DiskJob& job) { return -job.in_flight; });
    if (deep == nullptr) return calibration_.set({"disk", "queue_depth", "1", "no job had more in flight"});
    const double overlap = deep->reads.reads_per_s * (mean_latency_ns() + transfer_ns(small.reads)) / 1e9;
    queue_depth_ =
        std::clamp(std::round(overlap), 1.0, std::min(static_cast<double>(deep->reads.in_flight), 1024.0));
    calibration_.set({"disk", "queue_depth", fmt::format("{}", queue_depth_), deep->title()});
    deep->is_fitted = true;
  }

  double predict_bytes_per_s(const DiskJob& job) const {
    // To the model, reads in order are one long read.
    const double each_ns =
        transfer_ns(job) + (job.pattern == "read" && is_large(job) ? 0 : mean_latency_ns());
    const double overlap = std::min(queue_depth_, static_cast<double>(job.in_flight));
    return std::min(overlap * static_cast<double>(job.block) / std::max(each_ns, 1.0), bytes_per_ns_) * 1e9;
  }

  void hold_out(const Job* small) {
    const auto add = [&](const std::string& what, double predicted, double measured) {
      calibration_.held_out.push_back({"disk", what, relative_error(predicted, measured)});
    };
    for (const Job& job : jobs_) {
      if (!job.is_fitted && !job.reads.paced)
        add("throughput of " + job.title(), predict_bytes_per_s(job.reads), job.reads.bytes_per_s());
    }
    if (std::ranges::all_of(jobs_, &Job::is_fitted))
      note("every disk job was needed for the fit; give a second run of one to have it held out");
    if (small == nullptr || !shows_spread(small->reads)) return;
    const DiskJob& job = small->reads;
    add("mean latency of the fitted job, which the fit does not use", mean_latency_ns() + transfer_ns(job),
        job.latency->mean);
    add("p95 latency of the fitted job, which the fit does not use",
        latency_ns_ + 0.95 * jitter_ns_ + transfer_ns(job), job.latency->at(95));
  }

  Calibration& calibration_;
  std::vector<Job> jobs_;
  double latency_ns_ = 0, jitter_ns_ = 0, tail_ns_ = 0, tail_chance_ = 0.01, queue_depth_ = 1,
         bytes_per_ns_ = infinity;
};

}  // namespace

void fit_disk(Calibration& calibration) { DiskFit(calibration).fit(); }

}  // namespace levelsim
