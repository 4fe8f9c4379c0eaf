#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "game.h"

namespace {

std::int64_t allocations = 0;

}  // namespace

// Never inlined, or the compiler would take these for a mismatch of new and free.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace levelsim::speed {
namespace {

std::int64_t allocations_in(Game& game, int frames) {
  const std::int64_t before = allocations;
  for (int frame = 0; frame < frames; ++frame) {
    game.update();
    game.play();
  }
  return allocations - before;
}

// Lists grow to the most that has been in flight at once, and from then on even new scenes cost nothing.
TEST(SteadyFrame, AllocatesNothingWhilePlayersWalkIntoScenesThatTheyHaveNeverSeen) {
  constexpr int minute = 60 * 60;
  Game game(30, Game::Moves::each_frame);
  EXPECT_GT(allocations_in(game, 3 * minute), 0);
  const std::int64_t loads = game.loads();
  EXPECT_EQ(allocations_in(game, minute), 0);
  EXPECT_GT(game.loads() - loads, 20);
}

}  // namespace
}  // namespace levelsim::speed
