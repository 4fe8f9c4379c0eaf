#include "sim/search/workers/interruption.h"

#include <csignal>
#include <initializer_list>

namespace levelsim {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

}  // namespace

void catch_interruptions() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caught_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int interruption() { return caught_signal; }

}  // namespace levelsim
