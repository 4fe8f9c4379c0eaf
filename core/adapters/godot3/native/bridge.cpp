// core's C interface for GDScript. A struct crosses as an array of its fields, in the order that
// addons/levelsim/core.gd lists them, and text as an array of bytes.

#include <ctime>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "godot.h"
#include "levelsim/c/manager.h"

namespace levelsim::godot {
namespace {

// These call `use` with every member of a struct, in the order that core.gd has them.
// clang-format off
// BEGIN GENERATED members, from levelsim/port.h
void with_members(levelsim_input& c, const auto& use) {
  use(
      c.kind, c.player, c.space, c.scene, c.volume, c.level, c.object, c.script, c.who, c.epoch,
      c.request, c.peer, c.how, c.step, c.want, c.status, c.ok, c.enabled, c.blocking, c.back, c.tags,
      c.start_ns, c.end_ns, c.at, c.from, c.to, c.counts, c.slot, c.key, c.value, c.data);
}
void with_members(const levelsim_command& c, const auto& use) {
  use(
      c.kind, c.scene, c.level, c.player, c.space, c.object, c.holder, c.who, c.epoch, c.request, c.peer,
      c.holder_kind, c.want, c.step, c.pool, c.phase, c.how, c.outcome, c.signal, c.verb, c.hold,
      c.sliced, c.switched, c.ordered, c.tags, c.limit_ns, c.batch, c.per_frame, c.at, c.counts, c.reason,
      c.hud, c.key, c.value, c.path, c.target, c.data, std::pair(c.entries, c.entry_count));
}
// END GENERATED
// clang-format on

std::string bytes_of(const RawVariant* value) {
  const Array array(value);
  std::string bytes(static_cast<std::size_t>(array.size()), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<char>(as_int(array[static_cast<int>(i)]));
  return bytes;
}

class Reader {
 public:
  // `texts` keeps what the fields point to.
  Reader(const RawVariant* array, std::deque<std::string>& texts) : array_(array), texts_(texts) {}

  // Fields beyond the array's end are left alone.
  template <class... Fields>
  void read(Fields&... fields) {
    int next = 0;
    ((next < array_.size() ? take(array_[next++], fields) : void()), ...);
  }

 private:
  template <class Whole>
  void take(const RawVariant* value, Whole& field) {
    field = static_cast<Whole>(as_int(value));
  }
  void take(const RawVariant* value, double& field) { field = as_real(value); }
  void take(const RawVariant* value, levelsim_point& p) { Reader(value, texts_).read(p.x, p.y, p.z); }
  void take(const RawVariant* value, levelsim_counts& c) {
    Reader(value, texts_).read(c.objects, c.scripts, c.colliders, c.bodies);
  }
  void take(const RawVariant* value, levelsim_text& field) {
    const std::string& text = texts_.emplace_back(bytes_of(value));
    field = {text.data(), text.size()};
  }

  const Array array_;
  std::deque<std::string>& texts_;
};

class Writer {
 public:
  template <class... Fields>
  explicit Writer(const Fields&... fields) {
    (put(fields), ...);
  }

  void put(std::int64_t field) { array.add_int(field); }
  void put(std::uint64_t field) { array.add_int(static_cast<std::int64_t>(field)); }
  void put(std::uint32_t field) { array.add_int(field == LEVELSIM_NONE ? -1 : std::int64_t{field}); }
  void put(double field) { array.add_real(field); }
  void put(const Writer& field) { array.add_array(field.array); }
  void put(const levelsim_point& p) { put(Writer(p.x, p.y, p.z)); }
  void put(const levelsim_counts& c) { put(Writer(c.objects, c.scripts, c.colliders, c.bodies)); }
  void put(const levelsim_text& text) { put(std::string_view(text.data, text.size)); }
  void put(const char* text) { put(std::string_view(text)); }
  void put(std::string_view text) {
    Array bytes;
    for (const char byte : text) bytes.add_int(static_cast<unsigned char>(byte));
    array.add_array(bytes);
  }
  void put(const levelsim_state_entry& entry) { put(Writer(entry.scene, entry.key, entry.value)); }
  void put(const levelsim_scene& scene) { put(Writer(scene.name, scene.space, scene.counts)); }
  void put(const levelsim_level& level) { put(Writer(level.name, level.space)); }
  template <class Named>
  requires requires(Named named) { named.name; }
  void put(const Named& named) { put(Writer(named.name)); }
  template <class Element>
  void put(const std::pair<const Element*, std::uint32_t>& list) {
    Writer elements;
    for (std::uint32_t i = 0; i < list.second; ++i) elements.put(list.first[i]);
    put(elements);
  }
  void put(const levelsim_command& c) {
    Writer fields;
    with_members(c, [&](const auto&... members) { (fields.put(members), ...); });
    put(fields);
  }

  Array array;
};

levelsim_manager* manager_in(const RawArray* arguments) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GDScript holds the handle as a number.
  return reinterpret_cast<levelsim_manager*>(as_int(item(arguments, 0)));
}

}  // namespace

extern "C" {

void godot_gdnative_init(const InitOptions* options) { api = options->api; }
void godot_gdnative_terminate(const void* /*options*/) {}

// (baked world) -> [error, handle, spaces, scenes, levels, volumes, objects], or [error] alone.
RawVariant levelsim_godot_create(const RawArray* arguments) {
  const std::string baked = bytes_of(item(arguments, 0));
  levelsim_manager* manager = nullptr;
  levelsim_error error;
  if (levelsim_manager_create_baked(baked.data(), baked.size(), LEVELSIM_C_VERSION, &manager, &error) !=
      LEVELSIM_OK)
    return Writer(error.text).array.to_variant();
  const levelsim_world& w = *levelsim_manager_world(manager);
  return Writer("", reinterpret_cast<std::int64_t>(manager), std::pair(w.spaces, w.space_count),
                std::pair(w.scenes, w.scene_count), std::pair(w.levels, w.level_count),
                std::pair(w.volumes, w.volume_count), std::pair(w.objects, w.object_count))
      .array.to_variant();
}

// (handle)
RawVariant levelsim_godot_destroy(const RawArray* arguments) {
  levelsim_manager_destroy(manager_in(arguments));
  return from_int(0);
}

// (handle, tick, inputs) -> [error, commands]
RawVariant levelsim_godot_tick(const RawArray* arguments) {
  std::deque<std::string> texts;
  levelsim_tick tick{};
  Reader(item(arguments, 1), texts)
      .read(tick.now_ns, tick.game_now_ns, tick.allowance_ns, tick.ceiling, tick.paused, tick.client);
  const Array given(item(arguments, 2));
  std::vector<levelsim_input> inputs;
  for (int index = 0; index < given.size(); ++index) {
    with_members(inputs.emplace_back(),
                 [&](auto&... members) { Reader(given[index], texts).read(members...); });
  }
  levelsim_output output;
  levelsim_error error;
  levelsim_manager_tick(manager_in(arguments), &tick, inputs.data(),
                        static_cast<std::uint32_t>(inputs.size()), &output, &error);
  return Writer(error.text, std::pair(output.commands, output.command_count)).array.to_variant();
}

// () -> the calling thread's CPU time in nanoseconds, which other programs do not add to.
RawVariant levelsim_godot_cpu_time(const RawArray* /*arguments*/) {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return from_int(std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec);
}
}

}  // namespace levelsim::godot
