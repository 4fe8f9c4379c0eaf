#pragma once

// The port between a driver, which decides, and a host, which does: a game engine or the simulator.
// Once a frame the host hands over what has happened, in order, and then carries out the commands that
// come back, in order. What comes of a command is an input of a later tick. Text in an input lasts for
// the call, and text in a command until the next call.
//
// This file is the only description of the port. Each input and command has its name, its scope and its
// meaning in `about`, and `fields` hands each field to a visitor: its name in C and Lua, its C++ member and
// its member of the C struct. The C conversion, the range checks, the Lua tables and the byte format follow
// from those. tests/sim/driver/port_text_test.cpp writes the C constants, the Lua annotations, the Godot
// adapter's tables and the manual's tables from them.

#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "levelsim/counts.h"
#include "levelsim/geometry.h"
#include "levelsim/phase.h"

namespace levelsim {

enum class Arrival : std::uint8_t {
  join,
  teleport,
  fast_travel,  // the player is held until all that the destination needs is ready, not only its ground
  respawn,
  carried,  // a transition or a restart moved the player
};

enum class Departure : std::uint8_t { left, died };

// Counts announcements, so that a report for an earlier phase is recognised.
using Epoch = Id<struct EpochTag>;

struct Ticket {
  ParticipantId who;
  Epoch epoch;

  constexpr bool operator==(const Ticket&) const = default;
};

// The driver's own place on the wait list. Hosts number their participants from one.
inline constexpr ParticipantId streaming_participant{0};

// The other end of a connection. The host of a game numbers its clients from one, and a client that joins
// again is a new peer. A client has one peer.
using PeerId = Id<struct PeerTag>;
inline constexpr PeerId host_peer{0};

enum class Parting : std::uint8_t {
  left,
  kicked,
  shutdown,  // the host closed the session
  silent,    // nothing was heard for the network's timeout
};

// One bit a tag. An empty set in a restart addresses everyone.
struct Tags {
  std::uint64_t bits = 0;

  constexpr bool addresses(Tags component) const { return bits == 0 || (bits & component.bits) != 0; }
};

struct Holder {
  enum class Kind : std::uint8_t {
    player,   // `index` is a PlayerId
    level,    // a LevelId
    script,   // the host's own number
    start,    // the start scene, until the first player has joined
    world,    // persistent scenes, and `load_everything`
    volumes,  // EngineRules::volumes_keep_scenes
    peer,     // a PeerId: what a client needs, on the host
  };

  Kind kind = Kind::world;
  std::uint32_t index = 0;

  constexpr bool operator==(const Holder&) const = default;
};

enum class Step : std::uint8_t { disable, activate, tear_down };

enum class WaitEnd : std::uint8_t { reported, timeout, gone, interrupted };

// A request gets any of the first two, and then exactly one of the rest.
enum class Outcome : std::uint8_t { queued, started, done, refused, interrupted, failed };
constexpr bool is_final(Outcome outcome) { return outcome >= Outcome::done; }

enum class LevelSignal : std::uint8_t { loaded, complete, unloaded };

enum class FileVerb : std::uint8_t { read, write, flush, rename, remove };
enum class FileStatus : std::uint8_t { ok, missing, full, failed };

namespace port {

// The part of a driver's work that an input is given to, or that may give a command.
enum class Part : std::uint8_t { all, streaming, transitions, saves };

struct Kind {
  constexpr Kind(std::string_view its_name, Part its_part, std::string_view its_meaning)
      : name(its_name), part(its_part), meaning(its_meaning) {}

  std::string_view name;
  Part part;
  std::string_view meaning;
};

// A field's type gives its range. A rule states an exception.
struct Rule {
  bool is_optional = false;              // a Lua driver may leave the field out
  bool may_be_none = false;              // "no id" or "no limit" is allowed
  std::optional<std::int64_t> fallback;  // the value when it is left out, in place of the C++ default
  std::optional<std::int64_t> least;     // the lowest value allowed
  std::string_view c_member{};           // where C has it, if not under its own name: C's structs cannot grow
};

inline constexpr Rule optional{true, false, {}, {}}, or_none{true, true, {}, {}};
constexpr Rule defaults_to(auto value) { return {true, false, static_cast<std::int64_t>(value), {}}; }
constexpr Rule at_least(std::int64_t value) { return {false, false, {}, value}; }
constexpr Rule stored_in(std::string_view c_member) { return {false, false, {}, 0, c_member}; }

}  // namespace port

// One value of a scene's state.
struct StateEntry {
  SceneId scene;
  std::string_view key, value;

  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("key", self.key, c.key);
    field("value", self.value, c.value);
  }
};

