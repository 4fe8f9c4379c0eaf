#include "sim/report/timeline/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/report/story.h"

namespace levelsim::timeline {
namespace {

std::string block_text(Awaited awaited, std::string_view on) {
  switch (awaited) {
    case Awaited::ready: return "waiting until the world is ready";
    case Awaited::participant: return fmt::format("waiting for {} to report", on);
    case Awaited::scene: return fmt::format("waiting for scene {}", on);
    case Awaited::game_time: return "waiting for game time";
    default: return fmt::format("waiting for the condition at {}", on);
  }
}

}  // namespace

SceneId Frames::dearest_scene() const {
  const auto dearest = std::ranges::max_element(
      causes, {}, [](const Cause& cause) { return std::pair(static_cast<bool>(cause.scene), cause.cost); });
  return dearest == causes.end() ? SceneId() : dearest->scene;
}

class Recorder::MachineRecorder {
 public:
  MachineRecorder(const Setup& setup, std::string_view peer)
      : world_(setup.world),
        machine_{std::string(peer), setup.platform.frame.budget(), setup.platform.memory},
        states_(world_.scenes.size()),
        needed_by_(world_.scenes.size()),
        offsets_(world_.levels.size()) {}

  void record(const Event& event, const Names& names) {
    event_ = &event;
    names_ = &names;
    now_ = std::max(now_, event.time);
    if (event.peer && machine_.absences.empty())
      machine_.absences.push_back({Time(), now_, "has not joined yet"});
    std::visit([this](const auto& what) { this->on(what); }, event.what);
  }

  Machine take(Time end, std::optional<Ending> ending) {
    now_ = end;
    for (const auto& [key, index] : open_) {
      Wait& wait = machine_.waits[index];
      const bool is_for_ever =
          ending && (ending != Ending::settled || wait.is_ticket || lasting_.contains(key));
      wait.until = end;
      wait.outcome = is_for_ever ? WaitOutcome::never : WaitOutcome::cut_short;
    }
    for (Frames& frames : machine_.frames) {
      if (!frames.is_hitch || !is_hidden_in_game(frames)) continue;
      frames.is_load_time = true;
      frames.is_hitch = false;
    }
    std::ranges::stable_sort(machine_.frames, {}, &Frames::at);
    return std::move(machine_);
  }

 private:
  // Who waits, and on what: a ticket's phase, or a text.
  using WaitKey = std::pair<std::string, std::string>;
  static constexpr const char *pausing = "holding a pause", *arriving = "waiting to arrive",
                              *loading_file = "loading in the background";

  // One of a real game's levels.
  struct Copy {
    SceneId scene;
    bool hides_change = false;  // nobody plays while it comes or goes
  };

  template <class Other>
  void on(const Other& /*e*/) {}

  void on(const ev::Machine& e) {
    if (e.rate > 0 && e.rate <= INT32_MAX / 4) machine_.budget = FrameSpec{static_cast<int>(e.rate)}.budget();
    machine_.ceiling = e.memory.count > 0 ? std::optional(e.memory) : std::nullopt;
  }
  void on(const ev::Frames& e) {
    if (e.count <= 0) return;
    const bool is_load_time = is_behind_loading_screen(e);
    const bool overflows = e.length > (never - e.start) / e.count;
    Frames& frames = machine_.frames.emplace_back(Frames{e.start,
                                                         overflows ? now_ : e.start + e.length * e.count,
                                                         e.count,
                                                         e.cost,
                                                         is_load_time,
                                                         !is_load_time && e.cost > machine_.budget,
                                                         {e.causes.begin(), e.causes.end()}});
    if (const SceneId scene = frames.dearest_scene(); scene && frames.is_hitch)
      frames.needed_by = text(needed_by_[scene]);
  }
  void on(const ev::Memory& e) { machine_.memory.push_back({now_, e.bytes.count}); }
  void on(const ev::PhaseBegan& e) { machine_.phases.push_back({now_, e.phase}); }
  void on(const ev::VolumeSwitched& e) { machine_.volumes.push_back({now_, e.volume, e.enabled}); }
  void on(const ev::Placed& e) { offsets_[e.level] = e.offset; }

