#include "sim/play/run.h"

#include "sim/play/machine.h"
#include "sim/play/net/network.h"

namespace levelsim {

void play(const Setup& setup, Script& script, ChoiceSource& choices, Names& names, EventSink& sink,
          const RunOptions& options) {
  Context context(setup, choices, names, sink, options);
  Machine host(context);
  Network network(host, sink);
  context.journal.emit(ev::Log{});
  if (options.shuffle) context.scheduler.shuffle();
  script.start(host.simulation());
  while (!context.is_networked) {
    const Machine::Outlook outlook = host.play_host_frame();
    if (outlook.ending) return network.end(*outlook.ending, outlook.pending);
    if (!context.is_networked) host.skip_to(outlook.next_change);
  }
  network.play_out();
}

}  // namespace levelsim
