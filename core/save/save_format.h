#pragma once

// The bytes of a save file, and its name. docs/reference/saves.md describes both.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim::core {

inline constexpr std::uint64_t save_version = 1;

struct Record {
  std::string scene, key, value;

  bool operator==(const Record&) const = default;
};

struct SaveFile {
  std::uint64_t serial = 0;   // counts the slot's saves, and so orders its backups
  std::uint64_t backups = 0;  // how many backup names the slot uses, so that a lower `keep` overlooks none
  std::vector<Record> records;

  bool operator==(const SaveFile&) const = default;
};

struct DecodedSave {
  enum class Kind : std::uint8_t { good, damaged, later_version };

  Kind kind = Kind::damaged;
  std::uint64_t version = 0;  // set for Kind::later_version
  SaveFile save;              // set for Kind::good
};

std::string encode_save(const SaveFile& save);
// Takes any bytes. Without `use_checksum`, whatever parses is good.
DecodedSave decode_save(std::string_view bytes, bool use_checksum);

// What the names of a slot's files start with: short, in lower case, without a dot, and no other slot's.
std::string slot_stem(std::string_view slot);

}  // namespace levelsim::core
