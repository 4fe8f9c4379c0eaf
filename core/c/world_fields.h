#pragma once

// The order of these fields is also the order in a baked world, so a change here needs a new version of both.

#include "c/mappers.h"

namespace levelsim::c {

inline constexpr auto guard_bits =
    std::to_array({&Guards::hold_ground,       &Guards::wait_for_ground,     &Guards::swept_gates,
                   &Guards::teleport_needs,    &Guards::bodies_last,         &Guards::urgent_first,
                   &Guards::never_hold,        &Guards::make_room,           &Guards::report_failures,
                   &Guards::adopt_objects,     &Guards::named_tickets,       &Guards::release_departed,
                   &Guards::real_time_timeout, &Guards::keep_unloaded_state, &Guards::save_checksum,
                   &Guards::save_flush,        &Guards::save_verify,         &Guards::keep_early_reports,
                   &Guards::hold_for_loaders,  &Guards::agree_on_failure,    &Guards::end_session,
                   &Guards::hold_messages,     &Guards::hold_objects,        &Guards::stamp_messages,
                   &Guards::list_before_call});
static_assert(guard_bits.size() == sizeof(Guards), "every guard needs a bit here and in levelsim/c/world.h");

// Finds fields that contradict each other, in a world whose fields are each in range.
Problem find_contradiction(const World& world);

void map_parts(auto& m, const char* name, auto& values, auto& flats) {
  m.each(name, values, flats, [&](auto& value, auto& flat) { map(m, value, flat); });
}

void map_ids(auto& m, const char* name, auto& ids, auto& flats, auto& count, std::size_t known) {
  m.length(name, ids, count);
  m.each(name, ids, flats, [&](auto& id, auto& flat) { m.whole("", id, flat, below(known)); });
}

void map_optional(auto& m, const char* flag_name, const char* name, auto& value, auto& has, auto& flat) {
  m.whole(flag_name, value, has, a_flag);
  if (value) m.part(name, *value, flat);
}

void map(auto& m, Is<Box> auto& box, auto& flat) {
  m.real("min.x", box.min.x, flat.min.x, -farthest, farthest);
  m.real("min.y", box.min.y, flat.min.y, -farthest, farthest);
  m.real("min.z", box.min.z, flat.min.z, -infinity, farthest);
  m.real("max.x", box.max.x, flat.max.x, -farthest, farthest);
  m.real("max.y", box.max.y, flat.max.y, -farthest, farthest);
  m.real("max.z", box.max.z, flat.max.z, -farthest, infinity);
  m.require(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z, "max is below min");
  m.require(box.is_flat() ? box.max.z == infinity : box.min.z >= -farthest && box.max.z <= farthest,
            "z must be endless both ways, or neither");
}

void map(auto& m, Is<Convex::Face> auto& face, auto& flat) {
  m.part("normal", face.normal, flat.normal);
  m.real("distance", face.distance, flat.distance, -farthest, farthest);
}

void map(auto& m, Is<Shape> auto& shape, auto& flat) {
  m.whole("kind", shape, flat.kind, below(std::variant_size_v<Shape>));
  if (auto* box = std::get_if<Box>(&shape)) m.part("box", *box, flat.box);
  if (auto* round = std::get_if<Round>(&shape)) {
    m.part("box", round->core, flat.box);
    m.real("radius", round->radius, flat.radius, 0, farthest);
  }
  if (auto* convex = std::get_if<Convex>(&shape)) {
    m.part("box", convex->bounds, flat.box);
    m.length("faces", convex->faces, flat.face_count);
    map_parts(m, "faces", convex->faces, flat.faces);
    m.require(!convex->faces.empty(), "a convex shape needs faces");
  }
  if (auto* polygon = std::get_if<Polygon>(&shape)) {
    m.length("corners", polygon->corners, flat.corner_count);
    map_parts(m, "corners", polygon->corners, flat.corners);
    m.real("bottom", polygon->bottom, flat.bottom, -infinity, farthest);
    m.real("top", polygon->top, flat.top, -farthest, infinity);
    m.require(polygon->corners.size() >= 3, "a polygon needs three corners");
    m.require(polygon->bottom < polygon->top, "top must be above bottom");
  }
}

void map(auto& m, Is<Slicing> auto& slicing, auto& flat) {
  using Mode = Slicing::Mode;
  m.whole("mode", slicing.mode, flat.mode, up_to(Mode::budget));
  m.whole("per_frame", slicing.per_frame, flat.per_frame,
          {slicing.mode == Mode::per_frame ? 1 : 0, Counts::max_count});
  m.whole("budget_ns", slicing.budget, flat.budget_ns, slicing.mode == Mode::budget ? a_period : a_duration);
  m.whole("batch", slicing.batch, flat.batch, {1, Counts::max_count});
}

void map(auto& m, Is<Hysteresis> auto& unload, auto& flat) {
  m.whole("form", unload.form, flat.form, up_to(Hysteresis::Form::min_interval));
  m.whole("time_ns", unload.time, flat.time_ns, a_duration);
}

void map(auto& m, Is<SweepPolicy> auto& sweep, auto& flat) {
  m.whole("after_unload", sweep.after_unload, flat.after_unload, a_flag);
  m.whole("every_ns", sweep.every, flat.every_ns, a_period.or_unset());
  m.whole("quiet_ns", sweep.quiet, flat.quiet_ns, a_duration.or_unset());
  m.whole("has_pressure", sweep.pressure, flat.has_pressure, a_flag);
  if (sweep.pressure) m.real("pressure", *sweep.pressure, flat.pressure, 0, 1);
}

void map(auto& m, Is<StreamingSettings> auto& streaming, auto& flat) {
  m.part("activation", streaming.activation, flat.activation);
  map_optional(m, "has_teardown", "teardown", streaming.teardown, flat.has_teardown, flat.teardown);
  m.whole("collider_group", streaming.collider_group, flat.collider_group, a_count);
  m.part("unload", streaming.unload, flat.unload);
  m.whole("load_neighbours", streaming.neighbours.load, flat.load_neighbours, a_count);
  m.whole("activate_neighbours", streaming.neighbours.activate, flat.activate_neighbours, a_count);
  m.real("load_radius", streaming.radius.load, flat.load_radius, 0, farthest);
  m.real("activate_radius", streaming.radius.activate, flat.activate_radius, 0, farthest);
  m.whole("load_everything", streaming.load_everything, flat.load_everything, a_flag);
  m.whole("retries", streaming.retries, flat.retries, a_count);
  m.part("sweep", streaming.sweep, flat.sweep);
}

void map(auto& m, Is<FlowSettings> auto& flow, auto& flat) {
  m.whole("timeout_ns", flow.timeout, flat.timeout_ns, a_period.or_unset());
  m.whole("on_timeout", flow.on_timeout, flat.on_timeout, up_to(FlowSettings::OnTimeout::abort));
  m.whole("overlap", flow.overlap, flat.overlap, up_to(FlowSettings::Overlap::allow));
  m.whole("post_pause_ns", flow.post_pause, flat.post_pause_ns, a_duration);
  m.whole("reset_per_frame", flow.reset_per_frame, flat.reset_per_frame, a_count);
}

void map(auto& m, Is<PlacementSettings> auto& placement, auto& flat) {
  m.whole("direction", placement.direction, flat.direction, up_to(PlacementSettings::Direction::minus_y));
  m.real("padding", placement.padding, flat.padding, 0, farthest);
}

void map(auto& m, Is<EngineRules> auto& engine, auto& flat) {
  m.text("name", engine.name, flat.name);
  m.whole("cancels_loads", engine.cancels_loads, flat.cancels_loads, a_flag);
  m.whole("single_queue", engine.single_queue, flat.single_queue, a_flag);
  m.whole("blocking_waits_for_all", engine.blocking_waits_for_all, flat.blocking_waits_for_all, a_flag);
  m.whole("disable_pass", engine.disable_pass, flat.disable_pass, a_flag);
  m.whole("soft_budgets", engine.soft_budgets, flat.soft_budgets, a_flag);
  m.whole("one_at_a_time", engine.one_at_a_time, flat.one_at_a_time, a_flag);
  m.whole("volumes_keep_scenes", engine.volumes_keep_scenes, flat.volumes_keep_scenes, a_flag);
  m.whole("restamps_unloads", engine.restamps_unloads, flat.restamps_unloads, a_flag);
  m.whole("garbage", engine.garbage, flat.garbage, up_to(EngineRules::Garbage::scenes));
  m.whole("load_budget_ns", engine.load_budget, flat.load_budget_ns, a_period.or_unset());
}

template <Is<Guards> Value>
void map_guards(auto& m, Value& guards, auto& flat) {
  std::uint64_t off = 0;
  for (std::size_t bit = 0; bit < guard_bits.size(); ++bit) off |= guards.*guard_bits[bit] ? 0 : 1ULL << bit;
  m.whole("guards_off", off, flat, below(std::size_t{1} << guard_bits.size()));
  if constexpr (!std::is_const_v<Value>) {
    for (std::size_t bit = 0; bit < guard_bits.size(); ++bit)
      guards.*guard_bits[bit] = (off >> bit & 1U) == 0;
  }
}

void map(auto& m, Is<Space> auto& space, auto& flat) {
  m.text("name", space.name, flat.name);
  m.whole("level", space.level, flat.level, below(m.world().levels.size()).or_no_id());
}

void map(auto& m, Is<Asset> auto& asset, auto& flat) {
  m.text("name", asset.name, flat.name);
  m.whole("size", asset.size, flat.size, a_size);
  m.whole("memory", asset.memory, flat.memory, a_size);
}

void map(auto& m, Is<Scene> auto& scene, auto& flat) {
  const World& world = m.world();
  m.text("name", scene.name, flat.name);
  m.whole("space", scene.space, flat.space, below(world.spaces.size()));
  map_optional(m, "has_bounds", "bounds", scene.bounds, flat.has_bounds, flat.bounds);
  m.whole("size", scene.size, flat.size, a_size);
  m.whole("memory", scene.memory, flat.memory, a_size);
  m.part("counts", scene.counts, flat.counts);
  map_ids(m, "neighbours", scene.neighbours, flat.neighbours, flat.neighbour_count, world.scenes.size());
  map_ids(m, "assets", scene.assets, flat.assets, flat.asset_count, world.assets.size());
  m.whole("level", scene.level, flat.level, below(world.levels.size()).or_no_id());
  map_optional(m, "has_unload", "unload", scene.unload, flat.has_unload, flat.unload);
  m.whole("sliced", scene.sliced, flat.sliced, a_flag);
  m.whole("blocking", scene.blocking, flat.blocking, a_flag);
  m.whole("persistent", scene.persistent, flat.persistent, a_flag);
}

void map(auto& m, Is<Volume> auto& volume, auto& flat) {
  m.text("name", volume.name, flat.name);
  m.whole("space", volume.space, flat.space, below(m.world().spaces.size()));
  m.part("shape", volume.shape, flat.shape);
  map_ids(m, "scenes", volume.scenes, flat.scenes, flat.scene_count, m.world().scenes.size());
  m.whole("usage", volume.usage, flat.usage, up_to(Usage::load_hidden));
  m.whole("enabled", volume.enabled, flat.enabled, a_flag);
  m.whole("preview_only", volume.preview_only, flat.preview_only, a_flag);
}

void map(auto& m, Is<Switcher> auto& switcher, auto& flat) {
  m.text("name", switcher.name, flat.name);
  m.whole("space", switcher.space, flat.space, below(m.world().spaces.size()));
  m.whole("scene", switcher.scene, flat.scene, below(m.world().scenes.size()));
  m.part("gate1", switcher.gates[0], flat.gate1);
  m.part("gate2", switcher.gates[1], flat.gate2);
}

void map(auto& m, Is<Portal> auto& portal, auto& flat) {
  m.text("name", portal.name, flat.name);
  m.whole("from_scene", portal.ends[0].scene, flat.from_scene, below(m.world().scenes.size()));
  m.part("from", portal.ends[0].at, flat.from);
  m.whole("to_scene", portal.ends[1].scene, flat.to_scene, below(m.world().scenes.size()));
  m.part("to", portal.ends[1].at, flat.to);
}

void map(auto& m, Is<Announcement> auto& announcement, auto& flat) {
  m.text("key", announcement.key, flat.key);
  m.length("values", announcement.values, flat.value_count);
  m.each("values", announcement.values, flat.values,
         [&](auto& value, auto& text) { m.text("", value, text); });
  m.whole("is_list", announcement.is_list, flat.is_list, a_flag);
  m.require(announcement.is_list || announcement.values.size() == 1, "what is not a list has one value");
}

void map(auto& m, Is<Level> auto& level, auto& flat) {
  const World& world = m.world();
  m.text("name", level.name, flat.name);
  m.whole("space", level.space, flat.space, below(world.spaces.size()));
  m.whole("scene", level.scene, flat.scene, below(world.scenes.size()));
  map_ids(m, "sublevels", level.sublevels, flat.sublevels, flat.sublevel_count, world.scenes.size());
  m.whole("together", level.together, flat.together, a_flag);
  map_ids(m, "next", level.next, flat.next, flat.next_count, world.levels.size());
  map_optional(m, "has_gameplay_bounds", "gameplay_bounds", level.gameplay_bounds, flat.has_gameplay_bounds,
               flat.gameplay_bounds);
  m.length("announcements", level.announces, flat.announcement_count);
  map_parts(m, "announcements", level.announces, flat.announcements);
}

void map(auto& m, Is<PersistentObject> auto& object, auto& flat) {
  m.text("name", object.name, flat.name);
  m.whole("origin", object.origin, flat.origin, below(m.world().scenes.size()));
}

void map(auto& m, Is<LevelPadding> auto& padding, auto& flat) {
  m.whole("level", padding.level, flat.level, below(m.world().levels.size()));
  m.real("padding", padding.padding, flat.padding, 0, farthest);
}

void map(auto& m, Is<TransitionDirection> auto& way, auto& flat) {
  m.whole("from", way.from, flat.from, below(m.world().levels.size()));
  m.whole("to", way.to, flat.to, below(m.world().levels.size()));
  m.whole("direction", way.direction, flat.direction, up_to(PlacementSettings::Direction::minus_y));
}

// Each version adds its fields after those of the one before.
void map_world(auto& m, Is<World> auto& world, auto& flat, std::int64_t version) {
  // Every table has its size before any id is checked.
  const auto tables = [&](auto visit) {
    visit("spaces", world.spaces, flat.spaces, flat.space_count);
    visit("assets", world.assets, flat.assets, flat.asset_count);
    visit("scenes", world.scenes, flat.scenes, flat.scene_count);
    visit("volumes", world.volumes, flat.volumes, flat.volume_count);
    visit("switchers", world.switchers, flat.switchers, flat.switcher_count);
    visit("portals", world.portals, flat.portals, flat.portal_count);
    visit("levels", world.levels, flat.levels, flat.level_count);
    visit("objects", world.objects, flat.objects, flat.object_count);
  };
  tables([&](const char* name, auto& values, auto&, auto& count) { m.length(name, values, count); });
  tables([&](const char* name, auto& values, auto& flats, auto&) { map_parts(m, name, values, flats); });
  m.whole("start", world.start, flat.start, below(world.scenes.size()));
  m.part("engine", world.engine, flat.engine);
  m.part("streaming", world.streaming, flat.streaming);
  m.part("flow", world.flow, flat.flow);
  m.part("placement", world.placement, flat.placement);
  m.whole("saves_kept", world.saves.keep, flat.saves_kept, {0, 100});
  map_guards(m, world.guards, flat.guards_off);
  if (version < 2) return;
  m.length("paddings", world.paddings, flat.padding_count);
  map_parts(m, "paddings", world.paddings, flat.paddings);
  m.length("directions", world.directions, flat.direction_count);
  map_parts(m, "directions", world.directions, flat.directions);
  m.whole("loading_screen", world.flow.loading_screen, flat.loading_screen, a_flag);
}

}  // namespace levelsim::c
