#include "sim/import/tiled/links.h"

#include <algorithm>

#include "sim/import/shared/names.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim::tiled {
namespace {

bool has_word(const std::string& property, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words_of(property),
                             [&](const std::string& word) { return std::ranges::count(wanted, word) != 0; });
}

// What the player reads, or a tune or a look that shares a map's name.
bool is_about_something_else(const std::string& property) {
  return has_word(property,
                  {"text",  "message", "msg",      "dialog", "dialogue", "say",        "speech", "title",
                   "label", "caption", "slug",     "hint",   "display",  "sign",       "music",  "bgm",
                   "song",  "sound",   "ambience", "theme",  "tileset",  "background", "biome"});
}

}  // namespace

std::vector<std::string> maps_named_in(const PropertyHolder::Text& text, const std::string& holder,
                                       const SceneNames& maps) {
  if (text.value.empty() ||
      has_word(text.property, {"comment", "comments", "note", "notes", "todo", "description"}))
    return {};
  if (text.value.find('.') != std::string::npos) {
    // A game may look for a file from a folder of its own, so the file's name alone will do.
    const std::string path = path_beside(holder, text.value);
    for (const std::string& name : {path, file_name_of(path)}) {
      if (std::vector<std::string> files = maps.called(name); !files.empty()) return files;
    }
  }
  if (is_about_something_else(text.property) || text.property == "name" || text.property == "id") return {};
  std::vector<std::string> files = maps.named_in(text.value);
  // With its ending, a name cannot be mistaken, however short it is.
  for (std::size_t dot = text.value.find(".tm"); dot != std::string::npos;
       dot = text.value.find(".tm", dot + 1)) {
    const std::size_t start = text.value.find_last_of(" \t\n,;:|=/('\"", dot) + 1;
    std::ranges::move(maps.called(std::string_view(text.value).substr(start, dot + 4 - start)),
                      std::back_inserter(files));
  }
  return files;
}

}  // namespace levelsim::tiled
