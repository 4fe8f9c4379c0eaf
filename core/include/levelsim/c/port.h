/* The port between a driver, which decides, and a host, which does: levelsim/port.h in C.
 *
 * Once a frame the host hands over what has happened, in order, and then carries out the commands that come
 * back, in order. What comes of a command is an input of a later tick. What an input points to lasts for the
 * call, and what a command points to until the next call.
 *
 * Each kind names the fields that it uses. The others are not read, and are zero in what levelsim writes.
 * An id in [brackets] may be LEVELSIM_NONE. Positions are placed ones: in a level they include its offset. */
#ifndef LEVELSIM_C_PORT_H
#define LEVELSIM_C_PORT_H

#include "levelsim/c/base.h"

/* NOLINTBEGIN: this is C. */

/* The host numbers players and requests from 0, and participants and its clients from 1. */
#define LEVELSIM_HOST_PEER 0u /* the one peer of a client. A client that joins again is a new peer */
#define LEVELSIM_STREAMING_PARTICIPANT 0u /* the driver's own place on the wait list */
#define LEVELSIM_MAX_PLAYER 65535u
#define LEVELSIM_MAX_PARTICIPANT 1048575u /* and peer */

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
  LEVELSIM_ARRIVAL_FAST_TRAVEL = 2, /* held until all that the destination needs is ready */
  LEVELSIM_ARRIVAL_RESPAWN = 3,
  LEVELSIM_ARRIVAL_CARRIED = 4 /* by a transition or a restart */
};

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
enum {
  /* player, space, at, how (LEVELSIM_ARRIVAL_). It stands nowhere until it is admitted. */
  LEVELSIM_IN_PLAYER_ARRIVING = 1,
  /* player, space, from, to, start_ns, end_ns: a straight leg at a steady speed. A host that cannot know
   * the future sends, each frame, the leg just walked. */
  LEVELSIM_IN_PLAYER_MOVED = 2,
  LEVELSIM_IN_VIEWPOINT_MOVED = 3,       /* player, at: the offset from its body */
  LEVELSIM_IN_PLAYER_LEFT = 4,           /* player. It left or died */
  LEVELSIM_IN_READ_ENDED = 5,            /* scene, ok */
  LEVELSIM_IN_WORK_DONE = 6,             /* scene, step, counts. None comes if there was no time for it */
  LEVELSIM_IN_SCENE_UNLOADED = 7,        /* scene */
  LEVELSIM_IN_VOLUME_SWITCHED = 8,       /* volume, enabled */
  LEVELSIM_IN_SCRIPT_NEEDS = 9,          /* script, scene, want, blocking */
  LEVELSIM_IN_PARTICIPANT_JOINED = 10,   /* who, tags */
  LEVELSIM_IN_PARTICIPANT_LEFT = 11,     /* who */
  LEVELSIM_IN_TICKET_TAKEN = 12,         /* who, epoch: of the announcement that it answers */
  LEVELSIM_IN_REPORTED = 13,             /* who, epoch */
  LEVELSIM_IN_TRANSITION_REQUESTED = 14, /* request, level */
  LEVELSIM_IN_RESTART_REQUESTED = 15,    /* request, tags: 0 addresses everyone */
  LEVELSIM_IN_SAVE_REQUESTED = 16,       /* request, slot */
  LEVELSIM_IN_RESTORE_REQUESTED = 17,    /* request, slot, back: 0 is the newest save */
  LEVELSIM_IN_STATE_CHANGED = 18,        /* scene, key, value */
  LEVELSIM_IN_OBJECT_MOVED = 19,         /* object, [scene]: with none, a player carries it */
  LEVELSIM_IN_FILE_ENDED = 20,           /* status, data */
  LEVELSIM_IN_CONNECTED = 21,            /* peer, [who]: its seat on the wait list */
  LEVELSIM_IN_DISCONNECTED = 22,         /* peer, how (LEVELSIM_PARTING_). No message from it follows */
  LEVELSIM_IN_MESSAGE = 23               /* peer, data */
};

