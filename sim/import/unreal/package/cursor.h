#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace levelsim::unreal {

static_assert(std::endian::native == std::endian::little, "packages are read as they lie in memory");

// A place in a stretch of a package. A read that would leave the stretch throws InputError.
class Cursor {
 public:
  // `path` is what errors call the file, and must outlive the cursor.
  Cursor(std::string_view file, const std::string& path) : file_(file), end_(file.size()), path_(&path) {}

  std::size_t offset() const { return at_; }  // in the file
  std::string_view rest() const { return file_.substr(at_, end_ - at_); }

  // The rest of the file from `offset`.
  Cursor at(std::int64_t offset) const;
  // The next `size` bytes, which this cursor then passes over.
  Cursor take(std::int64_t size);
  void skip(std::int64_t size) { take(size); }

  template <class Number>
  Number read() {
    Number value{};
    std::memcpy(&value, take(sizeof value).rest().data(), sizeof value);
    return value;
  }
  std::int32_t int32() { return read<std::int32_t>(); }
  // The length of a list, which must leave `least_size` bytes for each of its items.
  std::size_t count(std::size_t least_size) { return checked_count(int32(), least_size); }
  std::size_t checked_count(std::int32_t count, std::size_t least_size) const;
  // As UTF-8.
  std::string text();

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string_view file_;
  std::size_t at_ = 0, end_;
  const std::string* path_;
};

}  // namespace levelsim::unreal
