#include "sim/check/ledger/asides.h"

namespace levelsim::check {

void NameCensus::keep_all(const Event& event) const {
  const auto field = [this]<class Value>(const char* /*key*/, const Value& value) {
    if constexpr (std::is_same_v<Value, Name>) keep(value);
  };
  keep(event.peer);
  std::visit([&](const auto& what) { what.fields(what, field); }, event.what);
}

}  // namespace levelsim::check
