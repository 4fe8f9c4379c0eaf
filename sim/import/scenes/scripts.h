#pragma once

// What a GDScript or C# script says about loading scenes, as far as its words show.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/import/shared/file_graph.h"

namespace levelsim {

enum class ScriptLanguage : std::uint8_t { gdscript, csharp };

// In a text that is put together at run time, this stands for each part that is not written out.
inline constexpr char text_gap = '\1';

// A quoted text, with what is joined to it.
struct ScriptText {
  std::string text;
  std::string variable;  // that it is given to, if any
  std::string function;  // that it stands in; known only in GDScript
  Loading loading = Loading::unknown;
  bool is_about_scenes = false;  // its statement speaks of scenes or levels, so a bare name may be one
  bool is_preloaded = false;     // the file that it names is loaded with the script
};

// A scene that is loaded by its number in Unity's build list.
struct BuildIndex {
  std::size_t number = 0;
  bool is_next = false;  // after the running scene, whatever its number
  Loading loading = Loading::unknown;
};

struct ScriptSummary {
  std::vector<ScriptText> texts;  // but for those that are only compared, printed or unloaded
  std::vector<BuildIndex> indices;
  std::set<std::pair<std::string, std::string>> members;  // each name after a dot, and its function
  Loading loading = Loading::unknown;  // of the scenes that it does not name itself, if those loads agree
  bool replaces = false, adds = false, unloads = false;
  std::set<std::string> loaded_fields;  // the names in what it asks Unity to load
  bool loads_own_name = false;          // the scene that its game object is named after
  bool keeps_objects = false;           // from one scene to the next
  bool is_networked = false;
  std::map<std::string, std::vector<std::string>> choices;  // the names of the values of each C# enum field
  std::optional<double> cell_size;                          // a constant such as CHUNK_SIZE
};

// Comments are passed over. Any text is accepted.
ScriptSummary read_script(std::string_view source, ScriptLanguage language);

}  // namespace levelsim
