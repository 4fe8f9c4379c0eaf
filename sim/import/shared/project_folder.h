#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/units.h"

namespace levelsim {

// The files of a project, named relative to its root with "/" between folders.
class ProjectFolder {
 public:
  // `encoding` is that of text files without a byte-order mark; empty for UTF-8.
  ProjectFolder(std::string root, std::string encoding);

  // A file's path, as messages name it and as it is opened.
  std::string path_of(const std::string& file) const;
  bool has(const std::string& file) const;
  // Returns nothing if the file is absent.
  std::optional<Bytes> size_of(const std::string& file) const;
  // The file's first bytes, or none if it cannot be read.
  std::string head_of(const std::string& file) const;
  // Throws InputError.
  std::string text_of(const std::string& file) const;

  // The files in `folder` and in those below it that `enters`, in natural order and without hidden ones.
  std::vector<std::string> list(const std::string& folder,
                                const std::function<bool(const std::string& folder)>& enters) const;

 private:
  std::string root_;  // empty, or with a "/" at its end
  std::string encoding_;
};

// In any letter case.
bool has_ending(std::string_view path, std::string_view ending);
// With its "/", or empty.
std::string folder_of(std::string_view path);
std::string file_name_of(std::string_view path);
std::string stem_of(std::string_view path);
// The file that `holder` calls `relative`, which may have backslashes.
std::string path_beside(std::string_view holder, std::string relative);
// Orders names as people do: "level2" comes before "level10".
bool in_natural_order(std::string_view a, std::string_view b);

}  // namespace levelsim
