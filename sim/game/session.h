#pragma once

#include <map>
#include <set>

#include "sim/check/game/calm_play.h"
#include "sim/game/frame_costs.h"
#include "sim/runtime/machine/fault_injector.h"

namespace levelsim::game {

// Thrown once the game has quit, crashed or hung, to end whatever is playing it.
struct GameOver {};

struct SessionOptions {
  std::int64_t seed = 0;  // of the game's own random numbers
  bool slows_loads = false;
  FaultRates faults;
  bool is_clean = false;  // as in Start
};

// One run of a real game. It owns the clock and the end of every load, and turns the engine's reports into
// events. Whatever lets the engine run may throw GameOver.
class Session final : private EventSink {
 public:
  // The game is at rest when nothing has changed for this long.
  static constexpr Duration quiet_time = 1200ms;

  struct Entry {
    Control trigger;
    Point at;
    std::int64_t frame = 0;
  };
  // Each only grows, so that two of them tell what has happened in between.
  struct Counts {
    std::int64_t changes = 0;      // of anything that rest depends on
    std::int64_t transitions = 0;  // levels that came or went, loads, and fades to opaque
    std::int64_t jumps = 0;        // the player appeared, vanished or was put somewhere else
  };

  Session(const Game& game, const check::CalmPlay& calm, SessionOptions options, ChoiceSource& choices,
          Names& names, EventSink& sink);

  // Calls `play` after the first frame, and ends the run.
  void run(const std::function<void()>& play);

  // Goes with the next command.
  void order(Order order) { orders_.push_back(std::move(order)); }
  // These pass no time.
  Answer ask(Order order);
  std::vector<Control> controls();

  // Lets the game run until `is_done`, which is asked after each report, and returns whether it came to that.
  // An engine need not report while nothing changes, except when the game comes to rest.
  bool wait(Duration limit, const std::function<bool()>& is_done = {}, Duration between_looks = 100ms);
  // Also waits for a while if there is nothing to do yet.
  bool wait_for_rest();
  // A step disturbs the rest, whether or not anything is seen to come of it.
  void disturb() { quiet_since_ = frame(); }
  // If the player is elsewhere in the next report, it was put there.
  void expect_jump() { expects_jump_ = true; }
  // Faults stop, and loads are as quick as the disk.
  void settle();
  // The player is looking for a way out, which quitting is not.
  void ignore_quit_for(Duration time) { ignores_quit_until_ = frame() + frames_in(time); }

  template <class What>
  void emit(const What& what) {
    journal_.emit(what);
  }
  Name name(std::string_view text) { return text.empty() ? Name() : journal_.names().intern(text); }

  const Game& game() const { return game_; }
  const check::CalmPlay& calm() const { return calm_; }
  const check::GameState& state() const { return state_; }
  const View& view() const { return view_; }
  const Counts& counts() const { return counts_; }
  std::int64_t frame() const { return journal_.frame(); }
  Duration frame_time() const { return game_.platform.frame.budget(); }
  Duration elapsed() const { return frame() * frame_time(); }
  std::int64_t frames_in(Duration time) const {
    return std::max<std::int64_t>((time + frame_time() / 2) / frame_time(), 1);
  }
  bool is_at_rest() const;
  // All but `immobile`, which only trying to move can tell.
  std::optional<Obstacle> obstacle() const;
  const Cover* opaque_cover() const;
  // Until the first of the loads in flight ends.
  std::optional<Duration> time_to_load() const;
  // From that frame to the first after it in which a level went or a load began, if there has been one.
  std::optional<std::int64_t> frames_to_scene_change(std::int64_t from) const;
  bool is_inside(const Control& trigger) const { return inside_.contains(trigger.id); }
  const std::vector<Entry>& entries() const { return entries_; }
  // When the player last entered it.
  std::optional<std::int64_t> entry_frame(const Control& trigger) const;
  bool had_opportunity(Fault fault) const { return faults_.had_opportunity(fault); }
  // Whether a scene is in the game whose file passes that test.
  bool has_scene(const std::function<bool(std::string_view)>& is_wanted);
  bool has_quit() const { return has_quit_; }
  const std::optional<EngineFailure>& failure() const { return failure_; }
  // Lines that started a thread which would not take turns.
  const std::set<std::string>& free_threads() const { return free_threads_; }

 private:
  struct Load {
    std::string file;
    Time read_ends;  // without what the search adds
    std::int64_t last_frame = 0;
  };

  void on(const Event& event) override;
  Report exchange(std::int64_t until, std::int64_t frames_between_looks = 0);
  Report receive();
  void see_shaders(const View& view);
  void see(View view);
  void see_player(const View& view);
  void note_change() {
    ++counts_.changes;
    disturb();
  }
  void note_transition();
  void count_objects();

  void hear(const note::SceneAdded& added);
  void hear(const note::SceneRemoved& removed);
  void hear(const note::MainScene& main);
  void hear(const note::Work& work) { costs_.charge(work); }
  void hear(const note::BlockingLoad& load);
  void hear(const note::LoadBegan& load);
  void hear(const note::LoadEnded& ended);
  void hear(const note::Slept& slept) { costs_.charge_sleep(slept.time); }
  void hear(const note::Crossed& crossed);
  void hear(const note::Error& error);
  void hear(const note::Print& print) { emit(ev::Logged{.text = name(print.text)}); }
  void hear(const note::Doubt& doubt) { emit(ev::Doubted{name(doubt.text), doubt.is_assumption}); }
  void hear(const note::FreeThread& thread) { free_threads_.insert(thread.where); }
  void hear(const note::Quit& quit);
  void add_level(const note::SceneAdded& added);
  Duration draw_slowness();

  const Game& game_;
  const check::CalmPlay& calm_;
  SessionOptions options_;
  ChoiceSource& choices_;
  EventSink& sink_;
  Journal journal_;
  FrameCosts costs_;
  FaultInjector faults_;
  std::unique_ptr<EngineRun> engine_;
  std::vector<Order> orders_;

  check::GameState state_;
  View view_;
  Counts counts_;
  std::int64_t quiet_since_ = 0, view_frame_ = 0, frames_between_looks_ = 0, ignores_quit_until_ = -1;
  std::optional<std::int64_t> count_due_;
  std::map<std::string, std::string> shaders_,
      faded_;                       // by object: its look, and how it last looked to a player
  std::set<std::string> restless_;  // covers that never stop changing
  std::optional<PlayerView> last_player_;
  std::map<std::int64_t, note::SceneAdded> scenes_;
  std::set<SceneId> seen_;
  std::set<std::string> offered_, free_threads_;
  std::map<std::int64_t, Load> loads_;
  Time disk_free_;
  std::set<std::int64_t> inside_;
  std::set<std::int64_t> scene_changes_;  // their frames
  std::vector<Entry> entries_;
  bool has_quit_ = false, has_ignored_quit_ = false, has_rested_ = false, expects_jump_ = false;
  std::optional<EngineFailure> failure_;
};

}  // namespace levelsim::game
