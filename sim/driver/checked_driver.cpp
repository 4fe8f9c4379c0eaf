#include "sim/driver/checked_driver.h"

#include <fmt/format.h>

#include <cassert>
#include <map>
#include <set>

#include "levelsim/c/fields.h"

namespace levelsim::foreign {

// The rules for a driver's commands, given the inputs that it has had. A command that passes cannot harm the
// simulator.
class CommandValidator {
 public:
  CommandValidator(const ForeignDriver& driver, const DriverHost& host) : driver_(driver), host_(host) {}

  void begin_tick(std::span<const Input> inputs) {
    read_.clear();
    awaited_.clear();
    announcements_ = 0;
    for (const Input& input : inputs) {
      if (const auto* joined = std::get_if<in::Connected>(&input)) own_participants_.insert(joined->seat);
      if (const auto* needs = std::get_if<in::ScriptNeeds>(&input)) scripts_.insert(needs->script);
      if (std::holds_alternative<in::FileEnded>(input)) file_is_busy_ = false;
      c::each_field(input, [this]<class Field>(const char*, const Field& field, const port::Rule&) {
        if constexpr (c::Is<Field, RequestId>) requests_.insert(field);
        if constexpr (c::Is<Field, ParticipantId>) participants_.insert(field);
        if constexpr (c::Is<Field, PeerId>) peers_.insert(field);
      });
    }
  }

  // Returns what is wrong with the tick's next command, or nothing.
  c::Problem validate(const Command& command) {
    if (c::Problem problem = c::check(command, host_.world)) return problem;
    if (!driver_.does(c::kind_of(command).part))
      return fmt::format("a driver whose scope is {} cannot give this command; core does that work",
                         name_of(driver_.scope));
    return std::visit([this](const auto& which) { return this->rule(which); }, command);
  }

 private:
  using Problem = c::Problem;

  // Every command has a rule, or `validate` does not compile. These need only their ranges and their scope.
  static Problem rule(const cmd::CancelRead& /*command*/) { return {}; }
  static Problem rule(const cmd::GiveUp& /*command*/) { return {}; }
  static Problem rule(const cmd::Sweep& /*command*/) { return {}; }
  static Problem rule(const cmd::VolumeTests& /*command*/) { return {}; }
  static Problem rule(const cmd::PlaceLevel& /*command*/) { return {}; }
  static Problem rule(const cmd::SignalLevel& /*command*/) { return {}; }
  static Problem rule(const cmd::EnterLevel& /*command*/) { return {}; }
  static Problem rule(const cmd::ShowHud& /*command*/) { return {}; }
  static Problem rule(const cmd::ResetScene& /*command*/) { return {}; }
  static Problem rule(const cmd::ApplyState& /*command*/) { return {}; }
  static Problem rule(const cmd::SpawnObject& /*command*/) { return {}; }
  static Problem rule(const cmd::AdoptObject& /*command*/) { return {}; }
  static Problem rule(const cmd::DestroyObject& /*command*/) { return {}; }
  static Problem rule(const cmd::RecallObject& /*command*/) { return {}; }
  static Problem rule(const cmd::ApplyPlayerState& /*command*/) { return {}; }
  static Problem rule(const cmd::Log& /*command*/) { return {}; }
  static Problem rule(const cmd::Charge& /*command*/) { return {}; }

  static Problem rule(const cmd::ChargeEachFrame& command) { return named(command.key); }
  static Problem rule(const cmd::UseMemory& command) { return named(command.key); }
  static Problem rule(const cmd::Count& command) { return named(command.key); }
  static Problem rule(const cmd::Temporary& command) { return named(command.key); }
  Problem rule(const cmd::KillPlayer& command) const { return known(command.player); }
  Problem rule(const cmd::Work& command) const { return in_memory(command.scene); }
  Problem rule(const cmd::Unload& command) const { return in_memory(command.scene); }
  Problem rule(const cmd::CleanUp& command) const { return known(command.who); }
  Problem rule(const cmd::SaveRestored& command) const { return unanswered(command.request); }
  Problem rule(const cmd::MovePlayer& command) const { return known(command.player); }
  Problem rule(const cmd::Admit& command) const { return known(command.player); }
  Problem rule(const cmd::TurnAway& command) const { return known(command.player); }
  Problem rule(const cmd::Send& command) const { return known(command.to); }
  Problem rule(const cmd::Disconnect& command) const { return known(command.peer); }

