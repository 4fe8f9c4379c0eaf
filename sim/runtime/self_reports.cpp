#include "sim/runtime/self_reports.h"

namespace levelsim {

bool SelfReports::Amounts::set(std::string_view name, std::int64_t amount) {
  // These limits keep the sum from overflowing.
  constexpr std::size_t most_names = 4096;
  constexpr std::int64_t largest = 1'000'000'000'000;
  auto found = by_name.find(name);
  const bool is_new = found == by_name.end();
  if (is_new && by_name.size() == most_names) return false;
  if (is_new) found = by_name.emplace(name, 0).first;
  const std::int64_t change = std::min(amount, largest) - found->second;
  found->second += change;
  sum += change;
  return is_new || change != 0;
}

void SelfReports::log(std::string_view who, std::string_view where, std::string_view text) {
  constexpr int most_lines = 100'000;
  constexpr std::size_t longest_line = 1000;
  if (lines_ > most_lines) return;
  Names& names = context_.names;
  std::string line(text.substr(0, longest_line));
  if (text.size() > longest_line) line += "...";
  if (lines_++ == most_lines) line = "(this run has logged 100,000 lines, so the rest are left out)";
  context_.journal.emit_unheard(
      ev::Logged{names.intern(who), where.empty() ? Name() : names.intern(where), names.intern(line)});
}

void SelfReports::charge(Duration cost) { context_.hardware.frames.charge({}, WorkKind::charged, 0, cost); }

void SelfReports::charge_each_frame(std::string_view name, Duration cost) {
  if (costs_.set(name, cost.count())) context_.hardware.frames.set_standing_charge(Duration(costs_.sum));
}

void SelfReports::use_memory(std::string_view name, Bytes bytes) {
  if (bytes_.set(name, bytes.count)) context_.engine->memory().set_games_own(Bytes{bytes_.sum});
}

void SelfReports::count(std::string_view name, std::int64_t count) {
  if (counts_.set(name, count))
    context_.journal.emit(ev::Count{context_.names.intern(name), counts_.by_name.find(name)->second});
}

void SelfReports::temporary(std::string_view state, bool holds, Caller caller) {
  Names& names = context_.names;
  const Name name = names.intern(state);
  if (holds ? !holding_.insert(name).second : holding_.erase(name) == 0) return;
  context_.journal.emit(
      ev::Temporary{name, holds, caller.who, caller.where.empty() ? Name() : names.intern(caller.where)});
}

void SelfReports::cut_power() {
  costs_ = bytes_ = counts_ = {};
  holding_.clear();
  context_.hardware.frames.set_standing_charge(0s);
}

}  // namespace levelsim
