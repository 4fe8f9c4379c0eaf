#include "sim/runtime/participants.h"

#include <utility>

#include "sim/runtime/net/network.h"
#include "sim/runtime/requests.h"
#include "sim/runtime/run.h"

namespace levelsim {
namespace {

// `tag_names` lists the tags by bit.
ParticipantSpec spec_of(const DeclaredParticipant& declared, std::vector<std::string>& tag_names) {
  ParticipantSpec spec{.name = declared.name,
                       .tags = number_tags(declared.tags, tag_names),
                       .owner = declared.owner,
                       .game_clock = declared.game_clock};
  for (const Phase phase : all_of<Phase>()) {
    if (const std::optional<DeclaredParticipant::Takes>& takes = declared.phases[phase])
      spec.reactions[phase] = Reaction{.work = takes->least, .spread = takes->most - takes->least};
  }
  return spec;
}

}  // namespace

Participants::Participants(Context& context) : context_(context) {
  members_.push_back(
      {.spec = {.name = std::string(streaming_name)}, .name = context.names.intern(streaming_name)});
  by_name_.emplace(streaming_name, streaming_participant);
  std::vector<std::string> tag_names;
  for (const DeclaredParticipant& declared : context.setup.participants) enrol(spec_of(declared, tag_names));
}

ParticipantId Participants::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() || members_[found->second.index()].destroyed ? ParticipantId{}
                                                                              : found->second;
}

bool Participants::has_open_ticket(ParticipantId id) const { return open_.contains(id); }

void Participants::check_name(std::string_view name, std::string_view of_what, bool is_networked) {
  if (name == streaming_name || name == scenario_name || (is_networked && name == host_name))
    throw Misuse("the name '" + std::string(name) + "' is levelsim's own; give the " + std::string(of_what) +
                 " another");
}

ParticipantId Participants::add_peer(Name machine) {
  members_.push_back({.name = machine, .destroyed = true});
  return ParticipantId(members_.size() - 1);
}

ParticipantId Participants::add(ParticipantSpec spec) {
  check_name(spec.name, "participant", context_.machine != host_machine);
  if (context_.is_networked && context_.network->find(spec.name))
    throw Misuse("a remote player is called '" + spec.name + "', so no participant can be");
  if (find(spec.name)) throw Misuse("there is already a participant called '" + spec.name + "'");
  const SceneId owner = spec.owner;
  const ParticipantId id = enrol(std::move(spec));
  if (!owner || context_.engine->state(owner) == SceneState::active) enter(id);
  return id;
}

ParticipantId Participants::enrol(ParticipantSpec spec) {
  const ParticipantId id(members_.size());
  const Name name = context_.names.intern(spec.name);
  by_name_.insert_or_assign(spec.name, id);
  if (spec.owner) by_owner_[spec.owner].push_back(id);
  members_.push_back({std::move(spec), name});
  return id;
}

void Participants::enter(ParticipantId id) {
  Member& joining = member(id);
  joining.present = true;
  context_.journal.emit(ev::ParticipantJoined{joining.name, joining.spec.owner});
  context_.tell_driver(in::ParticipantJoined{id, joining.spec.tags});
  sample(id, true);
}

void Participants::end_life(ParticipantId id) {
  Member& leaving = member(id);
  leaving.present = false;
  ++leaving.life;
  for (const WaitId timer : leaving.timers) context_.scheduler.cancel(timer);
  leaving.timers.clear();
  if (leaving.spec.end_tasks) leaving.spec.end_tasks();
}

void Participants::depart(ParticipantId id) {
  if (!member(id).present) return;
  end_life(id);
  context_.journal.emit(ev::ParticipantLeft{name(id)});
  context_.tell_driver(in::ParticipantLeft{id});
}

void Participants::destroy(ParticipantId id) {
  if (member(id).destroyed) return;
  member(id).destroyed = true;
  context_.journal.emit(ev::Acted{.action = Action::destroy, .on = name(id)});
  depart(id);
}

void Participants::scene_activated(SceneId scene) {
  const auto owned = by_owner_.find(scene);
  if (owned == by_owner_.end()) return;
  for (const ParticipantId id : owned->second) {
    if (!member(id).present && !member(id).destroyed) enter(id);
  }
}

