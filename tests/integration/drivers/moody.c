/* A streaming driver that keeps all of a world active, and has all its state in globals. What MOOD says
 * makes it go wrong when a player teleports. */
#define _POSIX_C_SOURCE 200809L
#include <levelsim/c/driver.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef MOOD
#define MOOD (void)0
#endif
#ifndef VERSION
#define VERSION LEVELSIM_C_VERSION
#endif

static const levelsim_host* host;
int* volatile nowhere;

static void* create(const levelsim_host* given) {
  if (host) given->fail(given, "another instance has had these globals");
  host = given;
  puts("the driver speaks");
  return NULL;
}

static int64_t tick(void* self, const levelsim_tick* now, const levelsim_input* inputs, uint32_t count) {
  int64_t wake = LEVELSIM_NEVER;
  (void)self, (void)now;
  for (uint32_t i = 0; i < count; ++i) {
    if (inputs[i].kind == LEVELSIM_IN_PLAYER_ARRIVING && inputs[i].how == LEVELSIM_ARRIVAL_TELEPORT) {
      MOOD;
    }
  }
  for (uint32_t scene = 0; scene < host->world->scene_count; ++scene) {
    const uint32_t state = host->scene_state(host, scene);
    if (state == LEVELSIM_SCENE_UNLOADED) host->read(host, scene);
    if (state != LEVELSIM_SCENE_LOADED && state != LEVELSIM_SCENE_ACTIVATING) continue;
    host->activate(host, scene, 4000000);
    wake = LEVELSIM_NEXT_FRAME;
  }
  return wake;
}

const levelsim_driver* levelsim_get_driver(void) {
  static const levelsim_driver driver = {
      .version = VERSION, .create = create, .tick = tick, .call_limit_ns = 200000000};
  return &driver;
}
