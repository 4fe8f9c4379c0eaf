// Participants, their handlers and their tickets.

#include "sim/runtime/net/network.h"
#include "sim/script/bindings/members.h"
#include "sim/script/sandbox/library.h"
#include "sim/script/value.h"

namespace levelsim::script {
namespace {

constexpr std::string_view cleanup_key = "cleanup";

// Builds one participant. Its callbacks learn the id only after it has been added, so they share a cell.
class ParticipantReader {
 public:
  explicit ParticipantReader(Call& call) : call_(call), script_(call.script) {}

  ParticipantId add() {
    spec_.name = call_["name"].name();
    read_handlers(call_["handlers"]);
    read_options(call_["options"].with_keys({"tags", "scene", "clock", "state"}));
    spec_.end_tasks = [&script = script_, id = id_] { script.tasks.cancel_all_of(*id); };
    const auto sample = spec_.sample;
    *id_ = {call_.simulation.participants().add(std::move(spec_)), call_.simulation.machine()};
    if (sample) script_.tasks.state_functions.emplace(*id_, sample);
    return id_->participant;
  }

 private:
  KeptFunction keep(const Value& value) const { return keep_function(call_.lua, value.function().index()); }

  void read_handlers(const Value& handlers) {
    std::vector<std::string_view> keys(names_of<Phase>.begin(), names_of<Phase>.end());
    keys.push_back(cleanup_key);
    if (!handlers.is_given()) handlers.fail_expecting("a table with a handler for each phase");
    handlers.each_field([&](const Value& key, const Value& handler) {
      const std::size_t place = key.one_of(keys, "phase");
      if (keys[place] == cleanup_key) {
        read_cleanup(handler);
      } else {
        spec_.reactions[static_cast<Phase>(place)] = read_reaction(handler);
      }
    });
  }

  void read_cleanup(const Value& handler) {
    spec_.clean_up = [&script = script_, id = id_, function = keep(handler)] {
      push_function(script.sandbox.host(), function);
      script.tasks.resume(script.tasks.add(script.sandbox.host(), 0, *id));
    };
  }

  Reaction read_reaction(const Value& handler) const {
    if (handler.type() != LUA_TTABLE) return read_work(handler);
    const Value wait = handler["wait"];
    if (push_ordered_keys(call_.lua, handler.index()) != (wait.is_given() ? 2 : 1) ||
        !handler.item(1).is_given()) {
      handler.fail("must be written {function or duration, wait = false}, with no other keys");
    }
    Reaction reaction = read_work(handler.item(1));
    reaction.waited_for = wait.boolean_or(true);
    return reaction;
  }

  Reaction read_work(const Value& work) const {
    if (work.type() == LUA_TSTRING) return {work.duration()};
    if (work.type() != LUA_TFUNCTION)
      work.fail_expecting("a function or a duration with its unit, as \"300ms\"");
    return {[&script = script_, id = id_, function = keep(work)](const TicketRef& ticket) {
      lua_State* host = script.sandbox.host();
      push_function(host, function);
      push_object(host, ObjectKind::ticket, index_on(id->machine, script.tickets.size()));
      script.tickets.push_back(ticket);
      const auto on_end = [&script, id, ticket](bool returned) {
        script.simulation.network()
            .reach(id->machine)
            .participants()
            .handler_ended(ticket, /*threw=*/!returned);
      };
      script.tasks.resume(script.tasks.add(host, 1, *id, on_end));
    }};
  }

  void read_options(const Value& options) {
    spec_.tags = read_tags(call_, options["tags"]);
    if (const Value scene = options["scene"]; scene.is_given())
      spec_.owner = scene.id_in(script_.world_names.scenes);
    if (const Value clock = options["clock"]; clock.is_given())
      spec_.game_clock = clock.one_of(spelt("real", "game"), "clock") == 1;
    if (const Value state = options["state"]; state.is_given()) read_state(state);
  }

  void read_state(const Value& state) {
    if (call_.simulation.machine() != host_machine)
      state.fail("works only for a participant on the host, since only the host knows how a restart ended");
    spec_.sample = [&script = script_, id = id_, function = keep(state),
                    where = script_.sandbox.where(call_.lua)]() -> std::optional<std::string> {
      lua_State* host = script.sandbox.host();
      const int top = lua_gettop(host);
      push_function(host, function);
      try {
        script.observe();
        std::string text = state_text(Value(host, -1, "state"));
        lua_settop(host, top);
        return text;
      } catch (const LuaError& error) {
        script.tasks.report_error(*id, error);
        return std::nullopt;
      } catch (const Misuse& mistake) {
        throw InputError(where,
                         std::string("in what a participant's state function returned, ") + mistake.what());
      }
    };
  }

  Call& call_;
  ScriptRun& script_;
  ParticipantSpec spec_;
  std::shared_ptr<Owner> id_ = std::make_shared<Owner>();
};

int sim_participant(Call& call) {
  const ParticipantId id = ParticipantReader(call).add();
  const MachineId machine = call.simulation.machine();
  if (machine == host_machine)
    call.script.participants.insert_or_assign(std::string(call["name"].text()), id);
  return call.give(ObjectKind::participant, index_on(machine, id.index()));
}

ParticipantId read_participant(const Call& call, const Value& value) {
  if (const auto index = index_of_object(call.lua, value.index(), ObjectKind::participant)) {
    if (machine_of(*index) != host_machine)
      value.fail("is on a remote player's machine, and wait_for can wait only for participants on the host");
    return ParticipantId(*index);
  }
  if (value.type() != LUA_TSTRING) value.fail_expecting("a participant or its name");
  const auto& known = call.script.participants;
  if (const auto found = known.find(value.text()); found != known.end()) return found->second;
  if (const ParticipantId declared = call.simulation.participants().find(value.text())) return declared;
  std::vector<std::string_view> names(known.size());
  std::transform(known.begin(), known.end(), names.begin(),
                 [](const auto& entry) { return std::string_view(entry.first); });
  fail_unknown("participant", value.text(), names);
}

int sim_wait_for(Call& call) {
  const ParticipantId other = read_participant(call, call["participant"]);
  call.task().wait = call.simulation.wait_for(call.script.actor(), other, call.script.tasks.resumer());
  return 0;
}

int participant_name(Call& call) {
  return call.give(call.simulation.names()[call.simulation.participants().name(ParticipantId(call.self))]);
}

int participant_destroy(Call& call) {
  call.simulation.participants().destroy(ParticipantId(call.self));
  return 0;
}

int ticket_done(Call& call) {
  call.simulation.participants().report(call.script.tickets[call.self]);
  return 0;
}

int ticket_phase(Call& call) { return call.give(name_of(call.script.tickets[call.self]->phase)); }

}  // namespace

Members sim_participant_members() {
  static constexpr Member members[] = {
      {"participant", {"name", "handlers", "options"}, Effect::acts, Weight::trip, sim_participant},
      {"wait_for", {"participant"}, Effect::suspends, Weight::step, sim_wait_for},
  };
  return members;
}

Members participant_members() {
  static constexpr Member members[] = {
      {"name", {}, Effect::field, Weight::light, participant_name},
      {"destroy", {}, Effect::acts, Weight::step, participant_destroy},
  };
  return members;
}

Members ticket_members() {
  static constexpr Member members[] = {
      {"phase", {}, Effect::field, Weight::light, ticket_phase},
      {"done", {}, Effect::acts, Weight::step, ticket_done},
  };
  return members;
}

}  // namespace levelsim::script