void player_value_fields(auto& self, auto& c, auto& field) {
  field("player", self.player, c.player);
  field("key", self.key, c.key);
  field("value", self.value, c.value);
}

// clang-format off
namespace in {

// Positions in a level include the level's offset.

struct PlayerArriving {
  PlayerId player; Place place; Arrival how;
  static constexpr port::Kind about{"player_arriving", port::Part::all,
      "A player joins or jumps to a place, and stands nowhere until it is admitted."};
  static void fields(auto& self, auto& c, auto& field) {
    field("player", self.player, c.player);
    field("space", self.place.space, c.space);
    field("at", self.place.point, c.at);
    field("how", self.how, c.how);
  }
};

struct PlayerMoved {
  PlayerId player; SpaceId space; Leg leg;
  static constexpr port::Kind about{"player_moved", port::Part::all,
      "A player walks a straight leg at a steady speed. A leg that does not start where the last one ended "
      "is a step through a portal or a door. A host that cannot know the future sends, each frame, the leg "
      "just walked."};
  static void fields(auto& self, auto& c, auto& field) {
    field("player", self.player, c.player);
    field("space", self.space, c.space);
    field("from", self.leg.from, c.from);
    field("to", self.leg.to, c.to);
    field("start_ns", self.leg.start, c.start_ns);
    field("end_ns", self.leg.end, c.end_ns, port::at_least(self.leg.start.time_since_epoch().count()));
  }
};

struct ViewpointMoved {
  PlayerId player; Point offset;
  static constexpr port::Kind about{"viewpoint_moved", port::Part::all,
      "A player's viewpoint has a new offset from its body."};
  static void fields(auto& self, auto& c, auto& field) {
    field("player", self.player, c.player);
    field("at", self.offset, c.at);
  }
};

struct PlayerLeft {
  PlayerId player; Departure how = Departure::left;
  static constexpr port::Kind about{"player_left", port::Part::all,
      "A player is no longer in the world. `how` says whether it has `left` the game or `died`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("player", self.player, c.player);
    field("how", self.how, c.how);
  }
};

struct ReadEnded {
  SceneId scene; bool ok;
  static constexpr port::Kind about{"read_ended", port::Part::all,
      "A scene's read has succeeded or failed."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("ok", self.ok, c.ok);
  }
};

struct WorkDone {
  SceneId scene; Step step; Counts counts;
  static constexpr port::Kind about{"work_done", port::Part::all,
      "The host has done this much of a `work` command. It is not sent if the frame had no time for any."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("step", self.step, c.step);
    field("counts", self.counts, c.counts);
  }
};

struct SceneUnloaded {
  SceneId scene;
  static constexpr port::Kind about{"scene_unloaded", port::Part::all,
      "A scene has left memory."};
  static void fields(auto& self, auto& c, auto& field) { field("scene", self.scene, c.scene); }
};

struct VolumeSwitched {
  VolumeId volume; bool enabled;
  static constexpr port::Kind about{"volume_switched", port::Part::all,
      "The game has enabled or disabled a volume."};
  static void fields(auto& self, auto& c, auto& field) {
    field("volume", self.volume, c.volume);
    field("enabled", self.enabled, c.enabled);
  }
};

struct ScriptNeeds {
  std::uint32_t script; SceneId scene; Want want; bool blocking;
  static constexpr port::Kind about{"script_needs", port::Part::streaming,
      "A script asks for a scene, or releases it with the want `none`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("script", self.script, c.script);
    field("scene", self.scene, c.scene);
    field("want", self.want, c.want);
    field("blocking", self.blocking, c.blocking);
  }
};

struct ParticipantJoined {
  ParticipantId who; Tags tags;
  static constexpr port::Kind about{"participant_joined", port::Part::transitions,
      "A participant has been created."};
  static void fields(auto& self, auto& c, auto& field) {
    field("who", self.who, c.who);
    field("tags", self.tags, c.tags);
  }
};

struct ParticipantLeft {
  ParticipantId who;
  static constexpr port::Kind about{"participant_left", port::Part::transitions,
      "A participant has been destroyed, perhaps with the scene that owned it."};
  static void fields(auto& self, auto& c, auto& field) { field("who", self.who, c.who); }
};

struct TicketTaken {
  Ticket ticket;
  static constexpr port::Kind about{"ticket_taken", port::Part::transitions,
      "A participant asks to be waited for in the phase that was announced with `epoch`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("who", self.ticket.who, c.who);
    field("epoch", self.ticket.epoch, c.epoch);
  }
};

struct Reported {
  Ticket ticket;
  static constexpr port::Kind about{"reported", port::Part::transitions,
      "A participant has finished its work for the phase that was announced with `epoch`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("who", self.ticket.who, c.who);
    field("epoch", self.ticket.epoch, c.epoch);
  }
};

struct TransitionRequested {
  RequestId request; LevelId level;
  static constexpr port::Kind about{"transition_requested", port::Part::transitions,
      "The game asks for a transition to a level."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("level", self.level, c.level);
  }
};

struct RestartRequested {
  RequestId request; Tags tags;
  static constexpr port::Kind about{"restart_requested", port::Part::transitions,
      "The game asks to restart the participants that have one of the tags, or all of them if `tags` is 0."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("tags", self.tags, c.tags);
  }
};

struct SaveRequested {
  RequestId request; std::string_view slot;
  static constexpr port::Kind about{"save_requested", port::Part::saves,
      "The game asks to save to a slot."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("slot", self.slot, c.slot);
  }
};

struct RestoreRequested {
  RequestId request; std::string_view slot; int back;
  static constexpr port::Kind about{"restore_requested", port::Part::saves,
      "The game asks to restore a slot's save. `back` counts older saves, and 0 is the newest."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("slot", self.slot, c.slot);
    field("back", self.back, c.back);
  }
};

struct StateChanged {
  StateEntry entry;
  static constexpr port::Kind about{"state_changed", port::Part::saves,
      "The game has changed one value of a scene's state."};
  static void fields(auto& self, auto& c, auto& field) { StateEntry::fields(self.entry, c, field); }
};

struct ObjectMoved {
  ObjectId object; SceneId scene;
  static constexpr port::Kind about{"object_moved", port::Part::saves,
      "A persistent object has moved to a scene. With no scene, a player carries it."};
  static void fields(auto& self, auto& c, auto& field) {
    field("object", self.object, c.object);
    field("scene", self.scene, c.scene, port::or_none);
  }
};

struct FileEnded {
  FileStatus status; std::string_view data;
  static constexpr port::Kind about{"file_ended", port::Part::saves,
      "The last `file_op` has ended. `data` is what a read gave."};
  static void fields(auto& self, auto& c, auto& field) {
    field("status", self.status, c.status);
    field("data", self.data, c.data);
  }
};

struct Connected {
  PeerId peer; ParticipantId seat;
  static constexpr port::Kind about{"connected", port::Part::transitions,
      "A peer has connected. `who` is its place on the wait list, for `open_wait` and `close_wait`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("peer", self.peer, c.peer);
    field("who", self.seat, c.who, port::or_none);
  }
};

struct Disconnected {
  PeerId peer; Parting why;
  static constexpr port::Kind about{"disconnected", port::Part::transitions,
      "A peer's connection has ended, and no message from it follows."};
  static void fields(auto& self, auto& c, auto& field) {
    field("peer", self.peer, c.peer);
    field("how", self.why, c.how);
  }
};

struct Message {
  PeerId from; std::string_view data;
  static constexpr port::Kind about{"message", port::Part::transitions,
      "A peer has sent a message, which may hold any bytes."};
  static void fields(auto& self, auto& c, auto& field) {
    field("peer", self.from, c.peer);
    field("data", self.data, c.data);
  }
};

struct DeadPlayerLeft {
  PlayerId player;
  static constexpr port::Kind about{"dead_player_left", port::Part::all,
      "A player who had died has left the game, and will not respawn."};
  static void fields(auto& self, auto& c, auto& field) { field("player", self.player, c.player); }
};

struct PlayerStateChanged {
  PlayerId player; std::string_view key, value;
  static constexpr port::Kind about{"player_state_changed", port::Part::all,
      "The game has changed one of a player's own values. An empty value unsets it."};
  static void fields(auto& self, auto& c, auto& field) { player_value_fields(self, c, field); }
};

}  // namespace in

