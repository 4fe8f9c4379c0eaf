#pragma once

#include <utility>

#include "sim/check/check.h"
#include "sim/check/game/game_check.h"

namespace levelsim::check {

// A frame of play cost more than its budget. One that nobody sees as play is load time, and is kept apart.
class GameHitch final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void before(const Event& event) override {
    if (const auto* removed = std::get_if<ev::LevelRemoved>(&event.what)) {
      const auto level = std::ranges::find(state.levels, removed->copy, &GameLevel::copy);
      if (level != state.levels.end() && (level->is_main || level->holds_player || is_under_player(*level)))
        hidden_.push_back({event.time, event.time});
    }
  }

  void on(const Event& event) override {
    if (const auto* frames = std::get_if<ev::Frames>(&event.what)) {
      spans_.push_back({*frames, dearest_first(frames->causes)});
      return;
    }
    const auto* added = std::get_if<ev::LevelAdded>(&event.what);
    if (state.player_jumped || (added != nullptr && (added->main || added->holds_player || !state.player)))
      hidden_.push_back({event.time, event.time});
    const bool is_hidden = !state.cover.empty() || state.is_paused || !state.has_booted;
    if (is_hidden && !hidden_since_) hidden_since_ = event.time;
    if (!is_hidden && hidden_since_)
      hidden_.push_back({*std::exchange(hidden_since_, std::nullopt), event.time});
  }

  void judge(const CalmPlay& /*calm*/, Findings& findings, RunResult& run_result) const override {
    const Duration budget = context.platform.frame.budget();
    FrameStats& stats = run_result.frames;
    for (const Span& span : spans_) {
      const ev::Frames& frames = span.frames;
      const auto work =
          std::ranges::find_if(span.causes, [](const Cause& cause) { return cause.work != WorkKind::base; });
      if (work != span.causes.end() && is_load_time(frames)) {
        if (frames.cost <= budget) continue;
        Duration& longest = run_result.game->load_times[subject_of(*work)];
        longest = std::max(longest, frames.cost);
        continue;
      }
      if (stats.histogram.empty() || frames.cost > stats.worst.cost)
        stats.worst = {frames.start, frames.cost, span.causes};
      stats.histogram[frames.cost] += frames.count;
      if (frames.cost <= budget) continue;
      stats.over_budget += frames.count;
      if (work != span.causes.end()) report(span, *work, findings);
    }
  }

 private:
  struct Span {
    ev::Frames frames;  // its own causes are gone
    std::vector<Cause> causes;
  };

  bool is_under_player(const GameLevel& level) const {
    return state.player && level.ground.grown(2 * state.player->width).contains(state.player->at);
  }

  // An engine spreads a change of scene over neighbouring frames.
  bool is_load_time(const ev::Frames& frames) const {
    const Duration margin = context.platform.frame.budget() * 5 / 2;
    const Time from = frames.start - margin, to = frames.start + frames.length * frames.count + margin;
    return (hidden_since_ && *hidden_since_ <= to) || std::ranges::any_of(hidden_, [&](const auto& time) {
             return time.first <= to && time.second >= from;
           });
  }

  std::string subject_of(const Cause& cause) const {
    return cause.scene ? context.world.scenes[cause.scene].name : std::string(name_of(cause.work));
  }

  void report(const Span& span, const Cause& culprit, Findings& findings) const {
    // A preset's costs are taken to be up to this many times too high.
    constexpr int doubt = 3;
    const Duration budget = context.platform.frame.budget();
    Duration least{};
    std::vector<std::string> parts;
    for (const Cause& cause : span.causes) {
      least += cause.work != WorkKind::base && context.platform.assumed[cause.work] ? cause.cost / doubt
                                                                                    : cause.cost;
      parts.push_back(fmt::format("{} {}{}{}", to_text(cause.cost), name_of(cause.work),
                                  cause.scene ? " of " + subject_of(cause) : "",
                                  cause.count > 0 ? fmt::format(" ({})", grouped(cause.count)) : ""));
    }
    const bool is_estimate = least <= budget,
               is_read = culprit.work == WorkKind::stall || culprit.work == WorkKind::load;
    const std::string subject = subject_of(culprit);
    const FindingFacts facts{FindingKind::hitch,       subject,
                             span.frames.start,        std::nullopt,
                             span.frames.cost.count(), is_estimate ? Severity::warning : Severity::error};
    findings.report(facts, [&] {
      return Explanation{
          fmt::format("hitch at {}: the frame took {} of a budget of {}: {}{}", to_text(span.frames.start),
                      to_text(span.frames.cost), to_text(budget), listed(parts),
                      is_estimate ? "; an estimate, which rests on the preset's assumed costs" : ""),
          fmt::format("{}{}.",
                      is_read ? "Load it in the background, and use it only once it has arrived"
                              : "Spread the work over several frames, or do it behind a fade",
                      is_estimate ? "; `levelsim calibrate --game` measures the costs" : "")};
    });
  }

  std::vector<Span> spans_;
  std::vector<std::pair<Time, Time>> hidden_;
  std::optional<Time> hidden_since_;
};

}  // namespace levelsim::check
