/* core's manager for a game in any language: describe the world, create a manager, tick it once a frame.
 *
 * A call that fails changes nothing, and says why in `error`, which may be null. Managers share nothing; one
 * thread at a time may use each. Running out of memory ends the process. */
#ifndef LEVELSIM_C_MANAGER_H
#define LEVELSIM_C_MANAGER_H

#include "levelsim/c/port.h"
#include "levelsim/c/world.h"

/* NOLINTBEGIN: this is C. */
#if !defined(LEVELSIM_C_EXPORTS)
#define LEVELSIM_API
#elif defined(_WIN32)
#define LEVELSIM_API __declspec(dllexport)
#else
#define LEVELSIM_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t levelsim_result;
enum {
  LEVELSIM_OK = 0,
  LEVELSIM_NULL_ARGUMENT = 1,
  LEVELSIM_BAD_VERSION = 2, /* this library does not know the version */
  LEVELSIM_BAD_WORLD = 3,
  LEVELSIM_BAD_INPUT = 4 /* an input or the tick is bad */
};

/* A zero-terminated message, such as "scenes[3].counts.objects: -1 is not from 0 to 1000000000". */
typedef struct levelsim_error {
  char text[256];
} levelsim_error;

typedef struct levelsim_manager levelsim_manager;

/* The newest version that the library knows. It knows all earlier ones. */
LEVELSIM_API uint32_t levelsim_version(void);

/* These fill in the defaults; every other struct starts from zeros. Pass LEVELSIM_C_VERSION. */
LEVELSIM_API levelsim_result levelsim_world_init(levelsim_world* world, uint32_t version);
LEVELSIM_API levelsim_result levelsim_scene_init(levelsim_scene* scene, uint32_t version);
LEVELSIM_API levelsim_result levelsim_volume_init(levelsim_volume* volume, uint32_t version);

/* The description is copied. On failure *manager is null. */
LEVELSIM_API levelsim_result levelsim_manager_create(const levelsim_world* world, levelsim_manager** manager,
                                                     levelsim_error* error);
/* Creates a manager from the contents of a file that `levelsim bake` wrote. Pass LEVELSIM_C_VERSION. */
LEVELSIM_API levelsim_result levelsim_manager_create_baked(const void* bytes, size_t size, uint32_t version,
                                                           levelsim_manager** manager, levelsim_error* error);
/* `manager` may be null. */
LEVELSIM_API void levelsim_manager_destroy(levelsim_manager* manager);

/* The manager's world, in which to look names up. It lasts as long as the manager. */
LEVELSIM_API const levelsim_world* levelsim_manager_world(const levelsim_manager* manager);

/* The first tick boots the world. On failure `output` is all zeros and no input has been taken. */
LEVELSIM_API levelsim_result levelsim_manager_tick(levelsim_manager* manager, const levelsim_tick* tick,
                                                   const levelsim_input* inputs, uint32_t input_count,
                                                   levelsim_output* output, levelsim_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
