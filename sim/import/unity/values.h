#pragma once

#include <functional>

#include "sim/import/unity/documents.h"

namespace levelsim::unity {

// What Unity saved for an object or for one of its fields. Numbers are text, a reference has the members
// fileID and perhaps guid, and an array of whole numbers is the text of its bytes in hexadecimal.
struct Value {
  std::string key;  // in the value that has it as a member
  std::string text;
  std::vector<Value> members;
  std::vector<Value> items;  // beside a `text`, what overrides put in the place of its numbers

  // An empty value if there is no such member.
  const Value& operator[](std::string_view name) const;
  bool empty() const { return text.empty() && members.empty() && items.empty(); }
  // Its guid is valid while this is.
  Reference reference() const;
};

// The fields in a Document's body, or in any other block that starts after its first line.
Value parse_values(std::string_view body);
// A field's value, as `field` gives it.
Value parse_value(std::string_view text);

// Sets a property as an instance names it, such as "doors.Array.data[2].scene".
void set_property(Value& object, std::string_view path, Value value);
// Changes the id of each reference to an object of the same file.
void renumber(Value& value, const std::function<FileId(FileId)>& new_id);

}  // namespace levelsim::unity
