#include "sim/driver/native/c_driver.h"

#include <fmt/format.h>

#include "levelsim/c/fields.h"

namespace levelsim::foreign {
namespace {

// The host that a C driver is given. No exception may pass through C, so the first failure waits here until
// the driver returns.
class CHost : public levelsim_host {
 public:
  explicit CHost(Desk& desk) : levelsim_host{}, desk_(desk), description_(c::to_c(desk.world, storage_)) {
    world = &description_;
    offer_commands();
    offer_questions();
  }

  void throw_any_failure() const {
    if (failure_) throw Failure(*failure_);
  }

 private:
  using Self = const levelsim_host*;

  template <class Body>
  static auto guarded(Self host, const Body& body) {
    const auto& self = static_cast<const CHost&>(*host);
    using Result = decltype(body(self.desk_));
    try {
      if (!self.failure_) return body(self.desk_);
    } catch (const Failure& failure) {
      self.failure_ = failure;
    }
    return Result();
  }

  static void submit(Self host, const levelsim_command& flat) {
    guarded(host, [&](Desk& desk) {
      c::Storage storage;
      Command converted;
      if (const c::Problem problem = c::from_c(flat, desk.world, storage, converted)) {
        const bool is_known = flat.kind >= 1 && flat.kind <= std::variant_size_v<Command>;
        const std::string_view name = is_known ? c::kind_of(converted).name : "command";
        throw misuse(name, located({}, name, *problem));
      }
      desk.submit(converted);
    });
  }

  template <class Key, class Value>
  static Key checked(std::uint32_t index, const Table<Key, Value>& table, const char* call,
                     const char* noun) {
    if (!table.has(Key(index))) throw misuse(call, fmt::format("{}: there is no {} {}", call, noun, index));
    return Key(index);
  }

  void offer_commands() {
    command = [](Self host, const levelsim_command* flat) {
      submit(host, flat != nullptr ? *flat : levelsim_command{});
    };
    read = [](Self host, std::uint32_t scene) { submit(host, {.kind = LEVELSIM_CMD_READ, .scene = scene}); };
    unload = [](Self host, std::uint32_t scene) {
      submit(host, {.kind = LEVELSIM_CMD_UNLOAD, .scene = scene});
    };
    activate = [](Self host, std::uint32_t scene, std::int64_t budget_ns) {
      guarded(host, [&](Desk& desk) {
        std::optional<Duration> limit;
        c::decode(budget_ns, limit);
        desk.submit(desk.activation(checked(scene, desk.world.scenes, "work", "scene"), limit));
      });
    };
    need = [](Self host, std::uint32_t scene, std::uint32_t kind, std::uint32_t holder, std::uint32_t want) {
      submit(
          host,
          {.kind = LEVELSIM_CMD_NEED, .scene = scene, .holder = holder, .holder_kind = kind, .want = want});
    };
    fail = [](Self host, const char* message) {
      guarded(host, [&](Desk& /*desk*/) {
        throw Failure(
            FindingKind::driver_crash, "fail",
            fmt::format("the driver gave up: {}", message != nullptr ? message : "it did not say why"),
            "Replay the run to see how it came to that.");
      });
    };
  }

  void offer_questions() {
    scene_state = [](Self host, std::uint32_t scene) {
      return guarded(host, [&](Desk& desk) {
        return static_cast<std::uint32_t>(
            desk.view.state(checked(scene, desk.world.scenes, "scene_state", "scene")));
      });
    };
    wanted = [](Self host, std::uint32_t scene) {
      return guarded(host, [&](Desk& desk) {
        return static_cast<std::uint32_t>(
            desk.asked.greatest(checked(scene, desk.world.scenes, "wanted", "scene")));
      });
    };
    player_count = [](Self host) {
      return guarded(host, [](Desk& desk) { return static_cast<std::uint32_t>(desk.view.players().size()); });
    };
    player = [](Self host, std::uint32_t index) {
      return guarded(host, [&](Desk& desk) {
        const PlayerId id = checked(index, desk.view.players(), "player", "player");
        const GameView::Player& who = desk.view.players()[id];
        const Point at = desk.view.placed(id), authored = desk.view.authored(id);
        return levelsim_player{{at.x, at.y, at.z},
                               {authored.x, authored.y, authored.z},
                               who.space.index(),
                               static_cast<std::uint32_t>(who.state)};
      });
    };
    distance = [](Self host, std::uint32_t who, std::uint32_t scene) {
      return guarded(host, [&](Desk& desk) {
        const PlayerId id = checked(who, desk.view.players(), "distance", "player");
        return desk.view.distance(id, checked(scene, desk.world.scenes, "distance", "scene"));
      });
    };
    in_volume = [](Self host, std::uint32_t who, std::uint32_t volume) {
      return guarded(host, [&](Desk& desk) -> std::uint32_t {
        const PlayerId id = checked(who, desk.view.players(), "in_volume", "player");
        return desk.view.is_in_volume(id, checked(volume, desk.world.volumes, "in_volume", "volume")) ? 1 : 0;
      });
    };
  }

  Desk& desk_;
  c::Storage storage_;
  levelsim_world description_;
  mutable std::optional<Failure> failure_;
};

class CDriver final : public Driver {
 public:
  CDriver(const levelsim_driver& driver, Desk& desk)
      : driver_(driver), desk_(desk), host_(desk), self_(driver.create(&host_)) {
    host_.throw_any_failure();
  }
  CDriver(const CDriver&) = delete;
  CDriver& operator=(const CDriver&) = delete;
  ~CDriver() override {
    if (driver_.destroy != nullptr) driver_.destroy(self_);
  }

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    inputs_.clear();
    for (const Input& input : inputs) inputs_.push_back(c::to_c(input));
    const levelsim_tick flat = c::to_c(tick);
    desk_.open(commands);
    const std::int64_t wake =
        driver_.tick(self_, &flat, inputs_.data(), static_cast<std::uint32_t>(inputs_.size()));
    desk_.close();
    host_.throw_any_failure();
    return {Time(Duration(wake))};
  }

 private:
  levelsim_driver driver_;
  Desk& desk_;
  CHost host_;
  void* self_;
  std::vector<levelsim_input> inputs_;
};

}  // namespace

std::unique_ptr<Driver> make_c_driver(const levelsim_driver& driver, Desk& desk) {
  return std::make_unique<CDriver>(driver, desk);
}

}  // namespace levelsim::foreign