  Problem rule(const cmd::Need& command) const {
    const std::uint32_t index = command.holder.index;
    switch (command.holder.kind) {
      case Holder::Kind::player:
        if (!driver_.does_streaming())
          return "this driver cannot state a player's needs, because core does the streaming";
        return known(PlayerId(index));
      case Holder::Kind::peer: return known(PeerId(index));
      case Holder::Kind::script: return unless_known(scripts_.contains(index), "script", index);
      default: return {};
    }
  }

  Problem rule(const cmd::Read& command) {
    read_.insert(command.scene);
    return {};
  }

  Problem rule(const cmd::AwaitRead& command) {
    if (read_.contains(command.scene) || host_.view.state(command.scene) == SceneState::loading)
      awaited_.insert(command.scene);
    return {};
  }

  Problem rule(const cmd::Announce& /*command*/) {
    constexpr int most = 100;
    return ++announcements_ > most ? fmt::format("more than {} phases in one tick", most) : Problem();
  }

  Problem rule(const cmd::OpenWait& command) {
    const ParticipantId who = command.ticket.who;
    if (!own_participants_.contains(who))
      return fmt::format("participant {} is neither streaming nor a peer", who.index());
    if (!own_waits_.emplace(who, command.ticket.epoch).second) return "that wait is open already";
    return {};
  }

  Problem rule(const cmd::CloseWait& command) {
    own_waits_.erase({command.ticket.who, command.ticket.epoch});
    return known(command.ticket.who);
  }

  Problem rule(const cmd::Answer& command) {
    Problem problem = unanswered(command.request);
    if (is_final(command.outcome)) requests_.erase(command.request);
    return problem;
  }

  Problem rule(const cmd::FileOp& /*command*/) {
    if (file_is_busy_) return "the last file operation has not ended";
    file_is_busy_ = true;
    return {};
  }

  static Problem named(std::string_view key) {
    constexpr std::size_t longest = 200;
    return !key.empty() && key.size() <= longest
               ? Problem()
               : fmt::format("its name must have 1 to {} characters", longest);
  }

  Problem in_memory(SceneId scene) const {
    if (host_.view.is_in_memory(scene) || awaited_.contains(scene)) return {};
    return fmt::format("{} is not in memory: it is {}", host_.world.scenes[scene].name,
                       name_of(read_.contains(scene) ? SceneState::loading : host_.view.state(scene)));
  }

  Problem known(PlayerId player) const {
    return unless_known(host_.view.players().has(player), "player", player.index());
  }

  Problem known(ParticipantId who) const {
    return unless_known(participants_.contains(who) || own_participants_.contains(who), "participant",
                        who.index());
  }

  Problem known(PeerId peer) const { return unless_known(peers_.contains(peer), "peer", peer.index()); }

  Problem unanswered(RequestId request) const {
    if (requests_.contains(request)) return {};
    return fmt::format("request {} was never made, or has had its final answer", request.index());
  }

  static Problem unless_known(bool is_known, std::string_view noun, std::uint32_t number) {
    return is_known ? Problem() : fmt::format("no input has named {} {}", noun, number);
  }

