#include "sim/runtime/machine/fault_injector.h"

#include <string>

namespace levelsim {

StreamId FaultInjector::stream_of(Fault fault) {
  if (!streams_[fault]) streams_[fault] = choices_.stream("fault." + std::string(name_of(fault)));
  return streams_[fault];
}

bool FaultInjector::draw(Fault fault, Name who, SceneId scene) {
  const StreamId stream = stream_of(fault);
  choices_.mark_step(stream);
  if (!choices_.chance(stream, "strikes", rates_[fault])) return false;
  journal_.emit(ev::FaultInjected{fault, who, scene});
  return true;
}

std::int64_t FaultInjector::strength(Fault fault, std::int64_t most) {
  return choices_.between(stream_of(fault), "strength", 1, most);
}

}  // namespace levelsim
