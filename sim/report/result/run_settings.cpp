#include "sim/report/result/run_settings.h"

namespace levelsim {

FaultRates RunSettings::rates_over(FaultRates rates) const {
  for (const Fault fault : all_of<Fault>()) rates[fault] = faults[fault].value_or(rates[fault]);
  return rates;
}

void RunSettings::set_rates(const FaultRates& rates) {
  for (const Fault fault : all_of<Fault>())
    faults[fault] = rates[fault] ? std::optional(rates[fault]) : std::nullopt;
}

RunSettings RunSettings::followed_by(const RunSettings& later) const {
  RunSettings both = *this;
  const auto& sets = later.overrides.sets;
  both.overrides.sets.insert(both.overrides.sets.end(), sets.begin(), sets.end());
  if (!later.overrides.platform.empty()) both.overrides.platform = later.overrides.platform;
  both.set_rates(later.rates_over(rates_over({})));
  both.shuffle |= later.shuffle;
  if (later.interrupts != Interrupts{}) both.interrupts = later.interrupts;
  if (later.roam.players) both.roam.players = later.roam.players;
  if (!later.roam.actions.empty()) both.roam.actions = later.roam.actions;
  if (!later.driver.empty()) both.driver = later.driver;
  if (later.watchdog) both.watchdog = later.watchdog;
  return both;
}

}  // namespace levelsim
