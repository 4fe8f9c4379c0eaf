#pragma once

#include "sim/runtime/contents.h"
#include "sim/runtime/net/peers.h"
#include "sim/runtime/participants.h"
#include "sim/runtime/requests.h"
#include "sim/runtime/run.h"
#include "sim/runtime/save_disk.h"
#include "sim/runtime/scenes.h"
#include "sim/runtime/self_reports.h"

namespace levelsim {

// One machine in one run, as a script sees it. No call takes time or calls back at once; a mistake throws
// Misuse.
class Simulation {
 public:
  explicit Simulation(Context& context);

  const Setup& setup() const { return context_.setup; }
  const RunOptions& options() const { return context_.options; }
  const Clock& clock() const { return context_.clock; }
  ChoiceSource& choices() { return context_.choices; }
  Names& names() { return context_.names; }
  Scheduler& scheduler() { return context_.scheduler; }
  Progress& progress() { return progress_; }
  Players& players() { return players_; }
  Participants& participants() { return participants_; }
  Requests& requests() { return requests_; }
  Scenes& scenes() { return scenes_; }
  Contents& contents() { return contents_; }
  SaveDisk& save_disk() { return save_disk_; }
  SelfReports& self_reports() { return self_reports_; }
  Peers& peers() { return peers_; }
  Network& network() { return *context_.network; }
  MachineId machine() const { return context_.machine; }
  const FaultInjector& faults() const { return context_.hardware.faults; }
  const Platform& platform() const { return context_.hardware.platform; }

  // How many this machine has had.
  std::int64_t events() const { return context_.journal.emitted(); }

  // Booted, with no transition or restart running or queued.
  bool is_ready() const;
  bool is_settling() const { return context_.stage != RunStage::playing; }

  // `who` is the participant whose task waits, or `scenario_name`.
  WaitId wait_ready(Name who, Callback callback);                     // on every machine
  WaitId wait_for(Name who, ParticipantId other, Callback callback);  // until it has no open ticket
  WaitId wait_active(Name who, SceneId scene, Done done);             // false if its load has failed

  // `by` names the game's own code that takes the pause, at the line `where`. Settling ends any other.
  void pause(std::string_view who, Name by = {}, Name where = {});
  void resume(std::string_view who);
  // A death that is the doing of the game's own code.
  void kill(PlayerId player, Caller caller);
  // Stops the game before the driver's next tick. The game boots again and its players rejoin.
  void cut_power();

  void check(bool ok, std::string_view name, std::string_view where);
  void script_error(Name who, std::string_view where, std::string_view message);
  void note(const ev::Delayed& work) { context_.journal.emit(work); }
  void note(const ev::DelayedEnded& work) { context_.journal.emit(work); }
  void sometimes(bool ok, std::string_view name);

  void note_roaming() { context_.has_roamed = true; }
  // The script has returned, so the run settles.
  void finish();

 private:
  Context& context_;
  Progress progress_;
  Players players_;
  Participants participants_;
  Requests requests_;
  Peers peers_;
  Scenes scenes_;
  Contents contents_;
  SaveDisk save_disk_;
  SelfReports self_reports_;
  std::map<Name, bool> sometimes_;
};

}  // namespace levelsim
