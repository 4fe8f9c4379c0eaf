// Converts and checks ticks, inputs and commands, by the field lists of levelsim/port.h.

#include "c/mappers.h"

namespace levelsim::c {
namespace {

// The values that a field of each type may have. A field of a type that has no range does not compile.
class Ranges {
 public:
  explicit Ranges(const World* world) : world_(world) {}

  Range of(SceneId /*id*/) const { return below(world_->scenes.size()); }
  Range of(SpaceId /*id*/) const { return below(world_->spaces.size()); }
  Range of(LevelId /*id*/) const { return below(world_->levels.size()); }
  Range of(VolumeId /*id*/) const { return below(world_->volumes.size()); }
  Range of(ObjectId /*id*/) const { return below(world_->objects.size()); }
  static Range of(PlayerId /*id*/) { return {0, LEVELSIM_MAX_PLAYER}; }
  static Range of(PeerId /*id*/) { return {0, LEVELSIM_MAX_PARTICIPANT}; }
  static Range of(ParticipantId /*id*/) { return {1, LEVELSIM_MAX_PARTICIPANT}; }
  static Range of(RequestId /*id*/) { return any_id; }
  static Range of(Epoch /*id*/) { return any_id; }
  Range of(Holder holder) const {
    switch (holder.kind) {
      case Holder::Kind::player: return of(PlayerId());
      case Holder::Kind::level: return of(LevelId());
      case Holder::Kind::peer: return of(PeerId());
      default: return any_id.or_no_id();
    }
  }

  static Range of(Arrival /*value*/) { return up_to(Arrival::carried); }
  // The manager does not read it, so a host need not set it.
  static Range of(Departure /*value*/) { return {0, UINT32_MAX}; }
  static Range of(FileStatus /*value*/) { return up_to(FileStatus::failed); }
  static Range of(FileVerb /*value*/) { return up_to(FileVerb::remove); }
  static Range of(Holder::Kind /*value*/) { return up_to(Holder::Kind::peer); }
  static Range of(LevelSignal /*value*/) { return up_to(LevelSignal::unloaded); }
  static Range of(Outcome /*value*/) { return up_to(Outcome::failed); }
  static Range of(Parting /*value*/) { return up_to(Parting::silent); }
  static Range of(Phase /*value*/) { return up_to(Phase::restart_done); }
  static Range of(Step /*value*/) { return up_to(Step::tear_down); }
  static Range of(WaitEnd /*value*/) { return up_to(WaitEnd::interrupted); }
  static Range of(Want /*value*/) { return up_to(Want::active); }

  static Range of(bool /*flag*/) { return a_flag; }
  static Range of(std::int32_t /*number*/) { return {INT32_MIN, INT32_MAX}; }
  static Range of(std::uint32_t /*number*/) { return {0, UINT32_MAX}; }
  static Range of(std::int64_t /*count*/) { return a_count; }
  static Range of(Bytes /*size*/) { return a_size; }
  static Range of(Tags /*tags*/) { return any_bits; }
  static Range of(Time /*time*/) { return a_time; }
  static Range of(GameTime /*time*/) { return a_time; }
  static Range of(Duration /*duration*/) { return {-a_duration.high, a_duration.high}; }
  static Range of(const std::optional<Duration>& /*limit*/) { return a_duration; }
  static Range of(const std::optional<Bytes>& /*limit*/) { return {0, INT64_MAX}; }

  template <class Value>
  Range of(const Value& value, const port::Rule& rule) const {
    Range range = of(value);
    range.low = rule.least.value_or(range.low);
    if (!rule.may_be_none) return range;
    return requires { value.has_value(); }
    ? range.or_unset() : range.or_no_id();
  }

 private:
  const World* world_;
};

// Checks C++ values where they are.
class RangeChecker : public Checker {
 public:
  using Checker::Checker;

