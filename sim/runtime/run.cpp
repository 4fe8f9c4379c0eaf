#include "sim/runtime/run.h"

#include "sim/runtime/frame_loop.h"
#include "sim/runtime/net/network.h"

namespace levelsim {

namespace {

void play_to_the_end(FrameLoop& host, Network& network) {
  while (!host.context().is_networked) {
    const FrameLoop::NextFrame next = host.play_host_frame();
    if (next.ending) return network.end(*next.ending, next.pending);
    if (!host.context().is_networked) host.skip_to(next.next_change);
  }
  network.play_out();
}

}  // namespace

RunNotes play(const Setup& setup, Script& script, ChoiceSource& choices, Names& names, EventSink& sink,
              const RunOptions& options) {
  Context context(setup, choices, names, sink, options);
  FrameLoop host(context);
  Network network(host, sink);
  context.journal.emit(ev::Log{});
  if (options.shuffle) context.scheduler.shuffle();
  script.start(host.simulation());
  play_to_the_end(host, network);

  RunNotes notes{.roamed = context.has_roamed};
  for (const MachineId machine : network.machines()) {
    for (const Fault fault : all_of<Fault>())
      notes.opportunities[fault] |= network.look(machine).faults().had_opportunity(fault);
  }
  return notes;
}

}  // namespace levelsim
