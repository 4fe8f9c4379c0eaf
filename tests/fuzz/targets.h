#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/setup.h"

namespace levelsim::fuzz {

// Each takes any bytes. Refusing them with an InputError is the only way in which it may fail.
void try_world(std::string_view bytes);
void try_units(std::string_view bytes);
void try_replay(std::string_view bytes);  // or results
void try_log(std::string_view bytes);
void try_save(std::string_view bytes);  // or a network message, or a baked world
void try_project(std::string_view bytes);
void try_package(std::string_view bytes);  // of Unreal
void try_capture(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*attempt)(std::string_view bytes);
  bool is_binary = false;  // so changes to words and lines would only shift its offsets
};
std::span<const Target> targets();

// Good inputs to start from: the files in seeds/NAME, and those that core writes.
std::vector<std::string> seeds_of(const Target& target);
std::vector<std::string> seeds_from_core();

// The world of every log, message and baked seed.
const WorldFile& sample_world();

// Both throw std::logic_error, which names the broken promise.
void require(bool holds, const std::string& promise);
void require_accepted(const std::function<void()>& read, const std::string& promise);

}  // namespace levelsim::fuzz