  void whole(const char* name, const auto& value, auto /*flat*/, Range range) {
    allows(name, encode(value), range);
  }
  void real(const char* name, double value, double /*flat*/, double low, double high) {
    allows(name, value, low, high);
  }
  void text(const char* /*name*/, std::string_view /*value*/, levelsim_text /*flat*/) {}
  void part(const char* name, const auto& value, const auto& flat) {
    within(name, {}, [&] { map(*this, value, flat); });
  }
  void length(const char* name, const auto& values, std::uint32_t /*count*/) {
    allows(name, encode(values.size()), a_length);
  }
  template <class Flat>
  void each(const char* name, const auto& values, const Flat* /*flats*/, auto map_one) {
    const Flat unused{};
    std::size_t index = 0;
    for (const auto& value : values) within(name, index++, [&] { map_one(value, unused); });
  }
};

// Hands each field to the mapper's function for its type.
template <class AnyMapper>
struct FieldMapper {
  template <class Value>
  void operator()(const char* name, Value& value, auto& flat, const port::Rule& rule = {}) const {
    if constexpr (Is<Value, Point> || Is<Value, Counts>) {
      mapper.part(name, value, flat);
    } else if constexpr (Is<Value, std::string_view>) {
      mapper.text(name, value, flat);
    } else if constexpr (Is<Value, std::span<const StateEntry>>) {
      mapper.length(name, value, flat.entry_count);
      mapper.each(name, value, flat.entries,
                  [this](auto& entry, auto& flat_entry) { each_c_field(entry, flat_entry, *this); });
    } else {
      mapper.whole(name, value, flat, Ranges(&mapper.world()).of(value, rule));
    }
  }

  AnyMapper& mapper;
};

template <class AnyMapper, class Value>
void map_port(AnyMapper& mapper, Value& value, auto& flat) {
  if constexpr (!Is<Value, Tick>) {
    // Kinds count from one, so that a struct of zeros is refused.
    std::int64_t kind = encode(value) + 1;
    mapper.whole("kind", kind, flat.kind, {1, std::variant_size_v<Value>});
    if constexpr (!std::is_const_v<Value>) choose(value, kind - 1);
  }
  each_c_field(value, flat, FieldMapper<AnyMapper>{mapper});
}

void map_output(auto& mapper, auto& wake, auto& commands, auto& flat) {
  mapper.length("commands", commands, flat.command_count);
  mapper.each("commands", commands, flat.commands,
              [&](auto& command, auto& flat_command) { map_port(mapper, command, flat_command); });
  mapper.whole("wake_at_ns", wake.at, flat.wake_at_ns, any_bits);
  mapper.whole("routine", wake.routine, flat.routine, a_flag);
}

template <class Value>
CStruct<Value> port_to_c(const Value& value, Storage& storage) {
  CStruct<Value> flat{};
  ToC mapper(storage);
  map_port(mapper, value, flat);
  return flat;
}

}  // namespace

levelsim_input to_c(const Input& input) {
  Storage unused;
  return port_to_c(input, unused);
}

levelsim_command to_c(const Command& command, Storage& storage) { return port_to_c(command, storage); }

levelsim_tick to_c(const Tick& tick) {
  Storage unused;
  return port_to_c(tick, unused);
}

levelsim_output to_c(const Wake& wake, const Commands& commands, Storage& storage) {
  levelsim_output flat{};
  ToC mapper(storage);
  map_output(mapper, wake, commands, flat);
  return flat;
}

Problem from_c(const levelsim_input& flat, const World& world, Input& input) {
  FromC mapper(&world, nullptr);
  map_port(mapper, input, flat);
  return std::move(mapper.problem);
}

Problem from_c(const levelsim_command& flat, const World& world, Storage& storage, Command& command) {
  FromC mapper(&world, &storage);
  map_port(mapper, command, flat);
  return std::move(mapper.problem);
}

Problem from_c(const levelsim_tick& flat, Tick& tick) {
  FromC mapper(&Mapper::no_world(), nullptr);
  map_port(mapper, tick, flat);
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

Problem check(const Command& command, const World& world) {
  static constexpr levelsim_command unused{};
  RangeChecker checker(&world);
  map_port(checker, command, unused);
  return std::move(checker.problem);
}

}  // namespace levelsim::c
