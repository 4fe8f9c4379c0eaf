#pragma once

#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// A restore gave what no save, or the wrong save, had held. A restore of only part of the right save is
// lost state.
class BadSave : public Check {
 public:
  using Check::Check;

  void on(const ev::Requested& e) {
    if (e.kind != RequestKind::save) return;
    // Failed saves and ever new slots must not make a long run grow, so past a limit they are not judged.
    if (!slots_[e.slot].is_used && slot_count_ == most_slots) return;
    Slot& slot = slots_.touch(e.slot);
    slot_count_ += std::exchange(slot.is_used, true) ? 0 : 1;
    Values values = run_state.state.values();
    remember(slot, e.request, values);
    if (run_state.state.uncertain().empty()) return;
    // A restart may have cleared these without a word.
    for (const StateKey& key : run_state.state.uncertain()) values.erase(key);
    remember(slot, e.request, values);
  }

  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr || request->changes_phase()) return;
    judge_restore();
    if (request->kind == RequestKind::save) {
      if (!slots_[request->slot].is_used) return;
      Slot& slot = slots_.touch(request->slot);
      e.outcome == Outcome::done ? complete(slot, e.request) : follow_queue(slot, e);
    } else if (e.outcome == Outcome::failed && request->back == 0) {
      judge_failure(*request, e.reason);
    }
  }

  void on(const ev::SaveRestored& e) {
    judge_restore();
    if (const OpenRequest* request = run_state.requests.find(e.request)) restore_ = *request;
    restored_.clear();
  }
  void on(const ev::StateRestored& e) { restored_[{e.scene, e.key}] = e.value; }
  void on(const FrameEnded& e) {
    if (!e.is_cut) judge_restore();
  }
  void on(const NamesInUse& names_in_use) const {
    keep_names(names_in_use, restored_);
    if (restore_) names_in_use.keep(restore_->slot);
    for (const auto& [slot_name, slot] : slots_) {
      names_in_use.keep(slot_name);
      for (const Save& save : slot.saves) keep_names(names_in_use, save.values);
    }
  }

 private:
  static constexpr std::size_t most_saves = 4096, most_slots = 256, most_values = 1'000'000;

  struct Save {
    RequestId request;
    Time at;
    Values values;
    bool done = false, queued = false;
  };
  struct Slot {
    std::vector<Save> saves;  // the oldest first
    bool is_used = false, overflowed = false;

    const Save* last_done() const {
      const auto found = std::ranges::find(saves.rbegin(), saves.rend(), true, &Save::done);
      return found == saves.rend() ? nullptr : &*found;
    }
  };

  void remember(Slot& slot, RequestId request, const Values& values) {
    if (!has_room(slot, values)) return;
    slot.saves.push_back({request, now(), values});
    value_count_ += values.size();
  }

  // A save that was queued may hold the state of its request or the state of its start.
  void follow_queue(Slot& slot, const ev::Answered& e) {
    const auto save = std::ranges::find(slot.saves, e.request, &Save::request);
    if (save == slot.saves.end()) return;
    const bool was_queued = std::exchange(save->queued, e.outcome == Outcome::queued);
    const Values& values = run_state.state.values();
    if (!was_queued || e.outcome != Outcome::started || values == save->values) return;
    if (!has_room(slot, values)) return;
    slot.saves.insert(save + 1, {e.request, save->at, values});
    value_count_ += values.size();
  }

  // A slot that has once had no room is not judged again.
  bool has_room(Slot& slot, const Values& values) const {
    slot.overflowed =
        slot.overflowed || slot.saves.size() == most_saves || value_count_ + values.size() > most_values;
    return !slot.overflowed;
  }

  void complete(Slot& slot, RequestId request) {
    const auto save = std::ranges::find(slot.saves, request, &Save::request);
    if (save == slot.saves.end()) return;
    save->done = true;
    // A damaged save lets an older one stay in the slot, so more are remembered than it keeps.
    const std::ptrdiff_t remembered = 4 * (std::ptrdiff_t{world.saves.keep} + 4);
    if (std::ranges::count(slot.saves, true, &Save::done) > remembered) {
      const auto end = std::ranges::find(slot.saves, true, &Save::done) + 1;
      for (auto old = slot.saves.begin(); old != end; ++old) value_count_ -= old->values.size();
      slot.saves.erase(slot.saves.begin(), end);
    }
  }

  void judge_failure(const OpenRequest& request, Name reason) {
    const Save* done = slots_[request.slot].last_done();
    if (done == nullptr || done->at > request.at) return;
    report(request, done, [&] {
      return fmt::format("failed, although the save requested at {} was done{}{}", to_text(done->at),
                         reason ? ": " : "", name(reason));
    });
  }

  void judge_restore() {
    if (!restore_) return;
    const ev::Requested request = *restore_;
    restore_.reset();
    const Slot& slot = slots_[request.slot];
    // With no save in this run, the slot's files come from an earlier one.
    if (slot.overflowed || slot.saves.empty()) return;
    const Save* done = slot.last_done();
    const Save* first = request.back == 0 && done != nullptr ? done : slot.saves.data();
    const std::span<const Save> allowed(first, slot.saves.data() + slot.saves.size());
    if (std::ranges::find(allowed, restored_, &Save::values) != allowed.end()) return;

    const auto older = std::ranges::find(slot.saves, restored_, &Save::values);
    const auto whole = std::ranges::find_if(
        allowed, [&](const Save& save) { return std::ranges::includes(save.values, restored_); });
    if (whole != allowed.end() && older == slot.saves.end()) return report_part(request, *whole);
    report(request, first, [&] {
      return fmt::format("gave {}, and not the save requested at {}: {}",
                         older == slot.saves.end()
                             ? "state that no save held"
                             : fmt::format("the older save requested at {}", to_text(older->at)),
                         to_text(first->at), first_difference(run_state, restored_, first->values));
    });
  }

  void report_part(const ev::Requested& request, const Save& save) {
    const SceneId scene = std::ranges::mismatch(save.values, restored_).in1->first.first;
    findings.report({FindingKind::lost_state, name(scene), now(), fault_since(&save)}, [&] {
      return Explanation{
          fmt::format("lost state at {}: {} gave only part of the save requested at {}; {}", to_text(now()),
                      describe(run_state, request), to_text(save.at),
                      first_difference(run_state, restored_, save.values)),
          run_state.guards.keep_unloaded_state ? advice() : advise(false, "keep_unloaded_state", {})};
    });
  }

  template <class Explain>
  void report(const ev::Requested& request, const Save* expected, const Explain& explain) {
    findings.report({FindingKind::bad_save, name(request.slot), now(), fault_since(expected)}, [&] {
      return Explanation{
          fmt::format("bad save at {}: {} {}", to_text(now()), describe(run_state, request), explain()),
          advice()};
    });
  }

  std::optional<Fault> fault_since(const Save* save) const {
    // If both faults have struck, the finding names the one that the game has no guard against.
    return run_state.guards.save_verify
               ? run_state.faults.since(save->at, {Fault::power_cut, Fault::disk_full})
               : run_state.faults.since(save->at, {Fault::disk_full, Fault::power_cut});
  }

  std::string advice() const {
    const Guards& guards = run_state.guards;
    const std::string recipe =
        "Save the state of every scene, and flush and verify a file before it replaces the last.";
    return advise(
        guards.save_flush, "save_flush",
        advise(guards.save_verify, "save_verify", advise(guards.save_checksum, "save_checksum", recipe)));
  }

  Sparse<Name, Slot> slots_;
  std::size_t slot_count_ = 0, value_count_ = 0;
  std::optional<ev::Requested> restore_;  // the restore whose values are coming in
  Values restored_;
};

}  // namespace levelsim::check
