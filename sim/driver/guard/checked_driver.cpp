#include "sim/driver/guard/checked_driver.h"

#include <fmt/format.h>

#include <map>

#include "sim/driver/failure.h"

namespace levelsim::foreign {
namespace {

constexpr std::size_t commands_earned_per_tick = 1000, commands_earned_per_input = 100;
// A later wake is as good as none, and adding to it could overflow.
constexpr Duration farthest_wake = 24h * 365;

}  // namespace

CheckedDriver::CheckedDriver(std::unique_ptr<Driver> inner, const ForeignDriver& driver, Desk& desk)
    : inner_(std::move(inner)),
      desk_(desk),
      rules_(driver, desk),
      patience_(driver.patience),
      credit_(desk.most_commands()) {}

Wake CheckedDriver::tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) {
  const bool has_news = !inputs.empty() || tick.paused != was_paused_ || desk_.view.revision() != revision_;
  // So it gets the same ticks whether or not idle frames are skipped, and whatever core does beside it.
  if (!has_news && tick.now < wake_.at) return wake_;
  was_paused_ = tick.paused;
  revision_ = desk_.view.revision();

  rules_.hear(inputs);
  for (const Input& input : inputs) {
    if (const auto* needs = std::get_if<in::ScriptNeeds>(&input))
      desk_.asked.note({needs->scene, {Holder::Kind::script, needs->script}, needs->want});
  }
  credit_ = std::min(credit_ + commands_earned_per_tick + commands_earned_per_input * inputs.size(),
                     desk_.most_commands());
  said_.clear();
  wake_ = inner_->tick(tick, inputs, said_);
  if (pass_on(commands) || has_news) last_stir_ = tick.now;

  if (wake_.at > tick.now + farthest_wake) wake_ = {never};
  if (wake_.at != never && tick.now - last_stir_ >= patience_) wake_.routine = true;
  return wake_;
}

bool CheckedDriver::pass_on(Commands& commands) {
  bool stirred = false;
  std::map<SceneId, int> reads;
  for (std::size_t i = 0; i < said_.size(); ++i) {
    const Command& command = said_[i];
    if (const c::Problem problem = rules_.judge(command)) {
      const std::string_view origin = desk_.origin(i), name = command_name(command);
      throw misuse(name, fmt::format("{}{}{}: {}", origin, origin.empty() ? "" : ": ", name, *problem));
    }
    if (const auto* need = std::get_if<cmd::Need>(&command)) {
      desk_.gives_reasons = true;
      if (!desk_.reasons.note(*need)) continue;
    }
    if (credit_-- == 0) {
      throw misuse("flood", fmt::format("more than {} commands at once, or more than {} in tick after tick",
                                        desk_.most_commands(), commands_earned_per_tick));
    }
    // The second makes a duplicate. More would only slow the checks.
    if (const auto* read = std::get_if<cmd::Read>(&command); read != nullptr && ++reads[read->scene] > 2)
      continue;
    // Any other command that has an effect brings an input.
    stirred = stirred || std::holds_alternative<cmd::Need>(command) ||
              std::holds_alternative<cmd::Announce>(command);
    commands.push_back(command);
  }
  return stirred;
}

}  // namespace levelsim::foreign
