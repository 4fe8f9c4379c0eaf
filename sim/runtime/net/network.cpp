#include "sim/runtime/net/network.h"

#include <utility>

#include "sim/runtime/frame_loop.h"

namespace levelsim {

// Gives a machine streams of its own, so that one more draw on one machine shifts nothing on another.
class OwnStreams final : public ChoiceSource {
 public:
  OwnStreams(ChoiceSource& source, std::string_view machine)
      : source_(source), prefix_(std::string(machine) + "/") {}

  StreamId stream(std::string_view name) override { return source_.stream(prefix_ + std::string(name)); }
  std::uint64_t answer(const Question& question) override { return source_.answer(question); }
  void mark_step(StreamId stream) override { source_.mark_step(stream); }
  bool has_recorded(std::string_view name) const override {
    return source_.has_recorded(prefix_ + std::string(name));
  }

 private:
  ChoiceSource& source_;
  std::string prefix_;
};

// Names the machine in each event, and keeps back those of a frame whose turn has not come.
class PeerEvents final : public EventSink {
 public:
  PeerEvents(EventSink& sink, Name peer) : sink_(sink), peer_(peer) {}

  void on(const Event& event) override {
    Event& named = held_.emplace_back(event);
    named.peer = peer_;
    // Frames are over, and their causes last only for the call.
    if (!is_holding_ || std::holds_alternative<ev::Frames>(event.what)) {
      sink_.on(named);
      held_.pop_back();
    }
  }
  void hold() { is_holding_ = true; }
  void release() {
    is_holding_ = false;
    for (const Event& event : held_) sink_.on(event);
    held_.clear();
  }

 private:
  EventSink& sink_;
  Name peer_;
  std::vector<Event> held_;
  bool is_holding_ = true;
};

namespace {

ev::Machine describe_machine(const Platform& platform, Names& names) {
  std::string assumed;
  for (const WorkKind work : all_of<WorkKind>()) {
    if (platform.assumed[work]) assumed.append(assumed.empty() ? "" : " ").append(name_of(work));
  }
  const auto name = [&](std::string_view text) { return text.empty() ? Name{} : names.intern(text); };
  return {name(platform.name), platform.frame.rate, platform.frame.base, platform.memory.value_or(Bytes{}),
          name(assumed)};
}

void vary_disk(DiskSpec& disk, FaultInjector& faults) {
  std::int64_t slower = 1, faster = 1;
  if (faults.strikes(Fault::slow_client)) {
    slower += faults.strength(Fault::slow_client, 9);
  } else if (faults.strikes(Fault::fast_client)) {
    faster += faults.strength(Fault::fast_client, 19);
  }
  disk.latency = disk.latency * slower / faster;
  for (std::optional<Bytes>* rate : {&disk.bandwidth, &disk.decompression}) {
    if (*rate) *rate = Bytes{std::max<std::int64_t>((*rate)->count * faster / slower, 1)};
  }
}

}  // namespace

struct Network::Client {
  Client(const Context& host, EventSink& sink, std::string_view player, const Platform& own_platform)
      : name(host.names.intern(player)),
        platform(own_platform),
        options{.faults = host.stage == RunStage::playing ? host.options.faults : FaultRates{},
                .skip_idle_frames = host.options.skip_idle_frames,
                .make_driver = host.options.make_driver},
        choices(host.choices, player),
        events(sink, name),
        context(host.setup, choices, host.names, events, options, &platform) {}

