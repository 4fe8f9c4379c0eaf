/* A world's description: levelsim/world.h and levelsim/settings.h in C. Names end with a zero.
 * Coordinates are as authored; in a level's space, the level's offset is added once it is placed.
 * A duration is at most ten years, a size at most 1e12 and a count of elements at most 4,000,000. */
#ifndef LEVELSIM_C_WORLD_H
#define LEVELSIM_C_WORLD_H

#include "levelsim/c/base.h"

/* NOLINTBEGIN: this is C. */

/* ---- Shapes ---- */

enum {
  LEVELSIM_SHAPE_BOX = 0,    /* box */
  LEVELSIM_SHAPE_ROUND = 1,  /* all within `radius` of `box`: a sphere if the box is a point */
  LEVELSIM_SHAPE_CONVEX = 2, /* faces, and `box` around them */
  LEVELSIM_SHAPE_POLYGON = 3 /* corners in x and y, from `bottom` up to `top`, which may be infinite */
};

/* A point is inside if dot(normal, point) <= distance. */
typedef struct levelsim_face {
  levelsim_point normal;
  double distance;
} levelsim_face;

typedef struct levelsim_shape {
  levelsim_box box;
  double radius, bottom, top;
  const levelsim_face* faces;
  const levelsim_point* corners;
  uint32_t face_count, corner_count;
  uint32_t kind; /* LEVELSIM_SHAPE_ */
} levelsim_shape;

/* ---- Settings ---- */

enum { LEVELSIM_SLICING_ALL_AT_ONCE = 0, LEVELSIM_SLICING_PER_FRAME = 1, LEVELSIM_SLICING_BUDGET = 2 };

/* How activation or teardown is spread over frames. All scenes share one frame's allowance. */
typedef struct levelsim_slicing {
  int64_t per_frame; /* at most this many of each kind */
  int64_t budget_ns;
  int64_t batch; /* objects done between two looks at the clock */
  uint32_t mode; /* LEVELSIM_SLICING_ */
} levelsim_slicing;

enum {
  LEVELSIM_HYSTERESIS_AFTER = 0,       /* this long since the scene was last needed */
  LEVELSIM_HYSTERESIS_MIN_INTERVAL = 1 /* this long since its previous unload request */
};

typedef struct levelsim_hysteresis {
  int64_t time_ns;
  uint32_t form; /* LEVELSIM_HYSTERESIS_ */
} levelsim_hysteresis;

/* When unused assets are swept. All the conditions that are set apply together. */
typedef struct levelsim_sweep {
  int64_t every_ns; /* of game time; or LEVELSIM_UNSET */
  int64_t quiet_ns; /* with garbage and nothing in flight for this long; or LEVELSIM_UNSET */
  double pressure;  /* with garbage and this share of the ceiling in use */
  uint32_t has_pressure;
  uint32_t after_unload;
} levelsim_sweep;

typedef struct levelsim_streaming {
  levelsim_slicing activation, teardown;
  levelsim_hysteresis unload;
  levelsim_sweep sweep;
  int64_t collider_group;                        /* one group a frame; 0: they come with their objects */
  double load_radius, activate_radius;           /* to a scene's bounds; 0: off */
  uint32_t load_neighbours, activate_neighbours; /* steps through neighbours and portals */
  uint32_t has_teardown;                         /* 0: teardown takes what activation leaves */
  uint32_t load_everything;
  uint32_t retries; /* further reads after one has failed */
} levelsim_streaming;

enum { LEVELSIM_ON_TIMEOUT_SKIP = 0, LEVELSIM_ON_TIMEOUT_ABORT = 1 };

/* What becomes of a request during another transition or restart. The last two are unguarded. */
enum {
  LEVELSIM_OVERLAP_QUEUE = 0,
  LEVELSIM_OVERLAP_REFUSE = 1,
  LEVELSIM_OVERLAP_INTERRUPT = 2,
  LEVELSIM_OVERLAP_DROP = 3,
  LEVELSIM_OVERLAP_ALLOW = 4
};

typedef struct levelsim_flow {
  int64_t timeout_ns;      /* for each phase; or LEVELSIM_UNSET */
  int64_t post_pause_ns;   /* the least length of transition.post */
  int64_t reset_per_frame; /* objects that a restart resets in a frame, by whole scenes; 0: all */
  uint32_t on_timeout;     /* LEVELSIM_ON_TIMEOUT_ */
  uint32_t overlap;        /* LEVELSIM_OVERLAP_ */
} levelsim_flow;

