#pragma once

// Coverage of a script's own branches. Lua's hooks see only lines, and the conditions that lead to a bug are
// often on one, so a watched run loads a copy of each chunk that has a probe in every branch.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "sim/script/sandbox/lua_api.h"

namespace levelsim::script {

// While one exists, the sandboxes that this thread makes tell it the first time that they take each branch.
// A branch is a function's body, the block after `then` or `else`, or the right side of `and` or `or`.
class BranchWatch {
 public:
  // Gets a number that is the same in every run.
  using Observer = std::function<void(std::uint64_t branch)>;

  // An empty observer watches nothing. It must outlive the sandboxes.
  explicit BranchWatch(const Observer& observer);
  ~BranchWatch();
  BranchWatch(const BranchWatch&) = delete;
  BranchWatch& operator=(const BranchWatch&) = delete;

  static const Observer* observer() { return current; }  // or null

 private:
  static inline thread_local const Observer* current = nullptr;
  const Observer* outer_;
};

// A chunk with its probes. Lines and meaning are those of the original.
struct ProbedCode {
  std::string bytecode;  // empty if the probes would pass one of Lua's limits on a function
  int probes = 0;
};

// Probes make a script run up to this many times as many instructions.
inline constexpr int most_cost_of_probes = 4;

// `text` must be valid Lua.
ProbedCode compile_with_probes(std::string_view text, const std::string& chunk_name);
// Pushes the chunk's function.
void push_probed(lua_State* lua, const ProbedCode& code, const std::string& chunk_name,
                 const BranchWatch::Observer& observer);

}  // namespace levelsim::script