  void on(const ev::LoadRequested& e) { enter_unless_resident(e.scene, SceneState::loading); }
  void on(const ev::Loaded& e) { enter_unless_resident(e.scene, SceneState::loaded); }
  void on(const ev::LoadFailed& e) { enter_unless_resident(e.scene, SceneState::failed); }
  void on(const ev::LoadCancelled& e) { enter_unless_resident(e.scene, SceneState::unloaded); }
  void on(const ev::Activating& e) { enter(e.scene, SceneState::activating); }
  void on(const ev::Active& e) { enter(e.scene, SceneState::active); }
  void on(const ev::Inactive& e) { enter(e.scene, SceneState::deactivating); }
  void on(const ev::Dormant& e) { enter(e.scene, SceneState::loaded); }
  void on(const ev::Unloaded& e) { enter(e.scene, SceneState::unloaded); }
  void on(const ev::Needed& e) { needed_by_[e.scene] = e.kind == Holder::Kind::player ? e.holder : Name(); }

  void on(const ev::Arriving& e) {
    close({text(e.who), arriving}, WaitOutcome::cut_short);
    open({text(e.who), arriving}, false);
    place(e.who, Presence::arriving, e.space, Leg::standing(e.at, now_));
  }
  void on(const ev::Joined& e) { land(e.who, {e.space, e.at}); }
  void on(const ev::Arrived& e) { land(e.who, {e.space, e.at}); }
  void on(const ev::Moved& e) {
    place(e.who, Presence::standing, e.space, {e.from, e.to, now_, std::max(now_, e.until)});
  }
  void on(const ev::Died& e) { remove(e.who); }
  void on(const ev::Left& e) { remove(e.who); }

  void on(const ev::WaitOpened& e) { open(ticket(e.who, e.phase), true); }
  void on(const ev::WaitClosed& e) {
    close(ticket(e.who, e.phase), e.how == WaitEnd::reported  ? WaitOutcome::done
                                  : e.how == WaitEnd::timeout ? WaitOutcome::timeout
                                                              : WaitOutcome::cut_short);
  }
  void on(const ev::HandlerEnded& e) {
    if (const auto wait = open_.find(ticket(e.who, e.phase)); wait != open_.end())
      machine_.waits[wait->second].text += e.threw ? ": its handler threw" : ": its handler returned";
  }
  void on(const ev::Blocked& e) { open({text(e.who), block_text(e.awaited, text(e.on))}, false); }
  void on(const ev::Unblocked& e) {
    close({text(e.who), block_text(e.awaited, text(e.on))}, WaitOutcome::done);
  }
  void on(const ev::Paused& e) {
    Wait& wait = open({text(e.who), pausing}, false);
    wait.is_pause = true;
    wait.text += place_text(e.where);
  }
  void on(const ev::Resumed& e) { close({text(e.who), pausing}, WaitOutcome::done); }

  void on(const ev::Temporary& e) {
    const WaitKey key{text(e.state), "holding"};
    if (Wait* begun = hold(key, e.holds)) begun->text += place_text(e.where);
    lasting_.insert(key);
  }

  void on(const ev::Acted& /*e*/) { add_step(false); }
  void on(const ev::Connected& /*e*/) {
    add_step(false);
    if (event_->peer) machine_.absences.back().until = std::min(machine_.absences.back().until, now_);
  }
  void on(const ev::Disconnected& e) {
    constexpr EnumMap<Parting, std::string_view> texts{
        spelt("has left the game", "was kicked out of the game", "lost its host, which shut down",
              "lost its connection")};
    add_step(false);
    if (event_->peer && machine_.absences.back().until != never)
      machine_.absences.push_back({now_, never, std::string(texts[e.why])});
  }
  void on(const ev::Logged& /*e*/) {
    machine_.log.push_back({now_, false, happening_text(event_->what, world_, *names_)});
  }
  void on(const ev::FaultInjected& /*e*/) { add_step(true); }
  void on(const ev::Partitioned& /*e*/) { add_step(true); }

  void on(const ev::PowerCut& /*e*/) {
    for (const SceneId scene : states_.ids()) enter(scene, SceneState::unloaded);
    for (const Name who : std::set(present_)) remove(who);
    for (const auto& [key, index] : open_) finish_wait(index, WaitOutcome::cut_short);
    open_.clear();
    std::set<VolumeId> switched;
    for (const VolumeChange& change : machine_.volumes) switched.insert(change.volume);
    for (const VolumeId volume : switched)
      machine_.volumes.push_back({now_, volume, world_.volumes[volume].enabled});
    machine_.memory.push_back({now_, 0});
  }

  // The screen is still up in the frame in which the game becomes ready, and a save is restored behind it.
  bool is_behind_loading_screen(const ev::Frames& frames) const {
    const std::vector<PhaseChange>& phases = machine_.phases;
    if (!phases.empty() && world_.flow.is_load_time(phases.back().phase)) return true;
    const bool ends_load = frames.count == 1 && phases.size() > 1 && frames.start == phases.back().at &&
                           phases[phases.size() - 2].phase != Phase::boot;
    return world_.flow.loading_screen &&
           (ends_load || std::ranges::count(frames.causes, WorkKind::restore, &Cause::work) > 0);
  }