// A kind's number in C is its place in this list, counted from one, so a new kind goes last.
using Input = std::variant<
    in::PlayerArriving, in::PlayerMoved, in::ViewpointMoved, in::PlayerLeft, in::ReadEnded, in::WorkDone,
    in::SceneUnloaded, in::VolumeSwitched, in::ScriptNeeds, in::ParticipantJoined, in::ParticipantLeft,
    in::TicketTaken, in::Reported, in::TransitionRequested, in::RestartRequested, in::SaveRequested,
    in::RestoreRequested, in::StateChanged, in::ObjectMoved, in::FileEnded, in::Connected,
    in::Disconnected, in::Message, in::DeadPlayerLeft, in::PlayerStateChanged>;

namespace cmd {

struct Need {
  SceneId scene; Holder holder; Want want;
  static constexpr port::Kind about{"need", port::Part::all,
      "States why a scene is held, or withdraws that reason with the want `none`. It loads nothing by "
      "itself."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("holder_kind", self.holder.kind, c.holder_kind);
    field("holder", self.holder, c.holder, port::optional);
    field("want", self.want, c.want);
  }
};

struct Read {
  SceneId scene; bool hold;
  static constexpr port::Kind about{"read", port::Part::streaming,
      "Starts to load a scene, and `read_ended` answers. With `hold`, an engine that has a single queue "
      "keeps the scene at its head until work on the scene starts."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("hold", self.hold, c.hold, port::optional);
  }
};

struct AwaitRead {
  SceneId scene;
  static constexpr port::Kind about{"await_read", port::Part::streaming,
      "Stalls the frame until the scene's read ends."};
  static void fields(auto& self, auto& c, auto& field) { field("scene", self.scene, c.scene); }
};

struct CancelRead {
  SceneId scene;
  static constexpr port::Kind about{"cancel_read", port::Part::streaming,
      "Cancels a read, if the engine can. No `read_ended` follows a cancelled read."};
  static void fields(auto& self, auto& c, auto& field) { field("scene", self.scene, c.scene); }
};

struct GiveUp {
  SceneId scene;
  static constexpr port::Kind about{"give_up", port::Part::streaming,
      "States that a scene's load has failed for the last time."};
  static void fields(auto& self, auto& c, auto& field) { field("scene", self.scene, c.scene); }
};

struct Work {
  SceneId scene; Step step; Counts counts; std::optional<Duration> limit; std::int64_t batch; Step pool;
  static constexpr port::Kind about{"work", port::Part::streaming,
      "Does `step` for even slices of `counts`, `batch` at a time, until the frame's limited work in `pool` "
      "has taken the limit. With no limit it does all of `counts`. `work_done` answers. In Lua, `batch` "
      "defaults to 1 and `pool` to `step`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("step", self.step, c.step);
    field("counts", self.counts, c.counts);
    field("limit_ns", self.limit, c.limit_ns, port::or_none);
    field("batch", self.batch, c.batch, port::defaults_to(1));
    field("pool", self.pool, c.pool, port::defaults_to(self.step));
  }
};

struct Unload {
  SceneId scene; bool sliced;
  static constexpr port::Kind about{"unload", port::Part::streaming,
      "Unloads a scene, and `scene_unloaded` answers. With `sliced`, the scene goes once `work` has torn it "
      "down. Otherwise the host tears it down at once."};
  static void fields(auto& self, auto& c, auto& field) {
    field("scene", self.scene, c.scene);
    field("sliced", self.sliced, c.sliced, port::optional);
  }
};

struct Sweep {
  static constexpr port::Kind about{"sweep", port::Part::streaming,
      "Frees the assets that no scene uses."};
  static void fields(auto& /*self*/, auto& /*c*/, auto& /*field*/) {}
};

struct VolumeTests {
  std::int64_t per_frame;
  static constexpr port::Kind about{"volume_tests", port::Part::streaming,
      "States how many volume tests each frame pays for, from this frame on."};
  static void fields(auto& self, auto& c, auto& field) { field("per_frame", self.per_frame, c.per_frame); }
};

struct Announce {
  Phase phase; Epoch epoch; Tags tags;
  static constexpr port::Kind about{"announce", port::Part::transitions,
      "Begins a phase for the participants that have one of the tags, or for all of them if `tags` is 0."};
  static void fields(auto& self, auto& c, auto& field) {
    field("phase", self.phase, c.phase);
    field("epoch", self.epoch, c.epoch);
    field("tags", self.tags, c.tags, port::optional);
  }
};

struct OpenWait {
  Ticket ticket;
  static constexpr port::Kind about{"open_wait", port::Part::transitions,
      "Puts streaming, which is participant 0, or a peer on the wait list."};
  static void fields(auto& self, auto& c, auto& field) {
    field("who", self.ticket.who, c.who, port::at_least(0));
    field("epoch", self.ticket.epoch, c.epoch);
  }
};

struct CloseWait {
  Ticket ticket; WaitEnd how;
  static constexpr port::Kind about{"close_wait", port::Part::transitions,
      "Takes a participant off the wait list, and says how its wait ended."};
  static void fields(auto& self, auto& c, auto& field) {
    field("who", self.ticket.who, c.who, port::at_least(0));
    field("epoch", self.ticket.epoch, c.epoch);
    field("how", self.how, c.how);
  }
};

struct CleanUp {
  ParticipantId who;
  static constexpr port::Kind about{"clean_up", port::Part::transitions,
      "Tells a participant to clean up."};
  static void fields(auto& self, auto& c, auto& field) { field("who", self.who, c.who); }
};

struct Answer {
  RequestId request; Outcome outcome; std::string_view reason;
  static constexpr port::Kind about{"answer", port::Part::transitions,
      "Tells the game how a request stands. It may be `queued` and `started`, and then gets exactly one "
      "other outcome."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("outcome", self.outcome, c.outcome);
    field("reason", self.reason, c.reason, port::optional);
  }
};

struct PlaceLevel {
  LevelId level; Point offset;
  static constexpr port::Kind about{"place_level", port::Part::transitions,
      "Places a level at the offset `at`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("level", self.level, c.level);
    field("at", self.offset, c.at);
  }
};

struct SignalLevel {
  LevelId level; LevelSignal signal;
  static constexpr port::Kind about{"signal_level", port::Part::transitions,
      "Tells the game that a level is loaded, complete or unloaded. What the level announces holds from "
      "`loaded` on."};
  static void fields(auto& self, auto& c, auto& field) {
    field("level", self.level, c.level);
    field("signal", self.signal, c.signal);
  }
};

struct EnterLevel {
  LevelId level; Point camera_target;
  static constexpr port::Kind about{"enter_level", port::Part::transitions,
      "Makes a level the current one, and points the camera at `at`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("level", self.level, c.level);
    field("at", self.camera_target, c.at);
  }
};

struct ShowHud {
  std::string_view hud; bool switched;
  static constexpr port::Kind about{"show_hud", port::Part::transitions,
      "Shows a HUD. `switched` says that it replaces a different one."};
  static void fields(auto& self, auto& c, auto& field) {
    field("hud", self.hud, c.hud);
    field("switched", self.switched, c.switched, port::optional);
  }
};

struct ResetScene {
  SceneId scene;
  static constexpr port::Kind about{"reset_scene", port::Part::transitions,
      "Resets a scene in place to its authored state."};
  static void fields(auto& self, auto& c, auto& field) { field("scene", self.scene, c.scene); }
};

struct MovePlayer {
  PlayerId player; Place place;
  static constexpr port::Kind about{"move_player", port::Part::transitions,
      "Moves a player, and `player_arriving` answers."};
  static void fields(auto& self, auto& c, auto& field) {
    field("player", self.player, c.player);
    field("space", self.place.space, c.space);
    field("at", self.place.point, c.at);
  }
};

struct Admit {
  PlayerId player;
  static constexpr port::Kind about{"admit", port::Part::streaming,
      "Lets an arriving player stand and move."};
  static void fields(auto& self, auto& c, auto& field) { field("player", self.player, c.player); }
};

struct TurnAway {
  PlayerId player;
  static constexpr port::Kind about{"turn_away", port::Part::streaming,
      "Refuses an arriving player, because its destination failed to load."};
  static void fields(auto& self, auto& c, auto& field) { field("player", self.player, c.player); }
};

struct ApplyState {
  StateEntry entry;
  static constexpr port::Kind about{"apply_state", port::Part::saves,
      "Sets one value of the state of a scene that is in memory."};
  static void fields(auto& self, auto& c, auto& field) { StateEntry::fields(self.entry, c, field); }
};

struct SaveRestored {
  RequestId request; std::span<const StateEntry> entries;
  static constexpr port::Kind about{"save_restored", port::Part::saves,
      "Lists all the state that a restored save held. Each entry has `scene`, `key` and `value`."};
  static void fields(auto& self, auto& c, auto& field) {
    field("request", self.request, c.request);
    field("entries", self.entries, c);  // in C, `entries` and `entry_count`
  }
};

struct SpawnObject {
  ObjectId object; SceneId owner;
  static constexpr port::Kind about{"spawn_object", port::Part::saves,
      "Creates a persistent object, which is destroyed when `scene` unloads. With no scene, no unload "
      "destroys it."};
  static void fields(auto& self, auto& c, auto& field) {
    field("object", self.object, c.object);
    field("scene", self.owner, c.scene, port::or_none);
  }
};

struct AdoptObject {
  ObjectId object; SceneId owner;
  static constexpr port::Kind about{"adopt_object", port::Part::saves,
      "Makes another scene, or none, the owner of a persistent object."};
  static void fields(auto& self, auto& c, auto& field) {
    field("object", self.object, c.object);
    field("scene", self.owner, c.scene, port::or_none);
  }
};

struct DestroyObject {
  ObjectId object;
  static constexpr port::Kind about{"destroy_object", port::Part::saves,
      "Destroys a persistent object."};
  static void fields(auto& self, auto& c, auto& field) { field("object", self.object, c.object); }
};

struct RecallObject {
  ObjectId object; SceneId scene;
  static constexpr port::Kind about{"recall_object", port::Part::saves,
      "Puts a persistent object where a restored save, a restart or the game's host says that it is."};
  static void fields(auto& self, auto& c, auto& field) {
    field("object", self.object, c.object);
    field("scene", self.scene, c.scene, port::or_none);
  }
};

struct FileOp {
  FileVerb verb; std::string_view path, target, data;
  static constexpr port::Kind about{"file_op", port::Part::saves,
      "Starts a file operation, and `file_ended` answers. Only one may be under way. `path` and `target` "
      "are plain file names."};
  static void fields(auto& self, auto& c, auto& field) {
    field("verb", self.verb, c.verb);
    field("path", self.path, c.path);
    field("target", self.target, c.target, port::optional);
    field("data", self.data, c.data, port::optional);
  }
};

struct Send {
  PeerId to; std::string_view data; bool ordered;
  static constexpr port::Kind about{"send", port::Part::transitions,
      "Sends a message, which arrives once unless the connection ends first. Ordered messages never "
      "overtake each other. A message to a peer that has gone is dropped."};
  static void fields(auto& self, auto& c, auto& field) {
    field("peer", self.to, c.peer);
    field("data", self.data, c.data);
    field("ordered", self.ordered, c.ordered, port::optional);
  }
};

struct Disconnect {
  PeerId peer; std::string_view reason;
  static constexpr port::Kind about{"disconnect", port::Part::transitions,
      "Ends a connection. `disconnected` follows on both sides."};
  static void fields(auto& self, auto& c, auto& field) {
    field("peer", self.peer, c.peer);
    field("reason", self.reason, c.reason, port::optional);
  }
};

struct ApplyPlayerState {
  PlayerId player; std::string_view key, value;
  static constexpr port::Kind about{"apply_player_state", port::Part::all,
      "Writes one of a player's own values, as after a restore. An empty value unsets it."};
  static void fields(auto& self, auto& c, auto& field) { player_value_fields(self, c, field); }
};

// The rest tell the simulator about the game under test. Core gives none of them.

struct KillPlayer {
  PlayerId player;
  static constexpr port::Kind about{"kill_player", port::Part::all,
      "Kills a player, and `player_left` answers."};
  static void fields(auto& self, auto& c, auto& field) { field("player", self.player, c.player); }
};

struct Log {
  std::string_view text;
  static constexpr port::Kind about{"log", port::Part::all,
      "Adds a line to the run's story. It changes nothing else."};
  static void fields(auto& self, auto& c, auto& field) { field("text", self.text, c.data, port::stored_in("data")); }
};

struct Charge {
  Duration cost;
  static constexpr port::Kind about{"charge", port::Part::all,
      "Adds the cost of the driver's own work to this frame."};
  static void fields(auto& self, auto& c, auto& field) {
    field("cost_ns", self.cost, c.limit_ns, port::stored_in("limit_ns"));
  }
};

struct ChargeEachFrame {
  std::string_view key; Duration cost;
  static constexpr port::Kind about{"charge_each_frame", port::Part::all,
      "Sets what the work called `key` costs in this frame and in all after it."};
  static void fields(auto& self, auto& c, auto& field) {
    field("key", self.key, c.key);
    field("cost_ns", self.cost, c.limit_ns, port::stored_in("limit_ns"));
  }
};

struct UseMemory {
  std::string_view key; Bytes bytes;
  static constexpr port::Kind about{"use_memory", port::Part::all,
      "Sets how much memory the data called `key` takes, beside the scenes."};
  static void fields(auto& self, auto& c, auto& field) {
    field("key", self.key, c.key);
    field("bytes", self.bytes, c.batch, port::stored_in("batch"));
  }
};

struct Count {
  std::string_view key; std::int64_t count;
  static constexpr port::Kind about{"count", port::Part::all,
      "Reports a number that should be the same whenever the game is back in the same place."};
  static void fields(auto& self, auto& c, auto& field) {
    field("key", self.key, c.key);
    field("count", self.count, c.batch, port::stored_in("batch"));
  }
};

struct Temporary {
  std::string_view key; bool holds;
  static constexpr port::Kind about{"temporary", port::Part::all,
      "Says whether the state called `key` holds. One that still holds when the game is at rest is a soft lock."};
  static void fields(auto& self, auto& c, auto& field) {
    field("key", self.key, c.key);
    field("holds", self.holds, c.hold, port::stored_in("hold"));
  }
};

}  // namespace cmd

