#pragma once

// The port between a driver, which decides, and a host, which does: a game engine or the simulator.
// Once a frame the host hands over what has happened, in order, and then carries out the commands that
// come back, in order. What comes of a command is an input of a later tick. Text in an input lasts for
// the call, and text in a command until the next call.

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
  fast_travel,  // held until all that the destination needs is ready, not only its ground
  respawn,
  carried,  // by a transition or a restart
};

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

// One value of a scene's state.
struct StateEntry {
  SceneId scene;
  std::string_view key, value;
};

// clang-format off
namespace in {

// Positions are placed ones: in a level they include its offset.

// The player stands nowhere until it is admitted. Also how a player first becomes known.
struct PlayerArriving { PlayerId player; Place place; Arrival how; };
// A leg that starts elsewhere than the last one ended is a step through a portal or a door. A host that
// cannot know the future sends, each frame, the leg just walked.
struct PlayerMoved { PlayerId player; SpaceId space; Leg leg; };
struct ViewpointMoved { PlayerId player; Point offset; };  // from the body
struct PlayerLeft { PlayerId player; };                    // or died

struct ReadEnded { SceneId scene; bool ok; };
struct WorkDone { SceneId scene; Step step; Counts counts; };  // none comes if there was no time for it
struct SceneUnloaded { SceneId scene; };

struct VolumeSwitched { VolumeId volume; bool enabled; };
struct ScriptNeeds { std::uint32_t script; SceneId scene; Want want; bool blocking; };

struct ParticipantJoined { ParticipantId who; Tags tags; };
struct ParticipantLeft { ParticipantId who; };  // destroyed, perhaps with the scene that owned it
struct TicketTaken { Ticket ticket; };
struct Reported { Ticket ticket; };

struct TransitionRequested { RequestId request; LevelId level; };
struct RestartRequested { RequestId request; Tags tags; };
struct SaveRequested { RequestId request; std::string_view slot; };
struct RestoreRequested { RequestId request; std::string_view slot; int back; };  // 0: the newest save

struct StateChanged { StateEntry entry; };
struct ObjectMoved { ObjectId object; SceneId scene; };  // no scene: a player carries it
struct FileEnded { FileStatus status; std::string_view data; };

// `seat` is the peer's place on the wait list, for OpenWait and CloseWait.
struct Connected { PeerId peer; ParticipantId seat; };
struct Disconnected { PeerId peer; Parting why; };       // no message from it follows
struct Message { PeerId from; std::string_view data; };  // any bytes

}  // namespace in

using Input = std::variant<
    in::PlayerArriving, in::PlayerMoved, in::ViewpointMoved, in::PlayerLeft, in::ReadEnded, in::WorkDone,
    in::SceneUnloaded, in::VolumeSwitched, in::ScriptNeeds, in::ParticipantJoined, in::ParticipantLeft,
    in::TicketTaken, in::Reported, in::TransitionRequested, in::RestartRequested, in::SaveRequested,
    in::RestoreRequested, in::StateChanged, in::ObjectMoved, in::FileEnded, in::Connected,
    in::Disconnected, in::Message>;

