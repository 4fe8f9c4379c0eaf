#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "levelsim/port.h"

namespace levelsim {

// An enum gets its spelling in files and messages from an overload of `spellings`, in declared order.
template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> spelt(Text... text) {
  return {text...};
}

constexpr auto spellings(Phase /*tag*/) {
  return spelt("boot", "ready", "transition.pre", "transition.main", "transition.post", "restart.notice",
               "restart.pre", "restart.main", "restart.post", "restart.done");
}
constexpr auto spellings(SceneState /*tag*/) {
  return spelt("unloaded", "loading", "loaded", "activating", "active", "deactivating", "failed");
}
constexpr auto spellings(Want /*tag*/) { return spelt("none", "kept", "loaded", "active"); }
constexpr auto spellings(Arrival /*tag*/) {
  return spelt("join", "teleport", "fast_travel", "respawn", "carried");
}
constexpr auto spellings(Holder::Kind /*tag*/) {
  return spelt("player", "level", "script", "start", "world", "volumes", "peer");
}
constexpr auto spellings(Step /*tag*/) { return spelt("disable", "activate", "tear_down"); }
constexpr auto spellings(Departure /*tag*/) { return spelt("left", "died"); }
constexpr auto spellings(Parting /*tag*/) { return spelt("left", "kicked", "shutdown", "silent"); }
constexpr auto spellings(WaitEnd /*tag*/) { return spelt("reported", "timeout", "gone", "interrupted"); }
constexpr auto spellings(Outcome /*tag*/) {
  return spelt("queued", "started", "done", "refused", "interrupted", "failed");
}
constexpr auto spellings(LevelSignal /*tag*/) { return spelt("loaded", "complete", "unloaded"); }
constexpr auto spellings(FileVerb /*tag*/) { return spelt("read", "write", "flush", "rename", "remove"); }
constexpr auto spellings(FileStatus /*tag*/) { return spelt("ok", "missing", "full", "failed"); }

template <class Enum>
inline constexpr auto names_of = spellings(Enum{});

template <class Enum>
inline constexpr std::size_t count_of = names_of<Enum>.size();

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  for (std::size_t i = 0; i < count_of<Enum>; ++i) {
    if (names_of<Enum>[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

// One value for each enumerator.
template <class Enum, class Value>
struct EnumMap {
  std::array<Value, count_of<Enum>> values{};

  constexpr Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const EnumMap&) const = default;
};

template <class Enum>
constexpr std::array<Enum, count_of<Enum>> all_of() {
  std::array<Enum, count_of<Enum>> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Enum>(i);
  return all;
}

}  // namespace levelsim
