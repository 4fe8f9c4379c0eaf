#pragma once

#include <functional>
#include <initializer_list>
#include <lua.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "levelsim/geometry.h"
#include "sim/model/choices.h"
#include "sim/model/enum_names.h"
#include "sim/model/name_index.h"
#include "sim/runtime/players.h"
#include "sim/runtime/run.h"

namespace levelsim::script {

// A value that is not what it should be. `key` is the argument or field that it was given as.
struct BadValue : Misuse {
  BadValue(const std::string& cause, std::string_view of) : Misuse(cause), key(of) {}

  std::string key;
};

// Throws BadValue, with a suggestion.
[[noreturn]] void fail_unknown(std::string_view noun, std::string_view name,
                               std::span<const std::string_view> known);

// A script's value on a Lua stack, read strictly: no coercion and no metamethod. Each reader throws BadValue.
class Value {
 public:
  using Names = std::span<const std::string_view>;

  Value(lua_State* lua, int index, std::string_view key)
      : lua_(lua), index_(lua_absindex(lua, index)), key_(key) {}

  lua_State* lua() const { return lua_; }
  int index() const { return index_; }
  int type() const { return lua_type(lua_, index_); }
  bool is_given() const { return type() > LUA_TNIL; }
  bool is_true() const { return lua_toboolean(lua_, index_) != 0; }

  bool boolean() const;
  bool boolean_or(bool otherwise) const { return is_given() ? boolean() : otherwise; }
  std::int64_t integer(std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) const;
  double number(double low, double high) const;
  Chance chance() const { return Chance::of(number(0, 1)); }
  std::string_view text() const;
  // Text that is fit to stand in events and messages.
  std::string_view name() const;
  Duration duration() const;
  Bytes bytes() const;
  // Checks that it is one.
  const Value& function() const;

  // Its place among `known`. `noun` is what an unknown one is called.
  std::size_t one_of(Names known, std::string_view noun) const;
  template <class Enum>
  Enum named(std::string_view noun) const {
    return static_cast<Enum>(one_of(names_of<Enum>, noun));
  }

  // The thing of the world that it names.
  template <class Key>
  Key id_in(const NameIndex<Key>& index) const {
    const Key id = index.find(text());
    if (!id) fail_unknown(index.noun(), text(), index.names());
    return id;
  }

  // A table with no other keys than these. A value that was not given counts as an empty one.
  const Value& with_keys(Names known, std::string_view noun = "option") const;
  const Value& with_keys(std::initializer_list<std::string_view> known,
                         std::string_view noun = "option") const {
    return with_keys(Names(known.begin(), known.size()), noun);
  }
  // These leave the result on the stack.
  Value operator[](std::string_view key) const;
  Value item(lua_Integer place) const;

  // Of a list without holes or other keys.
  lua_Integer length() const;
  // A lone string counts as a list of one, and nothing as an empty list.
  void each_item(const std::function<void(const Value&)>& visit) const;
  // In key order; the keys must be strings.
  void each_field(const std::function<void(const Value& key, const Value& value)>& visit) const;

  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail_expecting(std::string_view expected) const;

 private:
  void make_room() const;

  lua_State* lua_;
  int index_;
  std::string_view key_;
};

// A list of three numbers, which also answers to x, y and z.
void push_point(lua_State* lua, Point point);

// {10, 20}, {10, 20, 5} or {x = 10, y = 20}. A missing z is zero.
Point read_point(const Value& value);
// A scene's name, a point, or {scene = name, at = point}.
Destination read_destination(const Value& value, const WorldNames& world_names);

// The simulation holds state as text. It is written as Lua would have it, so that it keeps its type and
// reads well in a finding: true, 3, 1.5, "open", {1, 2, lit = false}.

// Of a string, a finite number or a boolean.
std::string scalar_text(const Value& value);
// Text from elsewhere becomes a string as it is.
void push_scalar(lua_State* lua, std::string_view text);
// Also of nil, and of tables of these, in key order.
std::string state_text(const Value& value);
// The arguments from `first` on, for people to read. A table shows what it holds, if that is plain data.
std::string log_line(lua_State* lua, int first);

}  // namespace levelsim::script
