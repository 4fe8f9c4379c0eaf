#pragma once

// The mappers between C++ values and C structs.

#include "c/values.h"

namespace levelsim::c {

class ToC : public Mapper {
 public:
  explicit ToC(Storage& storage) : Mapper(&unchecked()), storage_(storage) {}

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
  static const World& unchecked() {
    static const World world;
    return world;
  }

  Storage& storage_;
};

template <class Flat>
Flat flattened(const auto& value, Storage& storage) {
  Flat flat{};
  ToC mapper(storage);
  map(mapper, value, flat);
  return flat;
}

// What the mappers that read share. After the first problem they leave every value as it is.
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

  // Adds to the path of a problem that arises within.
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
