#include "save/save_format.h"

#include <array>
#include <charconv>

namespace levelsim::core {
namespace {

constexpr std::string_view version_label = "levelsim-save ", serial_label = "\nserial ",
                           backups_label = "\nbackups ", records_label = "\nrecords ",
                           checksum_label = "crc64 ";

// CRC-64/XZ.
std::uint64_t crc64(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint64_t, 256> remainders{};
    for (std::size_t byte = 0; byte < remainders.size(); ++byte) {
      std::uint64_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ ((rest & 1) != 0 ? 0xc96c5795d7870f42 : 0);
      remainders[byte] = rest;
    }
    return remainders;
  }();
  std::uint64_t crc = UINT64_MAX;
  for (const char byte : bytes) crc = table[(crc ^ static_cast<unsigned char>(byte)) & 0xff] ^ (crc >> 8);
  return ~crc;
}

std::string hex_digits(std::uint64_t value, std::size_t count) {
  std::string digits(count, '0');
  for (; count > 0; value >>= 4) digits[--count] = "0123456789abcdef"[value & 0xf];
  return digits;
}

std::string checksum_line(std::string_view body) {
  return std::string(checksum_label) + hex_digits(crc64(body), 16) + '\n';
}

// Each call takes its part off the front of `rest`, or returns false.
struct SaveReader {
  std::string_view rest;

  bool literal(std::string_view expected) {
    if (!rest.starts_with(expected)) return false;
    rest.remove_prefix(expected.size());
    return true;
  }
  bool number(std::uint64_t& value) {
    const auto parsed = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    rest.remove_prefix(static_cast<std::size_t>(parsed.ptr - rest.data()));
    return parsed.ec == std::errc{};
  }
  bool field(std::string_view label, std::uint64_t& value) { return literal(label) && number(value); }
  bool text(std::string& value, std::string_view end) {
    std::uint64_t size = 0;
    if (!number(size) || !literal(":") || size > rest.size()) return false;
    value = rest.substr(0, size);
    rest.remove_prefix(size);
    return literal(end);
  }
  bool body(SaveFile& save) {
    std::uint64_t count = 0;
    if (!field(serial_label, save.serial) || !field(backups_label, save.backups) ||
        !field(records_label, count) || !literal("\n"))
      return false;
    // No room is reserved: the count may be damaged.
    for (; count > 0; --count) {
      Record& record = save.records.emplace_back();
      if (!text(record.scene, " ") || !text(record.key, " ") || !text(record.value, "\n")) return false;
    }
    return true;
  }
};

}  // namespace

std::string encode_save(const SaveFile& save) {
  std::string bytes;
  const auto field = [&](std::string_view label, std::uint64_t value) {
    bytes.append(label).append(std::to_string(value));
  };
  const auto text = [&](const std::string& value, char end) {
    bytes.append(std::to_string(value.size())).append(":").append(value).push_back(end);
  };
  field(version_label, save_version);
  field(serial_label, save.serial);
  field(backups_label, save.backups);
  field(records_label, save.records.size());
  bytes += '\n';
  for (const Record& record : save.records) {
    text(record.scene, ' ');
    text(record.key, ' ');
    text(record.value, '\n');
  }
  bytes += checksum_line(bytes);
  return bytes;
}

DecodedSave decode_save(std::string_view bytes, bool use_checksum) {
  SaveReader reader{bytes};
  std::uint64_t version = 0;
  if (!reader.field(version_label, version) || version == 0) return {};
  // The version is judged before the checksum, which a later version may compute in another way.
  if (version > save_version) return {DecodedSave::Kind::later_version, version, {}};

  SaveFile save;
  if (!reader.body(save)) return {};
  if (use_checksum && reader.rest != checksum_line(bytes.substr(0, bytes.size() - reader.rest.size())))
    return {};
  return {DecodedSave::Kind::good, version, std::move(save)};
}

std::string slot_stem(std::string_view slot) {
  constexpr std::size_t longest = 100;
  std::string stem = "slot-";  // so that no name is empty, or a device such as "con"
  for (const char letter : slot) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-') {
      stem += letter;
    } else {
      stem.append("_").append(hex_digits(static_cast<unsigned char>(letter), 2));
    }
  }
  if (stem.size() <= longest) return stem;
  stem.resize(longest);
  return stem + '-' + hex_digits(crc64(slot), 16);
}

}  // namespace levelsim::core