  Name name;
  Platform platform;
  RunOptions options;
  OwnStreams choices;
  PeerEvents events;
  Context context;
  std::optional<FrameLoop> machine;
  ClientStatus status;
  Time cut_until;
};

Network::Network(FrameLoop& host, EventSink& sink) : host_(host), sink_(sink) {
  host.context().network = this;
}

Network::~Network() = default;

FrameLoop& Network::machine(MachineId id) const {
  return id == host_machine ? host_ : client(id).machine.value();
}

Name Network::name(MachineId machine) const {
  return machine == host_machine ? host_.context().names.intern(host_name) : client(machine).name;
}

MachineId Network::find(std::string_view player) const {
  const auto found = by_name_.find(player);
  return found == by_name_.end() ? MachineId{} : found->second;
}

MachineId Network::machine_for(std::string_view player, const Platform* platform) {
  const std::string quoted = "'" + std::string(player) + "'";
  if (const MachineId known = find(player)) {
    if (platform != nullptr && platform->name != client(known).platform.name)
      throw Misuse(quoted + " has joined before on another platform, and keeps the machine that it had");
    return known;
  }
  Context& host = host_.context();
  Simulation& simulation = host_.simulation();
  if (simulation.players().find(player))
    throw Misuse(quoted + " has played on the host, so it cannot be remote");
  Participants::check_name(player, "remote player", /*is_networked=*/true);
  if (simulation.participants().find(player))
    throw Misuse("a participant is called " + quoted + ", so a remote player cannot have that name");
  if (clients_.size() == max_clients)
    throw Misuse("a run can have " + std::to_string(max_clients) + " remote players at most");

  Client& made = *clients_.emplace_back(
      std::make_unique<Client>(host, sink_, player, platform != nullptr ? *platform : host.setup.platform));
  const MachineId id(clients_.size());
  by_name_.emplace(player, id);
  visits_.grow_to(id);
  Context& context = made.context;
  context.network = this;
  context.machine = id;
  context.is_networked = host.is_networked = true;
  context.journal.begin_frame(host_.now(), 0);
  context.journal.emit(describe_machine(made.platform, host.names));
  vary_disk(made.platform.disk, context.hardware.faults);
  made.machine.emplace(context);
  Scenes& scenes = reach(id).scenes();
  for (const auto& [volume, enabled] : simulation.scenes().switched_volumes())
    scenes.follow_switch(volume, enabled);
  return id;
}

Simulation& Network::look(MachineId machine) {
  if (machine != host_machine) this->machine(machine).skip_to(host_.now());
  return this->machine(machine).simulation();
}

Simulation& Network::reach(MachineId machine) {
  Simulation& simulation = look(machine);
  if (machine == host_machine) return simulation;
  Context& context = client(machine).context;
  host_.context().accepts_work();
  context.stage = host_.context().stage;
  expect(machine, context.clock.now());
  return simulation;
}

void Network::on_host(Callback callback) {
  if (is_hosts_turn()) return callback();
  host_.context().scheduler.soon(std::move(callback));
  wake_host();
}

void Network::finish() {
  for (const MachineId id : machines()) {
    if (id == host_machine) continue;
    look(id).finish();
    expect(id, machine(id).now());
  }
}

Peers& Network::peers(MachineId machine) { return this->machine(machine).simulation().peers(); }

void Network::cut(MachineId client, Time until) {
  this->client(client).cut_until = std::max(cut_until(client), until);
}

Time Network::cut_until(MachineId client) const { return this->client(client).cut_until; }

void Network::expect(MachineId machine, Time arrival) {
  wake(machine, arrival);
  if (machine == host_machine) return;
  ClientStatus status = client(machine).status;
  status.busy = status.restless = true;
  set_status(machine, status);
}

void Network::set_status(MachineId id, ClientStatus status) {
  const ClientStatus old = std::exchange(client(id).status, status);
  ClientCounts& all = host_.context().clients;
  const auto change = [](bool from, bool to) { return static_cast<int>(to) - static_cast<int>(from); };
  all.busy += change(old.busy, status.busy);
  all.restless += change(old.restless, status.restless);
  all.moving += change(old.moving, status.moving);
  all.changing_phase += change(old.changing_phase, status.changing_phase);
  all.overdue += change(old.overdue, status.overdue);
}

void Network::wake(MachineId id, Time time, bool is_due) {
  // The running machine says when it is next due at the end of its frame.
  if (time == never || id == running_) return;
  Visit& visit = visits_[id];
  const Time at = machine(id).first_frame_at(time);
  if (at > visit.at) return;
  agenda_.erase({visit.at, id});
  visit = {at, is_due || (at == visit.at && visit.is_due)};
  agenda_.emplace(at, id);
}

// A frame of the host that starts with this one has been played already.
void Network::wake_host() { wake(host_machine, machine(running_).now() + 1ns); }

Time Network::play_client_frame(MachineId id) {
  Client& playing = client(id);
  const Time start = playing.context.clock.now();
  const std::int64_t emitted = playing.context.journal.emitted();
  playing.events.release();
  ClientStatus status;
  const Time next_change = machine(id).play_client_frame(status);
  playing.events.hold();
  // The script may be waiting for what has happened here.
  if (status != playing.status || playing.context.journal.emitted() != emitted)
    wake(host_machine, start + 1ns);
  set_status(id, status);
  return next_change;
}

void Network::play_out() {
  running_ = {};
  wake(host_machine, host_.now());
  while (true) {
    const auto [at, id] = agenda_.extract(agenda_.begin()).value();
    const bool was_due = std::exchange(visits_[id], {}).is_due;
    running_ = id;
    machine(id).skip_to(at);
    Time next_change;
    if (id == host_machine) {
      const FrameLoop::NextFrame next = host_.play_host_frame();
      if (next.ending) return end(*next.ending, next.pending);
      next_change = next.next_change;
    } else {
      next_change = play_client_frame(id);
    }
    running_ = {};
    wake(id, next_change);
    // The first idle frame reports the frames before it, so it is played in its turn and not skipped later.
    if (was_due) wake(id, at, /*is_due=*/false);
  }
}

// All machines idle on to about one time, so that the host's `ended` is the last event.
void Network::end(Ending how, bool pending) {
  if (clients_.empty()) return host_.end(how, pending);
  std::vector<std::pair<Time, MachineId>> order;
  const auto sort_by_time = [&] {
    order.clear();
    for (const MachineId id : machines()) order.emplace_back(machine(id).now(), id);
    std::ranges::sort(order);
  };
  const Time last_played = host_.last_frame_start();
  for (const MachineId id : machines()) machine(id).skip_to(last_played);
  sort_by_time();
  const Time latest = order.back().first;
  for (const auto& [time, id] : order) {
    if (id != host_machine) client(id).events.release();
    machine(id).skip_to(latest + 1ns);
  }
  sort_by_time();
  for (const auto& [time, id] : order) {
    if (id != host_machine) machine(id).end(how, pending);
  }
  host_.skip_to(order.back().first);
  host_.end(how, pending);
}

}  // namespace levelsim