  // A real game, whose scenes are named by their files.

  void on(const ev::LevelAdded& e) {
    if (e.main || e.holds_player) hidden_.emplace_back(now_, now_);
    const SceneId scene = scene_called(e.level);
    if (!scene) return;
    copies_[e.copy] = {scene, e.main || e.holds_player};
    enter(scene, SceneState::active);
  }
  void on(const ev::LevelRemoved& e) {
    const auto copy = copies_.extract(e.copy);
    if (!copy) return;
    const SceneId scene = copy.mapped().scene;
    if (copy.mapped().hides_change) hidden_.emplace_back(now_, now_);
    if (std::ranges::none_of(copies_, [scene](const auto& other) { return other.second.scene == scene; }))
      enter(scene, SceneState::unloaded);
  }
  void on(const ev::FileRequested& e) {
    const SceneId scene = scene_called(e.file);
    if (scene && states_[scene] != SceneState::active && states_[scene] != SceneState::loading) {
      enter(scene, SceneState::loading);
    } else {
      open({text(e.file), loading_file}, false).text += place_text(e.where);
    }
  }
  void on(const ev::FileLoaded& e) {
    if (const SceneId scene = scene_called(e.file); scene && states_[scene] == SceneState::loading) {
      enter(scene, e.failed ? SceneState::failed : SceneState::loaded);
    } else {
      close({text(e.file), loading_file}, WaitOutcome::done);
    }
  }
  void on(const ev::Covered& e) {
    hold(obstacle_key(Obstacle::covered), false);
    if (Wait* begun = hold(obstacle_key(Obstacle::covered), static_cast<bool>(e.object)))
      begun->text += " by " + text(e.object) + place_text(e.where);
  }
  void on(const ev::Halted& e) {
    for (const auto& [obstacle, holds] :
         {std::pair(Obstacle::paused, e.paused && !e.frozen), {Obstacle::frozen, e.frozen}}) {
      if (Wait* begun = hold(obstacle_key(obstacle), holds)) begun->is_pause = true;
    }
  }
  void on(const ev::Stuck& e) {
    // The player may have given up on something of which no other event tells.
    hold(obstacle_key(e.obstacle), true);
    lasting_.insert(obstacle_key(e.obstacle));
    add_step(true);
  }
  void on(const ev::PlayerSeen& e) {
    if (e.jumped) hidden_.emplace_back(now_, now_);
    for (const Name who : std::set(present_)) {
      if (who != e.who) remove(who);
    }
    if (e.who) land(e.who, {open_world, e.at});
  }
  void on(const ev::Booted& /*e*/) { hidden_.emplace_back(Time(), now_); }
  void on(const ev::Counted& e) { machine_.objects.push_back({now_, e.objects}); }
  void on(const ev::Played& /*e*/) { add_step(false); }
  void on(const ev::Crossed& /*e*/) { add_step(false); }
  void on(const ev::GameQuit& /*e*/) { add_step(false); }
  void on(const ev::GameError& /*e*/) { add_step(true); }
  void on(const ev::EngineFailed& /*e*/) { add_step(true); }

  static WaitKey obstacle_key(Obstacle obstacle) {
    constexpr EnumMap<Obstacle, std::string_view> texts{spelt(
        "without a scene", "covered", "with nothing to do", "at time scale 0", "paused", "unable to move")};
    const char* who = obstacle == Obstacle::covered    ? "screen"
                      : obstacle == Obstacle::immobile ? "player"
                                                       : "game";
    return {who, std::string(texts[obstacle])};
  }

  SceneId scene_called(Name file) const {
    const auto scene = std::ranges::find(world_.scenes, text(file), &Scene::name);
    return scene == world_.scenes.end() ? SceneId()
                                        : SceneId(static_cast<std::size_t>(scene - world_.scenes.begin()));
  }

  // Whether it is at a change of scene, or behind a cover or a pause. An engine spreads a change over a few
  // frames.
  bool is_hidden_in_game(const Frames& frames) const {
    const Duration margin = machine_.budget * 5 / 2;
    const auto touches = [&](Time from, Time until) {
      return from <= frames.until + margin && until >= frames.at - margin;
    };
    const auto hides = [&](const Wait& wait) {
      return (wait.is_pause || wait.who == obstacle_key(Obstacle::covered).first) &&
             touches(wait.at, wait.until);
    };
    return !hidden_.empty() &&
           (std::ranges::any_of(
                hidden_, [&](const auto& stretch) { return touches(stretch.first, stretch.second); }) ||
            std::ranges::any_of(machine_.waits, hides));
  }

