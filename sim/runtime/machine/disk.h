#pragma once

#include <deque>
#include <vector>

#include "sim/model/platform.h"

namespace levelsim {

// A read waits for one of `queue_depth` slots, sits out its latency there, has the whole bandwidth in
// its turn, and then the one decompressor in its turn. The disk knows nothing of failures: it only
// takes time, which jitter and its tail stretch by recorded choices.
class Disk {
 public:
  Disk(const DiskSpec& spec, ChoiceSource& choices) : spec_(spec), choices_(choices) {}

  // Submitted at the disk's own time, which `advance` moves.
  void submit(SceneId scene, Bytes size, Duration stall = {});
  void cancel(SceneId scene);
  // More to read, unless the transfer has begun.
  void grow(SceneId scene, Bytes more);

  // Moves time on to `until`, or only as far as the next read to end, which it returns.
  SceneId advance(Time until) {
    if (next_change_ <= until) return pass_stages(until);
    now_ = std::max(now_, until);
    return {};
  }
  Time now() const { return now_; }
  Time next_change() const { return next_change_; }
  // No read ends before this, and until one does, nothing outside the disk can tell one stage from another.
  Time earliest_end() const { return earliest_end_; }

 private:
  enum class Stage : std::uint8_t { seeking, awaiting_channel, transferring, awaiting_decoder, decoding };
  struct Read {
    SceneId scene;
    Bytes size;
    Duration latency, transfer;
    Stage stage = Stage::seeking;
    Time until = never;  // when the stage ends
  };

  Duration draw_latency();
  Duration transfer_time(Bytes size) const;
  void begin_next(Stage waiting, Stage serving);
  SceneId pass_stages(Time until);
  void fill_slots();
  void start(const Read& read);
  void schedule();

  const DiskSpec& spec_;
  ChoiceSource& choices_;
  StreamId stream_;
  std::deque<Read> waiting_;
  std::vector<Read> started_;  // in the order in which they reached their stage
  Time now_{};
  Time next_change_ = never, earliest_end_ = never;
};

}  // namespace levelsim
