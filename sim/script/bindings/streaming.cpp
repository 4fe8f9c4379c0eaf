// Scenes, volumes and memory.

#include "sim/script/bindings/members.h"

namespace levelsim::script {
namespace {

int sim_state(Call& call) { return call.give(name_of(call.simulation.scenes().state(call.scene()))); }

int sim_wait_active(Call& call) {
  call.task().wait =
      call.simulation.wait_active(call.script.actor(), call.scene(), call.script.tasks.result_resumer());
  return 0;
}

std::string_view read_holder(const Value& options) {
  const Value holder = options["holder"];
  return holder.is_given() ? holder.name() : scenario_name;
}

int sim_need(Call& call) {
  const Value options = call["options"].with_keys({"as", "blocking", "holder"});
  const Value as = options["as"];
  const bool only_loaded = as.is_given() && as.one_of(spelt("loaded", "active"), "state") == 0;
  const std::string_view holder = read_holder(options);
  const bool blocking = options["blocking"].boolean_or(false);
  call.simulation.scenes().need(holder, call.scene(), only_loaded ? Want::loaded : Want::active, blocking);
  return 0;
}

int sim_release(Call& call) {
  const std::string_view holder = read_holder(call["options"].with_keys({"holder"}));
  call.simulation.scenes().need(holder, call.scene(), Want::none);
  return 0;
}

template <bool Enabled>
int sim_switch_volume(Call& call) {
  call.simulation.scenes().switch_volume(call["volume"].id_in(call.script.world_names.volumes), Enabled);
  return 0;
}

int sim_is_enabled(Call& call) {
  return call.give(
      call.simulation.scenes().is_enabled(call["volume"].id_in(call.script.world_names.volumes)));
}

int sim_fail_reads(Call& call) {
  const SceneId scene = call.scene();
  call.simulation.scenes().fail_reads(scene, call["count"].integer(0));
  return 0;
}

int sim_memory(Call& call) { return call.give(call.simulation.scenes().memory_used().count); }
int sim_is_streaming(Call& call) { return call.give(call.simulation.scenes().is_streaming()); }

}  // namespace

Members sim_streaming_members() {
  static constexpr Member members[] = {
      {"state", {"scene"}, Effect::looks, Weight::light, sim_state},
      {"wait_active", {"scene"}, Effect::suspends, Weight::step, sim_wait_active},
      {"need", {"scene", "options"}, Effect::acts, Weight::trip, sim_need},
      {"release", {"scene", "options"}, Effect::acts, Weight::step, sim_release},
      {"enable_volume", {"volume"}, Effect::acts, Weight::step, sim_switch_volume<true>},
      {"disable_volume", {"volume"}, Effect::acts, Weight::step, sim_switch_volume<false>},
      {"is_enabled", {"volume"}, Effect::looks, Weight::light, sim_is_enabled},
      {"fail_reads", {"scene", "count"}, Effect::acts, Weight::light, sim_fail_reads},
      {"memory", {}, Effect::looks, Weight::light, sim_memory},
      {"is_streaming", {}, Effect::looks, Weight::light, sim_is_streaming},
  };
  return members;
}

}  // namespace levelsim::script
