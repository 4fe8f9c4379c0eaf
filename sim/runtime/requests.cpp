#include "sim/runtime/requests.h"

#include "sim/runtime/run.h"

namespace levelsim {

Tags number_tags(std::span<const std::string> names, std::vector<std::string>& known) {
  Tags tags;
  for (const std::string& name : names) {
    const auto bit = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
    if (bit == 64) throw Misuse("tag '" + name + "' is one more than the 64 that a run may use");
    if (bit == known.size()) known.push_back(name);
    tags.bits |= std::uint64_t{1} << bit;
  }
  return tags;
}

// The tags of the world's participants come first, in the order in which Participants numbers them.
Requests::Requests(Context& context) : context_(context) {
  for (const DeclaredParticipant& declared : context.setup.participants) tags(declared.tags);
}

template <class Make>
Request Requests::ask(const ev::Acted& action, ev::Requested request, Finished finished, Make make_input) {
  auto status = std::make_shared<RequestStatus>();
  if (!context_.accepts_work()) return status;
  request.request = RequestId(count_++);
  open_.push_back({request.request, request.kind, status, std::move(finished)});
  context_.journal.emit(action);
  context_.journal.emit(request);
  context_.tell_driver(make_input(request.request));
  return status;
}

Request Requests::transition(LevelId level) {
  const Name name = context_.names.intern(context_.world.levels[level].name);
  return ask({.action = Action::transition, .on = name}, {.kind = RequestKind::transition, .level = level},
             {}, [&](RequestId id) {
               return in::TransitionRequested{id, level};
             });
}

Request Requests::restart(Tags tags) {
  return ask({.action = Action::restart}, {.kind = RequestKind::restart}, {}, [&](RequestId id) {
    return in::RestartRequested{id, tags};
  });
}

Request Requests::save(std::string_view slot, Finished finished) {
  const Name name = context_.names.intern(slot);
  return ask({.action = Action::save, .on = name}, {.kind = RequestKind::save, .slot = name},
             std::move(finished), [&](RequestId id) {
               return in::SaveRequested{id, context_.names[name]};
             });
}

Request Requests::restore(std::string_view slot, int back, Finished finished) {
  if (back < 0) throw Misuse("a restore cannot go back by a negative number of saves");
  const Name name = context_.names.intern(slot);
  return ask({.action = Action::restore, .on = name},
             {.kind = RequestKind::restore, .slot = name, .back = back}, std::move(finished),
             [&](RequestId id) {
               return in::RestoreRequested{id, context_.names[name], back};
             });
}

bool Requests::any_flow_pending() const {
  return std::ranges::any_of(open_, [&](const Open& open) {
    return open.kind <= RequestKind::restart && (open.status->outcome || open.id.index() >= delivered_);
  });
}

bool Requests::any_pending() const {
  return any_flow_pending() ||
         std::ranges::any_of(open_, [](const Open& open) { return open.kind > RequestKind::restart; });
}

void Requests::delivered() { delivered_ = count_; }

void Requests::finish(const Open& open) {
  if (!open.finished) return;
  context_.scheduler.soon([finished = open.finished, status = open.status] { finished(*status); });
}

std::optional<RequestKind> Requests::run(const cmd::Answer& answer) {
  const auto open = std::ranges::find(open_, answer.request, &Open::id);
  if (open == open_.end()) return std::nullopt;
  *open->status = {answer.outcome, std::string(answer.reason)};
  const Name reason = answer.reason.empty() ? Name{} : context_.names.intern(answer.reason);
  context_.journal.emit(ev::Answered{answer.request, answer.outcome, reason});
  if (!is_final(answer.outcome)) return std::nullopt;
  const RequestKind kind = open->kind;
  finish(*open);
  open_.erase(open);
  return answer.outcome == Outcome::done ? std::optional(kind) : std::nullopt;
}

void Requests::cut_power() {
  for (const Open& open : open_) {
    *open.status = {Outcome::interrupted, "the power was cut"};
    finish(open);
  }
  open_.clear();
}

}  // namespace levelsim
