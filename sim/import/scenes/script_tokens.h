#pragma once

#include "sim/import/scenes/scripts.h"

namespace levelsim {

struct ScriptToken {
  enum class Kind : std::uint8_t { name, number, text, sign };

  Kind kind = Kind::sign;
  std::string_view text;  // of a text, what stands between its quotes
  // A name in lower case and without underscores, since Godot spells its calls one way in each language.
  std::string plain;

  bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
};

using ScriptStatement = std::vector<ScriptToken>;

// The statements of a script, without its comments. They point into `source`.
std::vector<ScriptStatement> split_statements(std::string_view source, ScriptLanguage language);

}  // namespace levelsim
