#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// The ceiling was passed, or what is needed at once cannot fit under it.
class OutOfMemory : public Check {
 public:
  using Check::Check;

  void on(const ev::Memory& e) {
    if (!ceiling_) return;
    const bool rose = e.bytes > latest_.bytes;
    latest_ = e;
    if (e.bytes <= *ceiling_) culprit_ = {};
    if (e.bytes <= *ceiling_ || !rose) return;
    // Whatever else is loaded before memory is freed belongs to the same finding.
    if (!culprit_) culprit_ = e.scene ? e.scene : largest_resident();
    const bool fits_alone = e.bytes - e.pressure <= *ceiling_;
    report(culprit_, e.bytes, fits_alone ? std::optional(Fault::memory_pressure) : std::nullopt, "is in use");
  }

  void on(const ev::Needed& e) { recount(e.scene); }
  void on(const ev::Released& e) { recount(e.scene); }
  // Needs are summed only when the frame ends, since one frame may swap one need for another.
  void on(const FrameEnded& e) {
    if (!newest_need_ || e.is_cut) return;
    if (needed_ > *ceiling_) report(culprit_ ? culprit_ : newest_need_, needed_, {}, "is needed at once");
    newest_need_ = {};
  }

  void on(const ev::PowerCut& /*e*/) {
    counted_.clear();
    users_.clear();
    latest_ = {};
    needed_ = {};
    culprit_ = newest_need_ = {};
  }

 private:
  void recount(SceneId scene) {
    if (!ceiling_) return;
    const bool needed = !run_state.scenes[scene].holds.empty();
    if (counted_[scene] == needed) return;
    counted_.touch(scene) = needed;
    Bytes change = world.scenes[scene].memory;
    for (const AssetId asset : world.scenes[scene].assets) {
      int& users = users_.touch(asset);
      if (needed ? users++ == 0 : --users == 0) change += world.assets[asset].memory;
    }
    // The subject is the scene that tips the balance, among those that the frame added.
    if (needed && (!newest_need_ || needed_ <= *ceiling_)) newest_need_ = scene;
    needed_ = needed ? needed_ + change : needed_ - change;
  }

  SceneId largest_resident() const {
    SceneId largest;
    for (const auto& [id, scene] : run_state.scenes) {
      if (scene.has_copy() && (!largest || world.scenes[id].memory > world.scenes[largest].memory))
        largest = id;
    }
    return largest;
  }

  void report(SceneId scene, Bytes bytes, std::optional<Fault> fault, std::string_view how) {
    const std::string_view subject = scene ? name(scene) : "memory";
    findings.report({FindingKind::out_of_memory, subject, now(), fault, bytes.count}, [&] {
      const auto [used, available] = told_apart(bytes, *ceiling_);
      Explanation explanation = account();
      explanation.message = fmt::format("out of memory at {}: {}{} {}, but the platform has {}; {}",
                                        to_text(now()), scene ? fmt::format("with {}, ", subject) : "", used,
                                        how, available, explanation.message);
      return explanation;
    });
  }

  Explanation account() const {
    std::vector<SceneId> scenes;
    for (const auto& [id, scene] : run_state.scenes) {
      if (scene.has_copy()) scenes.push_back(id);
    }
    std::ranges::stable_sort(scenes, std::ranges::greater(),
                             [&](SceneId id) { return world.scenes[id].memory; });
    Bytes resident;
    Sparse<AssetId, bool> seen;
    std::vector<std::string> parts;
    for (const SceneId id : scenes) {
      resident += world.scenes[id].memory;
      for (const AssetId asset : world.scenes[id].assets) {
        if (!seen[asset]) resident += world.assets[asset].memory;
        seen.touch(asset) = true;
      }
      parts.push_back(fmt::format("{} {}", name(id), to_text(world.scenes[id].memory)));
    }
    const Bytes garbage = std::max(latest_.bytes - latest_.pressure - resident, Bytes{});
    return {
        fmt::format(
            "loaded scenes take {}{}, the needed scenes take {}, and unused assets and other data take {}",
            to_text(resident), parts.empty() ? "" : " (" + listed(parts) + ")", to_text(needed_),
            to_text(garbage)),
        needed_ > *ceiling_ ? "Keep fewer scenes loaded at once, make them smaller, or raise platform.memory."
        : latest_.bytes - latest_.pressure <= *ceiling_
            ? "Leave more of platform.memory free for other programs."
        : latest_.bytes - garbage <= *ceiling_
            ? fmt::format("Free unused assets and data sooner{}.",
                          run_state.core.streaming ? " with streaming.sweep" : "")
            : advise(run_state.guards.make_room, "make_room",
                     run_state.core.streaming ? "Unload scenes sooner: shorten streaming.unload."
                                              : "Unload first, and start a read only once it fits.")};
  }

  std::optional<Bytes> ceiling_ = run_state.platform.memory;
  ev::Memory latest_{};
  SceneId culprit_;  // what took memory past the ceiling, while it stays there
  Sparse<SceneId, bool> counted_;
  Sparse<AssetId, int> users_;  // among the needed scenes
  Bytes needed_;
  SceneId newest_need_;  // of this frame
};

}  // namespace levelsim::check
