#pragma once

#include <deque>
#include <map>

#include "net/client_flow.h"

namespace levelsim::core {

// A client's side of a network game. The session takes the host's notes in order, and tells the host what
// the client needs.
class ClientSession {
 public:
  explicit ClientSession(Systems& systems) : systems_(systems), flow_(systems, message_) {}

  void begin_tick();
  void on(const in::Connected& connected);
  void on(const in::Disconnected& disconnected);
  void on(const in::Message& message, TickContext& context);
  void on(const in::StateChanged& changed);
  void on(const in::ReadEnded& ended) { restated_.push_back(ended.scene); }
  void need_changed(SceneId scene) { changed_needs_.push_back(scene); }

  // `update` takes the place of the transition manager's update, and `send` ends the tick.
  void update(TickContext& context);
  void send(TickContext& context);
  Violation validate() const;

 private:
  void hear(const note::Reset& reset, TickContext& context);
  void hear(const note::Change& change, TickContext& context);
  void hear(const note::Object& object, TickContext& context);
  // ClientFlow takes a status, and only a client sends the other notes.
  static void hear(const auto& /*other*/, TickContext& /*context*/) {}

  Systems& systems_;
  std::string message_;  // what this tick will send
  ClientFlow flow_;
  bool connected_ = false;
  std::deque<Note> waiting_;
  Generation generation_{};
  std::map<SceneId, Want> told_;        // what the host holds for this client
  std::vector<SceneId> restated_;       // scenes for which `told_` may be out of date
  std::vector<SceneId> changed_needs_;  // in this tick

  // Text that this tick's commands point to.
  std::deque<Note> heard_;
  std::string sent_;
};

}  // namespace levelsim::core
