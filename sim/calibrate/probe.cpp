// Times reads of the files in a folder: small ones at random for the latency, then large ones in order.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <numeric>

#include "levelsim/units.h"
#include "sim/base/input_error.h"
#include "sim/calibrate/capture.h"

namespace levelsim::calibrate {
namespace {

constexpr std::int64_t small_read = 4096, large_read = 1 << 20;

class ProbedFile {
 public:
  ProbedFile(const std::string& path, std::int64_t size)
      : size_(size), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
#ifdef O_DIRECT
    direct_ = descriptor_ >= 0 && fcntl(descriptor_, F_SETFL, O_DIRECT) == 0;
#endif
  }
  ProbedFile(const ProbedFile&) = delete;
  ProbedFile& operator=(const ProbedFile&) = delete;
  ~ProbedFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  bool is_direct() const { return direct_; }
  std::int64_t blocks(std::int64_t block) const { return descriptor_ < 0 ? 0 : size_ / block; }
  bool read(void* buffer, std::int64_t block, std::int64_t index) const {
    return pread(descriptor_, buffer, static_cast<std::size_t>(block), index * block) == block;
  }

 private:
  std::int64_t size_;
  int descriptor_;
  bool direct_ = false;
};

using ProbedFiles = std::vector<std::unique_ptr<ProbedFile>>;

ProbedFiles open_largest_files(const std::string& folder) {
  namespace fs = std::filesystem;
  constexpr std::size_t most_entries = 100'000, most_files = 64;
  std::multimap<std::int64_t, std::string, std::greater<>> by_size;
  std::error_code error, ignored;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; !error && entry != fs::end(entry) && seen < most_entries;
       entry.increment(error), ++seen) {
    if (!fs::is_regular_file(entry->symlink_status(ignored))) continue;
    by_size.emplace(static_cast<std::int64_t>(entry->file_size(ignored)), entry->path().string());
    if (by_size.size() > most_files) by_size.erase(std::prev(by_size.end()));
  }
  ProbedFiles files;
  for (const auto& [size, path] : by_size)
    files.push_back(std::make_unique<ProbedFile>(path, std::max<std::int64_t>(size, 0)));
  return files;
}

// The nanoseconds of each read, for up to a second. No block is read twice.
std::vector<double> time_reads(const ProbedFiles& files, std::int64_t block, std::int64_t most_reads,
                               bool scattered) {
  using WallClock = std::chrono::steady_clock;
  const std::unique_ptr<void, void (*)(void*)> buffer(std::aligned_alloc(small_read, large_read), &std::free);
  std::int64_t total = 0;
  for (const auto& file : files) total += file->blocks(block);
  // A stride near the golden section, with no factor of the total, keeps successive reads far apart.
  std::int64_t stride = scattered ? total * 618 / 1000 + 1 : 1;
  while (total > 0 && std::gcd(stride, total) != 1) ++stride;

  std::vector<double> times;
  const auto deadline = WallClock::now() + 1s;
  for (std::int64_t read = 0; read < std::min(total, most_reads) && WallClock::now() < deadline; ++read) {
    std::int64_t index = read * stride % total;
    auto file = files.begin();
    for (; index >= (*file)->blocks(block); ++file) index -= (*file)->blocks(block);
    const auto start = WallClock::now();
    if ((*file)->read(buffer.get(), block, index))
      times.push_back(static_cast<double>(Duration(WallClock::now() - start).count() + 1));
  }
  return times;
}

DiskJob job_of(std::span<const double> times, std::int64_t block, const std::string& name) {
  const std::vector<double> sorted = sorted_copy(times);
  const double total = std::accumulate(times.begin(), times.end(), 0.0),
               reads = static_cast<double>(times.size());
  DiskJob job{.name = name,
              .pattern = block == small_read ? "randread" : "read",
              .block_text = block == small_read ? "4k" : "1m",
              .block = block,
              .bytes = block * std::ssize(times),
              .runtime_ms = total / 1e6,
              .reads_per_s = reads * 1e9 / total};
  ReadTimes latency{.mean = total / reads, .most = sorted.back()};
  job.kib_per_s = static_cast<std::int64_t>(job.bytes_per_s() / 1024);
  for (const std::size_t per_mille : {50U, 500U, 950U, 990U, 999U})
    latency.percentiles[static_cast<double>(per_mille) / 10] = nearest_rank(sorted, per_mille);
  job.completion = job.latency = latency;
  return job;
}

}  // namespace

Capture probe_folder(const std::string& path) {
  constexpr std::size_t fewest_reads = 8;
  const ProbedFiles files = open_largest_files(path);
  Capture capture{.path = path, .format = CaptureFormat::probe};
  for (const auto& [block, most_reads] : {std::pair(small_read, 2000), std::pair(large_read, 256)}) {
    const std::vector<double> times = time_reads(files, block, most_reads, block == small_read);
    if (times.size() < fewest_reads) continue;
    // Two jobs, so that one can be held out.
    capture.jobs.push_back(job_of(std::span(times).first(times.size() / 2), block, "first half"));
    capture.jobs.push_back(job_of(std::span(times).subspan(times.size() / 2), block, "second half"));
  }
  if (capture.jobs.empty())
    throw InputError(
        {path},
        "a folder is probed by reading its files, and these hold too little; give one with the game's data");
  for (std::size_t i = 0; i < capture.jobs.size(); ++i) {
    capture.jobs[i].direct = files.front()->is_direct();
    capture.jobs[i].wave = i;
  }
  return capture;
}

}  // namespace levelsim::calibrate
