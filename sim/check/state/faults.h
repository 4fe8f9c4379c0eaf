#pragma once

#include <initializer_list>

#include "sim/check/state/clock.h"
#include "sim/model/events.h"

namespace levelsim::check {

// When each kind of injected fault last had an effect on the machine.
class Faults {
 public:
  explicit Faults(const Clock& clock) : clock_(clock) {}

  // The first of these kinds to have had an effect at or after `time`.
  std::optional<Fault> since(Time time, std::initializer_list<Fault> kinds) const {
    for (const Fault fault : kinds) {
      const bool lasting = (fault == Fault::memory_pressure && pressed_) ||
                           (fault == Fault::slow_client && until_[fault]) ||
                           std::ranges::find(reads_, fault, &StruckRead::fault) != reads_.end();
      if (lasting || (until_[fault] && until_[fault] >= time)) return fault;
    }
    return std::nullopt;
  }
  // Reads share the disk, so a fault in one may hold up any other.
  std::optional<Fault> delaying_loads_since(Time time) const {
    return since(time, {Fault::disk_stall, Fault::read_error, Fault::memory_pressure, Fault::slow_client});
  }

  void on(const ev::FaultInjected& e) {
    until_[e.fault] = clock_.now;
    if (e.fault != Fault::disk_stall && e.fault != Fault::read_error) return;
    const StruckRead read{e.scene, e.fault};
    if (std::ranges::find(reads_, read) == reads_.end()) reads_.push_back(read);
  }
  void on(const ev::Loaded& e) { end_read(e.scene); }
  void on(const ev::LoadFailed& e) { end_read(e.scene); }
  void on(const ev::LoadCancelled& e) { end_read(e.scene); }
  void on(const ev::Unloaded& e) { end_read(e.scene); }
  void on(const ev::Frames& e) {
    if (!until_[Fault::frame_spike]) return;
    if (std::ranges::find(e.causes, WorkKind::spike, &Cause::work) == e.causes.end()) return;
    until_[Fault::frame_spike] = e.start + e.length * e.count;
  }
  void on(const ev::Memory& e) {
    if (pressed_) until_[Fault::memory_pressure] = clock_.now;
    pressed_ = e.pressure > Bytes{};
  }
  void on(const ev::PowerCut& /*e*/) {
    reads_.clear();
    pressed_ = false;
  }

 private:
  struct StruckRead {
    SceneId scene;
    Fault fault;

    bool operator==(const StruckRead&) const = default;
  };

  void end_read(SceneId scene) {
    if (reads_.empty()) return;
    for (const StruckRead& read : reads_) {
      if (read.scene == scene) until_[read.fault] = clock_.now;
    }
    std::erase_if(reads_, [&](const StruckRead& read) { return read.scene == scene; });
  }

  const Clock& clock_;
  EnumMap<Fault, std::optional<Time>> until_;
  std::vector<StruckRead> reads_;  // still in flight
  bool pressed_ = false;
};

}  // namespace levelsim::check
