#pragma once

#include <array>

#include "sim/script/script_run.h"

namespace levelsim::script {

// What a script can hold. Each is a userdata with a kind and an index.
enum class ObjectKind : std::uint8_t { sim, player, participant, ticket, task, request, machine };
constexpr auto spellings(ObjectKind /*tag*/) {
  return spelt("sim", "player", "participant", "ticket", "task", "request", "machine");
}

class Call;

// An object's index says whose it is, and is its plain number on the host.
inline constexpr unsigned machine_shift = 32;
constexpr std::size_t index_on(MachineId machine, std::size_t number) {
  return std::size_t{machine.index()} << machine_shift | number;
}
constexpr MachineId machine_of(std::size_t index) { return MachineId(index >> machine_shift); }
constexpr std::size_t number_of(std::size_t index) { return index & UINT32_MAX; }

enum class Effect : std::uint8_t {
  field,     // read with a dot, not called
  looks,     // changes nothing in the game, so a predicate may call it
  acts,      // returns at once
  suspends,  // its body arranges for the task to be resumed, and the results come then
};

// What a call is charged, in instructions that take about as long as what it sets going.
enum class Weight : std::int16_t { light = 15, choice = 50, step = 400, trip = 1500, flow = 4000 };

struct Member {
  std::string_view name;
  std::array<std::string_view, 3> parameters;  // "..." takes any number
  Effect effect;
  Weight weight;
  int (*body)(Call&);  // returns the number of results that it has pushed
};

using Members = std::span<const Member>;
std::vector<const Member*> members_of(ObjectKind kind);

void install_script(lua_State* lua, ScriptRun& script);
// A player is the same Lua value each time, so that it can be compared and used as a key.
void push_object(lua_State* lua, ObjectKind kind, std::size_t index);
std::optional<std::size_t> index_of_object(lua_State* lua, int index, ObjectKind kind);

// One call of a member. A mistake in it throws Misuse.
class Call {
 public:
  Call(lua_State* state, ScriptRun& run, const Member& member, std::size_t object);

  // The argument for one of the member's parameters.
  Value operator[](std::string_view parameter) const;

  const World& world() const { return simulation.setup().world; }
  Tasks::Task& task() const { return *script.tasks.running(); }
  SceneId scene() const { return (*this)["scene"].id_in(script.world_names.scenes); }

  // The call changes the game in a way that work which has outlived its owner must not.
  void note_effect(Action action, Name player = {}, SceneId in_scene = {}) const {
    script.tasks.note_effect(lua, {.action = action, .player = player, .scene = in_scene});
  }
  Name player_name() const { return simulation.players().name(PlayerId(self)); }

  // Each pushes one result and returns 1. What is absent or empty is nil.
  int give(bool truth) const;
  int give(std::int64_t number) const;
  int give(std::string_view text) const;
  int give(std::optional<Point> point) const;
  int give(SceneId scene) const;
  int give(ObjectKind kind, std::size_t index) const;

  lua_State* const lua;
  ScriptRun& script;
  Simulation& simulation;  // the machine that the object is on
  const std::size_t self;  // the object's number there

 private:
  const Member& member_;
};

}  // namespace levelsim::script
