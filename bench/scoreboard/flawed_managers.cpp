#include "bench/scoreboard/flawed_managers.h"

#include <algorithm>
#include <set>

#include "levelsim/manager.h"

namespace levelsim::scoreboard {
namespace {

// Follows which scenes are held and which are being read.
class Books {
 public:
  explicit Books(const Atlas& atlas) : holders_(atlas.world().scenes.size()) {}

  bool is_held(SceneId scene) const { return !holders_[scene].empty(); }
  bool is_reading(SceneId scene) const { return reading_.contains(scene); }

  void note(const Input& input) {
    if (const auto* ended = std::get_if<in::ReadEnded>(&input)) reading_.erase(ended->scene);
  }
  void note(const Command& command) {
    if (const auto* read = std::get_if<cmd::Read>(&command)) reading_.insert(read->scene);
    if (const auto* cancel = std::get_if<cmd::CancelRead>(&command)) reading_.erase(cancel->scene);
    if (const auto* need = std::get_if<cmd::Need>(&command)) {
      std::erase(holders_[need->scene], need->holder);
      if (need->want != Want::none) holders_[need->scene].push_back(need->holder);
    }
  }

 private:
  Table<SceneId, std::vector<Holder>> holders_;
  std::set<SceneId> reading_;
};

class FlawedManager : public Driver {
 public:
  explicit FlawedManager(const Atlas& atlas) : manager_(make_manager(atlas)), books_(atlas) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) final {
    inputs_.clear();
    inputs_.swap(feigned_);
    for (const Input& input : inputs) {
      hear(tick, input);
      if (misses(input)) continue;
      books_.note(input);
      inputs_.push_back(input);
    }
    wanted_.clear();
    const Wake wake = manager_->tick(tick, inputs_, wanted_);
    for (const Command& command : wanted_) {
      pass_on(tick, command, commands);
      books_.note(command);
    }
    return feigned_.empty() ? wake : Wake{};
  }

 protected:
  // As they stand before the input or command in hand.
  const Books& books() const { return books_; }
  // The manager gets this in the next tick, as if from the host.
  void feign(const Input& input) { feigned_.push_back(input); }

 private:
  virtual void hear(const Tick& /*tick*/, const Input& /*input*/) {}
  // True if the manager never gets this input, which `hear` has just had.
  virtual bool misses(const Input& /*input*/) const { return false; }
  virtual void pass_on(const Tick& /*tick*/, const Command& command, Commands& commands) {
    commands.push_back(command);
  }

  std::unique_ptr<Driver> manager_;
  Books books_;
  std::vector<Input> inputs_, feigned_;
  Commands wanted_;
};

class BlindToFlight final : public FlawedManager {
 public:
  using FlawedManager::FlawedManager;

 private:
  void pass_on(const Tick& /*tick*/, const Command& command, Commands& commands) override {
    commands.push_back(command);
    const auto* need = std::get_if<cmd::Need>(&command);
    if (need != nullptr && !books().is_held(need->scene) && books().is_reading(need->scene))
      commands.emplace_back(cmd::Read{need->scene, false});
  }
};

class BusyInCallback final : public FlawedManager {
 public:
  using FlawedManager::FlawedManager;

 private:
  void hear(const Tick& tick, const Input& input) override {
    if (std::holds_alternative<in::SceneUnloaded>(input)) callback_at_ = tick.now;
  }
  void pass_on(const Tick& tick, const Command& command, Commands& commands) override {
    if (tick.now != callback_at_ || !std::holds_alternative<cmd::Read>(command)) commands.push_back(command);
  }

  Time callback_at_ = never;
};

class KeepingOrphans final : public FlawedManager {
 public:
  using FlawedManager::FlawedManager;

 private:
  void hear(const Tick& /*tick*/, const Input& input) override {
    const auto* ended = std::get_if<in::ReadEnded>(&input);
    if (ended != nullptr && ended->ok && !books().is_held(ended->scene)) orphans_.insert(ended->scene);
  }
  void pass_on(const Tick& /*tick*/, const Command& command, Commands& commands) override {
    if (const auto* need = std::get_if<cmd::Need>(&command)) orphans_.erase(need->scene);
    const auto* unload = std::get_if<cmd::Unload>(&command);
    const auto* read = std::get_if<cmd::Read>(&command);
    if (unload != nullptr && orphans_.erase(unload->scene) > 0) {
      kept_.insert(unload->scene);
      feign(in::SceneUnloaded{unload->scene});
    } else if (read != nullptr && kept_.erase(read->scene) > 0) {
      feign(in::ReadEnded{read->scene, true});
    } else {
      commands.push_back(command);
    }
  }

  std::set<SceneId> orphans_;  // arrived with no holder, and have had none since
  std::set<SceneId> kept_;     // in memory, although the manager believes them gone
};

class ListingAfterCall final : public FlawedManager {
 public:
  using FlawedManager::FlawedManager;

 private:
  void hear(const Tick& /*tick*/, const Input& input) override {
    const auto* report = std::get_if<in::Reported>(&input);
    reported_in_call_ = report != nullptr && report->ticket == called_;
    const auto* taken = std::get_if<in::TicketTaken>(&input);
    called_ = taken != nullptr ? taken->ticket : Ticket{};
  }
  bool misses(const Input& /*input*/) const override { return reported_in_call_; }

  Ticket called_;  // by the input before this one
  bool reported_in_call_ = false;
};

}  // namespace

std::unique_ptr<Driver> make_manager_listing_after_call(const Atlas& atlas) {
  return std::make_unique<ListingAfterCall>(atlas);
}

std::unique_ptr<Driver> make_manager_blind_to_flight(const Atlas& atlas) {
  return std::make_unique<BlindToFlight>(atlas);
}

std::unique_ptr<Driver> make_manager_busy_in_callback(const Atlas& atlas) {
  return std::make_unique<BusyInCallback>(atlas);
}

std::unique_ptr<Driver> make_manager_keeping_orphans(const Atlas& atlas) {
  return std::make_unique<KeepingOrphans>(atlas);
}

}  // namespace levelsim::scoreboard
