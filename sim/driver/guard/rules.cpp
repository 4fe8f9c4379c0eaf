#include "sim/driver/guard/rules.h"

#include <fmt/format.h>

namespace levelsim::foreign {
namespace {

c::Problem unless_known(bool known, std::string_view noun, std::uint32_t number) {
  return known ? c::Problem() : fmt::format("no input has told of {} {}", noun, number);
}

}  // namespace

void Rules::hear(std::span<const Input> inputs) {
  read_.clear();
  awaited_.clear();
  announcements_ = 0;
  for (const Input& input : inputs) {
    std::visit(
        [this](const auto& what) {
          if constexpr (requires { what.request; }) requests_.insert(what.request);
          if constexpr (requires { what.who; }) participants_.insert(what.who);
          if constexpr (requires { what.script; }) scripts_.insert(what.script);
          if constexpr (requires { what.peer; }) peers_.insert(what.peer);
          if constexpr (requires { what.seat; }) seats_.insert(what.seat);
        },
        input);
    if (std::holds_alternative<in::FileEnded>(input)) file_is_busy_ = false;
  }
}

c::Problem Rules::judge(const Command& command) {
  // The C interface knows the range of every field.
  c::Storage storage;
  Command copy;
  if (c::Problem problem = c::from_c(c::to_c(command, storage), desk_.world, storage, copy)) return problem;
  if (c::Problem problem = judge_scope(command)) return problem;
  return std::visit(
      [this](const auto& what) -> c::Problem {
        if constexpr (requires { this->on(what); }) return this->on(what);
        return std::nullopt;
      },
      command);
}

c::Problem Rules::judge_scope(const Command& command) const {
  using namespace cmd;
  const bool of_streaming =
      is_one_of<Read, AwaitRead, CancelRead, GiveUp, Work, Unload, Sweep, VolumeTests, Admit, TurnAway>(
          command);
  const bool of_saves =
      is_one_of<ApplyState, SaveRestored, SpawnObject, AdoptObject, DestroyObject, RecallObject, FileOp>(
          command);
  const bool allowed = of_streaming ? driver_.does_streaming()
                       : of_saves   ? driver_.does_saves()
                                    : driver_.does_transitions() || is_one_of<Need>(command);
  if (allowed) return std::nullopt;
  return fmt::format("that is core's to do, since the driver's scope is {}", name_of(driver_.scope));
}

c::Problem Rules::on(const cmd::Need& command) const {
  const std::uint32_t index = command.holder.index;
  switch (command.holder.kind) {
    case Holder::Kind::player:
      if (!driver_.does_streaming())
        return "a player's needs are core's to state, since it does the streaming";
      return known(PlayerId(index));
    case Holder::Kind::peer: return known(PeerId(index));
    case Holder::Kind::script: return unless_known(scripts_.contains(index), "script", index);
    default: return std::nullopt;
  }
}

c::Problem Rules::on(const cmd::Read& command) {
  read_.insert(command.scene);
  return std::nullopt;
}

c::Problem Rules::on(const cmd::AwaitRead& command) {
  if (read_.contains(command.scene) || desk_.view.state(command.scene) == SceneState::loading)
    awaited_.insert(command.scene);
  return std::nullopt;
}

c::Problem Rules::on(const cmd::Announce& /*command*/) {
  constexpr int most = 100;
  return ++announcements_ > most ? fmt::format("more than {} phases in one tick", most) : c::Problem();
}

c::Problem Rules::on(const cmd::OpenWait& command) {
  const ParticipantId who = command.ticket.who;
  if (!seats_.contains(who))
    return fmt::format("participant {} is neither streaming nor a peer's seat", who.index());
  if (!own_waits_.emplace(who, command.ticket.epoch).second) return "that wait is open already";
  return std::nullopt;
}

c::Problem Rules::on(const cmd::CloseWait& command) {
  own_waits_.erase({command.ticket.who, command.ticket.epoch});
  return known(command.ticket.who);
}

c::Problem Rules::on(const cmd::Answer& command) {
  c::Problem problem = open(command.request);
  if (is_final(command.outcome)) requests_.erase(command.request);
  return problem;
}

c::Problem Rules::on(const cmd::FileOp& /*command*/) {
  if (file_is_busy_) return "the last file operation has not ended";
  file_is_busy_ = true;
  return std::nullopt;
}

c::Problem Rules::in_memory(SceneId scene) const {
  if (desk_.view.is_in_memory(scene) || awaited_.contains(scene)) return std::nullopt;
  return fmt::format("{} is not in memory: it is {}", desk_.world.scenes[scene].name,
                     name_of(read_.contains(scene) ? SceneState::loading : desk_.view.state(scene)));
}

c::Problem Rules::known(PlayerId player) const {
  return unless_known(desk_.view.players().has(player), "player", player.index());
}

c::Problem Rules::known(ParticipantId who) const {
  return unless_known(participants_.contains(who) || seats_.contains(who), "participant", who.index());
}

c::Problem Rules::known(PeerId peer) const {
  return unless_known(peers_.contains(peer), "peer", peer.index());
}

c::Problem Rules::open(RequestId request) const {
  if (requests_.contains(request)) return std::nullopt;
  return fmt::format("request {} was never made, or has had its final answer", request.index());
}

}  // namespace levelsim::foreign
