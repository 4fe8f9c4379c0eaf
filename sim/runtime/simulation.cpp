#include "sim/runtime/simulation.h"

#include "sim/runtime/net/network.h"

namespace levelsim {
namespace {

PredicateResult steady_until(bool holds) { return holds ? PredicateResult::holds : PredicateResult::steady; }

}  // namespace

Simulation::Simulation(Context& context)
    : context_(context),
      progress_(context),
      players_(context, progress_),
      participants_(context),
      requests_(context),
      peers_(context, players_, participants_),
      scenes_(context, players_, peers_),
      contents_(context, players_, progress_),
      save_disk_(context),
      self_reports_(context) {}

bool Simulation::is_ready() const {
  return progress_.phase() == Phase::ready && !requests_.any_flow_pending() && !context_.power_is_cut;
}

WaitId Simulation::wait_ready(Name who, Callback callback) {
  return scheduler().until(
      [this] { return steady_until(is_ready() && context_.clients.changing_phase == 0); },
      std::move(callback), Blocker{who, Awaited::ready, {}});
}

WaitId Simulation::wait_for(Name who, ParticipantId other, Callback callback) {
  return scheduler().until([this, other] { return steady_until(!participants_.has_open_ticket(other)); },
                           std::move(callback),
                           Blocker{who, Awaited::participant, participants_.name(other)});
}

WaitId Simulation::wait_active(Name who, SceneId scene, Done done) {
  // A need that the driver has yet to hear may earn a failed scene new tries.
  const auto is = [this, scene](SceneState state) {
    const auto is_need = [](const Input& input) { return std::holds_alternative<in::ScriptNeeds>(input); };
    return scenes_.state(scene) == state &&
           (state != SceneState::failed || std::ranges::none_of(context_.hardware.inbox, is_need));
  };
  return scheduler().until([is] { return steady_until(is(SceneState::active) || is(SceneState::failed)); },
                           [is, done = std::move(done)] { done(is(SceneState::active)); },
                           Blocker{who, Awaited::scene, names().intern(context_.world.scenes[scene].name)});
}

void Simulation::pause(std::string_view who, Name by, Name where) {
  const Name name = names().intern(who);
  if (!context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = Action::pause, .who = name});
  if (context_.clock.pause({name, by, where})) players_.freeze();
}

void Simulation::resume(std::string_view who) {
  const Name name = names().intern(who);
  context_.journal.emit(ev::Acted{.action = Action::resume, .who = name});
  if (context_.clock.resume(name) && !context_.clock.is_paused()) players_.thaw();
}

void Simulation::kill(PlayerId player, Caller caller) {
  if (players_.presence(player) != Presence::present && players_.presence(player) != Presence::arriving)
    return;
  context_.journal.emit(ev::Killed{players_.name(player), caller.who,
                                   caller.where.empty() ? Name() : names().intern(caller.where)});
  players_.die(player);
}

void Simulation::cut_power() {
  if (!context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = Action::power_cut});
  context_.power_is_cut = true;
}

void Simulation::check(bool ok, std::string_view name, std::string_view where) {
  if (ok) return;
  const Name check = names().intern(name);
  context_.journal.emit(ev::CheckFailed{check, names().intern(where)});
}

void Simulation::script_error(Name who, std::string_view where, std::string_view message) {
  const Name line = names().intern(where);
  context_.journal.emit(ev::ScriptError{who, line, names().intern(message)});
}

void Simulation::sometimes(bool ok, std::string_view name) {
  const auto [known, is_new] = sometimes_.try_emplace(names().intern(name), ok);
  if (!is_new && (known->second || !ok)) return;
  known->second = ok;
  context_.journal.emit(ev::Sometimes{known->first, ok});
}

void Simulation::finish() {
  if (is_settling()) return;
  context_.stage = RunStage::settling;
  context_.hardware.faults.stop();
  context_.journal.emit(ev::Settling{});
  players_.stand_still();
  if (machine() == host_machine) network().finish();
}

}  // namespace levelsim
