#pragma once

#include <functional>
#include <string_view>

#include "levelsim/units.h"

namespace levelsim::foreign {

// A stream of bytes in memory that forked processes share. They take turns to write, and each reads all that
// the others have written. What is written outlives the writer's crash, and costs no system call.
class Transcript {
 public:
  static constexpr int seats = 1100;  // more than a run can have machines

  // Whoever makes it has seat 0.
  Transcript();
  ~Transcript();
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;

  // Seat 0 keeps a seat for a process that it is about to fork, which then sits down there.
  void reserve(int seat);
  void sit(int seat) { own_ = seat; }
  void vacate(int seat);

  // Only after reading all that there is.
  void write(std::string_view bytes);
  // Wakes `writer` if the bytes are not there yet, and calls `idle` now and then until they are.
  void read(char* bytes, std::size_t size, int writer, const std::function<void()>& idle);
  bool has_unread() const;
  void wake_all();

 private:
  struct Shared;

  std::uint64_t slowest_reader() const;
  void sleep(Duration longest);

  Shared* shared_;
  int own_ = 0;
  std::uint64_t position_ = 0;
  std::uint64_t room_ends_ = 0;  // as last seen
};

// Zeroed memory that forked processes go on sharing. Throws std::system_error.
void* map_shared(std::size_t size);

}  // namespace levelsim::foreign