void Participants::scene_unloaded(SceneId scene) {
  const auto owned = by_owner_.find(scene);
  if (owned == by_owner_.end()) return;
  for (const ParticipantId id : owned->second) depart(id);
}

void Participants::cut_power() {
  ++boot_count_;
  open_.clear();
  for (const ParticipantId id : IdRange<ParticipantId>(members_.size())) {
    member(id).reported_in = {};
    if (!member(id).present) continue;
    end_life(id);
    if (!member(id).spec.owner) enter(id);
  }
}

void Participants::soon(ParticipantId id, Callback callback) {
  context_.scheduler.soon([this, id, life = member(id).life, callback = std::move(callback)] {
    if (member(id).life == life) callback();
  });
}

void Participants::after(ParticipantId id, Duration delay, Callback callback) {
  Member& waiting = member(id);
  Scheduler& scheduler = context_.scheduler;
  std::erase_if(waiting.timers, [&](WaitId timer) { return !scheduler.is_pending(timer); });
  waiting.timers.push_back(
      waiting.spec.game_clock
          ? scheduler.after_game(delay, std::move(callback), Blocker{waiting.name, Awaited::game_time, {}})
          : scheduler.after(delay, std::move(callback)));
}

void Participants::sample(ParticipantId id, bool fresh) {
  if (!member(id).spec.sample) return;
  soon(id, [this, id, fresh] {
    if (const std::optional<std::string> state = member(id).spec.sample())
      context_.journal.emit(ev::Sampled{name(id), context_.names.intern(*state), fresh});
  });
}

void Participants::sample(bool fresh) {
  for (const ParticipantId id : IdRange<ParticipantId>(members_.size())) {
    if (member(id).present && (fresh || restarted_.addresses(member(id).spec.tags))) sample(id, fresh);
  }
}

void Participants::open(const TicketRef& ticket) {
  open_.emplace(ticket->ticket.who, ticket);
  context_.journal.emit(ev::WaitOpened{name(ticket->ticket.who), ticket->phase});
}

void Participants::close(const TicketRef& ticket, WaitEnd how) {
  ticket->closed = how;
  context_.journal.emit(ev::WaitClosed{name(ticket->ticket.who), ticket->phase, how});
  const auto [first, last] = open_.equal_range(ticket->ticket.who);
  const auto found = std::find_if(first, last, [&](const auto& open) { return open.second == ticket; });
  if (found != last) open_.erase(found);
}

void Participants::run(const cmd::Announce& command) {
  if (!std::exchange(has_announced_, true)) {
    // The world's participants have the ids that follow streaming's.
    for (std::size_t index = 1; index <= context_.setup.participants.size(); ++index) {
      if (!members_[index].spec.owner && !members_[index].destroyed) enter(ParticipantId(index));
    }
  }
  announced_ = command;
  overran_ = overran_ || !open_.empty();
  if (is_restart(command.phase)) restarted_ = command.tags;
  for (const ParticipantId id : IdRange<ParticipantId>(members_.size())) {
    const Member& hearing = member(id);
    if (hearing.present && hearing.spec.reactions[command.phase] && command.tags.addresses(hearing.spec.tags))
      react(id);
  }
}

void Participants::react(ParticipantId id) {
  const Reaction& reaction = *member(id).spec.reactions[announced_.phase];
  const auto ticket = std::make_shared<TicketState>(
      TicketState{.ticket = {id, announced_.epoch},
                  .phase = announced_.phase,
                  .waited_for = reaction.waited_for && has_wait_list(announced_.phase),
                  .boot_count = boot_count_});
  if (ticket->waited_for) {
    open(ticket);
    context_.tell_driver(in::TicketTaken{ticket->ticket});
    inject_fault(ticket);
    if (ticket->fault == Fault::throws) return;
  }
  if (const auto* handler = std::get_if<std::function<void(TicketRef)>>(&reaction.work)) {
    soon(id, [handler, ticket] { (*handler)(ticket); });
  } else if (const Duration delay = draw_delay(id, reaction); delay == 0s) {
    report(ticket);
  } else if (ticket->waited_for) {
    after(id, delay, [this, ticket] {
      if (is_plain(*ticket)) context_.order_history.note_plain_report();
      report(ticket);
    });
  }
}

