#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim::unity {

// Unity's text files look like YAML but are not, and are too large for a general parser. These functions rely
// on the layout that Unity writes: two spaces a level, and a list's dashes under its key.

using FileId = std::int64_t;

struct Document {
  FileId id = 0;
  bool stripped = false;  // it only stands for an object inside an instance
  std::string_view type;  // as "BoxCollider"
  std::string_view body;
};

struct Reference {
  FileId id = 0;
  std::string_view guid;  // empty within the same file
};

bool is_text_asset(std::string_view head);
// Throws InputError, which names `path`.
std::vector<Document> split_documents(std::string_view text, const std::string& path);

// All that follows the first `key` at this depth, over as many lines as it takes. Empty if there is none.
std::string_view field(std::string_view block, std::string_view key, std::size_t depth = 1);
// The entries of a list, as `field` gives it.
std::vector<std::string_view> items(std::string_view list);
// The first "{fileID: 1, guid: abc}" in `text`.
Reference reference_in(std::string_view text);
// 0 if `text` does not start with one.
FileId file_id_in(std::string_view text);
// The guid at the start of `text`, after any white space, or nothing.
std::string_view leading_guid(std::string_view text);
// The length of the quoted text that `text` starts with, with its quotes, or else 0.
std::size_t quoted_length(std::string_view text);
// A value of one line or wrapped over several, without its quotes.
std::string scalar(std::string_view value);

}  // namespace levelsim::unity