enum {
  LEVELSIM_DIRECTION_PLUS_X = 0,
  LEVELSIM_DIRECTION_MINUS_X = 1,
  LEVELSIM_DIRECTION_PLUS_Y = 2,
  LEVELSIM_DIRECTION_MINUS_Y = 3
};

/* Where a new level goes, beside the old one. */
typedef struct levelsim_placement {
  double padding;
  uint32_t direction; /* LEVELSIM_DIRECTION_ */
} levelsim_placement;

/* What an unload leaves in memory until a sweep. */
enum { LEVELSIM_GARBAGE_NOTHING = 0, LEVELSIM_GARBAGE_ASSETS = 1, LEVELSIM_GARBAGE_SCENES = 2 };

/* What the engine's loader does whatever the game wants. levelsim/settings.h explains each flag. */
typedef struct levelsim_engine {
  const char* name;
  int64_t load_budget_ns; /* main-thread time a frame for finishing reads; or LEVELSIM_UNSET */
  uint32_t garbage;       /* LEVELSIM_GARBAGE_ */
  uint32_t cancels_loads, single_queue, blocking_waits_for_all, disable_pass;
  uint32_t soft_budgets, one_at_a_time, volumes_keep_scenes, restamps_unloads;
} levelsim_engine;

/* Positions of bits in `guards_off`. levelsim/settings.h explains each guard. */
enum {
  LEVELSIM_GUARD_HOLD_GROUND = 0,
  LEVELSIM_GUARD_WAIT_FOR_GROUND = 1,
  LEVELSIM_GUARD_SWEPT_GATES = 2,
  LEVELSIM_GUARD_TELEPORT_NEEDS = 3,
  LEVELSIM_GUARD_BODIES_LAST = 4,
  LEVELSIM_GUARD_URGENT_FIRST = 5,
  LEVELSIM_GUARD_NEVER_HOLD = 6,
  LEVELSIM_GUARD_MAKE_ROOM = 7,
  LEVELSIM_GUARD_REPORT_FAILURES = 8,
  LEVELSIM_GUARD_ADOPT_OBJECTS = 9,
  LEVELSIM_GUARD_NAMED_TICKETS = 10,
  LEVELSIM_GUARD_RELEASE_DEPARTED = 11,
  LEVELSIM_GUARD_REAL_TIME_TIMEOUT = 12,
  LEVELSIM_GUARD_KEEP_UNLOADED_STATE = 13,
  LEVELSIM_GUARD_SAVE_CHECKSUM = 14,
  LEVELSIM_GUARD_SAVE_FLUSH = 15,
  LEVELSIM_GUARD_SAVE_VERIFY = 16,
  LEVELSIM_GUARD_KEEP_EARLY_REPORTS = 17,
  LEVELSIM_GUARD_HOLD_FOR_LOADERS = 18,
  LEVELSIM_GUARD_AGREE_ON_FAILURE = 19,
  LEVELSIM_GUARD_END_SESSION = 20,
  LEVELSIM_GUARD_HOLD_MESSAGES = 21,
  LEVELSIM_GUARD_HOLD_OBJECTS = 22,
  LEVELSIM_GUARD_STAMP_MESSAGES = 23,
  LEVELSIM_GUARD_LIST_BEFORE_CALL = 24
};

/* ---- Content ---- */

/* Spaces share coordinates, but nothing in one touches anything in another. Space 0 is the open world. */
typedef struct levelsim_space {
  const char* name;
  uint32_t level; /* the level that owns the space; or LEVELSIM_NONE */
} levelsim_space;

/* Data that scenes share. It is read and held once. */
typedef struct levelsim_asset {
  const char* name;
  int64_t size, memory;
} levelsim_asset;

typedef struct levelsim_scene {
  const char* name;
  levelsim_box bounds;
  int64_t size, memory; /* bytes to read, and bytes once loaded; both without the scene's assets */
  levelsim_counts counts;
  levelsim_hysteresis unload; /* in place of the world's */
  const uint32_t* neighbours; /* mutual; the two ends of a portal are not listed here */
  const uint32_t* assets;
  uint32_t neighbour_count, asset_count;
  uint32_t space;
  uint32_t level;      /* the first level that streams the scene; or LEVELSIM_NONE */
  uint32_t has_bounds; /* 0: nobody can stand in the scene */
  uint32_t has_unload;
  uint32_t sliced;     /* 0: activated and torn down at once, whatever the world says */
  uint32_t blocking;   /* the scene's loads stall the frame */
  uint32_t persistent; /* active from boot and never unloaded */
} levelsim_scene;