Duration Participants::draw_delay(ParticipantId id, const Reaction& reaction) {
  const Duration least = std::get<Duration>(reaction.work);
  if (reaction.spread == 0s) return least;
  // Reports are heard once a frame, so finer steps would only give searches more of the same.
  const std::int64_t steps = std::clamp<std::int64_t>(reaction.spread / 10ms, 1, 100);
  ChoiceSource& choices = context_.choices;
  const std::int64_t step =
      choices.between(choices.stream("participant." + member(id).spec.name), "takes", 0, steps);
  return least + (step == steps ? reaction.spread : reaction.spread / steps * step);
}

// True if the order of this report among others cannot change the result, so `explore` may prune. Once a
// ticket has outlived its phase, the checks may take any report for a stale one, and they blame the first.
bool Participants::is_plain(const TicketState& ticket) const {
  return ticket.fault == Fault::silent || (!ticket.fault && !ticket.closed && !overran_);
}

void Participants::inject_fault(const TicketRef& ticket) {
  const ParticipantId id = ticket->ticket.who;
  FaultInjector& faults = context_.hardware.faults;
  for (const Fault fault :
       {Fault::silent, Fault::late, Fault::early, Fault::twice, Fault::throws, Fault::destroyed}) {
    if (!ticket->fault && faults.strikes(fault, name(id))) ticket->fault = fault;
  }
  if (ticket->fault == Fault::early) {
    deliver_report(ticket);
  } else if (ticket->fault == Fault::throws) {
    context_.journal.emit(ev::HandlerEnded{name(id), ticket->phase, true});
  } else if (ticket->fault == Fault::destroyed) {
    after(id, (faults.strength(Fault::destroyed, 10) - 1) * 50ms, [this, id] {
      member(id).destroyed = true;
      depart(id);
    });
  }
}

void Participants::report(const TicketRef& ticket) {
  if (!ticket->waited_for || ticket->boot_count != boot_count_) return;
  const bool first = !std::exchange(ticket->handler_reported, true);
  const std::optional<Fault> fault = ticket->fault;
  if (fault == Fault::silent || (first && fault == Fault::early)) return;
  if (fault != Fault::late) deliver_report(ticket);
  if (first && (fault == Fault::late || fault == Fault::twice)) {
    const Duration step = fault == Fault::late ? 1s : 50ms;
    const Duration delay = context_.hardware.faults.strength(*fault, 60) * step;
    after(ticket->ticket.who, delay, [this, ticket] { deliver_report(ticket); });
  }
}

void Participants::deliver_report(const TicketRef& ticket) {
  if (ticket->closed) {
    const bool stale = ticket->ticket.epoch != announced_.epoch;
    context_.journal.emit(ev::ExtraReport{name(ticket->ticket.who), ticket->phase, *ticket->closed, stale});
  } else {
    close(ticket, WaitEnd::reported);
    member(ticket->ticket.who).reported_in = ticket->ticket.epoch;
  }
  context_.tell_driver(in::Reported{ticket->ticket});
}

void Participants::handler_ended(const TicketRef& ticket, bool threw) {
  if (!ticket->waited_for || ticket->closed || ticket->handler_reported || ticket->boot_count != boot_count_)
    return;
  context_.journal.emit(ev::HandlerEnded{name(ticket->ticket.who), ticket->phase, threw});
}

void Participants::run(const cmd::OpenWait& command) {
  open(std::make_shared<TicketState>(TicketState{.ticket = command.ticket, .phase = announced_.phase}));
}

void Participants::run(const cmd::CloseWait& command) {
  const auto [first, last] = open_.equal_range(command.ticket.who);
  const auto found =
      std::find_if(first, last, [&](const auto& open) { return open.second->ticket == command.ticket; });
  if (found != last) return close(found->second, command.how);
  // The driver has lost a report, and waited for it until the timeout.
  if (command.how == WaitEnd::timeout && member(command.ticket.who).reported_in == command.ticket.epoch)
    context_.journal.emit(ev::WaitClosed{name(command.ticket.who), announced_.phase, command.how});
}

void Participants::run(const cmd::CleanUp& command) {
  const Member& cleaning = member(command.who);
  if (!cleaning.present) return;
  context_.journal.emit(ev::CleanedUp{cleaning.name});
  if (cleaning.spec.clean_up) soon(command.who, cleaning.spec.clean_up);
}

}  // namespace levelsim
