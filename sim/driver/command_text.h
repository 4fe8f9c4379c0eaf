#pragma once

#include <deque>
#include <string>

#include "levelsim/port.h"

namespace levelsim::foreign {

// As in Lua drivers and messages: "read", "open_wait".
std::string_view command_name(const Command& command);
std::span<const std::string_view> command_names();

template <class... Kinds, class Variant>
bool is_one_of(const Variant& variant) {
  return (std::holds_alternative<Kinds>(variant) || ...);
}

// Holds what commands point to.
class CommandStore {
 public:
  // Far more than a save takes.
  static constexpr std::size_t most_bytes = 64'000'000;

  // Points the command at copies. Throws Failure once the store would hold too much.
  void adopt(Command& command);
  void clear();

  // A command and all that it points to, as bytes for another process of this program.
  static void write(const Command& command, std::string& bytes);
  // Takes one off the front of `bytes`. Throws Failure if they are damaged.
  Command read(std::string_view& bytes);

 private:
  void make_room(std::size_t count, std::size_t each, const Command& command);

  std::deque<std::string> texts_;
  std::deque<std::vector<StateEntry>> entries_;
  std::size_t size_ = 0;
};

}  // namespace levelsim::foreign
