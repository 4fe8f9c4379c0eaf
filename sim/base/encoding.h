#pragma once

// From a file's bytes to UTF-8, through iconv.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace levelsim {

// The encoding to convert a file from, or "" if it is UTF-8. `head` is the file's first bytes, whose
// byte-order mark overrules the encoding that the user has `named`.
std::string encoding_of_file(std::string_view head, const std::string& named);

// What to tell the user about a file that cannot be decoded, by whether the command has --encoding.
std::string_view encoding_advice(bool has_option);

struct TextFault {
  std::size_t offset = 0;
  std::string cause;
};
// The first byte that is zero or is not valid UTF-8, if any.
std::optional<TextFault> find_text_fault(std::string_view text);

class Utf8Converter {
 public:
  // Throws InputError if iconv does not know the encoding.
  explicit Utf8Converter(const std::string& encoding);

  // Moves whole characters from `bytes` to `text`. Returns false at an invalid one. The start of a
  // character that is cut off stays in `bytes`.
  bool convert(std::string_view& bytes, std::string& text);
  // Appends the letter that some encodings hold back to join with an accent.
  void finish(std::string& text);

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
};

}  // namespace levelsim
