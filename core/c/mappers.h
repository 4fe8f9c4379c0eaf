#pragma once

// A struct's fields are listed once, in a `map` function or in levelsim/port.h. A mapper walks such a list in
// one direction: to C, from C, to bytes or from bytes.

#include "levelsim/c/convert.h"
#include "levelsim/c/fields.h"

namespace levelsim::c {

struct Range {
  std::int64_t low, high;
  bool or_none = false;  // `none` is allowed too
  std::int64_t none = LEVELSIM_UNSET;

  constexpr Range or_unset() const { return {low, high, true}; }
  constexpr Range or_no_id() const { return {low, high, true, LEVELSIM_NONE}; }
};

constexpr Range below(std::size_t count) { return {0, static_cast<std::int64_t>(count) - 1}; }
template <class Enum>
constexpr Range up_to(Enum last) {
  return {0, static_cast<std::int64_t>(last)};
}

// The limits keep every sum that the manager makes within 64 bits.
inline constexpr Range a_flag{0, 1}, a_count{0, Counts::max_count}, a_size{0, 1'000'000'000'000},
    a_duration{0, Duration(24h * 3650).count()}, a_period{1, a_duration.high},
    a_time{0, 10 * a_duration.high}, a_length{0, 4'000'000}, any_id{0, LEVELSIM_NONE - 1},
    any_bits{INT64_MIN, INT64_MAX};
inline constexpr double farthest = 1e15;

void map(auto& m, Is<Point> auto& point, auto& flat) {
  m.real("x", point.x, flat.x, -farthest, farthest);
  m.real("y", point.y, flat.y, -farthest, farthest);
  m.real("z", point.z, flat.z, -farthest, farthest);
}

void map(auto& m, Is<Counts> auto& counts, auto& flat) {
  m.whole("objects", counts.objects, flat.objects, a_count);
  m.whole("scripts", counts.scripts, flat.scripts, a_count);
  m.whole("colliders", counts.colliders, flat.colliders, a_count);
  m.whole("bodies", counts.bodies, flat.bodies, a_count);
}

// The base of every mapper. Since it is in this namespace, argument-dependent lookup finds every `map`.
class Mapper {
 public:
  explicit Mapper(const World* world) : world_(world) {}

  // The world that ids are checked against. While it is being read, only the sizes of its tables are valid.
  const World& world() const { return *world_; }
  // Stands in where no id is checked.
  static const World& no_world() {
    static const World empty;
    return empty;
  }

 private:
  const World* world_;
};

class ToC : public Mapper {
 public:
  explicit ToC(Storage& storage) : Mapper(&no_world()), storage_(storage) {}

  template <class Flat>
  void whole(const char* /*name*/, const auto& value, Flat& flat, Range /*range*/) {
    flat = static_cast<Flat>(encode(value));
  }
  void real(const char* /*name*/, double value, double& flat, double /*low*/, double /*high*/) {
    flat = value;
  }
  void text(const char* /*name*/, const std::string& value, const char*& flat) { flat = value.c_str(); }
  void text(const char* /*name*/, std::string_view value, levelsim_text& flat) {
    flat = {value.data(), value.size()};
  }
  void part(const char* /*name*/, const auto& value, auto& flat) { map(*this, value, flat); }
  void length(const char* /*name*/, const auto& values, std::uint32_t& count) {
    count = static_cast<std::uint32_t>(values.size());
  }
  template <class Flat>
  void each(const char* /*name*/, const auto& values, const Flat*& flats, auto map_one) {
    if (values.empty()) return;
    Flat* next = storage_.make<Flat>(values.size()).data();
    flats = next;
    for (const auto& value : values) map_one(value, *next++);
  }
  void require(bool /*holds*/, const char* /*otherwise*/) {}

 private:
  Storage& storage_;
};

template <class Flat>
Flat flattened(const auto& value, Storage& storage) {
  Flat flat{};
  ToC mapper(storage);
  map(mapper, value, flat);
  return flat;
}

// The base of the mappers that check. After the first problem they leave every value as it is.
class Checker : public Mapper {
 public:
  using Mapper::Mapper;

  Problem problem;

  void require(bool holds, const char* otherwise) {
    if (!holds) fail("", otherwise);
  }

 protected:
  void fail(const char* name, const std::string& cause);
  bool allows(const char* name, std::int64_t number, Range range);
  bool allows(const char* name, double number, double low, double high);

  // Runs `action`, and puts the name and index in front of the path of any problem that it finds.
  void within(const char* name, std::optional<std::size_t> index, auto action) {
    if (problem) return;
    action();
    if (problem) prefix(name, index);
  }

  template <class Key, class Value>
  static void resize(Table<Key, Value>& values, std::size_t count) {
    values = Table<Key, Value>(count);
  }
  template <class Value>
  static void resize(std::vector<Value>& values, std::size_t count) {
    values.resize(count);
  }

 private:
  void prefix(const char* name, std::optional<std::size_t> index);
};

class FromC : public Checker {
 public:
  FromC(const World* world, Storage* storage) : Checker(world), storage_(storage) {}

  void whole(const char* name, auto& value, auto flat, Range range) {
    const auto number = static_cast<std::int64_t>(flat);
    if (allows(name, number, range)) decode(number, value);
  }
  void real(const char* name, double& value, double flat, double low, double high) {
    if (allows(name, flat, low, high)) value = flat;
  }
  void text(const char* /*name*/, std::string& value, const char* flat) {
    if (!problem && flat != nullptr) value = flat;
  }
  void text(const char* name, std::string_view& value, levelsim_text flat) {
    if (flat.size == 0 || !allows(name, static_cast<std::int64_t>(flat.size), a_count)) return;
    if (flat.data == nullptr) return fail(name, "is null, but its size is not 0");
    value = {flat.data, flat.size};
  }
  void part(const char* name, auto& value, const auto& flat) {
    within(name, {}, [&] { map(*this, value, flat); });
  }
  void length(const char* name, auto& values, std::uint32_t count) {
    if (allows(name, count, a_length)) resize(values, count);
  }
  void length(const char* name, std::span<const StateEntry>& values, std::uint32_t count) {
    if (allows(name, count, a_length)) values = storage_->make<StateEntry>(count);
  }
  void each(const char* name, auto& values, const auto* flats, auto map_one) {
    if (!values.empty() && flats == nullptr) return fail(name, "is null, but its count is not 0");
    std::size_t index = 0;
    for (auto& value : values) {
      // A span is of constant values, but `length` has just made them.
      auto& target = const_cast<std::remove_cvref_t<decltype(value)>&>(value);
      within(name, index, [&] { map_one(target, flats[index]); });
      ++index;
    }
  }

 private:
  Storage* storage_;
};

}  // namespace levelsim::c
