#include "sim/driver/native/c_driver.h"

#include <fmt/format.h>

#include "levelsim/c/fields.h"

namespace levelsim::foreign {
namespace {

[[noreturn, gnu::cold]] void refuse_index(std::uint32_t index, const char* call, const char* noun) {
  throw misuse(call, fmt::format("{}: there is no {} {}", call, noun, index));
}

// The host that a C driver is given. No exception may pass through C, so the first failure waits here until
// the driver returns.
class CHost : public levelsim_host {
 public:
  CHost(DriverHost& host, std::uint32_t version)
      : levelsim_host{}, host_(host), description_(c::to_c(host.world, storage_)) {
    description_.version = version;  // a driver may hand the world to a manager of its own age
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
  static auto guarded(Self c_host, const Body& body) {
    const auto& self = static_cast<const CHost&>(*c_host);
    using Result = decltype(body(self.host_));
    try {
      if (!self.failure_) return body(self.host_);
    } catch (const Failure& failure) {
      self.failure_ = failure;
    }
    return Result();
  }

  static void submit(Self c_host, const levelsim_command& flat) {
    guarded(c_host, [&](DriverHost& host) {
      c::Storage storage;
      Command converted;
      if (const c::Problem problem = c::from_c(flat, host.world, storage, converted)) {
        const bool is_known = flat.kind >= 1 && flat.kind <= std::variant_size_v<Command>;
        const std::string_view name = is_known ? c::kind_of(converted).name : "command";
        throw misuse(name, located({}, name, *problem));
      }
      host.submit(converted);
    });
  }

  template <class Key, class Value>
  static Key checked(std::uint32_t index, const Table<Key, Value>& table, const char* call,
                     const char* noun) {
    if (!table.has(Key(index))) refuse_index(index, call, noun);
    return Key(index);
  }

  void offer_commands() {
    command = [](Self c_host, const levelsim_command* flat) {
      submit(c_host, flat != nullptr ? *flat : levelsim_command{});
    };
    read = [](Self c_host, std::uint32_t scene) {
      submit(c_host, {.kind = LEVELSIM_CMD_READ, .scene = scene});
    };
    unload = [](Self c_host, std::uint32_t scene) {
      submit(c_host, {.kind = LEVELSIM_CMD_UNLOAD, .scene = scene});
    };
    activate = [](Self c_host, std::uint32_t scene, std::int64_t budget_ns) {
      guarded(c_host, [&](DriverHost& host) {
        std::optional<Duration> limit;
        c::decode(budget_ns, limit);
        host.submit(host.activation(checked(scene, host.world.scenes, "work", "scene"), limit));
      });
    };
    need = [](Self c_host, std::uint32_t scene, std::uint32_t kind, std::uint32_t holder,
              std::uint32_t want) {
      submit(
          c_host,
          {.kind = LEVELSIM_CMD_NEED, .scene = scene, .holder = holder, .holder_kind = kind, .want = want});
    };
    fail = [](Self c_host, const char* message) {
      guarded(c_host, [&](DriverHost& /*host*/) {
        throw Failure(
            FindingKind::driver_crash, "fail",
            fmt::format("the driver gave up: {}", message != nullptr ? message : "it did not say why"),
            "Replay the run to see how it came to that.");
      });
    };
  }

  void offer_questions() {
    scene_state = [](Self c_host, std::uint32_t scene) {
      return guarded(c_host, [&](DriverHost& host) {
        return static_cast<std::uint32_t>(
            host.view.state(checked(scene, host.world.scenes, "scene_state", "scene")));
      });
    };
    wanted = [](Self c_host, std::uint32_t scene) {
      return guarded(c_host, [&](DriverHost& host) {
        return static_cast<std::uint32_t>(
            host.asked.greatest(checked(scene, host.world.scenes, "wanted", "scene")));
      });
    };
    player_count = [](Self c_host) {
      return guarded(c_host,
                     [](DriverHost& host) { return static_cast<std::uint32_t>(host.view.players().size()); });
    };
    player = [](Self c_host, std::uint32_t index) {
      return guarded(c_host, [&](DriverHost& host) {
        const PlayerId id = checked(index, host.view.players(), "player", "player");
        const GameView::Player& who = host.view.players()[id];
        const Point at = host.view.placed(id), authored = host.view.authored(id);
        return levelsim_player{{at.x, at.y, at.z},
                               {authored.x, authored.y, authored.z},
                               who.space.index(),
                               static_cast<std::uint32_t>(who.state)};
      });
    };
    distance = [](Self c_host, std::uint32_t who, std::uint32_t scene) {
      return guarded(c_host, [&](DriverHost& host) {
        const PlayerId id = checked(who, host.view.players(), "distance", "player");
        return host.view.distance(id, checked(scene, host.world.scenes, "distance", "scene"));
      });
    };
    in_volume = [](Self c_host, std::uint32_t who, std::uint32_t volume) {
      return guarded(c_host, [&](DriverHost& host) -> std::uint32_t {
        const PlayerId id = checked(who, host.view.players(), "in_volume", "player");
        return host.view.is_in_volume(id, checked(volume, host.world.volumes, "in_volume", "volume")) ? 1 : 0;
      });
    };
  }

  DriverHost& host_;
  c::Storage storage_;
  levelsim_world description_;
  mutable std::optional<Failure> failure_;
};

class CDriver final : public Driver {
 public:
  CDriver(const levelsim_driver& driver, DriverHost& host)
      : driver_(driver), host_(host), c_host_(host, driver.version), self_(driver.create(&c_host_)) {
    c_host_.throw_any_failure();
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
    host_.open(commands);
    const std::int64_t wake =
        driver_.tick(self_, &flat, inputs_.data(), static_cast<std::uint32_t>(inputs_.size()));
    host_.close();
    c_host_.throw_any_failure();
    return {Time(Duration(wake))};
  }

 private:
  levelsim_driver driver_;
  DriverHost& host_;
  CHost c_host_;
  void* self_;
  std::vector<levelsim_input> inputs_;
};

}  // namespace

std::unique_ptr<Driver> make_c_driver(const levelsim_driver& driver, DriverHost& host) {
  return std::make_unique<CDriver>(driver, host);
}

}  // namespace levelsim::foreign
