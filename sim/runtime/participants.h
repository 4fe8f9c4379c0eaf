#pragma once

#include <deque>
#include <memory>
#include <variant>

#include "sim/runtime/context.h"

namespace levelsim {

// One participant's place on the wait list of one phase. It may be kept, and reported on, for ever.
struct TicketState {
  Ticket ticket;
  Phase phase = Phase::boot;
  bool waited_for = false;
  std::optional<WaitEnd> closed;
  std::optional<Fault> fault;
  bool handler_reported = false;
  int boot_count = 0;
};
using TicketRef = std::shared_ptr<TicketState>;

struct Reaction {
  // Reports after so long, or runs as a task that calls `report` and, when it is over, `handler_ended`.
  std::variant<Duration, std::function<void(TicketRef)>> work;
  bool waited_for = true;  // false: it hears the phase, and its ticket counts for nothing
  Duration spread{};       // a duration is longer by up to this, chosen anew each time
};

struct ParticipantSpec {
  std::string name;
  Tags tags;
  SceneId owner;            // it exists from when this scene is active until it unloads, each time
  bool game_clock = false;  // its durations are game time
  EnumMap<Phase, std::optional<Reaction>> reactions;
  Callback clean_up;
  // Its state, which a restart must bring back to that of a fresh load. Nothing if it could not say.
  std::function<std::optional<std::string>()> sample;
  // It has been destroyed, or its scene or the power has gone, so its tasks must never run again. This
  // alone is called at once, perhaps from within one of those tasks.
  Callback end_tasks;
};

// The game's components: they hear phases, take tickets and report, unless a fault gets in the way.
class Participants {
 public:
  // Has the participants that the world declares, which join when the game first announces a phase.
  explicit Participants(Context& context);

  ParticipantId add(ParticipantSpec spec);
  // A place on the wait list for another machine, which only the driver opens and closes.
  ParticipantId add_peer(Name machine);
  // Refuses the names that levelsim gives to parties to a wait.
  static void check_name(std::string_view name, std::string_view of_what, bool is_networked);
  void destroy(ParticipantId id);
  // None if there is no such participant, or it has been destroyed.
  ParticipantId find(std::string_view name) const;
  Name name(ParticipantId id) const { return members_[id.index()].name; }
  bool has_open_ticket(ParticipantId id) const;

  void report(const TicketRef& ticket);
  void handler_ended(const TicketRef& ticket, bool threw = false);

  // The run loop's side.
  void run(const cmd::Announce& command);
  void run(const cmd::OpenWait& command);
  void run(const cmd::CloseWait& command);
  void run(const cmd::CleanUp& command);
  void sample(bool fresh);
  void scene_activated(SceneId scene);
  void scene_unloaded(SceneId scene);
  void cut_power();

 private:
  struct Member {
    ParticipantSpec spec;
    Name name;
    bool present = false, destroyed = false;
    int life = 0;  // counts its departures, so that what an earlier life set going comes to nothing
    std::vector<WaitId> timers;
    Epoch reported_in;  // the phase of its latest report that closed a ticket
  };

  Member& member(ParticipantId id) { return members_[id.index()]; }
  ParticipantId enrol(ParticipantSpec spec);
  void enter(ParticipantId id);
  void end_life(ParticipantId id);
  void depart(ParticipantId id);
  void soon(ParticipantId id, Callback callback);
  void after(ParticipantId id, Duration delay, Callback callback);
  void sample(ParticipantId id, bool fresh);
  void open(const TicketRef& ticket);
  void close(const TicketRef& ticket, WaitEnd how);
  void react(ParticipantId id);
  Duration draw_delay(ParticipantId id, const Reaction& reaction);
  bool is_plain(const TicketState& ticket) const;
  void inject_fault(const TicketRef& ticket);
  void deliver_report(const TicketRef& ticket);

  Context& context_;
  std::deque<Member> members_;  // by id, with "streaming" first; a deque, because handlers add to it
  std::map<std::string, ParticipantId, std::less<>> by_name_;  // the latest of each name
  std::map<SceneId, std::vector<ParticipantId>> by_owner_;
  std::multimap<ParticipantId, TicketRef> open_;
  cmd::Announce announced_{};
  Tags restarted_;
  int boot_count_ = 0;
  bool has_announced_ = false;
  bool overran_ = false;  // a phase has ended with a ticket open
};

}  // namespace levelsim
