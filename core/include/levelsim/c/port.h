/* The port between a driver, which decides, and a host, which does: levelsim/port.h in C.
 *
 * Once a frame the host hands over what has happened, in order, and then carries out the commands that come
 * back, in order. What comes of a command is an input of a later tick. What an input points to lasts for the
 * call, and what a command points to until the next call.
 *
 * Each kind names the fields that it uses. The others are not read, and are zero in what levelsim writes.
 * A field in [brackets] may be LEVELSIM_NONE if it is an id, or else LEVELSIM_UNSET. Positions in a level
 * include the level's offset. */
#ifndef LEVELSIM_C_PORT_H
#define LEVELSIM_C_PORT_H

#include "levelsim/c/base.h"

/* NOLINTBEGIN: this is C. */

/* The host numbers players and requests from 0, and participants and its clients from 1. */
#define LEVELSIM_HOST_PEER 0u /* the one peer of a client. A client that joins again is a new peer */
#define LEVELSIM_STREAMING_PARTICIPANT 0u /* the driver's own place on the wait list */
#define LEVELSIM_MAX_PLAYER 65535u
#define LEVELSIM_MAX_PARTICIPANT 1048575u /* also the highest peer */

enum {
  LEVELSIM_PHASE_BOOT = 0,
  LEVELSIM_PHASE_READY = 1,
  LEVELSIM_PHASE_TRANSITION_PRE = 2,
  LEVELSIM_PHASE_TRANSITION_MAIN = 3,
  LEVELSIM_PHASE_TRANSITION_POST = 4,
  LEVELSIM_PHASE_RESTART_NOTICE = 5,
  LEVELSIM_PHASE_RESTART_PRE = 6,
  LEVELSIM_PHASE_RESTART_MAIN = 7,
  LEVELSIM_PHASE_RESTART_POST = 8,
  LEVELSIM_PHASE_RESTART_DONE = 9
};

/* KEPT is loaded, and shown or hidden as it was. */
enum { LEVELSIM_WANT_NONE = 0, LEVELSIM_WANT_KEPT = 1, LEVELSIM_WANT_LOADED = 2, LEVELSIM_WANT_ACTIVE = 3 };

enum {
  LEVELSIM_ARRIVAL_JOIN = 0,
  LEVELSIM_ARRIVAL_TELEPORT = 1,
  LEVELSIM_ARRIVAL_FAST_TRAVEL = 2, /* the player is held until all that the destination needs is ready */
  LEVELSIM_ARRIVAL_RESPAWN = 3,
  LEVELSIM_ARRIVAL_CARRIED = 4 /* a transition or a restart moved the player */
};

enum { LEVELSIM_DEPARTURE_LEFT = 0, LEVELSIM_DEPARTURE_DIED = 1 };

enum {
  LEVELSIM_HOLDER_PLAYER = 0,  /* `holder` is a player */
  LEVELSIM_HOLDER_LEVEL = 1,   /* a level */
  LEVELSIM_HOLDER_SCRIPT = 2,  /* the host's own number */
  LEVELSIM_HOLDER_START = 3,   /* the start scene, until the first player has joined */
  LEVELSIM_HOLDER_WORLD = 4,   /* persistent scenes, and `load_everything` */
  LEVELSIM_HOLDER_VOLUMES = 5, /* the engine's `volumes_keep_scenes` */
  LEVELSIM_HOLDER_PEER = 6     /* a peer: what a client needs, on the host */
};

enum { LEVELSIM_STEP_DISABLE = 0, LEVELSIM_STEP_ACTIVATE = 1, LEVELSIM_STEP_TEAR_DOWN = 2 };

enum {
  LEVELSIM_WAIT_REPORTED = 0,
  LEVELSIM_WAIT_TIMEOUT = 1,
  LEVELSIM_WAIT_GONE = 2,
  LEVELSIM_WAIT_INTERRUPTED = 3
};

/* A request gets any of the first two, and then exactly one of the rest. */
enum {
  LEVELSIM_OUTCOME_QUEUED = 0,
  LEVELSIM_OUTCOME_STARTED = 1,
  LEVELSIM_OUTCOME_DONE = 2,
  LEVELSIM_OUTCOME_REFUSED = 3,
  LEVELSIM_OUTCOME_INTERRUPTED = 4,
  LEVELSIM_OUTCOME_FAILED = 5
};

enum {
  LEVELSIM_PARTING_LEFT = 0,
  LEVELSIM_PARTING_KICKED = 1,
  LEVELSIM_PARTING_SHUTDOWN = 2, /* the host closed the session */
  LEVELSIM_PARTING_SILENT = 3    /* nothing was heard for too long */
};

enum { LEVELSIM_SIGNAL_LOADED = 0, LEVELSIM_SIGNAL_COMPLETE = 1, LEVELSIM_SIGNAL_UNLOADED = 2 };

