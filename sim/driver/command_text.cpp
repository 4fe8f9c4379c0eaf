#include "sim/driver/command_text.h"

#include <cstring>

#include "sim/driver/failure.h"

namespace levelsim::foreign {
namespace {

constexpr auto spelt_commands = spelt(
    "need", "read", "await_read", "cancel_read", "give_up", "work", "unload", "sweep", "volume_tests",
    "announce", "open_wait", "close_wait", "clean_up", "answer", "place_level", "signal_level", "enter_level",
    "show_hud", "reset_scene", "move_player", "admit", "turn_away", "apply_state", "save_restored",
    "spawn_object", "adopt_object", "destroy_object", "recall_object", "file_op", "send", "disconnect");
static_assert(spelt_commands.size() == std::variant_size_v<Command>);
static_assert(std::is_trivially_copyable_v<Command>);

// Not those of a restored save's entries.
template <class Visit>
void each_text(Command& command, const Visit& visit) {
  std::visit(
      [&](auto& what) {
        if constexpr (requires { what.reason; }) visit(what.reason);
        if constexpr (requires { what.hud; }) visit(what.hud);
        if constexpr (requires { what.entry; }) visit(what.entry.key), visit(what.entry.value);
        if constexpr (requires { what.path; }) visit(what.path), visit(what.target);
        if constexpr (requires { what.data; }) visit(what.data);
      },
      command);
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw damaged_memory();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::string_view command_name(const Command& command) { return spelt_commands[command.index()]; }

std::span<const std::string_view> command_names() { return spelt_commands; }

void CommandStore::make_room(std::size_t count, std::size_t each, const Command& command) {
  if (count > (most_bytes - size_) / each)
    throw misuse(command_name(command), "the commands of one tick hold more than 64 MB");
  size_ += count * each;
}

void CommandStore::adopt(Command& command) {
  const auto copy = [&](std::string_view& text) {
    make_room(text.size(), 1, command);
    text = texts_.emplace_back(text);
  };
  each_text(command, copy);
  auto* restored = std::get_if<cmd::SaveRestored>(&command);
  if (restored == nullptr) return;
  make_room(restored->entries.size(), sizeof(StateEntry), command);
  restored->entries = entries_.emplace_back(restored->entries.begin(), restored->entries.end());
  for (StateEntry& entry : entries_.back()) copy(entry.key), copy(entry.value);
}

void CommandStore::clear() {
  texts_.clear();
  entries_.clear();
  size_ = 0;
}

void CommandStore::write(const Command& command, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&command), sizeof command);
  Command copy = command;
  each_text(copy, [&](std::string_view text) { bytes += text; });
  const auto* restored = std::get_if<cmd::SaveRestored>(&command);
  if (restored == nullptr) return;
  for (const StateEntry& entry : restored->entries)
    bytes.append(reinterpret_cast<const char*>(&entry), sizeof entry).append(entry.key).append(entry.value);
}

// The views come with their sizes, and get new addresses.
Command CommandStore::read(std::string_view& bytes) {
  const auto fill = [&](auto& value) {
    std::memcpy(static_cast<void*>(&value), take_bytes(bytes, sizeof value).data(), sizeof value);
  };
  const auto point = [&](std::string_view& text) { text = take_bytes(bytes, text.size()); };
  Command command;
  fill(command);
  if (command.index() >= spelt_commands.size()) throw damaged_memory();
  each_text(command, point);
  std::vector<StateEntry> entries;
  if (auto* restored = std::get_if<cmd::SaveRestored>(&command)) {
    while (entries.size() < restored->entries.size()) {
      fill(entries.emplace_back());
      point(entries.back().key);
      point(entries.back().value);
    }
    restored->entries = entries;
  }
  adopt(command);
  return command;
}

}  // namespace levelsim::foreign
