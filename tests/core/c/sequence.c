/* A whole game in C99 that prints every command it is given. What it prints is pinned in sequence.txt, and
 * must be the same on every system: windows.sh runs it under Wine. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "levelsim/c/manager.h"

enum { HALL, CAVE, POOL, YARD, TOWER, SCENES };
enum { ONE, TWO };
enum { DOOR = 1 };

static const int64_t frame_ns = 20000000;
static levelsim_input inbox[64];
static uint32_t inbox_count;

static void tell(levelsim_input input) {
  if (inbox_count == sizeof inbox / sizeof *inbox) abort();
  inbox[inbox_count++] = input;
}

static levelsim_text text(const char* words) { return (levelsim_text){words, strlen(words)}; }

static levelsim_box flat(double x0, double y0, double x1, double y1) {
  return (levelsim_box){{x0, y0, -INFINITY}, {x1, y1, INFINITY}};
}

static levelsim_manager* create(void) {
  static const char* const names[SCENES] = {"hall", "cave", "pool", "yard", "tower"};
  static const uint32_t cave = CAVE, tower = TOWER;
  static const levelsim_point corners[] = {{180.3, -5, 0}, {190.7, -5, 0}, {183.1, 27, 0}};
  const levelsim_space spaces[] = {{"open", LEVELSIM_NONE}, {"one", ONE}, {"two", TWO}};
  const levelsim_level levels[] = {
      {.name = "one", .space = 1, .scene = HALL},
      {.name = "two", .space = 2, .scene = YARD, .sublevels = &tower, .sublevel_count = 1}};
  const levelsim_switcher switcher = {
      .name = "to_pool",
      .space = 1,
      .scene = POOL,
      .gate1 = {.box = flat(170.1, 0, 171, 20)},
      .gate2 = {
          .kind = LEVELSIM_SHAPE_POLYGON, .corners = corners, .corner_count = 3, .bottom = -1, .top = 1}};
  levelsim_scene scenes[SCENES];
  levelsim_volume volume;
  levelsim_world world;
  levelsim_manager* manager;
  levelsim_error error;

  for (int i = 0; i < SCENES; ++i) {
    levelsim_scene_init(&scenes[i], LEVELSIM_C_VERSION);
    scenes[i].name = names[i];
    scenes[i].space = i < YARD ? 1 : 2;
    scenes[i].has_bounds = i != TOWER;
    scenes[i].bounds = flat(100.1 * i, 0.3 * i, 100.1 * (i + 1), 20.7);
    scenes[i].counts = (levelsim_counts){700 + 110 * i, 33, 70, i};
  }
  scenes[HALL].level = ONE;
  scenes[YARD].level = scenes[TOWER].level = TWO;

  levelsim_volume_init(&volume, LEVELSIM_C_VERSION);
  volume.space = 1;
  volume.shape = (levelsim_shape){.kind = LEVELSIM_SHAPE_ROUND, .box = flat(150, 3, 150, 3), .radius = 71.3};
  volume.scenes = &cave;
  volume.scene_count = 1;

  levelsim_world_init(&world, LEVELSIM_C_VERSION);
  world.spaces = spaces, world.space_count = 3;
  world.scenes = scenes, world.scene_count = SCENES;
  world.levels = levels, world.level_count = 2;
  world.volumes = &volume, world.volume_count = 1;
  world.switchers = &switcher, world.switcher_count = 1;
  world.start = HALL;
  world.streaming.activation.mode = LEVELSIM_SLICING_PER_FRAME;
  world.streaming.activation.per_frame = 500;
  world.flow.timeout_ns = 50 * frame_ns;
  world.placement.padding = 0.1;
  if (levelsim_manager_create(&world, &manager, &error) != LEVELSIM_OK) puts(error.text);
  return manager;
}

static void print_number(const char* name, int64_t number) {
  if (number != 0) printf(" %s=%" PRId64, name, number);
}

/* By its bits, which no C library rounds. */
static void print_real(const char* name, double real) {
  uint64_t bits;
  memcpy(&bits, &real, sizeof bits);
  if (bits != 0) printf(" %s=%016" PRIx64, name, bits);
}

static void print_text(const char* name, levelsim_text bytes) {
  if (bytes.size > 0) printf(" %s=", name);
  for (size_t i = 0; i < bytes.size; ++i) {
    const unsigned char byte = (unsigned char)bytes.data[i];
    printf(byte > ' ' && byte < 127 ? "%c" : "%%%02x", byte);
  }
}

#define PRINT(how, field) print_##how(#field, c->field)

