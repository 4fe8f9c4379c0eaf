#pragma once

#include <bit>

#include "sim/model/events.h"

namespace levelsim::check {

// A hash of every field of every event, the same on every machine. Each event hands its fields to this class.
class Digest {
 public:
  explicit Digest(const Names& names) : names_(names) {}

  template <class What>
  void add(const Event& event, const What& what) {
    put(event.time);
    put(event.frame);
    constexpr std::uint64_t kind = hash_of(What::name);
    put(kind);
    put(event.peer);
    What::fields(what, *this);
  }
  std::uint64_t value() const { return state_; }

  template <class Value>
  void operator()(const char* /*key*/, const Value& value) {
    put(value);
  }

 private:
  // Each step of the mix is reversible, so a change in a single word always changes the result.
  static constexpr void mix(std::uint64_t& state, std::uint64_t word) {
    state = (state ^ word) * 0xd6e8feb86659fd93U;
    state ^= state >> 32U;
  }

  template <class Whole, class = std::enable_if_t<std::is_integral_v<Whole> || std::is_enum_v<Whole>>>
  void put(Whole value) {
    mix(state_, static_cast<std::uint64_t>(value));
  }
  template <class Tag>
  void put(Id<Tag> id) {
    put(id.index());
  }
  void put(Duration duration) { put(duration.count()); }
  void put(Time time) { put(time.time_since_epoch()); }
  void put(Bytes bytes) { put(bytes.count); }
  void put(Point point) {
    // Adding zero turns -0 into 0.
    for (const double value : {point.x, point.y, point.z}) put(std::bit_cast<std::uint64_t>(value + 0.0));
  }
  void put(const std::optional<Point>& point) {
    put(point.has_value());
    if (point) put(*point);
  }
  void put(std::span<const Cause> causes) {
    put(causes.size());
    for (const Cause& cause : causes) {
      put(cause.scene);
      put(cause.work);
      put(cause.count);
      put(cause.cost);
    }
  }
  // A name is hashed by its text, since its number depends on what else was interned first.
  void put(Name name) {
    if (!name) return put(0);
    std::uint64_t& hash = hashes_.grow_to(name);
    if (hash == 0) hash = hash_of(names_[name]);
    put(hash);
  }

  static constexpr std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = seed;
    for (const char letter : text) mix(hash, static_cast<unsigned char>(letter));
    return hash;
  }

  static constexpr std::uint64_t seed = 0x9e3779b97f4a7c15U;

  const Names& names_;
  Table<Name, std::uint64_t> hashes_;  // 0: not worked out yet
  std::uint64_t state_ = seed;
};

}  // namespace levelsim::check