enum {
  LEVELSIM_VERB_READ = 0,
  LEVELSIM_VERB_WRITE = 1,
  LEVELSIM_VERB_FLUSH = 2,
  LEVELSIM_VERB_RENAME = 3,
  LEVELSIM_VERB_REMOVE = 4
};

enum { LEVELSIM_FILE_OK = 0, LEVELSIM_FILE_MISSING = 1, LEVELSIM_FILE_FULL = 2, LEVELSIM_FILE_FAILED = 3 };

/* clang-format off */
/* BEGIN GENERATED kinds, from levelsim/port.h */
enum {
  /* A player joins or jumps to a place, and stands nowhere until it is admitted.
   * Fields: player, space, at, how (LEVELSIM_ARRIVAL_). */
  LEVELSIM_IN_PLAYER_ARRIVING = 1,
  /* A player walks a straight leg at a steady speed. A leg that does not start where the last one ended
   * is a step through a portal or a door. A host that cannot know the future sends, each frame, the leg
   * just walked.
   * Fields: player, space, from, to, start_ns, end_ns. */
  LEVELSIM_IN_PLAYER_MOVED = 2,
  /* A player's viewpoint has a new offset from its body.
   * Fields: player, at. */
  LEVELSIM_IN_VIEWPOINT_MOVED = 3,
  /* A player is no longer in the world. `how` says whether it has `left` the game or `died`.
   * Fields: player, how (LEVELSIM_DEPARTURE_). */
  LEVELSIM_IN_PLAYER_LEFT = 4,
  /* A scene's read has succeeded or failed.
   * Fields: scene, ok. */
  LEVELSIM_IN_READ_ENDED = 5,
  /* The host has done this much of a `work` command. It is not sent if the frame had no time for any.
   * Fields: scene, step, counts. */
  LEVELSIM_IN_WORK_DONE = 6,
  /* A scene has left memory.
   * Fields: scene. */
  LEVELSIM_IN_SCENE_UNLOADED = 7,
  /* The game has enabled or disabled a volume.
   * Fields: volume, enabled. */
  LEVELSIM_IN_VOLUME_SWITCHED = 8,
  /* A script asks for a scene, or releases it with the want `none`.
   * Fields: script, scene, want, blocking. */
  LEVELSIM_IN_SCRIPT_NEEDS = 9,
  /* A participant has been created.
   * Fields: who, tags. */
  LEVELSIM_IN_PARTICIPANT_JOINED = 10,
  /* A participant has been destroyed, perhaps with the scene that owned it.
   * Fields: who. */
  LEVELSIM_IN_PARTICIPANT_LEFT = 11,
  /* A participant asks to be waited for in the phase that was announced with `epoch`.
   * Fields: who, epoch. */
  LEVELSIM_IN_TICKET_TAKEN = 12,
  /* A participant has finished its work for the phase that was announced with `epoch`.
   * Fields: who, epoch. */
  LEVELSIM_IN_REPORTED = 13,
  /* The game asks for a transition to a level.
   * Fields: request, level. */
  LEVELSIM_IN_TRANSITION_REQUESTED = 14,
  /* The game asks to restart the participants that have one of the tags, or all of them if `tags` is 0.
   * Fields: request, tags. */
  LEVELSIM_IN_RESTART_REQUESTED = 15,
  /* The game asks to save to a slot.
   * Fields: request, slot. */
  LEVELSIM_IN_SAVE_REQUESTED = 16,
  /* The game asks to restore a slot's save. `back` counts older saves, and 0 is the newest.
   * Fields: request, slot, back. */
  LEVELSIM_IN_RESTORE_REQUESTED = 17,
  /* The game has changed one value of a scene's state.
   * Fields: scene, key, value. */
  LEVELSIM_IN_STATE_CHANGED = 18,
  /* A persistent object has moved to a scene. With no scene, a player carries it.
   * Fields: object, [scene]. */
  LEVELSIM_IN_OBJECT_MOVED = 19,
  /* The last `file_op` has ended. `data` is what a read gave.
   * Fields: status, data. */
  LEVELSIM_IN_FILE_ENDED = 20,
  /* A peer has connected. `who` is its place on the wait list, for `open_wait` and `close_wait`.
   * Fields: peer, [who]. */
  LEVELSIM_IN_CONNECTED = 21,
  /* A peer's connection has ended, and no message from it follows.
   * Fields: peer, how (LEVELSIM_PARTING_). */
  LEVELSIM_IN_DISCONNECTED = 22,
  /* A peer has sent a message, which may hold any bytes.
   * Fields: peer, data. */
  LEVELSIM_IN_MESSAGE = 23,
  /* A player who had died has left the game, and will not respawn.
   * Fields: player. */
  LEVELSIM_IN_DEAD_PLAYER_LEFT = 24,
  /* The game has changed one of a player's own values. An empty value unsets it.
   * Fields: player, key, value. */
  LEVELSIM_IN_PLAYER_STATE_CHANGED = 25
};