// A new kind goes last here too.
using Command = std::variant<
    cmd::Need, cmd::Read, cmd::AwaitRead, cmd::CancelRead, cmd::GiveUp, cmd::Work, cmd::Unload, cmd::Sweep,
    cmd::VolumeTests, cmd::Announce, cmd::OpenWait, cmd::CloseWait, cmd::CleanUp, cmd::Answer,
    cmd::PlaceLevel, cmd::SignalLevel, cmd::EnterLevel, cmd::ShowHud, cmd::ResetScene, cmd::MovePlayer,
    cmd::Admit, cmd::TurnAway, cmd::ApplyState, cmd::SaveRestored, cmd::SpawnObject, cmd::AdoptObject,
    cmd::DestroyObject, cmd::RecallObject, cmd::FileOp, cmd::Send, cmd::Disconnect, cmd::ApplyPlayerState,
    cmd::KillPlayer, cmd::Log, cmd::Charge, cmd::ChargeEachFrame, cmd::UseMemory, cmd::Count, cmd::Temporary>;
// clang-format on

using Commands = std::vector<Command>;

struct Tick {
  Time now;
  GameTime game_now;
  bool paused = false;
  Duration allowance{};          // what the game's own work leaves of the frame's budget
  std::optional<Bytes> ceiling;  // the memory that scenes may take
  bool client = false;           // this machine joins another's game; the same in every tick

  static void fields(auto& self, auto& c, auto& field) {
    field("now_ns", self.now, c.now_ns);
    field("game_now_ns", self.game_now, c.game_now_ns);
    field("allowance_ns", self.allowance, c.allowance_ns);
    field("ceiling", self.ceiling, c.ceiling, port::or_none);
    field("paused", self.paused, c.paused);
    field("client", self.client, c.client);
  }
};

// When the driver needs its next tick if no input comes first. The default is the next frame.
struct Wake {
  Time at{};
  bool routine = false;  // the tick is only for upkeep that recurs for ever, such as a periodic sweep
};

class Driver {
 public:
  virtual ~Driver() = default;

  // Appends to `commands`. The first tick boots the world. A pause that starts or ends brings a tick, and so
  // does a new ceiling.
  virtual Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) = 0;

  // Optional. Lets `explore` merge runs that differ only in the order of consecutive reports. The hash must
  // cover all state that this order has changed, or may change through `pending`, the inputs that the next
  // tick will begin with. Without a hash, every order is played out.
  virtual std::optional<std::uint64_t> state_hash(std::span<const Input> /*pending*/) const {
    return std::nullopt;
  }
};

}  // namespace levelsim