enum {
  LEVELSIM_CMD_NEED = 1,            /* scene, holder_kind, holder, want. A reason, not an order */
  /* scene, hold: an engine with a single queue keeps it at the head until work on it starts.
   * READ_ENDED answers it. */
  LEVELSIM_CMD_READ = 2,
  LEVELSIM_CMD_AWAIT_READ = 3,      /* scene. Stalls the frame until the read ends */
  LEVELSIM_CMD_CANCEL_READ = 4,     /* scene. Only where the engine can; no READ_ENDED follows */
  LEVELSIM_CMD_GIVE_UP = 5,         /* scene. Its load has failed for the last time */
  /* scene, step, counts, limit_ns, batch, pool: do even slices of `counts`, `batch` at a time, until the
   * frame's limited work in `pool` has taken `limit_ns`, unless that is LEVELSIM_UNSET. WORK_DONE answers. */
  LEVELSIM_CMD_WORK = 6,
  /* scene, sliced: it goes once WORK has torn it down; otherwise the host does that at once.
   * SCENE_UNLOADED answers it. */
  LEVELSIM_CMD_UNLOAD = 7,
  LEVELSIM_CMD_SWEEP = 8,
  LEVELSIM_CMD_VOLUME_TESTS = 9,    /* per_frame, from this frame on */
  LEVELSIM_CMD_ANNOUNCE = 10,       /* phase, epoch, tags */
  LEVELSIM_CMD_OPEN_WAIT = 11,      /* who, epoch. For LEVELSIM_STREAMING_PARTICIPANT, or a seat */
  LEVELSIM_CMD_CLOSE_WAIT = 12,     /* who, epoch, how (LEVELSIM_WAIT_) */
  LEVELSIM_CMD_CLEAN_UP = 13,       /* who */
  LEVELSIM_CMD_ANSWER = 14,         /* request, outcome, reason */
  LEVELSIM_CMD_PLACE_LEVEL = 15,    /* level, at: its offset */
  LEVELSIM_CMD_SIGNAL_LEVEL = 16,   /* level, signal */
  LEVELSIM_CMD_ENTER_LEVEL = 17,    /* level, at: the camera's target */
  LEVELSIM_CMD_SHOW_HUD = 18,       /* hud, switched */
  LEVELSIM_CMD_RESET_SCENE = 19,    /* scene: in place, to its authored state */
  LEVELSIM_CMD_MOVE_PLAYER = 20,    /* player, space, at. PLAYER_ARRIVING answers it */
  LEVELSIM_CMD_ADMIT = 21,          /* player */
  LEVELSIM_CMD_TURN_AWAY = 22,      /* player. Its destination failed to load */
  LEVELSIM_CMD_APPLY_STATE = 23,    /* scene, key, value */
  LEVELSIM_CMD_SAVE_RESTORED = 24,  /* request, entries, entry_count: all that the save held */
  LEVELSIM_CMD_SPAWN_OBJECT = 25,   /* object, [scene]: it goes when that owner unloads */
  LEVELSIM_CMD_ADOPT_OBJECT = 26,   /* object, [scene] */
  LEVELSIM_CMD_DESTROY_OBJECT = 27, /* object */
  LEVELSIM_CMD_RECALL_OBJECT = 28,  /* object, [scene]: a save, a restart or the host says that it is there */
  LEVELSIM_CMD_FILE_OP = 29,        /* verb, path, target, data. One at a time; FILE_ENDED answers each */
  LEVELSIM_CMD_SEND = 30,           /* peer, data, ordered. It arrives once, unless the connection ends */
  LEVELSIM_CMD_DISCONNECT = 31      /* peer, reason. DISCONNECTED follows, on both sides */
};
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
  int64_t ceiling;      /* of the memory that scenes may take, or LEVELSIM_UNSET; a change brings a tick */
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