enum {
  /* States why a scene is held, or withdraws that reason with the want `none`. It loads nothing by
   * itself.
   * Fields: scene, holder_kind, holder, want. */
  LEVELSIM_CMD_NEED = 1,
  /* Starts to load a scene, and `read_ended` answers. With `hold`, an engine that has a single queue
   * keeps the scene at its head until work on the scene starts.
   * Fields: scene, hold. */
  LEVELSIM_CMD_READ = 2,
  /* Stalls the frame until the scene's read ends.
   * Fields: scene. */
  LEVELSIM_CMD_AWAIT_READ = 3,
  /* Cancels a read, if the engine can. No `read_ended` follows a cancelled read.
   * Fields: scene. */
  LEVELSIM_CMD_CANCEL_READ = 4,
  /* States that a scene's load has failed for the last time.
   * Fields: scene. */
  LEVELSIM_CMD_GIVE_UP = 5,
  /* Does `step` for even slices of `counts`, `batch` at a time, until the frame's limited work in `pool`
   * has taken the limit. With no limit it does all of `counts`. `work_done` answers. In Lua, `batch`
   * defaults to 1 and `pool` to `step`.
   * Fields: scene, step, counts, [limit_ns], batch, pool. */
  LEVELSIM_CMD_WORK = 6,
  /* Unloads a scene, and `scene_unloaded` answers. With `sliced`, the scene goes once `work` has torn it
   * down. Otherwise the host tears it down at once.
   * Fields: scene, sliced. */
  LEVELSIM_CMD_UNLOAD = 7,
  /* Frees the assets that no scene uses. */
  LEVELSIM_CMD_SWEEP = 8,
  /* States how many volume tests each frame pays for, from this frame on.
   * Fields: per_frame. */
  LEVELSIM_CMD_VOLUME_TESTS = 9,
  /* Begins a phase for the participants that have one of the tags, or for all of them if `tags` is 0.
   * Fields: phase, epoch, tags. */
  LEVELSIM_CMD_ANNOUNCE = 10,
  /* Puts streaming, which is participant 0, or a peer on the wait list.
   * Fields: who, epoch. */
  LEVELSIM_CMD_OPEN_WAIT = 11,
  /* Takes a participant off the wait list, and says how its wait ended.
   * Fields: who, epoch, how (LEVELSIM_WAIT_). */
  LEVELSIM_CMD_CLOSE_WAIT = 12,
  /* Tells a participant to clean up.
   * Fields: who. */
  LEVELSIM_CMD_CLEAN_UP = 13,
  /* Tells the game how a request stands. It may be `queued` and `started`, and then gets exactly one
   * other outcome.
   * Fields: request, outcome, reason. */
  LEVELSIM_CMD_ANSWER = 14,
  /* Places a level at the offset `at`.
   * Fields: level, at. */
  LEVELSIM_CMD_PLACE_LEVEL = 15,
  /* Tells the game that a level is loaded, complete or unloaded. What the level announces holds from
   * `loaded` on.
   * Fields: level, signal. */
  LEVELSIM_CMD_SIGNAL_LEVEL = 16,
  /* Makes a level the current one, and points the camera at `at`.
   * Fields: level, at. */
  LEVELSIM_CMD_ENTER_LEVEL = 17,
  /* Shows a HUD. `switched` says that it replaces a different one.
   * Fields: hud, switched. */
  LEVELSIM_CMD_SHOW_HUD = 18,
  /* Resets a scene in place to its authored state.
   * Fields: scene. */
  LEVELSIM_CMD_RESET_SCENE = 19,
  /* Moves a player, and `player_arriving` answers.
   * Fields: player, space, at. */
  LEVELSIM_CMD_MOVE_PLAYER = 20,
  /* Lets an arriving player stand and move.
   * Fields: player. */
  LEVELSIM_CMD_ADMIT = 21,
  /* Refuses an arriving player, because its destination failed to load.
   * Fields: player. */
  LEVELSIM_CMD_TURN_AWAY = 22,
  /* Sets one value of the state of a scene that is in memory.
   * Fields: scene, key, value. */
  LEVELSIM_CMD_APPLY_STATE = 23,
  /* Lists all the state that a restored save held. Each entry has `scene`, `key` and `value`.
   * Fields: request, entries, entry_count. */
  LEVELSIM_CMD_SAVE_RESTORED = 24,
  /* Creates a persistent object, which is destroyed when `scene` unloads. With no scene, no unload
   * destroys it.
   * Fields: object, [scene]. */
  LEVELSIM_CMD_SPAWN_OBJECT = 25,
  /* Makes another scene, or none, the owner of a persistent object.
   * Fields: object, [scene]. */
  LEVELSIM_CMD_ADOPT_OBJECT = 26,
  /* Destroys a persistent object.
   * Fields: object. */
  LEVELSIM_CMD_DESTROY_OBJECT = 27,
  /* Puts a persistent object where a restored save, a restart or the game's host says that it is.
   * Fields: object, [scene]. */
  LEVELSIM_CMD_RECALL_OBJECT = 28,
  /* Starts a file operation, and `file_ended` answers. Only one may be under way. `path` and `target` are
   * plain file names.
   * Fields: verb, path, target, data. */
  LEVELSIM_CMD_FILE_OP = 29,
  /* Sends a message, which arrives once unless the connection ends first. Ordered messages never overtake
   * each other. A message to a peer that has gone is dropped.
   * Fields: peer, data, ordered. */
  LEVELSIM_CMD_SEND = 30,
  /* Ends a connection. `disconnected` follows on both sides.
   * Fields: peer, reason. */
  LEVELSIM_CMD_DISCONNECT = 31,
  /* Writes one of a player's own values, as after a restore. An empty value unsets it.
   * Fields: player, key, value. */
  LEVELSIM_CMD_APPLY_PLAYER_STATE = 32,
  /* Kills a player, and `player_left` answers.
   * Fields: player. */
  LEVELSIM_CMD_KILL_PLAYER = 33,
  /* Adds a line to the run's story. It changes nothing else.
   * Fields: data (holds text). */
  LEVELSIM_CMD_LOG = 34,
  /* Adds the cost of the driver's own work to this frame.
   * Fields: limit_ns (holds cost_ns). */
  LEVELSIM_CMD_CHARGE = 35,
  /* Sets what the work called `key` costs in this frame and in all after it.
   * Fields: key, limit_ns (holds cost_ns). */
  LEVELSIM_CMD_CHARGE_EACH_FRAME = 36,
  /* Sets how much memory the data called `key` takes, beside the scenes.
   * Fields: key, batch (holds bytes). */
  LEVELSIM_CMD_USE_MEMORY = 37,
  /* Reports a number that should be the same whenever the game is back in the same place.
   * Fields: key, batch (holds count). */
  LEVELSIM_CMD_COUNT = 38,
  /* Says whether the state called `key` holds. One that still holds when the game is at rest is a soft
   * lock.
   * Fields: key, hold (holds holds). */
  LEVELSIM_CMD_TEMPORARY = 39
};
/* END GENERATED */
/* clang-format on */

