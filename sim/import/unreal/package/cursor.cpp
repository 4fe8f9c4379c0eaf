#include "sim/import/unreal/package/cursor.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text_file.h"

namespace levelsim::unreal {

Cursor Cursor::at(std::int64_t offset) const {
  Cursor moved(file_, *path_);
  moved.skip(offset);
  return moved;
}

Cursor Cursor::take(std::int64_t size) {
  if (size < 0) fail("a size or an offset is negative");
  if (static_cast<std::uint64_t>(size) > end_ - at_) {
    if (end_ != file_.size()) fail("a value is longer than what holds it");
    throw InputError(
        {*path_}, fmt::format("the package is cut short or damaged: it needs more than its {} bytes", end_));
  }
  Cursor part = *this;
  part.end_ = at_ += static_cast<std::size_t>(size);
  return part;
}

std::size_t Cursor::checked_count(std::int32_t count, std::size_t least_size) const {
  Cursor(*this).skip(count * static_cast<std::int64_t>(least_size));
  return static_cast<std::size_t>(count);
}

std::string Cursor::text() {
  // The length counts a closing zero. It is negative for UTF-16; single bytes are Latin-1.
  const std::int64_t length = int32();
  const std::size_t unit = length < 0 ? 2 : 1;
  std::string_view bytes = take(length < 0 ? -2 * length : length).rest();
  if (!bytes.empty()) bytes.remove_suffix(unit);
  if (unit == 1 && std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; }))
    return std::string(bytes);
  std::string wide = "\xFF\xFE";
  for (const char byte : bytes) {
    wide += byte;
    if (unit == 1) wide += '\0';
  }
  return decode_text(wide, *path_);
}

void Cursor::fail(std::string_view cause) const {
  throw InputError({*path_}, fmt::format("the package is damaged at byte {}: {}", at_, cause));
}

}  // namespace levelsim::unreal
