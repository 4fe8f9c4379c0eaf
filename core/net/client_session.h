#pragma once

#include <deque>
#include <map>

#include "net/client_flow.h"

namespace levelsim::core {

// A client's side of a network game. It takes what the host says in order, and tells the host what it needs.
class ClientSession {
 public:
  explicit ClientSession(Parts& parts) : parts_(parts), flow_(parts, message_) {}

  void begin_tick();
  void on(const in::Connected& connected);
  void on(const in::Disconnected& disconnected);
  void on(const in::Message& message, Turn& turn);
  void on(const in::StateChanged& changed);
  void on(const in::ReadEnded& ended) { restated_.push_back(ended.scene); }

  // In place of the flow's turn, and last of all.
  void update(Turn& turn);
  void send(Turn& turn);

 private:
  void hear(const note::Reset& reset, Turn& turn);
  void hear(const note::Change& change, Turn& turn);
  void hear(const note::Object& object, Turn& turn);
  // The flow takes a status, and only a client says the rest.
  static void hear(const auto& /*other*/, Turn& /*turn*/) {}

  Parts& parts_;
  std::string message_;  // of this tick
  ClientFlow flow_;
  bool connected_ = false;
  std::deque<Note> waiting_;
  Generation generation_{};
  std::map<SceneId, Want> told_;   // what the host holds for this client
  std::vector<SceneId> restated_;  // scenes of which that may no longer be true

  // Text that this tick's commands point to.
  std::deque<Note> heard_;
  std::string sent_;
};

}  // namespace levelsim::core