static void print(int frame, const levelsim_command* c) {
  printf("%d:", frame);
  PRINT(number, kind), PRINT(number, scene), PRINT(number, level), PRINT(number, space), PRINT(number, who);
  PRINT(number, holder_kind), PRINT(number, holder), PRINT(number, want), PRINT(number, epoch);
  PRINT(number, request), PRINT(number, step), PRINT(number, phase), PRINT(number, how),
      PRINT(number, outcome);
  PRINT(number, signal), PRINT(number, verb), PRINT(number, per_frame), PRINT(number, counts.objects);
  PRINT(number, counts.scripts), PRINT(number, counts.colliders), PRINT(number, counts.bodies);
  PRINT(real, at.x), PRINT(real, at.y), PRINT(real, at.z);
  PRINT(text, reason), PRINT(text, path), PRINT(text, target), PRINT(text, data);
  putchar('\n');
}

static void arrive(uint32_t space, levelsim_point at, uint32_t how) {
  tell((levelsim_input){.kind = LEVELSIM_IN_PLAYER_ARRIVING, .space = space, .at = at, .how = how});
}

/* Everything is done by the next frame. The door takes a ticket in a restart and never reports. */
static void obey(const levelsim_command* c) {
  static int64_t on[SCENES];
  static int doomed[SCENES];
  const int64_t sign = c->step == LEVELSIM_STEP_ACTIVATE ? 1 : -1;
  switch (c->kind) {
    case LEVELSIM_CMD_READ:
      tell((levelsim_input){.kind = LEVELSIM_IN_READ_ENDED, .scene = c->scene, .ok = 1});
      break;
    case LEVELSIM_CMD_WORK:
      tell((levelsim_input){
          .kind = LEVELSIM_IN_WORK_DONE, .scene = c->scene, .step = c->step, .counts = c->counts});
      on[c->scene] += sign * c->counts.objects;
      if (doomed[c->scene] && on[c->scene] == 0)
        tell((levelsim_input){.kind = LEVELSIM_IN_SCENE_UNLOADED, .scene = c->scene});
      break;
    case LEVELSIM_CMD_UNLOAD: doomed[c->scene] = 1; break;
    case LEVELSIM_CMD_MOVE_PLAYER: arrive(c->space, c->at, LEVELSIM_ARRIVAL_CARRIED); break;
    case LEVELSIM_CMD_ANNOUNCE:
      if (c->phase == LEVELSIM_PHASE_RESTART_PRE)
        tell((levelsim_input){.kind = LEVELSIM_IN_TICKET_TAKEN, .who = DOOR, .epoch = c->epoch});
      break;
    case LEVELSIM_CMD_FILE_OP:
      tell((levelsim_input){
          .kind = LEVELSIM_IN_FILE_ENDED,
          .status = c->verb == LEVELSIM_VERB_READ ? LEVELSIM_FILE_MISSING : LEVELSIM_FILE_OK});
      break;
    default: break;
  }
}

static void play(int frame) {
  const int64_t now = frame * frame_ns;
  switch (frame) {
    case 0: tell((levelsim_input){.kind = LEVELSIM_IN_PARTICIPANT_JOINED, .who = DOOR}); break;
    case 10: arrive(1, (levelsim_point){10, 10, 0}, LEVELSIM_ARRIVAL_JOIN); break;
    case 20:
      tell((levelsim_input){.kind = LEVELSIM_IN_PLAYER_MOVED,
                            .space = 1,
                            .from = {10, 10, 0},
                            .to = {277.7, 13.9, 0},
                            .start_ns = now,
                            .end_ns = now + 7777777777});
      break;
    case 500:
      tell((levelsim_input){
          .kind = LEVELSIM_IN_STATE_CHANGED, .scene = POOL, .key = text("lever"), .value = text("down")});
      tell((levelsim_input){.kind = LEVELSIM_IN_SAVE_REQUESTED, .request = 0, .slot = text("Slot 1")});
      break;
    case 600:
      tell((levelsim_input){.kind = LEVELSIM_IN_TRANSITION_REQUESTED, .request = 1, .level = TWO});
      break;
    case 602: tell((levelsim_input){.kind = LEVELSIM_IN_RESTART_REQUESTED, .request = 2}); break;
    default: break;
  }
}

int main(void) {
  levelsim_manager* manager = create();
  int64_t wake_ns = 0;
  if (manager == NULL) return 1;
  for (int frame = 0; frame < 800; ++frame) {
    const levelsim_tick tick = {frame * frame_ns, frame * frame_ns, frame_ns / 2, LEVELSIM_UNSET};
    levelsim_output output;
    levelsim_error error;
    play(frame);
    if (levelsim_manager_tick(manager, &tick, inbox, inbox_count, &output, &error) != LEVELSIM_OK) {
      puts(error.text);
      return 1;
    }
    inbox_count = 0;
    for (uint32_t i = 0; i < output.command_count; ++i) {
      print(frame, &output.commands[i]);
      obey(&output.commands[i]);
    }
    if (output.wake_at_ns != wake_ns) printf("%d: wake=%" PRId64 "\n", frame, wake_ns = output.wake_at_ns);
  }
  levelsim_manager_destroy(manager);
  return 0;
}
