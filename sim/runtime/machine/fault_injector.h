#pragma once

#include "sim/runtime/machine/journal.h"

namespace levelsim {

// Decides at each opportunity whether a fault strikes, and says so in the journal.
class FaultInjector {
 public:
  FaultInjector(const FaultRates& rates, ChoiceSource& choices, Journal& journal)
      : rates_(rates), choices_(choices), journal_(journal) {}

  bool strikes(Fault fault, Name who = {}, SceneId scene = {}) {
    return rates_[fault] && draw(fault, who, scene);
  }
  // How hard the fault that has just struck is: from 1 to `most`.
  std::int64_t strength(Fault fault, std::int64_t most);
  // Whether it was asked about a fault that has a chance of striking.
  bool had_opportunity(Fault fault) const { return static_cast<bool>(streams_[fault]); }
  void stop() { rates_ = {}; }

 private:
  bool draw(Fault fault, Name who, SceneId scene);
  StreamId stream_of(Fault fault);

  FaultRates rates_;
  ChoiceSource& choices_;
  Journal& journal_;
  EnumMap<Fault, StreamId> streams_;
};

}  // namespace levelsim
