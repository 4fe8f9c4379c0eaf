#pragma once

#include <string>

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

inline StreamId FaultInjector::stream_of(Fault fault) {
  if (!streams_[fault]) streams_[fault] = choices_.stream("fault." + std::string(name_of(fault)));
  return streams_[fault];
}

inline bool FaultInjector::draw(Fault fault, Name who, SceneId scene) {
  const StreamId stream = stream_of(fault);
  choices_.mark_step(stream);
  if (!choices_.chance(stream, "strikes", rates_[fault])) return false;
  journal_.emit(ev::FaultInjected{fault, who, scene});
  return true;
}

inline std::int64_t FaultInjector::strength(Fault fault, std::int64_t most) {
  return choices_.between(stream_of(fault), "strength", 1, most);
}

}  // namespace levelsim
