#include "sim/script/sandbox/meter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "sim/base/text.h"

namespace levelsim::script {
namespace {

// Small blocks come in sizes of 8, 24, 40 bytes and so on, which fill malloc's own.
constexpr std::size_t block_step = 16, smallest_block = 8;
constexpr std::size_t size_class(std::size_t size) { return (size + smallest_block - 1) / block_step; }

}  // namespace

Meter::~Meter() {
  charged_by_all += charged_;
  for (SpareBlock* block : spare_blocks_) {
    while (block != nullptr) std::free(std::exchange(block, block->next));
  }
}

inline void* Meter::resize(void* block, std::size_t size) {
  const std::size_t index = size_class(size);
  if (index >= spare_blocks_.size()) return std::realloc(block, size);
  SpareBlock*& spare = spare_blocks_[index];
  if (block != nullptr || spare == nullptr) return std::realloc(block, smallest_block + index * block_step);
  --spare_count_;
  return std::exchange(spare, spare->next);
}

inline void Meter::release(void* block, std::size_t size) {
  constexpr std::size_t most_spare_blocks = 16'384;
  const std::size_t index = size_class(size);
  if (block == nullptr || index >= spare_blocks_.size() || spare_count_ == most_spare_blocks)
    return std::free(block);
  ++spare_count_;
  spare_blocks_[index] = new (block) SpareBlock{spare_blocks_[index]};
}

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t new_size) {
  Meter& self = *static_cast<Meter*>(meter);
  if (block == nullptr) old_size = 0;  // Lua passes the kind of a new object here
  void* result = nullptr;
  if (new_size == 0) {
    self.release(block, old_size);
  } else {
    if (new_size > old_size && !self.grant(new_size - old_size)) return nullptr;
    result = self.resize(block, new_size);
    if (result == nullptr) return nullptr;
  }
  self.used_bytes_ += static_cast<std::int64_t>(new_size) - static_cast<std::int64_t>(old_size);
  return result;
}

bool Meter::grant(std::size_t growth) {
  constexpr std::int64_t allocation_cost = 12, bytes_per_instruction = 32;
  if (depth_ == 0) return true;
  const std::int64_t room = limits_.memory.count - used_bytes_;
  if (room < 0 || growth > static_cast<std::size_t>(room)) {
    refused_ = true;
    deduct(used_bytes_ / bytes_per_instruction);  // for the full collection that follows
    return false;
  }
  // One instruction can copy megabytes, so the next tick may be too far off.
  const bool affordable = left_ >= 0;
  deduct(allocation_cost + static_cast<std::int64_t>(growth) / bytes_per_instruction);
  return affordable;
}

void Meter::enter_script() {
  ++depth_;
  stretch_start_.reset();
}

// The clock is a backstop for the few instructions whose time has no bound, such as comparing long strings.
void Meter::tick(std::int64_t instructions) {
  constexpr unsigned ticks_per_look = 8;
  charge(instructions);
  if (++ticks_ % ticks_per_look != 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return;
  next_look_ = now + 50ms;
  const std::clock_t used = std::clock();
  if (!stretch_start_) stretch_start_ = used;
  using ClockTicks = std::chrono::duration<std::int64_t, std::ratio<1, CLOCKS_PER_SEC>>;
  if (ClockTicks(used - *stretch_start_) > longest_stretch()) out_of_time_ = true;
}

Duration Meter::longest_stretch() const {
  constexpr Duration slowest_instruction = 30ns, least = 250ms;
  return std::max(least,
                  std::min(limits_.instructions, Duration(24h) / slowest_instruction) * slowest_instruction);
}

std::string Meter::complaint() const {
  if (out_of_memory_) {
    return fmt::format("the script passed its memory limit of {}; if it needs more, raise limits.memory",
                       to_text(limits_.memory));
  }
  const std::string what = out_of_time_ ? fmt::format("computed for {} without a pause, longer than fits",
                                                      to_text(longest_stretch()))
                                        : "passed";
  return fmt::format(
      "the script {} its limit of {} instructions; if it is not in an endless loop, raise "
      "limits.instructions",
      what, limits_.instructions);
}

}  // namespace levelsim::script
