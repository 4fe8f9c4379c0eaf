#pragma once

#include "sim/check/state/clock.h"
#include "sim/check/state/log_signals.h"
#include "sim/model/events.h"

namespace levelsim::check {

struct OpenRequest : ev::Requested {
  Time at;
  std::optional<Outcome> answer;  // the latest
  bool running = false;           // started, and the world has not been ready since

  bool changes_phase() const { return kind == RequestKind::transition || kind == RequestKind::restart; }
};

// The requests that have no final answer yet, the oldest first.
class Requests {
 public:
  explicit Requests(const Clock& clock) : clock_(clock) {}

  auto begin() const { return open_.begin(); }
  auto end() const { return open_.end(); }
  const OpenRequest* find(RequestId request) const {
    const auto found = std::ranges::find(open_, request, &OpenRequest::request);
    return found == open_.end() ? nullptr : &*found;
  }

  void on(const ev::Requested& e) {
    // A driver that drops requests must not make a long run grow. The oldest and the newest stay.
    if (open_.size() == most_open) open_.erase(open_.begin() + most_open / 2);
    open_.push_back({e, clock_.now});
  }
  void on(const ev::Answered& e) {
    const auto found = std::ranges::find(open_, e.request, &OpenRequest::request);
    if (found == open_.end()) return;
    found->answer = e.outcome;
    found->running = e.outcome == Outcome::started;
    if (is_final(e.outcome)) open_.erase(found);
  }
  void on(const ev::PhaseBegan& e) {
    if (e.phase != Phase::ready) return;
    for (OpenRequest& request : open_) request.running = false;
  }
  void on(const ev::PowerCut& /*e*/) { open_.clear(); }
  void on(const NamesInUse& names_in_use) const {
    for (const OpenRequest& request : open_) names_in_use.keep(request.slot);
  }

 private:
  static constexpr std::size_t most_open = 1024;

  const Clock& clock_;
  std::vector<OpenRequest> open_;
};

}  // namespace levelsim::check
