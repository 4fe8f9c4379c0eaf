#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

#include "levelsim/units.h"
#include "sim/script/sandbox/lua_api.h"

namespace levelsim::script {

// What one run of a script may use.
struct ScriptLimits {
  std::int64_t instructions = 150'000'000;
  Bytes memory = 128_MB;
};

// Counts a script's work and memory. Work that is not Lua's own is charged in instructions of equal time.
class Meter {
 public:
  explicit Meter(const ScriptLimits& limits) : limits_(limits), left_(limits.instructions) {}

  ~Meter();
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  // The instructions of all the scripts that have ended in this thread. Allocations are left out, since their
  // number depends on the seed of Lua's hashes, and the count must be repeatable.
  static std::int64_t instructions_so_far() { return charged_by_all; }

  // A lua_Alloc whose user data is a Meter.
  static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t new_size);

  // Only script code is ever refused memory: the host's own calls to Lua are not protected against errors.
  void enter_script();
  void leave_script() { --depth_; }

  void charge(std::int64_t instructions) {
    charged_ += std::min(instructions, std::max<std::int64_t>(left_, 0));
    deduct(instructions);
  }
  // Charges instructions that Lua ran, and now and then looks at the processor's clock.
  void tick(std::int64_t instructions);
  // Counts a refusal as final. Lua asks twice, with a collection in between, so only its error tells.
  void note_memory_error() { out_of_memory_ = refused_; }

  void note_out_of_time() { out_of_time_ = true; }
  void renew_instructions() { left_ = limits_.instructions; }

  Bytes used() const { return Bytes{used_bytes_}; }
  bool has_run_too_long() const { return exhausted() && !out_of_memory_; }
  // Changes whenever the script runs instructions, or takes or frees memory.
  std::int64_t activity() const { return left_ + used_bytes_; }
  // The processor time that a script may take without suspending.
  Duration longest_stretch() const;
  bool exhausted() const { return left_ < 0 || out_of_memory_ || out_of_time_; }
  // Which limit was passed and how to raise it, once `exhausted`.
  std::string complaint() const;

 private:
  struct SpareBlock {
    SpareBlock* next;
  };

  bool grant(std::size_t growth);
  void* resize(void* block, std::size_t size);
  void release(void* block, std::size_t size);
  void deduct(std::int64_t instructions) { left_ = instructions > left_ ? -1 : left_ - instructions; }

  static inline thread_local std::int64_t charged_by_all = 0;
  ScriptLimits limits_;
  std::int64_t left_, charged_ = 0;
  std::int64_t used_bytes_ = 0;
  // Small blocks that Lua has freed, by size. The collector frees more at once than malloc keeps at hand.
  std::array<SpareBlock*, 16> spare_blocks_{};
  std::size_t spare_count_ = 0;
  int depth_ = 0;
  bool refused_ = false, out_of_memory_ = false, out_of_time_ = false;

  unsigned ticks_ = 0;
  std::chrono::steady_clock::time_point next_look_;
  std::optional<std::clock_t> stretch_start_;
};

// Calls one of Lua's pattern functions, which can backtrack for years with no hook to stop them. Gives the
// number of its results, or nothing if it had to be abandoned after the meter's longest stretch.
std::optional<int> call_unless_stuck(lua_State* lua, lua_CFunction function, const Meter& meter);

}  // namespace levelsim::script
