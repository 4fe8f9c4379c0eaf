#include "sim/driver/isolate/transcript.h"

#include <semaphore.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <system_error>

namespace levelsim::foreign {
namespace {

constexpr std::size_t ring_size = std::size_t{1} << 17U;
constexpr Duration shortest_sleep = 1ms, longest_sleep = 16ms;

}  // namespace

// It is never constructed, since that would touch every page. Zeros are its first state.
struct Transcript::Shared {
  struct alignas(64) Seat {  // a cache line each
    sem_t bell;
    std::atomic<std::uint64_t> position;
    std::atomic<bool> taken;
  };

  std::atomic<std::uint64_t> written;
  std::atomic<int> last_seat;
  std::array<Seat, seats> seat;
  std::array<char, ring_size> ring;

  Seat& operator[](int number) { return seat[static_cast<std::size_t>(number)]; }
};

void* map_shared(std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "cannot share memory with a driver");
  return memory;
}

Transcript::Transcript() : shared_(static_cast<Shared*>(map_shared(sizeof(Shared)))) { reserve(0); }

Transcript::~Transcript() { munmap(shared_, sizeof(Shared)); }

void Transcript::reserve(int seat) {
  Shared::Seat& place = (*shared_)[seat];
  sem_init(&place.bell, /*pshared=*/1, 0);
  place.position = position_;
  place.taken = true;
  shared_->last_seat = std::max(shared_->last_seat.load(), seat);
}

void Transcript::vacate(int seat) { (*shared_)[seat].taken = false; }

bool Transcript::has_unread() const { return shared_->written != position_; }

// Seat 0 comes first, because it keeps the place of any that it is reserving meanwhile.
std::uint64_t Transcript::slowest_reader() const {
  std::uint64_t slowest = position_;
  for (int seat = 0; seat == 0 || seat <= shared_->last_seat; ++seat) {
    if ((*shared_)[seat].taken) slowest = std::min(slowest, (*shared_)[seat].position.load());
  }
  return slowest;
}

void Transcript::wake_all() {
  for (int seat = 0; seat <= shared_->last_seat; ++seat) {
    if (seat != own_ && (*shared_)[seat].taken) sem_post(&(*shared_)[seat].bell);
  }
}

void Transcript::sleep(Duration longest) {
  const Duration until = std::chrono::steady_clock::now().time_since_epoch() + longest;
  const timespec deadline{until / 1s, (until % 1s).count()};
  sem_clockwait(&(*shared_)[own_].bell, CLOCK_MONOTONIC, &deadline);
}

void Transcript::write(std::string_view bytes) {
  while (!bytes.empty()) {
    if (room_ends_ <= position_) room_ends_ = slowest_reader() + ring_size;
    if (room_ends_ <= position_) {
      wake_all();
      sleep(longest_sleep);
      continue;
    }
    const std::size_t at = position_ % ring_size;
    const std::size_t size = std::min({bytes.size(), ring_size - at, room_ends_ - position_});
    std::memcpy(&shared_->ring[at], bytes.data(), size);
    bytes.remove_prefix(size);
    position_ += size;
    (*shared_)[own_].position.store(position_, std::memory_order_release);
    shared_->written.store(position_, std::memory_order_release);
  }
}

void Transcript::read(char* bytes, std::size_t size, int writer, const std::function<void()>& idle) {
  while (size > 0) {
    if (!has_unread()) sem_post(&(*shared_)[writer].bell);
    for (Duration nap = shortest_sleep; !has_unread(); nap = std::min(2 * nap, longest_sleep)) {
      sleep(nap);
      if (!has_unread()) idle();
    }
    const std::size_t at = position_ % ring_size;
    const std::size_t part = std::min({size, ring_size - at, shared_->written - position_});
    std::memcpy(bytes, &shared_->ring[at], part);
    bytes += part;
    size -= part;
    position_ += part;
    (*shared_)[own_].position.store(position_, std::memory_order_release);
  }
}

}  // namespace levelsim::foreign
