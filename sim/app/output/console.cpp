#include "sim/app/output/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "sim/base/escape.h"
#include "sim/base/files.h"

namespace levelsim {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

int standard_output_error = 0;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

Console Console::standard_output() { return Console(STDOUT_FILENO); }
Console Console::standard_error() { return Console(STDERR_FILENO); }

int Console::take_output_error() { return std::exchange(standard_output_error, 0); }

void Console::say(std::string_view text) const {
  const int error = write_fully(descriptor_, text);
  if (error != 0 && descriptor_ == STDOUT_FILENO) standard_output_error = error;
}

bool Console::is_terminal() const { return isatty(descriptor_) == 1 && environment("TERM") != "dumb"; }

bool Console::has_colour() const { return is_terminal() && environment("NO_COLOR").empty(); }

std::size_t Console::columns() const {
  winsize size{};
  return ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

ProgressLine::~ProgressLine() {
  if (shown_) console_.say(clear_line);
}

bool ProgressLine::is_due() const { return enabled_ && WallClock::now() >= due_; }

void ProgressLine::show(std::string_view text) {
  if (!is_due()) return;
  // A line that wraps cannot be rewritten. The second `printable` is for a character cut in two.
  console_.say(std::string(clear_line) + printable(printable(text).substr(0, console_.columns() - 1)));
  shown_ = true;
  due_ = WallClock::now() + std::chrono::milliseconds(200);
}

}  // namespace levelsim
