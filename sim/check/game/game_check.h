#pragma once

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/check/findings.h"
#include "sim/check/game/calm_play.h"
#include "sim/model/run_result.h"

namespace levelsim::check {

// What the checks of a real game share.
struct GameContext {
  const World& world;
  const Platform& platform;
  const Names& names;
  GameState state;

  std::string text(Name name) const { return std::string(names[name]); }
};

// A check of a real game only gathers while the events come. It judges afterwards, and may be asked again
// with more knowledge of calm play.
class GameCheck {
 public:
  explicit GameCheck(const GameContext& run) : context(run), state(run.state) {}
  virtual ~GameCheck() = default;

  // Before the event is in the state, and after.
  virtual void before(const Event& /*event*/) {}
  virtual void on(const Event& event) = 0;
  virtual void judge(const CalmPlay& calm, Findings& findings, RunResult& run_result) const = 0;

 protected:
  const GameContext& context;
  const GameState& state;
};

// " (fader.gd:31)", or nothing.
inline std::string in_brackets(std::string_view where) {
  return where.empty() ? "" : fmt::format(" ({})", where);
}

}  // namespace levelsim::check
