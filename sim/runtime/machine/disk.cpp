#include "sim/runtime/machine/disk.h"

#include "sim/model/platform.h"

namespace levelsim {

Duration Disk::draw_latency() {
  if (!stream_) stream_ = choices_.stream("disk");
  choices_.mark_step(stream_);
  constexpr std::int64_t steps = 1000;
  const auto up_to = [&](Duration most, std::string_view label) {
    return scaled(most, static_cast<double>(choices_.between(stream_, label, 0, steps)) / steps);
  };
  Duration latency = spec_.latency;
  if (spec_.jitter > 0s) latency += up_to(spec_.jitter, "jitter");
  if (choices_.chance(stream_, "tail", spec_.tail_chance)) latency += up_to(spec_.tail, "tail length");
  return latency;
}

Duration Disk::transfer_time(Bytes size) const {
  return spec_.bandwidth ? scaled(time_to_pass(size, *spec_.bandwidth), 1 / spec_.compression) : 0s;
}

void Disk::submit(SceneId scene, Bytes size, Duration stall) {
  const Duration latency = spec_.jitter == 0s && !spec_.tail_chance ? spec_.latency : draw_latency();
  const Read read{scene, size, latency + stall, transfer_time(size)};
  waiting_.empty() && std::ssize(started_) < spec_.queue_depth ? start(read) : waiting_.push_back(read);
  schedule();
}

void Disk::cancel(SceneId scene) {
  const auto is_it = [&](const Read& read) { return read.scene == scene; };
  if (std::erase_if(started_, is_it) == 0) std::erase_if(waiting_, is_it);
  schedule();
}

void Disk::grow(SceneId scene, Bytes more) {
  const auto add = [&](Read& read) {
    if (read.scene == scene) read.transfer = transfer_time(read.size += more);
  };
  std::ranges::for_each(waiting_, add);
  std::ranges::for_each(started_, add);
}

void Disk::begin_next(Stage waiting, Stage serving) {
  if (std::ranges::find(started_, serving, &Read::stage) != started_.end()) return;
  const auto next = std::ranges::find(started_, waiting, &Read::stage);
  if (next == started_.end()) return;
  next->stage = serving;
  next->until = now_ + (serving == Stage::transferring ? next->transfer
                                                       : time_to_pass(next->size, *spec_.decompression));
}

void Disk::fill_slots() {
  auto in_slots =
      std::ranges::count_if(started_, [](const Read& read) { return read.stage <= Stage::transferring; });
  for (; in_slots < spec_.queue_depth && !waiting_.empty(); ++in_slots) {
    start(waiting_.front());
    waiting_.pop_front();
  }
}

void Disk::start(const Read& read) { started_.emplace_back(read).until = now_ + read.latency; }

// Starts whatever has room to start, and notes when the next stage ends.
void Disk::schedule() {
  if (!waiting_.empty()) fill_slots();
  begin_next(Stage::awaiting_channel, Stage::transferring);
  if (spec_.decompression) begin_next(Stage::awaiting_decoder, Stage::decoding);
  next_change_ = earliest_end_ = never;
  for (const Read& read : started_) {
    next_change_ = std::min(next_change_, read.until);
    earliest_end_ =
        std::min(earliest_end_, read.stage == Stage::seeking ? read.until + read.transfer : read.until);
  }
}

SceneId Disk::pass_stages(Time until) {
  while (next_change_ <= until && next_change_ != never) {
    now_ = next_change_;
    const auto due = std::ranges::find(started_, now_, &Read::until);
    Read read = *due;
    started_.erase(due);
    const bool ended =
        read.stage == Stage::decoding || (read.stage == Stage::transferring && !spec_.decompression);
    if (!ended) {
      read.stage = read.stage == Stage::seeking ? Stage::awaiting_channel : Stage::awaiting_decoder;
      read.until = never;
      started_.push_back(read);
    }
    schedule();
    if (ended) return read.scene;
  }
  if (until != never) now_ = std::max(now_, until);
  return {};
}

}  // namespace levelsim
