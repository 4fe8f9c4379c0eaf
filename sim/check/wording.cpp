#include "sim/check/check.h"

#include <fmt/core.h>

#include "sim/model/work_text.h"

namespace levelsim::check {
namespace {

std::pair<std::string, std::string> with_more_digits(std::int64_t a, std::int64_t b, double unit,
                                                     std::string_view its_name) {
  constexpr int most_decimals = 9;
  for (int decimals = 2;; ++decimals) {
    const auto text = [&](std::int64_t amount) {
      return fmt::format(
          "{} {}",
          without_trailing_zeros(fmt::format("{:.{}f}", static_cast<double>(amount) / unit, decimals)),
          its_name);
    };
    if (text(a) != text(b) || decimals == most_decimals) return {text(a), text(b)};
  }
}

}  // namespace

std::string listed(const std::vector<std::string>& items, std::size_t unnamed) {
  constexpr std::size_t handful = 5;
  const std::size_t all = items.size() + unnamed;
  const std::size_t shown = std::min(all > handful + 1 ? handful : all, items.size());
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == all ? " and " : ", ";
    text += items[i];
  }
  return shown == all ? text : fmt::format("{} and {} more", text, all - shown);
}

std::string holders_of(const RunState& run_state, SceneId scene) {
  std::vector<std::string> holders;
  for (const SceneHolder& hold : run_state.scenes[scene].holds) {
    const bool is_common_noun = hold.kind > Holder::Kind::script && hold.kind != Holder::Kind::peer;
    const std::string_view prefix = hold.kind == Holder::Kind::level ? "level "
                                    : is_common_noun                 ? "the "
                                                                     : "";
    holders.push_back(fmt::format("{}{}", prefix, run_state.name(hold.holder)));
  }
  return listed(holders);
}

std::string still_awaited(const RunState& run_state) {
  std::vector<std::string> names;
  for (const Wait& wait : run_state.waits.all()) names.emplace_back(run_state.name(wait.who));
  return listed(names);
}

std::string describe(const RunState& run_state, const ev::Requested& request) {
  if (request.kind == RequestKind::restart) return "the restart";
  return fmt::format("the {} {} {}{}", name_of(request.kind),
                     request.kind == RequestKind::restore ? "of" : "to",
                     request.kind == RequestKind::transition ? "" : "slot ", subject_of(run_state, request));
}

std::string_view subject_of(const RunState& run_state, const ev::Requested& request) {
  if (request.kind == RequestKind::transition && request.level) return run_state.name(request.level);
  return request.slot ? run_state.name(request.slot) : name_of(request.kind);
}

std::string describe(const RunState& run_state, const Cause& cause) {
  return describe(cause, cause.scene ? run_state.name(cause.scene) : std::string_view());
}

std::string describe(const Cause& cause, std::string_view scene) {
  const std::string work = work_text(cause.work, cause.count, scene);
  return cause.cost > 0s ? fmt::format("{} {}", to_text(cause.cost), work) : work;
}

std::pair<std::string, std::string> told_apart(Duration a, Duration b) {
  if (to_text(a) != to_text(b)) return {to_text(a), to_text(b)};
  return a < 1s ? with_more_digits(a.count(), b.count(), 1e6, "ms")
                : with_more_digits(a.count(), b.count(), 1e9, "s");
}

std::pair<std::string, std::string> told_apart(Bytes a, Bytes b) {
  if (to_text(a) != to_text(b)) return {to_text(a), to_text(b)};
  return with_more_digits(a.count, b.count, 1e6, "MB");
}

std::vector<Cause> dearest_first(std::span<const Cause> causes) {
  std::vector<Cause> sorted(causes.begin(), causes.end());
  std::ranges::stable_sort(sorted, std::ranges::greater(), &Cause::cost);
  return sorted;
}

std::string advice_on_lost_report(const RunState& run_state) {
  return advise(
      run_state.guards.list_before_call, "list_before_call",
      "Put a participant on the wait list before you call it, so that a report made at once counts.");
}

std::string advise(bool guard_is_on, std::string_view setting, std::string_view otherwise) {
  return guard_is_on ? std::string(otherwise) : fmt::format("Switch guards.{} on.", setting);
}

}  // namespace levelsim::check
