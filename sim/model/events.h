#pragma once

// All that happens in a run. Checks and reports read this and the world, nothing else.
// Each event has its spelling in `name`, and `fields` hands each field with its key to a visitor.

#include <span>
#include <variant>

#include "levelsim/port.h"
#include "sim/model/faults.h"
#include "sim/model/game.h"
#include "sim/model/names.h"
#include "sim/model/platform.h"

namespace levelsim {

inline constexpr std::int64_t event_format = 1;

enum class RequestKind : std::uint8_t { transition, restart, save, restore };
constexpr auto spellings(RequestKind /*tag*/) { return spelt("transition", "restart", "save", "restore"); }

// A step of a run's story: something that a player or the scenario chose to do.
// clang-format off
enum class Action : std::uint8_t {
  join, leave, walk, sprint, stop, teleport, fast_travel, die, respawn, look, pause, resume, transition,
  restart, save, restore, power_cut, enable_volume, disable_volume, need, release, destroy, set_state,
  move_object, kick, shutdown, cut_off,
};
// clang-format on
constexpr auto spellings(Action /*tag*/) {
  return spelt("join", "leave", "walk", "sprint", "stop", "teleport", "fast_travel", "die", "respawn", "look",
               "pause", "resume", "transition", "restart", "save", "restore", "power_cut", "enable_volume",
               "disable_volume", "need", "release", "destroy", "set_state", "move_object", "kick", "shutdown",
               "cut_off");
}

// What a task is suspended on, other than time passing.
enum class Awaited : std::uint8_t {
  ready,        // the end of every transition and restart
  participant,  // the end of the open ticket of `on`
  scene,        // the activation of the scene called `on`
  game_time,    // game time, which a pause stops
  condition,    // a predicate; `on` says where it is written
};
constexpr auto spellings(Awaited /*tag*/) {
  return spelt("ready", "participant", "scene", "game_time", "condition");
}

enum class Ending : std::uint8_t {
  settled,    // the scenario returned and the world came to rest
  stuck,      // something is awaited and nothing is pending
  outlasted,  // a wait, or settling, took longer than `settle_limit`
};
constexpr auto spellings(Ending /*tag*/) { return spelt("settled", "stuck", "outlasted"); }

struct Cause {
  SceneId scene;  // none for work that belongs to no scene
  WorkKind work = WorkKind::base;
  std::int64_t count = 0;  // of objects, scripts and so on; 0 where nothing is counted
  Duration cost{};

