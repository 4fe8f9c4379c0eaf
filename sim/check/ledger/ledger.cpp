#include "sim/check/ledger/ledger.h"

namespace levelsim::check {

Guards guards_in_effect(const Guards& guards, CoreParts core) {
  if (core.streaming && core.transitions && core.saves) return guards;
  Guards kept;
  const auto keep = [&](bool is_cores, std::initializer_list<bool Guards::*> switches) {
    for (bool Guards::*guard : switches) kept.*guard = guards.*guard || !is_cores;
  };
  keep(core.streaming, {&Guards::hold_ground, &Guards::wait_for_ground, &Guards::swept_gates,
                        &Guards::teleport_needs, &Guards::bodies_last, &Guards::urgent_first,
                        &Guards::never_hold, &Guards::make_room, &Guards::report_failures});
  keep(core.transitions, {&Guards::named_tickets, &Guards::release_departed, &Guards::real_time_timeout,
                          &Guards::keep_early_reports, &Guards::hold_for_loaders, &Guards::agree_on_failure,
                          &Guards::end_session});
  keep(core.saves,
       {&Guards::adopt_objects, &Guards::keep_unloaded_state, &Guards::save_checksum, &Guards::save_flush,
        &Guards::save_verify, &Guards::hold_messages, &Guards::hold_objects, &Guards::stamp_messages});
  return kept;
}

}  // namespace levelsim::check
