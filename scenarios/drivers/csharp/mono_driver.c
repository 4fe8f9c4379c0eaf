/* Runs a C# streaming script as a driver, on an embedded Mono. NAME.so loads the NAME.dll beside it.
 *
 * Mono's threads would not survive a fork, and it cannot be started twice. Neither matters here: `create` is
 * called once in each process, and that process is never forked. Mono takes over its signals, too. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <levelsim/c/driver.h>
#include <math.h>
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const levelsim_host* host;
static MonoMethod* frame;

static int scene_count(void) { return (int)host->world->scene_count; }
static MonoString* scene_name(int scene) {
  return mono_string_new(mono_domain_get(), host->world->scenes[scene].name);
}
static int state(int scene) { return (int)host->scene_state(host, scene); }
static void unload(int scene) { host->unload(host, scene); }
static void fail(MonoString* message) { host->fail(host, mono_string_to_utf8(message)); }

static double distance(int scene) {
  double nearest = host->wanted(host, scene) == LEVELSIM_WANT_NONE ? INFINITY : 0;
  for (uint32_t player = 0; player < host->player_count(host); ++player)
    nearest = fmin(nearest, host->distance(host, player, scene));
  return nearest;
}

static void read_scene(int scene, int hold) {
  const levelsim_command command = {.kind = LEVELSIM_CMD_READ, .scene = scene, .hold = hold};
  host->command(host, &command);
}

static void activate(int scene) {
  const levelsim_slicing* slicing = &host->world->streaming.activation;
  host->activate(host, scene, slicing->mode == LEVELSIM_SLICING_BUDGET ? slicing->budget_ns : LEVELSIM_UNSET);
}

static void* create(const levelsim_host* given) {
  host = given;
  Dl_info library;
  char path[4096];
  dladdr(&host, &library);
  snprintf(path, sizeof path, "%.*s.dll", (int)(strlen(library.dli_fname) - strlen(".so")),
           library.dli_fname);

  setenv("MONO_DISABLE_SHARED_AREA", "1", 1); /* or each run would leave a file in /dev/shm */
  setenv("MONO_DEBUG", "no-gdb-backtrace", 0);
  mono_config_parse(NULL);
  MonoAssembly* assembly = mono_domain_assembly_open(mono_jit_init_version("levelsim", "v4.0.30319"), path);
  MonoClass* driver =
      assembly ? mono_class_from_name(mono_assembly_get_image(assembly), "Levelsim", "Driver") : NULL;
  if (!driver) {
    host->fail(host, "no assembly with UnityFacade.cs in it lies beside the library, under the same name");
    return NULL;
  }
  frame = mono_class_get_method_from_name(driver, "Frame", 1);
  mono_add_internal_call("Levelsim.Host::SceneCount", scene_count);
  mono_add_internal_call("Levelsim.Host::SceneName", scene_name);
  mono_add_internal_call("Levelsim.Host::State", state);
  mono_add_internal_call("Levelsim.Host::Distance", distance);
  mono_add_internal_call("Levelsim.Host::Read", read_scene);
  mono_add_internal_call("Levelsim.Host::Activate", activate);
  mono_add_internal_call("Levelsim.Host::Unload", unload);
  mono_add_internal_call("Levelsim.Host::Fail", fail);
  return NULL;
}

static int64_t tick(void* self, const levelsim_tick* now, const levelsim_input* inputs, uint32_t count) {
  (void)self, (void)inputs, (void)count; /* the facade asks for the state of scenes instead */
  int64_t game_time = now->game_now_ns;
  void* arguments[] = {&game_time};
  mono_runtime_invoke(frame, NULL, arguments, NULL);
  return LEVELSIM_NEXT_FRAME;
}

const levelsim_driver* levelsim_get_driver(void) {
  /* The first tick compiles the script. */
  static const levelsim_driver driver = {.version = LEVELSIM_C_VERSION,
                                         .scope = LEVELSIM_SCOPE_STREAMING,
                                         .create = create,
                                         .tick = tick,
                                         .call_limit_ns = 3000000000};
  return &driver;
}