  const ForeignDriver& driver_;
  const DriverHost& host_;
  std::set<ParticipantId> participants_, own_participants_{streaming_participant};
  std::set<std::pair<ParticipantId, Epoch>> own_waits_;
  std::set<PeerId> peers_;
  std::set<std::uint32_t> scripts_;
  std::set<RequestId> requests_;      // those that have no final answer yet
  std::set<SceneId> read_, awaited_;  // in this tick
  int announcements_ = 0;             // in this tick
  bool file_is_busy_ = false;
};

namespace {

constexpr std::size_t commands_earned_per_tick = 1000, commands_earned_per_input = 100;
// A later wake is as good as none, and adding to it could overflow.
constexpr Duration farthest_wake = 24h * 365;

}  // namespace

CheckedDriver::CheckedDriver(DriverLink& link, const ForeignDriver& driver, DriverHost& host,
                             const DriverStats& stats)
    : link_(link),
      host_(host),
      stats_(stats),
      validator_(std::make_unique<CommandValidator>(driver, host)),
      patience_(driver.patience),
      credit_(host.most_commands()) {}

CheckedDriver::~CheckedDriver() = default;

Wake CheckedDriver::tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) {
  const Watched watched{tick.paused, tick.ceiling, host_.view.revision()};
  const bool has_news = !inputs.empty() || watched != watched_;
  // The driver gets the same ticks whether or not idle frames are skipped, and whatever core does beside it.
  if (!has_news && tick.now < wake_.at) return {never};
  watched_ = watched;

  validator_->begin_tick(inputs);
  if (early_) {
    assert(!has_news && tick.now == wake_.at);
    if (early_->failure) throw Failure(*early_->failure);
    wake_ = early_->wake;
    early_.reset();
  } else {
    host_.take_inputs(inputs);
    IdleFrames this_frame{tick};
    wake_ = ask(this_frame, inputs);
  }
  if (pass_on(commands) || has_news) last_activity_ = tick.now;

  if (wake_.at > tick.now + farthest_wake) wake_ = {never};
  if (wake_.at != never && tick.now - last_activity_ >= patience_) wake_.routine = true;
  return {never};
}

void CheckedDriver::tick_ahead(IdleFrames frames) {
  frames.end = std::min(frames.end, frames.tick.now + farthest_wake);
  // The run may end in the frame in which the driver comes to rest, so no tick must be taken beyond that one.
  if (!wake_.routine) frames.end = std::min(frames.end, last_activity_ + patience_ + frames.length);
  if (early_ || !frames.move_to(wake_.at)) return;
  EarlyAnswer& early = early_.emplace();
  try {
    early.wake = ask(frames, {});
  } catch (const Failure& failure) {
    early.failure = failure;
  }
  wake_.at = frames.tick.now;
}

Wake CheckedDriver::ask(IdleFrames& frames, std::span<const Input> inputs) {
  const std::int64_t ticks_before = stats_.ticks;
  const Wake wake = link_.tick(frames, inputs, given_);
  const auto ticks = static_cast<std::size_t>(stats_.ticks - ticks_before);
  credit_ = std::min(credit_ + commands_earned_per_tick * ticks + commands_earned_per_input * inputs.size(),
                     host_.most_commands());
  return wake;
}

bool CheckedDriver::pass_on(Commands& commands) {
  bool is_activity = false;
  std::map<SceneId, int> reads;
  for (std::size_t i = 0; i < given_.size(); ++i) {
    const Command& command = given_[i];
    if (const c::Problem problem = validator_->validate(command)) {
      const std::string_view name = c::kind_of(command).name;
      throw misuse(name, located(host_.origin(i), name, *problem));
    }
    if (const auto* need = std::get_if<cmd::Need>(&command)) {
      host_.gives_reasons = true;
      if (!host_.reasons.note(*need)) continue;
    }
    if (!std::holds_alternative<cmd::Log>(command) && credit_-- == 0) {
      throw misuse("flood", fmt::format("more than {} commands at once, or more than {} in every tick",
                                        host_.most_commands(), commands_earned_per_tick));
    }
    // A second read of a scene shows the duplicate. More would only slow the checks.
    if (const auto* read = std::get_if<cmd::Read>(&command); read != nullptr && ++reads[read->scene] > 2)
      continue;
    // Any other command that has an effect brings an input.
    is_activity = is_activity || std::holds_alternative<cmd::Need>(command) ||
                  std::holds_alternative<cmd::Announce>(command);
    commands.push_back(command);
  }
  return is_activity;
}

}  // namespace levelsim::foreign
