// What core reads inside a game: saves, network messages and baked worlds.

#include "levelsim/c/convert.h"
#include "levelsim/hash.h"
#include "net/notes.h"
#include "save/save_format.h"
#include "sim/base/input_error.h"
#include "targets.h"

namespace levelsim::fuzz {
namespace {

constexpr std::size_t baked_checksum_size = 8;

bool is_good_save(std::string_view bytes) {
  using core::DecodedSave;
  const DecodedSave unchecked = core::decode_save(bytes, false), checked = core::decode_save(bytes, true);
  if (unchecked.kind != DecodedSave::Kind::good) {
    require(checked.kind == unchecked.kind, "a checksum mends nothing");
    return false;
  }
  const DecodedSave again = core::decode_save(core::encode_save(unchecked.save), true);
  require(again.kind == DecodedSave::Kind::good && again.save == unchecked.save,
          "a save encodes to the same");
  return true;
}

std::string message_of(const std::vector<core::Note>& notes) {
  std::string message;
  for (const core::Note& note : notes) core::append_note(message, note);
  return message;
}

bool is_good_message(std::string_view bytes) {
  const auto notes = core::read_notes(bytes, sample_world().world);
  if (!notes || notes->empty()) return false;
  const std::string message = message_of(*notes);
  const auto again = core::read_notes(message, sample_world().world);
  require(again && message_of(*again) == message, "notes encode to the same");
  return true;
}

// The checksum is added here, since no fuzzer would get past it.
bool is_good_baked_world(std::string_view body) {
  std::string bytes(body);
  std::uint64_t checksum = 0;
  for (const char byte : body) checksum = hash_with(checksum, static_cast<unsigned char>(byte));
  for (std::size_t i = 0; i < baked_checksum_size; ++i) bytes += static_cast<char>(checksum >> (8 * i));
  World world;
  if (c::unbake(bytes, world)) return false;
  require(c::bake(world) == bytes, "a baked world encodes to the same");
  const Atlas atlas(world);
  return true;
}

}  // namespace

void try_save(std::string_view bytes) {
  const bool is_good = bytes.starts_with("levelsim world") ? is_good_baked_world(bytes)
                                                           : is_good_save(bytes) || is_good_message(bytes);
  if (!is_good) throw InputError("core refuses these bytes");
}

std::vector<std::string> seeds_from_core() {
  namespace note = core::note;
  const std::string baked = c::bake(sample_world().world);
  const SceneId scene(1);
  return {core::encode_save({7, 2, {{"hall", "door", "open"}, {"", "a b", "1:\n"}}}),
          message_of({note::Status{.current = LevelId(0), .offset = {1, 2, 3}}, note::Reset{scene},
                      note::Object{ObjectId(0), scene}, note::Change{scene, "door", "open"}}),
          message_of({note::Need{scene}, note::CaughtUp{}, note::Report{}}),
          baked.substr(0, baked.size() - baked_checksum_size)};
}

}  // namespace levelsim::fuzz
