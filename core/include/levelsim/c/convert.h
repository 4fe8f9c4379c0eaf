#pragma once

// Conversions between the C++ types and the C structs, for C++ on either side of the C interface.

#include <memory>
#include <string>

#include "levelsim/c/port.h"
#include "levelsim/c/world.h"
#include "levelsim/port.h"
#include "levelsim/world.h"

namespace levelsim::c {

// Owns the arrays that converted values point to. Text is never copied: it stays where the original has it.
class Storage {
 public:
  template <class Element>
  std::vector<Element>& make(std::size_t count) {
    const auto array = std::make_shared<std::vector<Element>>(count);
    arrays_.push_back(array);
    return *array;
  }
  void clear() { arrays_.clear(); }

 private:
  std::vector<std::shared_ptr<void>> arrays_;
};

// Each result lasts as long as its original and the storage.
levelsim_world to_c(const World& world, Storage& storage);
levelsim_scene to_c(const Scene& scene, Storage& storage);
levelsim_volume to_c(const Volume& volume, Storage& storage);
levelsim_input to_c(const Input& input);
levelsim_command to_c(const Command& command, Storage& storage);
levelsim_tick to_c(const Tick& tick);
levelsim_output to_c(const Wake& wake, const Commands& commands, Storage& storage);

// A message such as "scene: 9 is not from 0 to 3". After a problem, the converted value must not be used.
using Problem = std::optional<std::string>;

// These check every field that is used: kinds, flags, ranges, null pointers, and ids against the world.
// Whether a player, participant, peer or request exists is for the caller to know.
[[nodiscard]] Problem from_c(const levelsim_world& description, World& world);  // copies everything
[[nodiscard]] Problem from_c(const levelsim_input& flat, const World& world, Input& input);
[[nodiscard]] Problem from_c(const levelsim_command& flat, const World& world, Storage& storage,
                             Command& command);
[[nodiscard]] Problem from_c(const levelsim_tick& flat, Tick& tick);
// Appends to `commands`.
[[nodiscard]] Problem from_c(const levelsim_output& flat, const World& world, Storage& storage, Wake& wake,
                             Commands& commands);

// Applies the range checks of `from_c` to a command that was made in C++.
[[nodiscard]] Problem check(const Command& command, const World& world);

// A world as bytes that are the same on every machine, for a game to ship in place of its world file.
std::string bake(const World& world);
[[nodiscard]] Problem unbake(std::string_view bytes, World& world);

}  // namespace levelsim::c
