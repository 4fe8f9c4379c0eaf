#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/geometry.h"

namespace levelsim::godot {

// A key and its value as written, such as `Vector2(1, 2)` or `"text"`.
using Entry = std::pair<std::string_view, std::string_view>;

// "[node name="A"]" and the lines below it.
struct Section {
  std::string_view tag;
  std::vector<Entry> attributes, properties;

  // Empty if there is none.
  std::string_view attribute(std::string_view key) const;
  std::string_view property(std::string_view key) const;
};

// The text of a scene, a resource or project.godot. What stands above the first header is a section with no
// tag, which is always there. Throws InputError, which names `path`.
std::vector<Section> split_sections(std::string_view text, const std::string& path);

// The value without its quotes and escapes, if it has any.
std::string unquoted(std::string_view value);
// The id in `ExtResource("1_a")` or `SubResource( 1 )`, if `kind` is that word. Else empty.
std::string resource_id(std::string_view value, std::string_view kind);
// What stands between each pair of quotes in a value.
std::vector<std::string_view> quoted_texts(std::string_view value);
// Nothing unless the value has two or three numbers.
std::optional<Point> vector_in(std::string_view value);
double number_or(std::string_view value, double fallback);

}  // namespace levelsim::godot
