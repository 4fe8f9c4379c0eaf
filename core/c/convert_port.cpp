#include "c/mappers.h"
#include "c/port_fields.h"

namespace levelsim::c {

levelsim_input to_c(const Input& input) {
  Storage unused;
  return flattened<levelsim_input>(input, unused);
}

levelsim_command to_c(const Command& command, Storage& storage) {
  return flattened<levelsim_command>(command, storage);
}

levelsim_tick to_c(const Tick& tick) {
  Storage unused;
  return flattened<levelsim_tick>(tick, unused);
}

levelsim_output to_c(const Wake& wake, const Commands& commands, Storage& storage) {
  levelsim_output flat{};
  ToC mapper(storage);
  map_output(mapper, wake, commands, flat);
  return flat;
}

Problem from_c(const levelsim_input& flat, const World& world, Input& input) {
  FromC mapper(&world, nullptr);
  map(mapper, input, flat);
  return std::move(mapper.problem);
}

Problem from_c(const levelsim_command& flat, const World& world, Storage& storage, Command& command) {
  FromC mapper(&world, &storage);
  map(mapper, command, flat);
  return std::move(mapper.problem);
}

Problem from_c(const levelsim_tick& flat, Tick& tick) {
  FromC mapper(nullptr, nullptr);
  map(mapper, tick, flat);
  return std::move(mapper.problem);
}

Problem from_c(const levelsim_output& flat, const World& world, Storage& storage, Wake& wake,
               Commands& commands) {
  FromC mapper(&world, &storage);
  Commands taken;
  map_output(mapper, wake, taken, flat);
  if (!mapper.problem) commands.insert(commands.end(), taken.begin(), taken.end());
  return std::move(mapper.problem);
}

}  // namespace levelsim::c
