#pragma once

// Points a game's GDScript at the stand-ins in agent/ for loading, time, chance, threads and other programs.
// Only the cached copy is changed, and every line keeps its number.

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim::game::godot {

// What the scripts were found to use.
struct ScriptFacts {
  std::set<std::string> inputs;  // built-in actions, and keys as "key Escape"
  std::vector<std::string> unrepeatable_lines;
};

class ScriptRewriter {
 public:
  // If some script has a method called `randomize`, a call of one cannot be taken for a generator's.
  explicit ScriptRewriter(bool has_own_randomize) : has_own_randomize_(has_own_randomize) {}

  std::string script(std::string_view source, const std::string& file);
  // A scene or a resource in text form, whose built-in scripts are rewritten.
  std::string resource(std::string_view text, const std::string& file);

  const ScriptFacts& facts() const { return facts_; }

 private:
  bool has_own_randomize_;
  ScriptFacts facts_;
};

}  // namespace levelsim::game::godot