namespace cmd {

struct Need { SceneId scene; Holder holder; Want want; };  // a reason, not an order; Want::none releases

// With `hold`, an engine with a single queue keeps the scene at its head until work on it starts.
struct Read { SceneId scene; bool hold; };
struct AwaitRead { SceneId scene; };   // stalls the frame until the read ends
struct CancelRead { SceneId scene; };  // only where the engine can; no ReadEnded follows
struct GiveUp { SceneId scene; };      // its load has failed for the last time
// Does even slices of `counts`, `batch` at a time, until the frame's limited work in `pool` has taken `limit`.
struct Work {
  SceneId scene;
  Step step;
  Counts counts;
  std::optional<Duration> limit;
  std::int64_t batch;
  Step pool;
};
// With `sliced`, the scene goes once Work has torn it down; without, the host does that at once.
struct Unload { SceneId scene; bool sliced; };
struct Sweep {};
struct VolumeTests { std::int64_t per_frame; };  // from this frame on

struct Announce { Phase phase; Epoch epoch; Tags tags; };
struct OpenWait { Ticket ticket; };  // for streaming_participant, or a peer's seat
struct CloseWait { Ticket ticket; WaitEnd how; };
struct CleanUp { ParticipantId who; };
struct Answer { RequestId request; Outcome outcome; std::string_view reason; };

struct PlaceLevel { LevelId level; Point offset; };
struct SignalLevel { LevelId level; LevelSignal signal; };  // with `loaded`, its announcements stand
struct EnterLevel { LevelId level; Point camera_target; };
struct ShowHud { std::string_view hud; bool switched; };
struct ResetScene { SceneId scene; };  // in place, to its authored state

struct MovePlayer { PlayerId player; Place place; };  // the host answers with PlayerArriving
struct Admit { PlayerId player; };
struct TurnAway { PlayerId player; };  // its destination failed to load

struct ApplyState { StateEntry entry; };  // to a scene that is in memory
struct SaveRestored { RequestId request; std::span<const StateEntry> entries; };  // all that the save held
struct SpawnObject { ObjectId object; SceneId owner; };  // it goes when its owner unloads; no owner: never
struct AdoptObject { ObjectId object; SceneId owner; };
struct DestroyObject { ObjectId object; };
struct RecallObject { ObjectId object; SceneId scene; };  // a restored save or a restart says it is there
// One at a time: FileEnded answers each. `path` and `target` are plain file names.
struct FileOp { FileVerb verb; std::string_view path, target, data; };

// It arrives once, unless the connection ends first. An ordered message never overtakes an ordered one.
// One to a peer that has gone is dropped.
struct Send { PeerId to; std::string_view data; bool ordered; };
struct Disconnect { PeerId peer; std::string_view reason; };  // Disconnected follows, on both sides

}  // namespace cmd

using Command = std::variant<
    cmd::Need, cmd::Read, cmd::AwaitRead, cmd::CancelRead, cmd::GiveUp, cmd::Work, cmd::Unload, cmd::Sweep,
    cmd::VolumeTests, cmd::Announce, cmd::OpenWait, cmd::CloseWait, cmd::CleanUp, cmd::Answer,
    cmd::PlaceLevel, cmd::SignalLevel, cmd::EnterLevel, cmd::ShowHud, cmd::ResetScene, cmd::MovePlayer,
    cmd::Admit, cmd::TurnAway, cmd::ApplyState, cmd::SaveRestored, cmd::SpawnObject, cmd::AdoptObject,
    cmd::DestroyObject, cmd::RecallObject, cmd::FileOp, cmd::Send, cmd::Disconnect>;
// clang-format on

using Commands = std::vector<Command>;

struct Tick {
  Time now;
  GameTime game_now;
  bool paused = false;
  Duration allowance{};          // what the game's own work leaves of the frame's budget
  std::optional<Bytes> ceiling;  // of the memory that scenes may take
  bool client = false;           // this machine joins another's game; the same in every tick
};

// When the driver needs its next tick if no input comes first. The default is the next frame.
struct Wake {
  Time at{};
  bool routine = false;  // only for upkeep that recurs for ever, such as a periodic sweep
};

// Work that a driver would only order again in each of the next `frames` frames that start before `until`,
// if it heard of nothing but that the work was done.
struct Repetition {
  cmd::Work work{};
  std::int64_t frames = 0;
  Time until{};
};

class Driver {
 public:
  virtual ~Driver() = default;

  // Appends to `commands`. The first tick boots the world. A pause that starts or ends brings a tick, and so
  // does a new ceiling.
  virtual Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) = 0;

  // Lets an exhaustive search merge runs that gave the driver the same ticks and inputs, except for the order
  // of reports that came one after another. It must cover all that this order has changed or, among the
  // `pending` inputs that the next tick will begin with, may change. With none, every order is played out.
  virtual std::optional<std::uint64_t> state_hash(std::span<const Input> /*pending*/) const {
    return std::nullopt;
  }

  // Of the latest tick. A host may do those frames' work with no tick, and report it all in one WorkDone.
  virtual Repetition repetition() const { return {}; }
  // Offered in place of a tick at `now`, whose only inputs would be these. If that tick would give no
  // command, the driver may take them and return what it would. With nothing, it must be unchanged, and the
  // tick follows.
  virtual std::optional<Wake> absorb(Time /*now*/, std::span<const Input> /*inputs*/) { return std::nullopt; }
};

}  // namespace levelsim
