#include "sim/machine/disk.h"

#include "sim/machine/scaled.h"

namespace levelsim {

Duration Disk::draw_latency() {
  if (spec_.jitter == 0s && !spec_.tail_chance) return spec_.latency;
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

void Disk::submit(SceneId scene, Bytes size, Duration stall) {
  waiting_.push_back({scene, size, draw_latency() + stall});
  schedule();
}

void Disk::cancel(SceneId scene) {
  const auto is_it = [&](const Read& read) { return read.scene == scene; };
  if (std::erase_if(started_, is_it) == 0) std::erase_if(waiting_, is_it);
  schedule();
}

void Disk::grow(SceneId scene, Bytes more) {
  for (Read& read : waiting_) read.size += read.scene == scene ? more : Bytes{};
  for (Read& read : started_) read.size += read.scene == scene ? more : Bytes{};
}

void Disk::begin_next(Stage waiting, Stage serving, const std::optional<Bytes>& rate, double share) {
  if (std::ranges::find(started_, serving, &Read::stage) != started_.end()) return;
  const auto next = std::ranges::find(started_, waiting, &Read::stage);
  if (next == started_.end()) return;
  next->stage = serving;
  next->until = now_ + (rate ? scaled(time_to_pass(next->size, *rate), share) : 0s);
}

// Starts whatever has room to start, and notes when the next stage ends.
void Disk::schedule() {
  auto in_slots =
      std::ranges::count_if(started_, [](const Read& read) { return read.stage <= Stage::transferring; });
  for (; in_slots < spec_.queue_depth && !waiting_.empty(); ++in_slots) {
    started_.push_back(waiting_.front());
    started_.back().until = now_ + started_.back().latency;
    waiting_.pop_front();
  }
  begin_next(Stage::awaiting_channel, Stage::transferring, spec_.bandwidth, 1 / spec_.compression);
  begin_next(Stage::awaiting_decoder, Stage::decoding, spec_.decompression, 1);
  next_change_ = never;
  for (const Read& read : started_) next_change_ = std::min(next_change_, read.until);
}

SceneId Disk::advance(Time until) {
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