typedef struct levelsim_input {
  uint32_t kind; /* LEVELSIM_IN_ */
  uint32_t player, space, scene, volume, level, object, script, who, epoch, request, peer;
  uint32_t how, step, want, status;
  uint32_t ok, enabled, blocking;
  int32_t back;
  uint64_t tags; /* one bit a tag */
  int64_t start_ns, end_ns;
  levelsim_point at, from, to;
  levelsim_counts counts;
  levelsim_text slot, key, value, data;
} levelsim_input;

/* One value of a scene's state. */
typedef struct levelsim_state_entry {
  levelsim_text key, value;
  uint32_t scene;
} levelsim_state_entry;

typedef struct levelsim_command {
  uint32_t kind; /* LEVELSIM_CMD_ */
  uint32_t scene, level, player, space, object, holder, who, epoch, request, peer;
  uint32_t holder_kind, want, step, pool, phase, how, outcome, signal, verb;
  uint32_t hold, sliced, switched, ordered;
  uint64_t tags;
  int64_t limit_ns, batch, per_frame;
  levelsim_point at;
  levelsim_counts counts;
  levelsim_text reason, hud, key, value, path, target, data;
  const levelsim_state_entry* entries;
  uint32_t entry_count;
} levelsim_command;

/* Times run from 0 to 100 years and never go back. */
typedef struct levelsim_tick {
  int64_t now_ns;
  int64_t game_now_ns;  /* stands still during a pause */
  int64_t allowance_ns; /* what the game's own work leaves of the frame's budget */
  int64_t ceiling;      /* the memory that scenes may take, or LEVELSIM_UNSET; a change brings a tick */
  uint32_t paused;      /* a pause that starts or ends brings a tick */
  uint32_t client;      /* this machine joins the game of another; the same in every tick */
} levelsim_tick;

/* What a tick gives back. All zeros is no command, and another tick in the next frame. */
typedef struct levelsim_output {
  const levelsim_command* commands;
  uint32_t command_count;
  uint32_t routine;   /* the wake is only for upkeep that recurs for ever, such as a periodic sweep */
  int64_t wake_at_ns; /* when the next tick is due if no input comes first; or LEVELSIM_NEVER */
} levelsim_output;
/* NOLINTEND */

#endif
