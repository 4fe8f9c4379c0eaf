#include "sim/report/page/parts.h"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/report/timeline/thinning.h"

namespace levelsim::page {
namespace {

// Numbers pieces of JSON, so that one which recurs is written once.
class Glossary {
 public:
  std::size_t number_of(std::string json) {
    const auto [entry, is_new] = numbers_.try_emplace(std::move(json), entries_.size());
    if (is_new) entries_.push_back(entry->first);
    return entry->second;
  }
  std::size_t number_of_text(std::string_view text) { return number_of(json_text(text)); }
  std::string data() const { return json_list(entries_); }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> entries_;
};

// A flat list of numbers: for each row the time since the row before, and then what `write` gives.
template <class Row, class Write>
std::string table_data(const std::vector<Row>& rows, const Write& write) {
  std::int64_t before = 0;
  return json_list(rows, [&](const Row& row) {
    const std::int64_t at = whole_us(row.at);
    return fmt::format("{},{}", at - std::exchange(before, at), write(row));
  });
}

std::int64_t length_us(Time from, Time until) { return whole_us(until) - whole_us(from); }

// Rounded up, so that a cost never looks lower than it was.
std::int64_t cost_us(Duration cost) { return std::chrono::ceil<std::chrono::microseconds>(cost).count(); }

// A frame's cost and its causes. Past the dearest few they are summed by kind of work, and such a sum has the
// scene -2 and the number of its causes.
std::string bill_data(const timeline::Frames& frames) {
  constexpr std::size_t most_named = 6;
  std::vector<Cause> causes = frames.causes;
  std::ranges::stable_sort(causes, std::greater(), &Cause::cost);
  const std::size_t named = causes.size() > most_named + 1 ? most_named : causes.size();
  std::string text = fmt::format("[{}", cost_us(frames.cost));
  const auto add = [&text](const Cause& cause, std::int64_t scene) {
    text +=
        fmt::format(",{},{},{},{}", static_cast<int>(cause.work), scene, cause.count, cost_us(cause.cost));
  };
  for (const Cause& cause : std::span(causes).first(named))
    add(cause, cause.scene ? std::int64_t{cause.scene.index()} : -1);
  std::map<WorkKind, Cause> sums;
  for (const Cause& cause : std::span(causes).subspan(named)) {
    Cause& sum = sums[cause.work];
    sum = {.work = cause.work, .count = sum.count + 1, .cost = sum.cost + cause.cost};
  }
  for (const auto& [work, sum] : sums) add(sum, -2);
  return text + "]";
}

std::string frames_data(const std::vector<timeline::MergedFrames>& rows) {
  Glossary bills;
  const std::string table = table_data(rows, [&](const timeline::MergedFrames& row) {
    const int flags =
        (row.costliest->is_load_time ? 1 : 0) + (row.costliest->is_hitch ? 2 : 0) + (row.is_merged() ? 4 : 0);
    return fmt::format("{},{},{},{}", length_us(row.at, row.until), row.count, flags,
                       bills.number_of(bill_data(*row.costliest)));
  });
  return fmt::format(R"("frames":{},"bills":{})", table, bills.data());
}

std::string states_data(const timeline::Machine& machine, Glossary& texts) {
  const auto reading = [](const timeline::Reading& row) { return row.value; };
  const auto phase = [](const timeline::PhaseChange& row) { return static_cast<int>(row.phase); };
  const auto scene = [](const timeline::SceneChange& row) {
    return fmt::format("{},{}", row.scene.index(), static_cast<int>(row.state));
  };
  const auto volume = [](const timeline::VolumeChange& row) {
    return fmt::format("{},{:d}", row.volume.index(), row.enabled);
  };
  const auto leg = [&](const timeline::PlayerLeg& row) {
    const auto& [from, to, start, end] = row.leg;
    return fmt::format("{},{},{},{},{},{},{},{}", texts.number_of_text(row.who),
                       static_cast<int>(row.presence), row.space.index(), coordinate(from.x),
                       coordinate(from.y), coordinate(to.x), coordinate(to.y), length_us(start, end));
  };
  const auto wait = [&](const timeline::Wait& row) {
    const std::size_t who = texts.number_of_text(row.who), text = texts.number_of_text(row.text);
    return fmt::format("{},{},{:d},{},{}", length_us(row.at, row.until), who, row.is_ticket,
                       static_cast<int>(row.outcome), text);
  };
  const auto step = [&](const timeline::Step& row) {
    return fmt::format("{:d},{}", row.is_fault, texts.number_of_text(row.text));
  };
  const auto line = [&](const timeline::Step& row) { return texts.number_of_text(row.text); };
  const auto absence = [&](const timeline::Absence& row) {
    return fmt::format("{},{}", row.until == never ? -1 : length_us(row.at, row.until),
                       texts.number_of_text(row.text));
  };
  std::string members;
  const auto add = [&members](std::string_view name, const auto& rows, const auto& write) {
    members += fmt::format(R"({}"{}":{})", members.empty() ? "" : ",", name, table_data(rows, write));
  };
  add("memory", machine.memory, reading);
  add("queue", machine.queue, reading);
  add("objects", machine.objects, reading);
  add("phases", machine.phases, phase);
  add("scenes", machine.scenes, scene);
  add("switches", machine.volumes, volume);
  add("legs", machine.legs, leg);
  add("waits", machine.waits, wait);
  add("steps", machine.steps, step);
  add("log", machine.log, line);
  add("absences", machine.absences, absence);
  return members;
}

// Without `detail`, all of it.
std::string run_data_in(const timeline::Run& run, const timeline::Detail* detail) {
  Glossary texts;
  const std::string machines = json_list(run.machines, [&](const timeline::Machine& machine) {
    return fmt::format(
        R"({{"name":{},"budget":{},"ceiling":{},{},{}}})", json_text(machine.peer), cost_us(machine.budget),
        machine.ceiling.value_or(Bytes()).count, frames_data(thin_frames(machine.frames, detail)),
        detail != nullptr ? states_data(thin_states(machine, *detail), texts) : states_data(machine, texts));
  });
  const auto window_data = [](const timeline::Detail::Window& window) {
    return fmt::format("[{},{}]", whole_us(window.first), whole_us(window.second));
  };
  return fmt::format(R"("end":{},"ending":"{}","exact":{},"texts":{},"machines":{})", whole_us(run.end),
                     run.ending ? name_of(*run.ending) : "",
                     detail != nullptr ? json_list(detail->windows(), window_data) : "null", texts.data(),
                     machines);
}

// No run of so many rows fits in fewer bytes.
std::size_t least_size(const timeline::Run& run) {
  constexpr std::size_t least_of_a_row = 12;
  std::size_t rows = 0;
  for (const timeline::Machine& machine : run.machines) rows += machine.frames.size();
  return rows * least_of_a_row;
}

}  // namespace

std::string run_data(const timeline::Run& run, std::vector<Time> moments, std::size_t room) {
  if (least_size(run) <= room) {
    if (std::string whole = run_data_in(run, nullptr); whole.size() <= room) return whole;
  }
  for (const timeline::Machine& machine : run.machines) {
    const auto worst = std::ranges::max_element(machine.frames, {}, [](const timeline::Frames& frames) {
      return std::pair(!frames.is_load_time, frames.cost);
    });
    if (worst != machine.frames.end()) moments.push_back(worst->at);
  }

  // Each try halves both the windows and the slots. It takes a bisection to find the first that fits.
  constexpr Duration widest_reach = 64s;
  constexpr std::int64_t most_slots = 8192;
  int too_fine = -1, enough = 13;
  const auto data_at = [&](int halvings) {
    const std::int64_t divisor = std::int64_t{1} << halvings;
    const timeline::Detail detail(moments, widest_reach / divisor, run.end, most_slots / divisor);
    return run_data_in(run, &detail);
  };
  std::string best = data_at(enough);
  while (enough - too_fine > 1) {
    const int middle = (too_fine + enough) / 2;
    std::string data = data_at(middle);
    (data.size() <= room ? enough : too_fine) = middle;
    if (data.size() <= room) best = std::move(data);
  }
  return best;
}

}  // namespace levelsim::page
