/* What a shared library exports so that `levelsim --driver` puts it in the place of core. It is C99, and
 * there is nothing to link. docs/reference/drivers.md is the guide. */
#ifndef LEVELSIM_C_DRIVER_H
#define LEVELSIM_C_DRIVER_H

#include <string.h>

#include "levelsim/c/port.h"
#include "levelsim/c/world.h"

/* NOLINTBEGIN: this is C. */
#ifdef __cplusplus
extern "C" {
#endif

/* What the driver takes over. Core does the rest. */
enum {
  LEVELSIM_SCOPE_STREAMING = 0,       /* which scenes are read, activated and unloaded, and when */
  LEVELSIM_SCOPE_TRANSITIONS = 1,     /* boot, transitions, restarts and the wait list */
  LEVELSIM_SCOPE_WHOLE = 2,           /* both */
  LEVELSIM_SCOPE_WHOLE_WITH_SAVES = 3 /* and saves, the state of scenes and persistent objects */
};

enum {
  LEVELSIM_SCENE_UNLOADED = 0,
  LEVELSIM_SCENE_LOADING = 1,
  LEVELSIM_SCENE_LOADED = 2,
  LEVELSIM_SCENE_ACTIVATING = 3,
  LEVELSIM_SCENE_ACTIVE = 4,
  LEVELSIM_SCENE_DEACTIVATING = 5,
  LEVELSIM_SCENE_FAILED = 6
};

enum { LEVELSIM_PLAYER_ABSENT = 0, LEVELSIM_PLAYER_ARRIVING = 1, LEVELSIM_PLAYER_PRESENT = 2 };

#define LEVELSIM_NEXT_FRAME 0 /* as the time of the next tick */

typedef struct levelsim_player {
  levelsim_point at;       /* with its level's offset */
  levelsim_point authored; /* without its level's offset, as the world's bounds are */
  uint32_t space;
  uint32_t state; /* LEVELSIM_PLAYER_ */
} levelsim_player;

/* The simulator, as one instance of the driver sees it. It lasts until `destroy` returns. Commands may be
 * given only during `tick`, and by its thread. */
typedef struct levelsim_host levelsim_host;
struct levelsim_host {
  const levelsim_world* world;

  /* Copies the command and all that it points to. */
  void (*command)(const levelsim_host* host, const levelsim_command* command);
  /* Short forms of the commonest commands. */
  void (*read)(const levelsim_host* host, uint32_t scene);
  /* Continues a scene's activation, bodies last, until this frame's activations have taken `budget_ns`.
   * With LEVELSIM_UNSET it does all that is left. */
  void (*activate)(const levelsim_host* host, uint32_t scene, int64_t budget_ns);
  void (*unload)(const levelsim_host* host, uint32_t scene);
  void (*need)(const levelsim_host* host, uint32_t scene, uint32_t holder_kind, uint32_t holder,
               uint32_t want);
  /* For a failed assertion: once this call of the driver returns, the run ends with `driver_crash`. */
  void (*fail)(const levelsim_host* host, const char* message);

  /* Queries answer from the inputs so far. The commands of the current tick do not show yet. */
  uint32_t (*scene_state)(const levelsim_host* host, uint32_t scene); /* LEVELSIM_SCENE_ */
  uint32_t (*wanted)(const levelsim_host* host, uint32_t scene);      /* the greatest of its SCRIPT_NEEDS */
  uint32_t (*player_count)(const levelsim_host* host);                /* counts absent players too */
  levelsim_player (*player)(const levelsim_host* host, uint32_t player);
  /* The player's distance to the scene's bounds. It is infinite if the scene has no bounds, or the player is
   * absent or in another space. */
  double (*distance)(const levelsim_host* host, uint32_t player, uint32_t scene);
  /* Whether the volume is enabled and holds the player's viewpoint. */
  uint32_t (*in_volume)(const levelsim_host* host, uint32_t player, uint32_t volume);
};

/* Short forms of the commands by which a driver tells of itself. `number` is the command's count, cost, size
 * or flag. */
static inline void levelsim_tell(const levelsim_host* host, uint32_t kind, const char* text, int64_t number) {
  levelsim_command command;
  memset(&command, 0, sizeof command);
  command.kind = kind;
  command.key.data = text;
  command.key.size = strlen(text);
  command.data = command.key;
  command.limit_ns = command.batch = number;
  command.hold = number != 0;
  host->command(host, &command);
}
/* This one may be called in `create` too. */
static inline void levelsim_log(const levelsim_host* host, const char* text) {
  levelsim_tell(host, LEVELSIM_CMD_LOG, text, 0);
}
static inline void levelsim_charge(const levelsim_host* host, int64_t cost_ns) {
  levelsim_tell(host, LEVELSIM_CMD_CHARGE, "", cost_ns);
}
static inline void levelsim_charge_each_frame(const levelsim_host* host, const char* name, int64_t cost_ns) {
  levelsim_tell(host, LEVELSIM_CMD_CHARGE_EACH_FRAME, name, cost_ns);
}
static inline void levelsim_use_memory(const levelsim_host* host, const char* name, int64_t bytes) {
  levelsim_tell(host, LEVELSIM_CMD_USE_MEMORY, name, bytes);
}
static inline void levelsim_count(const levelsim_host* host, const char* name, int64_t count) {
  levelsim_tell(host, LEVELSIM_CMD_COUNT, name, count);
}
static inline void levelsim_temporary(const levelsim_host* host, const char* state, int holds) {
  levelsim_tell(host, LEVELSIM_CMD_TEMPORARY, state, holds);
}

typedef struct levelsim_driver {
  uint32_t version; /* LEVELSIM_C_VERSION */
  uint32_t scope;   /* LEVELSIM_SCOPE_ */

  /* Each instance has a process of its own, so globals are fresh. What this returns is `self`. */
  void* (*create)(const levelsim_host* host);
  /* Returns when the next tick is due if no input comes first: a time, LEVELSIM_NEXT_FRAME or
   * LEVELSIM_NEVER. */
  int64_t (*tick)(void* self, const levelsim_tick* tick, const levelsim_input* inputs, uint32_t input_count);
  void (*destroy)(void* self); /* may be null */

  /* The simulated time without an input or an effect after which the driver is at rest. 0: a minute. */
  int64_t patience_ns;
  /* The real time that one call may take. 0: a second. Loading and `create` get ten times as much. */
  int64_t call_limit_ns;
} levelsim_driver;

/* The one function that the library defines. */
#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
const levelsim_driver*
levelsim_get_driver(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
