#pragma once

// What a host and its clients tell each other. A message is a version and then any number of notes, and all
// are sent ordered. docs/reference/network.md describes the protocol.

#include <string>
#include <variant>
#include <vector>

#include "flow/phase_actions.h"

namespace levelsim::core {

inline constexpr std::uint64_t protocol_version = 1;

// Counts the host's resets, so that a change to an earlier copy of a scene's state is recognised.
enum class Generation : std::uint64_t {};

// clang-format off
namespace note {

// From the host.
struct Status {
  Epoch epoch; Phase phase = Phase::boot; Tags tags;
  LevelId current; Point offset;
  LevelId incoming;
  bool called_off = false;
  void fields(auto& f) { f(epoch, phase, tags.bits, current, offset.x, offset.y, offset.z, incoming, called_off); }
};
// No scene: all state is gone. The remaining state follows as changes.
struct Reset { SceneId scene; Generation generation{}; void fields(auto& f) { f(scene, generation); } };
struct Object { ObjectId object; SceneId scene; void fields(auto& f) { f(object, scene); } };

// From either. A client gives the latest generation that it has heard of.
struct Change {
  SceneId scene; std::string key, value; Generation generation{};
  void fields(auto& f) { f(scene, key, value, generation); }
  StateEntry entry() const { return {scene, key, value}; }
};

// From a client.
struct Need { SceneId scene; Want want = Want::none; void fields(auto& f) { f(scene, want); } };
struct CaughtUp { void fields(auto& /*f*/) {} };
struct Report { Epoch epoch; Trouble trouble = Trouble::none; void fields(auto& f) { f(epoch, trouble); } };

}  // namespace note
// clang-format on

using Note = std::variant<note::Status, note::Reset, note::Object, note::Change, note::Need, note::CaughtUp,
                          note::Report>;

// Appends a note, after the version if the message is still empty.
void append_note(std::string& message, Note note);
// Accepts any bytes. Returns nothing if the message is damaged, is of another version or names what this
// world lacks.
std::optional<std::vector<Note>> read_notes(std::string_view message, const World& world);

inline constexpr std::string_view unreadable_message = "a message is of another version or another world";

}  // namespace levelsim::core