/* What a viewpoint inside a volume asks for. LOAD and BLOCK leave a scene shown or hidden as it was. */
enum {
  LEVELSIM_USAGE_LOAD = 0,
  LEVELSIM_USAGE_LOAD_AND_SHOW = 1,
  LEVELSIM_USAGE_BLOCK_AND_SHOW = 2,
  LEVELSIM_USAGE_BLOCK = 3,
  LEVELSIM_USAGE_LOAD_HIDDEN = 4
};

typedef struct levelsim_volume {
  const char* name;
  levelsim_shape shape;
  const uint32_t* scenes;
  uint32_t scene_count;
  uint32_t space;
  uint32_t usage;        /* LEVELSIM_USAGE_ */
  uint32_t enabled;      /* at boot */
  uint32_t preview_only; /* for the editor, so ignored */
} levelsim_volume;

/* Passing gate 1 and then gate 2 needs the scene; the way back releases it. */
typedef struct levelsim_switcher {
  const char* name;
  levelsim_shape gate1, gate2;
  uint32_t space, scene;
} levelsim_switcher;

typedef struct levelsim_portal {
  const char* name;
  levelsim_point from, to; /* each within its scene's bounds */
  uint32_t from_scene, to_scene;
} levelsim_portal;

typedef struct levelsim_announcement {
  const char* key;
  const char* const* values;
  uint32_t value_count;
  uint32_t is_list; /* 0: there is exactly one value */
} levelsim_announcement;

/* A level has a space of its own, in which its main scene and its sublevels lie. A sublevel that several
 * levels share lies in the space of one of them. */
typedef struct levelsim_level {
  const char* name;
  levelsim_box gameplay_bounds;
  const uint32_t* sublevels; /* scenes */
  const uint32_t* next;      /* levels */
  const levelsim_announcement* announcements;
  uint32_t sublevel_count, next_count, announcement_count;
  uint32_t space, scene;
  uint32_t together;            /* sublevels are read side by side and shown once all are loaded */
  uint32_t has_gameplay_bounds; /* 0: the main scene's bounds */
} levelsim_level;

/* The gap between a level and the one that it is placed beside, in place of the world's. */
typedef struct levelsim_level_padding {
  double padding;
  uint32_t level;
} levelsim_level_padding;

/* The side of the level `from` on which a transition places the level `to`, in place of the world's. */
typedef struct levelsim_transition_direction {
  uint32_t from, to;
  uint32_t direction; /* LEVELSIM_DIRECTION_ */
} levelsim_transition_direction;

/* An object that can be taken from the scene that it was authored in. */
typedef struct levelsim_object {
  const char* name;
  uint32_t origin;
} levelsim_object;

typedef struct levelsim_world {
  uint32_t version; /* LEVELSIM_C_VERSION, for this and every other struct that goes with this world */
  uint32_t start;   /* a scene: the main one, if the world starts in a level */

  const levelsim_space* spaces; /* at least the open world */
  const levelsim_asset* assets;
  const levelsim_scene* scenes;
  const levelsim_volume* volumes;
  const levelsim_switcher* switchers;
  const levelsim_portal* portals;
  const levelsim_level* levels;
  const levelsim_object* objects;
  uint32_t space_count, asset_count, scene_count, volume_count;
  uint32_t switcher_count, portal_count, level_count, object_count;

  levelsim_engine engine;
  levelsim_streaming streaming;
  levelsim_flow flow;
  levelsim_placement placement;
  uint64_t guards_off; /* such as 1ull << LEVELSIM_GUARD_HOLD_GROUND; 0: every guard is on */
  uint32_t saves_kept; /* earlier saves that a slot holds beside its newest */

  /* From version 2 on. A world of version 1 ends here. */
  const levelsim_level_padding* paddings;
  const levelsim_transition_direction* directions;
  uint32_t padding_count, direction_count;
  uint32_t loading_screen; /* levels replace one another behind a screen, and stay where they were authored */
} levelsim_world;
/* NOLINTEND */

#endif
