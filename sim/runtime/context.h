#pragma once

#include <optional>

#include "sim/runtime/machine/engine.h"
#include "sim/runtime/run.h"
#include "sim/runtime/scheduler.h"

namespace levelsim {

enum class RunStage : std::uint8_t {
  playing,
  settling,  // the script has returned: no faults, no walking
  closing,   // tasks have kept the world busy for `settle_limit`, so they are no longer heard
};

class Network;

using MachineId = Id<struct MachineTag>;
inline constexpr MachineId host_machine{0};

// What the host must know of its clients to decide when the run is over: of one, or how many of them.
template <class Count>
struct ClientStatusOf {
  Count busy{}, restless{}, moving{}, changing_phase{}, overdue{};

  bool operator==(const ClientStatusOf&) const = default;
};
using ClientStatus = ClientStatusOf<bool>;
using ClientCounts = ClientStatusOf<int>;

// What the parts of one machine share in a run.
struct Context {
  Context(const Setup& run_setup, ChoiceSource& source, Names& run_names, EventSink& sink,
          const RunOptions& run_options, const Platform* own_platform = nullptr)
      : setup(run_setup),
        world(run_setup.world),
        options(run_options),
        choices(source),
        names(run_names),
        journal(run_names, sink),
        hardware(run_setup, own_platform != nullptr ? *own_platform : run_setup.platform, run_options.faults,
                 source, journal),
        clock(journal),
        order_history(run_options.on_state),
        scheduler(clock, journal, source, order_history) {}

  void tell_driver(const Input& input) { hardware.inbox.push_back(input); }
  // Asked before a script's call gives the world more to do.
  bool accepts_work() {
    has_new_work = has_new_work || stage != RunStage::playing;
    return stage != RunStage::closing;
  }

  const Setup& setup;
  const World& world;
  const RunOptions& options;
  ChoiceSource& choices;
  Names& names;
  Journal journal;
  Hardware hardware;
  Clock clock;
  OrderHistory order_history;
  Scheduler scheduler;
  std::optional<Engine> engine;  // made anew after a power cut
  RunStage stage = RunStage::playing;
  bool has_new_work = false;  // tasks have given the world more to do since it began to settle
  bool power_is_cut = false;
  bool has_roamed = false;

  Network* network = nullptr;
  MachineId machine = host_machine;
  ClientCounts clients;        // all zero but on the host
  bool is_networked = false;   // there is a second machine
  bool is_connecting = false;  // the driver has yet to hear of it
};

}  // namespace levelsim