  bool operator==(const Cause&) const = default;
};

// clang-format off
#define LEVELSIM_EVENT(spelling, ...)                     \
  static constexpr std::string_view name = spelling;      \
  template <class Self, class Visitor>                    \
  static void fields([[maybe_unused]] Self& e, [[maybe_unused]] Visitor& v) { __VA_ARGS__; }

namespace ev {

struct Log { std::int64_t format = event_format; LEVELSIM_EVENT("log", v("format", e.format)) };
// The scenario has returned: faults stop, players stand still and the pauses that its story took end.
struct Settling { LEVELSIM_EVENT("settling", ) };
struct Ended {
  Ending how; bool pending;
  LEVELSIM_EVENT("ended", v("how", e.how), v("pending", e.pending))
};

// Scenes. A copy exists from load_requested until load_failed, load_cancelled or unloaded.

struct LoadRequested { SceneId scene; LEVELSIM_EVENT("load_requested", v("scene", e.scene)) };
struct Loaded { SceneId scene; LEVELSIM_EVENT("loaded", v("scene", e.scene)) };
struct LoadFailed { SceneId scene; LEVELSIM_EVENT("load_failed", v("scene", e.scene)) };
struct LoadAbandoned { SceneId scene; LEVELSIM_EVENT("load_abandoned", v("scene", e.scene)) };  // no retry follows
struct LoadCancelled { SceneId scene; LEVELSIM_EVENT("load_cancelled", v("scene", e.scene)) };
struct Activating { SceneId scene; LEVELSIM_EVENT("activating", v("scene", e.scene)) };
struct Active { SceneId scene; LEVELSIM_EVENT("active", v("scene", e.scene)) };
// Teardown has begun, of a scene that was active or activating.
struct Inactive { SceneId scene; LEVELSIM_EVENT("inactive", v("scene", e.scene)) };
// Teardown has ended and the scene stays loaded.
struct Dormant { SceneId scene; LEVELSIM_EVENT("dormant", v("scene", e.scene)) };
struct UnloadRequested { SceneId scene; LEVELSIM_EVENT("unload_requested", v("scene", e.scene)) };
struct Unloaded { SceneId scene; LEVELSIM_EVENT("unloaded", v("scene", e.scene)) };
// A loaded scene waits at the head of the engine's single queue, so every other load and unload waits too.
struct QueueHeld { SceneId scene; bool held; LEVELSIM_EVENT("queue_held", v("scene", e.scene), v("held", e.held)) };
// Either count has changed while bodies are awake, or the last body has gone to sleep.
struct Bodies {
  SceneId scene; std::int64_t awake, colliders;
  LEVELSIM_EVENT("bodies", v("scene", e.scene), v("awake", e.awake), v("colliders", e.colliders))
};
// The driver's reasons. `needed` comes again when a holder wants more or less than before.
struct Needed {
  SceneId scene; Name holder; Holder::Kind kind; Want want;
  LEVELSIM_EVENT("needed", v("scene", e.scene), v("holder", e.holder), v("kind", e.kind), v("as", e.want))
};
struct Released {
  SceneId scene; Name holder; Holder::Kind kind;
  LEVELSIM_EVENT("released", v("scene", e.scene), v("holder", e.holder), v("kind", e.kind))
};
struct VolumeSwitched {
  VolumeId volume; bool enabled;
  LEVELSIM_EVENT("volume_switched", v("volume", e.volume), v("enabled", e.enabled))
};

// The machine.

// `count` frames from `start` on, each with this cost, length and causes. It is emitted when the span is
// over, which is before the next `phase` event at the latest, and at once for a frame over budget.
// `causes` lasts only for the call. With a `spread`, each frame's base and cost differ from these by what
// FrameSpread gives for its number, which counts from `first`.
struct Frames {
  Time start; std::int64_t count; Duration cost, length; std::int64_t volume_tests; std::span<const Cause> causes;
  Duration spread{}; std::int64_t first = 0;
  LEVELSIM_EVENT("frames", v("start_us", e.start), v("count", e.count), v("cost_us", e.cost),
                 v("length_us", e.length), v("volume_tests", e.volume_tests), v("causes", e.causes),
                 v("spread_us", e.spread), v("first", e.first))
};
// What is in use now. `scene` brought the change, if any did; `pressure` is an injected share of `bytes`.
struct Memory {
  Bytes bytes; SceneId scene; Bytes pressure;
  LEVELSIM_EVENT("memory", v("bytes", e.bytes), v("scene", e.scene), v("pressure", e.pressure))
};
struct Swept { Bytes freed; LEVELSIM_EVENT("swept", v("freed", e.freed)) };
// It strikes the open ticket of `who`, the latest read of `scene`, or the machine.
struct FaultInjected {
  Fault fault; Name who; SceneId scene;
  LEVELSIM_EVENT("fault", v("fault", e.fault), v("who", e.who), v("scene", e.scene))
};
// All that was in memory is gone without further events: scenes, needs, waits, placements, pauses, objects,
// state and unanswered requests; volumes are as the world has them. Players stand nowhere. `boot` follows.
struct PowerCut { LEVELSIM_EVENT("power_cut", ) };

// Players. Positions are placed ones.

// `on` names a level, slot, volume, participant or object; `scene` and `at` give a destination.
struct Acted {
  Action action; Name who, on; SceneId scene; std::optional<Point> at;
  LEVELSIM_EVENT("action", v("action", e.action), v("who", e.who), v("on", e.on), v("scene", e.scene), v("at", e.at))
};
// The player stands nowhere until `joined` (after a join) or `arrived`.
struct Arriving {
  Name who; Arrival how; SpaceId space; Point at;
  LEVELSIM_EVENT("arriving", v("who", e.who), v("how", e.how), v("space", e.space), v("at", e.at))
};
struct Joined {
  Name who; SpaceId space; Point at;
  LEVELSIM_EVENT("joined", v("who", e.who), v("space", e.space), v("at", e.at))
};
struct Arrived {
  Name who; SpaceId space; Point at;
  LEVELSIM_EVENT("arrived", v("who", e.who), v("space", e.space), v("at", e.at))
};
// A leg from now to `until`, in place of what was left of the last. One that starts elsewhere than the
// player was is a step through a portal or a door. Standing still is a leg that ends now.
struct Moved {
  Name who; SpaceId space; Point from, to; Time until;
  LEVELSIM_EVENT("moved", v("who", e.who), v("space", e.space), v("from", e.from), v("to", e.to), v("until_us", e.until))
};
struct Viewpoint { Name who; Point offset; LEVELSIM_EVENT("viewpoint", v("who", e.who), v("offset", e.offset)) };
// Either ends an arrival too. A viewpoint is zero at each join or respawn until `viewpoint` says otherwise.
struct Died { Name who; LEVELSIM_EVENT("died", v("who", e.who)) };
struct Left { Name who; LEVELSIM_EVENT("left", v("who", e.who)) };
// The death that follows is the doing of the game's own code `by`, at the line `where`, and not of the story.
struct Killed {
  Name who, by, where;
  LEVELSIM_EVENT("killed", v("who", e.who), v("by", e.by), v("where", e.where))
};
// One of a player's own values: the game has set it, or the driver has written it. No `value` unsets it.
struct PlayerStateSet {
  Name who, key, value;
  LEVELSIM_EVENT("player_state_set", v("who", e.who), v("key", e.key), v("value", e.value))
};
struct PlayerStateApplied {
  Name who, key, value;
  LEVELSIM_EVENT("player_state_applied", v("who", e.who), v("key", e.key), v("value", e.value))
};
// Game time stands still while anyone holds a pause.
// `by` is the game's own code that took it, if the player or the scenario's story did not, and `where` its line.
struct Paused {
  Name who, by, where;
  LEVELSIM_EVENT("paused", v("who", e.who), v("by", e.by), v("where", e.where))
};
struct Resumed { Name who; LEVELSIM_EVENT("resumed", v("who", e.who)) };

// Transitions and restarts.

struct PhaseBegan { Phase phase; LEVELSIM_EVENT("phase", v("phase", e.phase)) };
struct Requested {
  RequestId request; RequestKind kind; LevelId level; Name slot; std::int64_t back;
  LEVELSIM_EVENT("requested", v("request", e.request), v("kind", e.kind), v("level", e.level), v("slot", e.slot),
                 v("back", e.back))
};
struct Answered {
  RequestId request; Outcome outcome; Name reason;
  LEVELSIM_EVENT("answered", v("request", e.request), v("outcome", e.outcome), v("reason", e.reason))
};
struct ParticipantJoined {
  Name who; SceneId owner;
  LEVELSIM_EVENT("participant_joined", v("who", e.who), v("owner", e.owner))
};
struct ParticipantLeft { Name who; LEVELSIM_EVENT("participant_left", v("who", e.who)) };
struct WaitOpened { Name who; Phase phase; LEVELSIM_EVENT("wait_opened", v("who", e.who), v("phase", e.phase)) };
struct WaitClosed {
  Name who; Phase phase; WaitEnd how;
  LEVELSIM_EVENT("wait_closed", v("who", e.who), v("phase", e.phase), v("how", e.how))
};
// A report on a ticket of `phase` that had been closed as `closed`. It is stale if that phase is over.
struct ExtraReport {
  Name who; Phase phase; WaitEnd closed; bool stale;
  LEVELSIM_EVENT("extra_report", v("who", e.who), v("phase", e.phase), v("closed", e.closed), v("stale", e.stale))
};
// A handler's task is over and its ticket is still open.
struct HandlerEnded {
  Name who; Phase phase; bool threw;
  LEVELSIM_EVENT("handler_ended", v("who", e.who), v("phase", e.phase), v("threw", e.threw))
};
// A task of `who`, a participant or the scenario, is suspended until the matching `unblocked`.
struct Blocked {
  Name who; Awaited awaited; Name on;
  LEVELSIM_EVENT("blocked", v("who", e.who), v("awaited", e.awaited), v("on", e.on))
};
struct Unblocked {
  Name who; Awaited awaited; Name on;
  LEVELSIM_EVENT("unblocked", v("who", e.who), v("awaited", e.awaited), v("on", e.on))
};
struct CleanedUp { Name who; LEVELSIM_EVENT("cleaned_up", v("who", e.who)) };
// A participant's own account of its state: `fresh` after a load, or else after a restart.
struct Sampled {
  Name who, value; bool fresh;
  LEVELSIM_EVENT("sampled", v("who", e.who), v("value", e.value), v("fresh", e.fresh))
};

// Levels. A placement stands until the level's `unloaded` signal.

struct Placed { LevelId level; Point offset; LEVELSIM_EVENT("placed", v("level", e.level), v("offset", e.offset)) };
struct LevelSignalled {
  LevelId level; LevelSignal signal;
  LEVELSIM_EVENT("level", v("level", e.level), v("signal", e.signal))
};
struct Entered {
  LevelId level; Point camera;
  LEVELSIM_EVENT("entered", v("level", e.level), v("camera", e.camera))
};
struct Hud { Name hud; bool switched; LEVELSIM_EVENT("hud", v("hud", e.hud), v("switched", e.switched)) };

// State and saves. A scene in memory starts with no state; `state_applied` gives it back before `active`.

struct StateSet {
  SceneId scene; Name key, value;
  LEVELSIM_EVENT("state_set", v("scene", e.scene), v("key", e.key), v("value", e.value))
};
struct StateApplied {
  SceneId scene; Name key, value;
  LEVELSIM_EVENT("state_applied", v("scene", e.scene), v("key", e.key), v("value", e.value))
};
// Its state is wiped, and rightly so: by a restart, or by a restore before it applies the save's.
struct SceneReset { SceneId scene; LEVELSIM_EVENT("scene_reset", v("scene", e.scene)) };
// A restore has found a save. One `state_restored` follows at once for each value that it held.
struct SaveRestored { RequestId request; LEVELSIM_EVENT("save_restored", v("request", e.request)) };
struct StateRestored {
  SceneId scene; Name key, value;
  LEVELSIM_EVENT("state_restored", v("scene", e.scene), v("key", e.key), v("value", e.value))
};
struct FileStep {
  FileVerb verb; Name path; FileStatus status;
  LEVELSIM_EVENT("file", v("verb", e.verb), v("path", e.path), v("status", e.status))
};
// Where a persistent object ought to be: in `scene`, or carried by `who`. At first, in its origin.
struct ObjectMoved {
  ObjectId object; SceneId scene; Name who;
  LEVELSIM_EVENT("object_moved", v("object", e.object), v("scene", e.scene), v("who", e.who))
};
struct ObjectSpawned { ObjectId object; LEVELSIM_EVENT("object_spawned", v("object", e.object)) };
struct ObjectDestroyed { ObjectId object; LEVELSIM_EVENT("object_destroyed", v("object", e.object)) };

// The scenario's own checks.

struct CheckFailed {
  Name check, where;
  LEVELSIM_EVENT("check_failed", v("name", e.check), v("where", e.where))
};
// The game's Lua raised an error at `where`, which ended a task of `who`.
struct ScriptError {
  Name who, where, message;
  LEVELSIM_EVENT("script_error", v("who", e.who), v("where", e.where), v("message", e.message))
};
// Emitted when a name is first used in a run, and when it first holds.
struct Sometimes { Name check; bool held; LEVELSIM_EVENT("sometimes", v("name", e.check), v("held", e.held)) };

// What the game says of itself. `who` and `by` are a participant, the scenario or the driver, and `where` is
// a line of its code.

// A line for people to read. No check hears it, and it is no part of the digest.
struct Logged {
  Name who, where, text;
  LEVELSIM_EVENT("logged", v("text", e.text), v("who", e.who), v("where", e.where))
};
// A number that should be the same whenever the game is back in the same place.
struct Count { Name of; std::int64_t value; LEVELSIM_EVENT("count", v("name", e.of), v("value", e.value)) };
// A state that must not last, such as "faded out", has begun or ended.
struct Temporary {
  Name state; bool holds; Name by, where;
  LEVELSIM_EVENT("temporary", v("state", e.state), v("holds", e.holds), v("by", e.by), v("where", e.where))
};
// Work that was set going at `since` takes effect now, after a timer: it does `action` to `player` or in
// `scene`. With `set_state` and neither of those, it has changed its participant's own state.
struct Delayed {
  Name who, where; Time since; Action action; Name player; SceneId scene;
  LEVELSIM_EVENT("delayed", v("who", e.who), v("where", e.where), v("since_us", e.since), v("action", e.action),
                 v("player", e.player), v("scene", e.scene))
};
// That work is over, so it was no loop that runs for the whole game.
struct DelayedEnded {
  Name who; Time since;
  LEVELSIM_EVENT("delayed_ended", v("who", e.who), v("since_us", e.since))
};

// The network. `who`, `to` and `from` name a machine: `host`, or a remote player.

// The first event of a remote player's machine. `memory` is its ceiling, or 0 for none. `assumed` lists,
// with spaces between, the kinds of work whose costs are a preset's.
struct Machine {
  Name platform; std::int64_t rate; Duration base; Bytes memory; Name assumed;
  LEVELSIM_EVENT("machine", v("platform", e.platform), v("rate", e.rate), v("base_us", e.base), v("memory", e.memory),
                 v("assumed", e.assumed))
};
struct Connected { Name who; LEVELSIM_EVENT("connected", v("who", e.who)) };
struct Disconnected {
  Name who; Parting why; Name reason;
  LEVELSIM_EVENT("disconnected", v("who", e.who), v("why", e.why), v("reason", e.reason))
};
// `id` counts the messages of one connection in one direction, from zero. `data` lasts only for the call, and
// is in no log.
struct Sent {
  Name to; std::int64_t id; Bytes bytes; bool ordered; std::string_view data{};
  LEVELSIM_EVENT("sent", v("to", e.to), v("id", e.id), v("bytes", e.bytes), v("ordered", e.ordered))
};
struct Received { Name from; std::int64_t id; LEVELSIM_EVENT("received", v("from", e.from), v("id", e.id)) };
// Nothing passes between the host and the remote player `who` until then.
struct Partitioned { Name who; Time until; LEVELSIM_EVENT("partitioned", v("who", e.who), v("until_us", e.until)) };

// A real game. `where` is "file:line" in the game's scripts, or less where that is not known.

// `on` is what the story calls the control, and `key` is the same in every run. `frames` have passed since
// the step before. A calm step has waited until all was at rest.
struct Played {
  GameStep step; Name on, key; std::int64_t frames; bool calm;
  LEVELSIM_EVENT("played", v("step", e.step), v("on", e.on), v("key", e.key), v("frames", e.frames), v("calm", e.calm))
};
// The first time in a run that a button or a trigger is there to be used.
struct Offered { ControlKind kind; Name key; LEVELSIM_EVENT("offered", v("kind", e.kind), v("key", e.key)) };
struct Crossed {
  Name trigger, key; bool inside;
  LEVELSIM_EVENT("crossed", v("trigger", e.trigger), v("key", e.key), v("inside", e.inside))
};
// The first copy of a scene in a run, be it a level or a prop.
struct SceneSeen { SceneId scene; LEVELSIM_EVENT("scene_seen", v("scene", e.scene)) };
// A level is the main scene, a scene that holds the player, or one with far more ground than the player
// covers. That ground lies between `low` and `high`. An authored copy is part of another scene's file.
struct LevelAdded {
  Name level; std::int64_t copy; Name object; bool main, authored, holds_player; Point at, low, high;
  LEVELSIM_EVENT("level_added", v("level", e.level), v("copy", e.copy), v("object", e.object), v("main", e.main),
                 v("authored", e.authored), v("holds_player", e.holds_player), v("at", e.at), v("low", e.low),
                 v("high", e.high))
};
struct LevelRemoved {
  Name level; std::int64_t copy;
  LEVELSIM_EVENT("level_removed", v("level", e.level), v("copy", e.copy))
};
// A load in the background.
struct FileRequested {
  Name file, where; Duration takes;
  LEVELSIM_EVENT("file_requested", v("file", e.file), v("where", e.where), v("takes_us", e.takes))
};
struct FileLoaded { Name file; bool failed; LEVELSIM_EVENT("file_loaded", v("file", e.file), v("failed", e.failed)) };
// Something opaque fills the screen. With no `object`, nothing does any more.
struct Covered { Name object, where; LEVELSIM_EVENT("covered", v("object", e.object), v("where", e.where)) };
// A shader fills the screen, and `look` lists its values. With no `look`, it has gone.
struct Shaded { Name object, look; LEVELSIM_EVENT("shaded", v("object", e.object), v("look", e.look)) };
struct Halted {
  bool paused, frozen;
  LEVELSIM_EVENT("halted", v("paused", e.paused), v("frozen", e.frozen))
};
// The player has appeared, moved or, with no `who`, gone. `jumped` if it cannot have walked there.
struct PlayerSeen {
  Name who; std::int64_t copies; Point at, size; bool jumped;
  LEVELSIM_EVENT("player_seen", v("who", e.who), v("copies", e.copies), v("at", e.at), v("size", e.size),
                 v("jumped", e.jumped))
};
// There is a player or a button for the first time.
struct Booted { LEVELSIM_EVENT("booted", ) };
// No load is in flight, and nothing has changed for a while.
struct Rested { LEVELSIM_EVENT("rested", ) };
// Shortly after the levels have changed. Orphans are alive but in no scene, and `commonest` names most of them.
struct Counted {
  std::int64_t objects, orphans; Name commonest;
  LEVELSIM_EVENT("counted", v("objects", e.objects), v("orphans", e.orphans), v("commonest", e.commonest))
};
// `doubt`, here and in `stuck`, is what was not modelled and may have caused it.
struct GameError {
  Name where, text; ErrorSource source; Name doubt{};
  LEVELSIM_EVENT("game_error", v("where", e.where), v("text", e.text), v("source", e.source), v("doubt", e.doubt))
};
// `how` is a signal's name, "exit" or "hang".
struct EngineFailed {
  Name how, where, text;
  LEVELSIM_EVENT("engine_failed", v("how", e.how), v("where", e.where), v("text", e.text))
};
struct GameQuit { LEVELSIM_EVENT("game_quit", ) };
// After `settling`, the player looks for a way out of an obstacle.
struct Tried { Name on; LEVELSIM_EVENT("tried", v("on", e.on)) };
// None was found.
struct Stuck {
  Obstacle obstacle; Name object, where; Name doubt{};
  LEVELSIM_EVENT("stuck", v("obstacle", e.obstacle), v("object", e.object), v("where", e.where), v("doubt", e.doubt))
};
// What the model of an engine left out or assumed. From here on, findings may rest on it.
struct Doubted {
  Name text; bool is_assumption = false;
  LEVELSIM_EVENT("doubted", v("text", e.text), v("assumption", e.is_assumption))
};

}  // namespace ev

#undef LEVELSIM_EVENT

using Happening = std::variant<
    ev::Log, ev::Settling, ev::Ended, ev::LoadRequested, ev::Loaded, ev::LoadFailed, ev::LoadAbandoned,
    ev::LoadCancelled, ev::Activating, ev::Active, ev::Inactive, ev::Dormant, ev::UnloadRequested, ev::Unloaded,
    ev::QueueHeld, ev::Bodies, ev::Needed, ev::Released, ev::VolumeSwitched, ev::Frames, ev::Memory, ev::Swept,
    ev::FaultInjected, ev::PowerCut, ev::Acted, ev::Arriving, ev::Joined, ev::Arrived, ev::Moved, ev::Viewpoint,
    ev::Died, ev::Left, ev::Paused, ev::Resumed, ev::PhaseBegan, ev::Requested, ev::Answered,
    ev::ParticipantJoined, ev::ParticipantLeft, ev::WaitOpened, ev::WaitClosed, ev::ExtraReport,
    ev::HandlerEnded, ev::Blocked, ev::Unblocked, ev::CleanedUp, ev::Sampled, ev::Placed, ev::LevelSignalled,
    ev::Entered, ev::Hud, ev::StateSet, ev::StateApplied, ev::SceneReset, ev::SaveRestored, ev::StateRestored,
    ev::FileStep, ev::ObjectMoved, ev::ObjectSpawned, ev::ObjectDestroyed, ev::CheckFailed, ev::Sometimes,
    ev::Machine, ev::Connected, ev::Disconnected, ev::Sent, ev::Received, ev::Partitioned, ev::ScriptError,
    ev::Played, ev::Offered, ev::Crossed, ev::SceneSeen, ev::LevelAdded, ev::LevelRemoved, ev::FileRequested,
    ev::FileLoaded, ev::Covered, ev::Shaded, ev::Halted, ev::PlayerSeen, ev::Booted, ev::Rested, ev::Counted,
    ev::GameError, ev::EngineFailed, ev::GameQuit, ev::Tried, ev::Stuck, ev::Killed, ev::PlayerStateSet,
    ev::PlayerStateApplied, ev::Logged, ev::Count, ev::Temporary, ev::Delayed, ev::DelayedEnded,
    ev::Doubted>;
// clang-format on

// All events of one frame have the time at which it starts. Frame numbers jump over idle frames.
// Each machine has frames of its own.
struct Event {
  Time time;
  std::int64_t frame = 0;
  Name peer;  // the remote player on whose machine it happened, if any
  Happening what;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void on(const Event& event) = 0;
};

}  // namespace levelsim
