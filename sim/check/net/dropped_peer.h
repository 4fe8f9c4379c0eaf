#pragma once

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// A connection timed out because one machine was in a long frame, and not because the network was down.
class DroppedPeer : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void on(const MachineState& where, const ev::Disconnected& e) const {
    const auto found = session.clients().find(where.name ? where.name : e.who);
    if (e.why != Parting::silent || found == session.clients().end()) return;
    const MachineState& client = found->second;
    const NetworkSettings& network = session.setup.network;
    if (!network.timeout || (client.cut_until && *client.cut_until + *network.timeout >= now())) return;
    const MachineState& silent = where.name ? session.host() : client;
    const ev::Frames& frame = silent.long_frame;
    const Time frame_end = frame.start + frame.length;
    if (frame.length < *network.timeout - network.keep_alive || frame_end + *network.timeout < now()) return;
    report(silent, {FindingKind::dropped_peer, session.name(silent), now(), silent.long_frame_fault}, [&] {
      return Explanation{
          fmt::format("dropped peer at {}: {} dropped {}, which could not answer during a frame of "
                      "{} that began at {}; network.timeout is {}",
                      to_text(now()), session.name(where), session.name(silent), to_text(frame.length),
                      to_text(frame.start), to_text(*network.timeout)),
          "Load without blocking and slice the activation, or raise network.timeout above the "
          "slowest machine's longest frame."};
    });
  }
};

}  // namespace levelsim::check
