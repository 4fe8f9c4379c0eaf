/* Version 1 of the C interface as it was released, which compiled games and drivers depend on. This file does
 * not compile if a constant or a layout changes. Never edit its numbers: a change needs a new version. */
#include "levelsim/c/driver.h"
#include "levelsim/c/manager.h"

/* clang-format off */
#define IS(name, value) _Static_assert(LEVELSIM_##name == (value), #name " has changed");
#define SIZE(size) _Static_assert(sizeof(STRUCT) == (size), "the struct's size has changed");
#define AT(member, offset, size) \
  _Static_assert(offsetof(STRUCT, member) == (offset) && sizeof(((STRUCT*)0)->member) == (size), \
                 #member " has moved or changed its size");

IS(NONE, 0xFFFFFFFFu) IS(UNSET, -1) IS(NEVER, INT64_MAX) IS(NEXT_FRAME, 0) IS(HOST_PEER, 0)
IS(STREAMING_PARTICIPANT, 0) IS(MAX_PLAYER, 65535) IS(MAX_PARTICIPANT, 1048575)
IS(PHASE_BOOT, 0) IS(PHASE_READY, 1) IS(PHASE_TRANSITION_PRE, 2) IS(PHASE_TRANSITION_MAIN, 3)
IS(PHASE_TRANSITION_POST, 4) IS(PHASE_RESTART_NOTICE, 5) IS(PHASE_RESTART_PRE, 6) IS(PHASE_RESTART_MAIN, 7)
IS(PHASE_RESTART_POST, 8) IS(PHASE_RESTART_DONE, 9)
IS(WANT_NONE, 0) IS(WANT_KEPT, 1) IS(WANT_LOADED, 2) IS(WANT_ACTIVE, 3)
IS(ARRIVAL_JOIN, 0) IS(ARRIVAL_TELEPORT, 1) IS(ARRIVAL_FAST_TRAVEL, 2) IS(ARRIVAL_RESPAWN, 3)
IS(ARRIVAL_CARRIED, 4)
IS(HOLDER_PLAYER, 0) IS(HOLDER_LEVEL, 1) IS(HOLDER_SCRIPT, 2) IS(HOLDER_START, 3) IS(HOLDER_WORLD, 4)
IS(HOLDER_VOLUMES, 5) IS(HOLDER_PEER, 6)
IS(STEP_DISABLE, 0) IS(STEP_ACTIVATE, 1) IS(STEP_TEAR_DOWN, 2)
IS(WAIT_REPORTED, 0) IS(WAIT_TIMEOUT, 1) IS(WAIT_GONE, 2) IS(WAIT_INTERRUPTED, 3)
IS(OUTCOME_QUEUED, 0) IS(OUTCOME_STARTED, 1) IS(OUTCOME_DONE, 2) IS(OUTCOME_REFUSED, 3)
IS(OUTCOME_INTERRUPTED, 4) IS(OUTCOME_FAILED, 5)
IS(PARTING_LEFT, 0) IS(PARTING_KICKED, 1) IS(PARTING_SHUTDOWN, 2) IS(PARTING_SILENT, 3)
IS(SIGNAL_LOADED, 0) IS(SIGNAL_COMPLETE, 1) IS(SIGNAL_UNLOADED, 2)
IS(VERB_READ, 0) IS(VERB_WRITE, 1) IS(VERB_FLUSH, 2) IS(VERB_RENAME, 3) IS(VERB_REMOVE, 4)
IS(FILE_OK, 0) IS(FILE_MISSING, 1) IS(FILE_FULL, 2) IS(FILE_FAILED, 3)
IS(IN_PLAYER_ARRIVING, 1) IS(IN_PLAYER_MOVED, 2) IS(IN_VIEWPOINT_MOVED, 3) IS(IN_PLAYER_LEFT, 4)
IS(IN_READ_ENDED, 5) IS(IN_WORK_DONE, 6) IS(IN_SCENE_UNLOADED, 7) IS(IN_VOLUME_SWITCHED, 8)
IS(IN_SCRIPT_NEEDS, 9) IS(IN_PARTICIPANT_JOINED, 10) IS(IN_PARTICIPANT_LEFT, 11) IS(IN_TICKET_TAKEN, 12)
IS(IN_REPORTED, 13) IS(IN_TRANSITION_REQUESTED, 14) IS(IN_RESTART_REQUESTED, 15) IS(IN_SAVE_REQUESTED, 16)
IS(IN_RESTORE_REQUESTED, 17) IS(IN_STATE_CHANGED, 18) IS(IN_OBJECT_MOVED, 19) IS(IN_FILE_ENDED, 20)
IS(IN_CONNECTED, 21) IS(IN_DISCONNECTED, 22) IS(IN_MESSAGE, 23)
IS(CMD_NEED, 1) IS(CMD_READ, 2) IS(CMD_AWAIT_READ, 3) IS(CMD_CANCEL_READ, 4) IS(CMD_GIVE_UP, 5)
IS(CMD_WORK, 6) IS(CMD_UNLOAD, 7) IS(CMD_SWEEP, 8) IS(CMD_VOLUME_TESTS, 9) IS(CMD_ANNOUNCE, 10)
IS(CMD_OPEN_WAIT, 11) IS(CMD_CLOSE_WAIT, 12) IS(CMD_CLEAN_UP, 13) IS(CMD_ANSWER, 14) IS(CMD_PLACE_LEVEL, 15)
IS(CMD_SIGNAL_LEVEL, 16) IS(CMD_ENTER_LEVEL, 17) IS(CMD_SHOW_HUD, 18) IS(CMD_RESET_SCENE, 19)
IS(CMD_MOVE_PLAYER, 20) IS(CMD_ADMIT, 21) IS(CMD_TURN_AWAY, 22) IS(CMD_APPLY_STATE, 23)
IS(CMD_SAVE_RESTORED, 24) IS(CMD_SPAWN_OBJECT, 25) IS(CMD_ADOPT_OBJECT, 26) IS(CMD_DESTROY_OBJECT, 27)
IS(CMD_RECALL_OBJECT, 28) IS(CMD_FILE_OP, 29) IS(CMD_SEND, 30) IS(CMD_DISCONNECT, 31)
IS(SHAPE_BOX, 0) IS(SHAPE_ROUND, 1) IS(SHAPE_CONVEX, 2) IS(SHAPE_POLYGON, 3)
IS(SLICING_ALL_AT_ONCE, 0) IS(SLICING_PER_FRAME, 1) IS(SLICING_BUDGET, 2)
IS(HYSTERESIS_AFTER, 0) IS(HYSTERESIS_MIN_INTERVAL, 1)
IS(ON_TIMEOUT_SKIP, 0) IS(ON_TIMEOUT_ABORT, 1)
IS(OVERLAP_QUEUE, 0) IS(OVERLAP_REFUSE, 1) IS(OVERLAP_INTERRUPT, 2) IS(OVERLAP_DROP, 3) IS(OVERLAP_ALLOW, 4)
IS(DIRECTION_PLUS_X, 0) IS(DIRECTION_MINUS_X, 1) IS(DIRECTION_PLUS_Y, 2) IS(DIRECTION_MINUS_Y, 3)
IS(GARBAGE_NOTHING, 0) IS(GARBAGE_ASSETS, 1) IS(GARBAGE_SCENES, 2)
IS(GUARD_HOLD_GROUND, 0) IS(GUARD_WAIT_FOR_GROUND, 1) IS(GUARD_SWEPT_GATES, 2) IS(GUARD_TELEPORT_NEEDS, 3)
IS(GUARD_BODIES_LAST, 4) IS(GUARD_URGENT_FIRST, 5) IS(GUARD_NEVER_HOLD, 6) IS(GUARD_MAKE_ROOM, 7)
IS(GUARD_REPORT_FAILURES, 8) IS(GUARD_ADOPT_OBJECTS, 9) IS(GUARD_NAMED_TICKETS, 10)
IS(GUARD_RELEASE_DEPARTED, 11) IS(GUARD_REAL_TIME_TIMEOUT, 12) IS(GUARD_KEEP_UNLOADED_STATE, 13)
IS(GUARD_SAVE_CHECKSUM, 14) IS(GUARD_SAVE_FLUSH, 15) IS(GUARD_SAVE_VERIFY, 16)
IS(GUARD_KEEP_EARLY_REPORTS, 17) IS(GUARD_HOLD_FOR_LOADERS, 18) IS(GUARD_AGREE_ON_FAILURE, 19)
IS(GUARD_END_SESSION, 20) IS(GUARD_HOLD_MESSAGES, 21) IS(GUARD_HOLD_OBJECTS, 22) IS(GUARD_STAMP_MESSAGES, 23)
IS(USAGE_LOAD, 0) IS(USAGE_LOAD_AND_SHOW, 1) IS(USAGE_BLOCK_AND_SHOW, 2) IS(USAGE_BLOCK, 3)
IS(USAGE_LOAD_HIDDEN, 4)
IS(SCOPE_STREAMING, 0) IS(SCOPE_TRANSITIONS, 1) IS(SCOPE_WHOLE, 2) IS(SCOPE_WHOLE_WITH_SAVES, 3)
IS(SCENE_UNLOADED, 0) IS(SCENE_LOADING, 1) IS(SCENE_LOADED, 2) IS(SCENE_ACTIVATING, 3) IS(SCENE_ACTIVE, 4)
IS(SCENE_DEACTIVATING, 5) IS(SCENE_FAILED, 6)
IS(PLAYER_ABSENT, 0) IS(PLAYER_ARRIVING, 1) IS(PLAYER_PRESENT, 2)
IS(OK, 0) IS(NULL_ARGUMENT, 1) IS(BAD_VERSION, 2) IS(BAD_WORLD, 3) IS(BAD_INPUT, 4)

/* The layouts with 64-bit pointers. */
#if UINTPTR_MAX == UINT64_MAX
#define STRUCT levelsim_point
SIZE(24) AT(x, 0, 8) AT(y, 8, 8) AT(z, 16, 8)
#undef STRUCT
#define STRUCT levelsim_box
SIZE(48) AT(min, 0, 24) AT(max, 24, 24)
#undef STRUCT
#define STRUCT levelsim_counts
SIZE(32) AT(objects, 0, 8) AT(scripts, 8, 8) AT(colliders, 16, 8) AT(bodies, 24, 8)
#undef STRUCT
#define STRUCT levelsim_text
SIZE(16) AT(data, 0, 8) AT(size, 8, 8)
#undef STRUCT
#define STRUCT levelsim_input
SIZE(272) AT(kind, 0, 4) AT(player, 4, 4) AT(space, 8, 4) AT(scene, 12, 4) AT(volume, 16, 4) AT(level, 20, 4)
AT(object, 24, 4) AT(script, 28, 4) AT(who, 32, 4) AT(epoch, 36, 4) AT(request, 40, 4) AT(peer, 44, 4)
AT(how, 48, 4) AT(step, 52, 4) AT(want, 56, 4) AT(status, 60, 4) AT(ok, 64, 4) AT(enabled, 68, 4)
AT(blocking, 72, 4) AT(back, 76, 4) AT(tags, 80, 8) AT(start_ns, 88, 8) AT(end_ns, 96, 8) AT(at, 104, 24)
AT(from, 128, 24) AT(to, 152, 24) AT(counts, 176, 32) AT(slot, 208, 16) AT(key, 224, 16) AT(value, 240, 16)
AT(data, 256, 16)
#undef STRUCT
#define STRUCT levelsim_state_entry
SIZE(40) AT(key, 0, 16) AT(value, 16, 16) AT(scene, 32, 4)
#undef STRUCT
#define STRUCT levelsim_command
SIZE(312) AT(kind, 0, 4) AT(scene, 4, 4) AT(level, 8, 4) AT(player, 12, 4) AT(space, 16, 4) AT(object, 20, 4)
AT(holder, 24, 4) AT(who, 28, 4) AT(epoch, 32, 4) AT(request, 36, 4) AT(peer, 40, 4) AT(holder_kind, 44, 4)
AT(want, 48, 4) AT(step, 52, 4) AT(pool, 56, 4) AT(phase, 60, 4) AT(how, 64, 4) AT(outcome, 68, 4)
AT(signal, 72, 4) AT(verb, 76, 4) AT(hold, 80, 4) AT(sliced, 84, 4) AT(switched, 88, 4) AT(ordered, 92, 4)
AT(tags, 96, 8) AT(limit_ns, 104, 8) AT(batch, 112, 8) AT(per_frame, 120, 8) AT(at, 128, 24)
AT(counts, 152, 32) AT(reason, 184, 16) AT(hud, 200, 16) AT(key, 216, 16) AT(value, 232, 16) AT(path, 248, 16)
AT(target, 264, 16) AT(data, 280, 16) AT(entries, 296, 8) AT(entry_count, 304, 4)
#undef STRUCT
#define STRUCT levelsim_tick
SIZE(40) AT(now_ns, 0, 8) AT(game_now_ns, 8, 8) AT(allowance_ns, 16, 8) AT(ceiling, 24, 8) AT(paused, 32, 4)
AT(client, 36, 4)
#undef STRUCT
#define STRUCT levelsim_output
SIZE(24) AT(commands, 0, 8) AT(command_count, 8, 4) AT(routine, 12, 4) AT(wake_at_ns, 16, 8)
#undef STRUCT
#define STRUCT levelsim_face
SIZE(32) AT(normal, 0, 24) AT(distance, 24, 8)
#undef STRUCT
#define STRUCT levelsim_shape
SIZE(104) AT(box, 0, 48) AT(radius, 48, 8) AT(bottom, 56, 8) AT(top, 64, 8) AT(faces, 72, 8)
AT(corners, 80, 8) AT(face_count, 88, 4) AT(corner_count, 92, 4) AT(kind, 96, 4)
#undef STRUCT
#define STRUCT levelsim_slicing
SIZE(32) AT(per_frame, 0, 8) AT(budget_ns, 8, 8) AT(batch, 16, 8) AT(mode, 24, 4)
#undef STRUCT
#define STRUCT levelsim_hysteresis
SIZE(16) AT(time_ns, 0, 8) AT(form, 8, 4)
#undef STRUCT
#define STRUCT levelsim_sweep
SIZE(32) AT(every_ns, 0, 8) AT(quiet_ns, 8, 8) AT(pressure, 16, 8) AT(has_pressure, 24, 4)
AT(after_unload, 28, 4)
#undef STRUCT
#define STRUCT levelsim_streaming
SIZE(160) AT(activation, 0, 32) AT(teardown, 32, 32) AT(unload, 64, 16) AT(sweep, 80, 32)
AT(collider_group, 112, 8) AT(load_radius, 120, 8) AT(activate_radius, 128, 8) AT(load_neighbours, 136, 4)
AT(activate_neighbours, 140, 4) AT(has_teardown, 144, 4) AT(load_everything, 148, 4) AT(retries, 152, 4)
#undef STRUCT
#define STRUCT levelsim_flow
SIZE(32) AT(timeout_ns, 0, 8) AT(post_pause_ns, 8, 8) AT(reset_per_frame, 16, 8) AT(on_timeout, 24, 4)
AT(overlap, 28, 4)
#undef STRUCT
#define STRUCT levelsim_placement
SIZE(16) AT(padding, 0, 8) AT(direction, 8, 4)
#undef STRUCT
#define STRUCT levelsim_engine
SIZE(56) AT(name, 0, 8) AT(load_budget_ns, 8, 8) AT(garbage, 16, 4) AT(cancels_loads, 20, 4)
AT(single_queue, 24, 4) AT(blocking_waits_for_all, 28, 4) AT(disable_pass, 32, 4) AT(soft_budgets, 36, 4)
AT(one_at_a_time, 40, 4) AT(volumes_keep_scenes, 44, 4) AT(restamps_unloads, 48, 4)
#undef STRUCT
#define STRUCT levelsim_space
SIZE(16) AT(name, 0, 8) AT(level, 8, 4)
#undef STRUCT
#define STRUCT levelsim_asset
SIZE(24) AT(name, 0, 8) AT(size, 8, 8) AT(memory, 16, 8)
#undef STRUCT
#define STRUCT levelsim_scene
SIZE(176) AT(name, 0, 8) AT(bounds, 8, 48) AT(size, 56, 8) AT(memory, 64, 8) AT(counts, 72, 32)
AT(unload, 104, 16) AT(neighbours, 120, 8) AT(assets, 128, 8) AT(neighbour_count, 136, 4)
AT(asset_count, 140, 4) AT(space, 144, 4) AT(level, 148, 4) AT(has_bounds, 152, 4) AT(has_unload, 156, 4)
AT(sliced, 160, 4) AT(blocking, 164, 4) AT(persistent, 168, 4)
#undef STRUCT
#define STRUCT levelsim_volume
SIZE(144) AT(name, 0, 8) AT(shape, 8, 104) AT(scenes, 112, 8) AT(scene_count, 120, 4) AT(space, 124, 4)
AT(usage, 128, 4) AT(enabled, 132, 4) AT(preview_only, 136, 4)
#undef STRUCT
#define STRUCT levelsim_switcher
SIZE(224) AT(name, 0, 8) AT(gate1, 8, 104) AT(gate2, 112, 104) AT(space, 216, 4) AT(scene, 220, 4)
#undef STRUCT
#define STRUCT levelsim_portal
SIZE(64) AT(name, 0, 8) AT(from, 8, 24) AT(to, 32, 24) AT(from_scene, 56, 4) AT(to_scene, 60, 4)
#undef STRUCT
#define STRUCT levelsim_announcement
SIZE(24) AT(key, 0, 8) AT(values, 8, 8) AT(value_count, 16, 4) AT(is_list, 20, 4)
#undef STRUCT
#define STRUCT levelsim_level
SIZE(112) AT(name, 0, 8) AT(gameplay_bounds, 8, 48) AT(sublevels, 56, 8) AT(next, 64, 8)
AT(announcements, 72, 8) AT(sublevel_count, 80, 4) AT(next_count, 84, 4) AT(announcement_count, 88, 4)
AT(space, 92, 4) AT(scene, 96, 4) AT(together, 100, 4) AT(has_gameplay_bounds, 104, 4)
#undef STRUCT
#define STRUCT levelsim_object
SIZE(16) AT(name, 0, 8) AT(origin, 8, 4)
#undef STRUCT
#define STRUCT levelsim_world
/* Version 2 goes on where this struct ended. */
AT(paddings, 384, 8) AT(version, 0, 4) AT(start, 4, 4) AT(spaces, 8, 8) AT(assets, 16, 8) AT(scenes, 24, 8)
AT(volumes, 32, 8) AT(switchers, 40, 8) AT(portals, 48, 8) AT(levels, 56, 8) AT(objects, 64, 8)
AT(space_count, 72, 4) AT(asset_count, 76, 4) AT(scene_count, 80, 4) AT(volume_count, 84, 4)
AT(switcher_count, 88, 4) AT(portal_count, 92, 4) AT(level_count, 96, 4) AT(object_count, 100, 4)
AT(engine, 104, 56) AT(streaming, 160, 160) AT(flow, 320, 32) AT(placement, 352, 16) AT(guards_off, 368, 8)
AT(saves_kept, 376, 4)
#undef STRUCT
#define STRUCT levelsim_player
SIZE(56) AT(at, 0, 24) AT(authored, 24, 24) AT(space, 48, 4) AT(state, 52, 4)
#undef STRUCT
#define STRUCT levelsim_host
SIZE(104) AT(world, 0, 8) AT(command, 8, 8) AT(read, 16, 8) AT(activate, 24, 8) AT(unload, 32, 8)
AT(need, 40, 8) AT(fail, 48, 8) AT(scene_state, 56, 8) AT(wanted, 64, 8) AT(player_count, 72, 8)
AT(player, 80, 8) AT(distance, 88, 8) AT(in_volume, 96, 8)
#undef STRUCT
#define STRUCT levelsim_driver
SIZE(48) AT(version, 0, 4) AT(scope, 4, 4) AT(create, 8, 8) AT(tick, 16, 8) AT(destroy, 24, 8)
AT(patience_ns, 32, 8) AT(call_limit_ns, 40, 8)
#undef STRUCT
#define STRUCT levelsim_error
SIZE(256) AT(text, 0, 256)
#undef STRUCT
#endif
    /* clang-format on */
