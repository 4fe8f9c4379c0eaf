#pragma once

#include <yaml-cpp/emitter.h>

#include <string>
#include <string_view>

namespace levelsim {

// A user's text as a key or a value: `emitter << YamlText{name}`. It is written on one line, quoted only if
// it must be, and read back byte for byte. Bytes that are not Unicode text are written as !!binary.
struct YamlText {
  std::string_view text;
};
YAML::Emitter& operator<<(YAML::Emitter& emitter, YamlText value);

// The same scalar on its own. It is valid in a block and between brackets.
std::string to_yaml(std::string_view text);

// One line of comment, with its "# " and its line break. Nothing in `text` can break out of it.
std::string yaml_comment_line(std::string_view text);

// What has been emitted, with a line break at its end.
std::string emitted_text(const YAML::Emitter& emitter);

}  // namespace levelsim
