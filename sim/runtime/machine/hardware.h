#pragma once

#include <vector>

#include "sim/model/setup.h"
#include "sim/runtime/machine/fault_injector.h"
#include "sim/runtime/machine/frame_meter.h"

namespace levelsim {

// What the parts of one machine share. It survives a power cut.
struct Hardware {
  Hardware(const Setup& run_setup, const Platform& own_platform, const FaultRates& rates,
           ChoiceSource& source, Journal& run_journal)
      : world(run_setup.world),
        platform(own_platform),
        choices(source),
        journal(run_journal),
        faults(rates, source, run_journal),
        frames(own_platform, run_journal, source) {}

  const World& world;
  const Platform& platform;
  ChoiceSource& choices;
  Journal& journal;
  FaultInjector faults;
  FrameMeter frames;
  std::vector<Input> inbox;  // for the driver's next tick
};

}  // namespace levelsim
