#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace levelsim {

// Where text for people goes. Failing to write there is no reason to stop a command.
class Console {
 public:
  static Console standard_output();
  static Console standard_error();
  // Why text for standard output has been lost since the last call, as an `errno`, or 0.
  static int take_output_error();

  void say(std::string_view text) const;
  bool is_terminal() const;
  // Only on a terminal, and not under NO_COLOR.
  bool has_colour() const;
  std::size_t columns() const;

 private:
  explicit Console(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

// A line on standard error that keeps being rewritten, and goes with the object. It appears only on a
// terminal, and only once the work has lasted long enough to wonder about.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  bool is_due() const;
  void show(std::string_view text);

 private:
  using WallClock = std::chrono::steady_clock;

  Console console_ = Console::standard_error();
  bool enabled_ = console_.is_terminal(), shown_ = false;
  WallClock::time_point due_ = WallClock::now() + std::chrono::milliseconds(500);
};

}  // namespace levelsim
