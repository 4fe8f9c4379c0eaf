// A baked world is a signature, a version, the world's fields in order, and a checksum of all before it.
// Each number takes eight bytes, the lowest first. Text and lists start with their length.

#include <bit>

#include "c/mappers.h"
#include "c/world_fields.h"
#include "levelsim/hash.h"

namespace levelsim::c {
namespace {

constexpr std::string_view baked_signature = "levelsim world\r\n";
constexpr std::int64_t baked_version = 2;
constexpr std::size_t word_size = 8;

std::int64_t checksum_of(std::string_view bytes) {
  std::uint64_t hash = 0;
  for (const char byte : bytes) hash = hash_with(hash, static_cast<unsigned char>(byte));
  return static_cast<std::int64_t>(hash);
}

std::int64_t first_word(std::string_view bytes) {
  std::uint64_t word = 0;
  for (std::size_t i = word_size; i-- > 0;) word = word << 8U | static_cast<unsigned char>(bytes[i]);
  return static_cast<std::int64_t>(word);
}

// ToBytes and FromBytes ignore the C structs that `map` hands them.
class ToBytes : public Mapper {
 public:
  using Mapper::Mapper;

  std::string bytes{baked_signature};

  void put(std::int64_t number) {
    for (std::size_t i = 0; i < word_size; ++i) bytes += static_cast<char>(number >> (8 * i));
  }
  void whole(const char* /*name*/, const auto& value, auto /*flat*/, Range /*range*/) { put(encode(value)); }
  void real(const char* /*name*/, double value, double /*flat*/, double /*low*/, double /*high*/) {
    put(std::bit_cast<std::int64_t>(value));
  }
  void text(const char* name, const std::string& value, const char* /*flat*/) {
    length(name, value, 0);
    bytes += value;
  }
  void part(const char* /*name*/, const auto& value, const auto& flat) { map(*this, value, flat); }
  void length(const char* /*name*/, const auto& values, std::uint32_t /*count*/) {
    put(encode(values.size()));
  }
  template <class Flat>
  void each(const char* /*name*/, const auto& values, const Flat* /*flats*/, auto map_one) {
    const Flat unused{};
    for (const auto& value : values) map_one(value, unused);
  }
  void require(bool /*holds*/, const char* /*otherwise*/) {}
};

class FromBytes : public Checker {
 public:
  FromBytes(const World& world, std::string_view bytes)
      : Checker(&world), rest_(bytes), unclaimed_words_(bytes.size() / word_size) {}

  bool is_at_end() const { return rest_.empty(); }

  void whole(const char* name, auto& value, auto /*flat*/, Range range) {
    const std::int64_t number = take(name);
    if (allows(name, number, range)) decode(number, value);
  }
  void real(const char* name, double& value, double /*flat*/, double low, double high) {
    const auto number = std::bit_cast<double>(take(name));
    if (allows(name, number, low, high)) value = number;
  }
  void text(const char* name, std::string& value, const char* /*flat*/) {
    const std::int64_t size = take(name);
    if (!allows(name, size, below(rest_.size() + 1))) return;
    value = rest_.substr(0, static_cast<std::size_t>(size));
    rest_.remove_prefix(value.size());
  }
  void part(const char* name, auto& value, const auto& flat) {
    within(name, {}, [&] { map(*this, value, flat); });
  }
  // Each element takes a word at least, so a short file cannot ask for much memory.
  void length(const char* name, auto& values, std::uint32_t /*count*/) {
    const std::int64_t count = take(name);
    if (!allows(name, count, a_length) || !allows(name, count, below(unclaimed_words_ + 1))) return;
    resize(values, static_cast<std::size_t>(count));
    unclaimed_words_ -= values.size();
  }
  template <class Flat>
  void each(const char* name, auto& values, const Flat* /*flats*/, auto map_one) {
    const Flat unused{};
    std::size_t index = 0;
    for (auto& value : values) within(name, index++, [&] { map_one(value, unused); });
  }

 private:
  std::int64_t take(const char* name) {
    if (rest_.size() < word_size) fail(name, "the baked world ends here");
    if (problem) return 0;
    const std::int64_t word = first_word(rest_);
    rest_.remove_prefix(word_size);
    return word;
  }

  std::string_view rest_;
  std::size_t unclaimed_words_;
};

}  // namespace

std::string bake(const World& world) {
  ToBytes mapper(&world);
  const levelsim_world unused{};
  mapper.put(baked_version);
  map_world(mapper, world, unused, baked_version);
  mapper.put(checksum_of(mapper.bytes));
  return std::move(mapper.bytes);
}

Problem unbake(std::string_view bytes, World& world) {
  const std::size_t start = baked_signature.size() + word_size;
  if (!bytes.starts_with(baked_signature) || bytes.size() < start + word_size)
    return "this is not a baked world: `levelsim bake` writes one";
  const std::int64_t version = first_word(bytes.substr(baked_signature.size()));
  if (version < 1 || version > baked_version)
    return "this world was baked in format " + std::to_string(version) + ", which this library does not know";
  const std::string_view covered = bytes.substr(0, bytes.size() - word_size);
  if (checksum_of(covered) != first_word(bytes.substr(covered.size())))
    return "this baked world is damaged or cut short";

  world = {};
  FromBytes mapper(world, covered.substr(start));
  const levelsim_world unused{};
  map_world(mapper, world, unused, version);
  if (mapper.problem) return mapper.problem;
  return mapper.is_at_end() ? find_contradiction(world) : "this baked world goes on after its end";
}

}  // namespace levelsim::c
