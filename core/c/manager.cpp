#include "levelsim/c/manager.h"

#include <cstring>

#include "c/work_orders.h"
#include "levelsim/manager.h"

namespace levelsim::c {
namespace {

levelsim_result outcome(levelsim_result result, std::string_view text, levelsim_error* error) {
  if (error != nullptr) error->text[text.copy(error->text, sizeof error->text - 1)] = '\0';
  return result;
}

levelsim_result check_call(bool has_arguments, std::uint32_t version, levelsim_error* error) {
  if (!has_arguments) return outcome(LEVELSIM_NULL_ARGUMENT, "an argument is null", error);
  if (version >= 1 && version <= LEVELSIM_C_VERSION) return outcome(LEVELSIM_OK, "", error);
  return outcome(LEVELSIM_BAD_VERSION,
                 "version " + std::to_string(version) +
                     " of the C interface is unknown: the newest here is " +
                     std::to_string(LEVELSIM_C_VERSION),
                 error);
}

template <class Value, class Flat>
levelsim_result fill_in_defaults(Flat* flat, std::uint32_t version, std::size_t size = sizeof(Flat)) {
  static const Value defaults{};
  static Storage storage;
  static const Flat flat_defaults = to_c(defaults, storage);
  const levelsim_result result = check_call(flat != nullptr, version, nullptr);
  if (result == LEVELSIM_OK) std::memcpy(flat, &flat_defaults, size);
  return result;
}

class Handle {
 public:
  Handle(World world, std::uint32_t version)
      : world_(std::move(world)),
        description_(to_c(world_, world_storage_)),
        atlas_(world_),
        driver_(make_manager(atlas_)),
        orders_(world_) {
    description_.version = version;
  }

  const levelsim_world& description() const { return description_; }

  Problem tick(const levelsim_tick& flat_tick, std::span<const levelsim_input> flat_inputs,
               levelsim_output& output) {
    Tick tick;
    if (Problem problem = from_c(flat_tick, tick)) return "tick." + *problem;
    if (last_ && (tick.now < last_->now || tick.game_now < last_->game_now)) return "tick: time went back";
    if (last_ && tick.client != last_->client) return "tick.client: it must be the same in every tick";
    if (Problem problem = read(flat_inputs, inputs_)) return problem;
    if (Problem problem = orders_.take(inputs_)) return problem;
    last_ = tick;
    commands_.clear();
    const Wake wake = driver_->tick(tick, inputs_, commands_);
    orders_.note(commands_);
    output_storage_.clear();
    output = to_c(wake, commands_, output_storage_);
    return {};
  }

 private:
  Problem read(std::span<const levelsim_input> flats, std::vector<Input>& inputs) const {
    inputs.clear();
    for (const levelsim_input& flat : flats) {
      if (const Problem problem = from_c(flat, world_, inputs.emplace_back()))
        return "inputs[" + std::to_string(inputs.size() - 1) + "]." + *problem;
    }
    return {};
  }

  const World world_;
  Storage world_storage_, output_storage_;
  levelsim_world description_;
  const Atlas atlas_;
  std::unique_ptr<Driver> driver_;
  WorkOrders orders_;
  std::optional<Tick> last_;
  std::vector<Input> inputs_;
  Commands commands_;
};

}  // namespace
}  // namespace levelsim::c

// A levelsim_manager is a Handle by another name.
namespace {

using levelsim::c::check_call;
using levelsim::c::Handle;
using levelsim::c::outcome;
using levelsim::c::Problem;

const Handle& handle_of(const levelsim_manager* manager) { return *reinterpret_cast<const Handle*>(manager); }

levelsim_result create_handle(const Problem& problem, levelsim::World& world, std::uint32_t version,
                              levelsim_manager** manager, levelsim_error* error) {
  if (problem) return outcome(LEVELSIM_BAD_WORLD, *problem, error);
  *manager = reinterpret_cast<levelsim_manager*>(new Handle(std::move(world), version));
  return LEVELSIM_OK;
}

}  // namespace

uint32_t levelsim_version() { return LEVELSIM_C_VERSION; }

levelsim_result levelsim_world_init(levelsim_world* world, uint32_t version) {
  const std::size_t size = version == 1 ? offsetof(levelsim_world, paddings) : sizeof *world;
  const levelsim_result result = levelsim::c::fill_in_defaults<levelsim::World>(world, version, size);
  if (result == LEVELSIM_OK) world->version = version;
  return result;
}

levelsim_result levelsim_scene_init(levelsim_scene* scene, uint32_t version) {
  return levelsim::c::fill_in_defaults<levelsim::Scene>(scene, version);
}

levelsim_result levelsim_volume_init(levelsim_volume* volume, uint32_t version) {
  return levelsim::c::fill_in_defaults<levelsim::Volume>(volume, version);
}

levelsim_result levelsim_manager_create(const levelsim_world* world, levelsim_manager** manager,
                                        levelsim_error* error) {
  if (manager != nullptr) *manager = nullptr;
  const bool has_arguments = world != nullptr && manager != nullptr;
  const levelsim_result result = check_call(has_arguments, has_arguments ? world->version : 0, error);
  if (result != LEVELSIM_OK) return result;
  levelsim::World copy;
  return create_handle(levelsim::c::from_c(*world, copy), copy, world->version, manager, error);
}

levelsim_result levelsim_manager_create_baked(const void* bytes, size_t size, uint32_t version,
                                              levelsim_manager** manager, levelsim_error* error) {
  if (manager != nullptr) *manager = nullptr;
  const levelsim_result result =
      check_call((bytes != nullptr || size == 0) && manager != nullptr, version, error);
  if (result != LEVELSIM_OK) return result;
  levelsim::World world;
  return create_handle(levelsim::c::unbake({static_cast<const char*>(bytes), size}, world), world, version,
                       manager, error);
}

void levelsim_manager_destroy(levelsim_manager* manager) { delete reinterpret_cast<Handle*>(manager); }

const levelsim_world* levelsim_manager_world(const levelsim_manager* manager) {
  return manager != nullptr ? &handle_of(manager).description() : nullptr;
}

levelsim_result levelsim_manager_tick(levelsim_manager* manager, const levelsim_tick* tick,
                                      const levelsim_input* inputs, uint32_t input_count,
                                      levelsim_output* output, levelsim_error* error) {
  if (output != nullptr) *output = {};
  const bool has_arguments =
      manager != nullptr && tick != nullptr && output != nullptr && (inputs != nullptr || input_count == 0);
  if (!has_arguments) return check_call(false, 0, error);
  const Problem problem = reinterpret_cast<Handle*>(manager)->tick(*tick, {inputs, input_count}, *output);
  return problem ? outcome(LEVELSIM_BAD_INPUT, *problem, error) : outcome(LEVELSIM_OK, "", error);
}