  std::string place_text(Name where) const { return where ? " (" + text(where) + ")" : ""; }
  std::string text(Name name) const { return std::string((*names_)[name]); }

  void enter(SceneId scene, SceneState state) {
    const SceneState before = std::exchange(states_[scene], state);
    if (state == before) return;
    machine_.scenes.push_back({now_, scene, state});
    if (state != SceneState::loading && before != SceneState::loading) return;
    const std::int64_t depth = machine_.queue.empty() ? 0 : machine_.queue.back().value;
    machine_.queue.push_back({now_, depth + (state == SceneState::loading ? 1 : -1)});
  }
  // A second copy of a scene is not drawn.
  void enter_unless_resident(SceneId scene, SceneState state) {
    if (states_[scene] < SceneState::loaded || states_[scene] == SceneState::failed) enter(scene, state);
  }

  void place(Name who, Presence presence, SpaceId space, const Leg& leg) {
    if (!space) space = open_world;
    const LevelId level = world_.spaces[space].level;
    machine_.legs.push_back(
        {now_, text(who), presence, space, level ? leg.moved(offsets_[level] * -1) : leg});
    present_.insert(who);
  }
  void land(Name who, Place where) {
    close({text(who), arriving}, WaitOutcome::done);
    place(who, Presence::standing, where.space, Leg::standing(where.point, now_));
  }
  void remove(Name who) {
    close({text(who), arriving}, WaitOutcome::cut_short);
    place(who, Presence::absent, open_world, Leg::standing({}, now_));
    present_.erase(who);
  }

  WaitKey ticket(Name who, Phase phase) const { return {text(who), fmt::format("in {}", name_of(phase))}; }
  Wait& open(const WaitKey& key, bool is_ticket) {
    open_.emplace(key, machine_.waits.size());
    return machine_.waits.emplace_back(Wait{now_, now_, key.first, is_ticket, {}, key.second});
  }
  // For a state that holds or does not. Returns its wait if that begins now.
  Wait* hold(const WaitKey& key, bool holds) {
    if (!holds) close(key, WaitOutcome::done);
    return holds && !open_.contains(key) ? &open(key, false) : nullptr;
  }
  void close(const WaitKey& key, WaitOutcome outcome) {
    const auto oldest = open_.lower_bound(key);
    if (oldest == open_.end() || oldest->first != key) return;
    finish_wait(oldest->second, outcome);
    open_.erase(oldest);
  }
  void finish_wait(std::size_t index, WaitOutcome outcome) {
    machine_.waits[index].until = now_;
    machine_.waits[index].outcome = outcome;
    machine_.waits[index].is_open = false;
  }

  void add_step(bool is_fault) {
    machine_.steps.push_back({now_, is_fault, happening_text(event_->what, world_, *names_)});
  }

  const World& world_;
  Machine machine_;
  Table<SceneId, SceneState> states_;
  Table<SceneId, Name> needed_by_;
  Table<LevelId, Point> offsets_;
  std::set<Name> present_;
  std::multimap<WaitKey, std::size_t> open_;  // to indices of waits
  std::set<WaitKey> lasting_;                 // those that go on for ever if they are open at the end
  std::map<std::int64_t, Copy> copies_;
  std::vector<std::pair<Time, Time>> hidden_;  // a real game's boot, and its changes of scene
  Time now_;
  const Event* event_ = nullptr;  // these two last for one call of `record`
  const Names* names_ = nullptr;
};

Recorder::Recorder(const Setup& setup) : setup_(setup) {
  machines_.emplace(Name(), std::make_unique<MachineRecorder>(setup, ""));
}

Recorder::~Recorder() = default;

void Recorder::on(const Event& event, const Names& names) {
  std::unique_ptr<MachineRecorder>& machine = machines_[event.peer];
  if (!machine) machine = std::make_unique<MachineRecorder>(setup_, names[event.peer]);
  machine->record(event, names);
  run_.end = std::max(run_.end, event.time);
  if (const auto* ended = std::get_if<ev::Ended>(&event.what); ended != nullptr && !event.peer)
    run_.ending = ended->how;
}

Run Recorder::take() {
  for (const auto& [peer, machine] : machines_) run_.machines.push_back(machine->take(run_.end, run_.ending));
  std::ranges::sort(run_.machines, {}, &Machine::peer);
  return std::move(run_);
}

}  // namespace levelsim::timeline
