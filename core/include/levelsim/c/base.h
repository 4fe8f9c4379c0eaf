/* What all of levelsim's C interface shares. It is C99.
 *
 * Versions. A game or a driver states the version that it was compiled with. levelsim accepts every version
 * from 1 to its own, with that version's struct layouts and constants, and refuses a newer one. A later
 * release may add kinds of inputs and commands, so ignore a kind that you do not know.
 *
 * Types. There are no unions and no bit fields, so another language can mirror each struct field by field.
 * Enumerations and flags are uint32_t, and a flag is 0 or 1. Times and durations are nanoseconds, sizes are
 * bytes, and an id is an index. An array is a pointer and a count; the pointer may be null if the count is 0.
 */
#ifndef LEVELSIM_C_BASE_H
#define LEVELSIM_C_BASE_H

/* NOLINTBEGIN: this is C. */
#include <stddef.h>
#include <stdint.h>

#define LEVELSIM_C_VERSION 2u

#define LEVELSIM_NONE 0xFFFFFFFFu /* no id */
#define LEVELSIM_UNSET (-1)       /* no duration or size */
#define LEVELSIM_NEVER INT64_MAX  /* no time */

/* World units, z up. Each coordinate is within 1e15 of zero. */
typedef struct levelsim_point {
  double x, y, z;
} levelsim_point;

/* A box holds its minimum but not its maximum. In a 2D world min.z is -INFINITY and max.z is INFINITY. */
typedef struct levelsim_box {
  levelsim_point min, max;
} levelsim_box;

/* What there is to switch on in a scene. Each is 0 to 1e9. */
typedef struct levelsim_counts {
  int64_t objects, scripts, colliders, bodies;
} levelsim_counts;

/* Text may hold any bytes, and is not zero-terminated. */
typedef struct levelsim_text {
  const char* data;
  size_t size;
} levelsim_text;
/* NOLINTEND */

#endif
