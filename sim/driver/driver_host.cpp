#include "sim/driver/driver_host.h"

#include <fmt/format.h>

#include "levelsim/c/fields.h"

namespace levelsim::foreign {

bool NeedBook::note(const cmd::Need& need) {
  const Key key{need.scene, need.holder.kind, need.holder.index};
  if (need.want != Want::none) return std::exchange(wants_[key], need.want) != need.want;
  withdrawn_.insert(key);
  return wants_.erase(key) > 0;
}

bool NeedBook::is_repeat(const cmd::Need& need) const {
  const Key key{need.scene, need.holder.kind, need.holder.index};
  const auto found = wants_.find(key);
  return found != wants_.end() ? found->second == need.want
                               : need.want == Want::none && withdrawn_.contains(key);
}

Want NeedBook::greatest(SceneId scene) const {
  Want most = Want::none;
  for (auto entry = wants_.lower_bound({scene, Holder::Kind{}, 0});
       entry != wants_.end() && std::get<SceneId>(entry->first) == scene; ++entry) {
    most = std::max(most, entry->second);
  }
  return most;
}

void CommandStore::adopt(Command& command) {
  const auto count_bytes = [&](std::size_t bytes) {
    constexpr std::size_t most_bytes = 64'000'000;  // far more than a save takes
    if (bytes > most_bytes - size_)
      throw misuse(c::kind_of(command).name, "the commands of one tick hold more than 64 MB");
    size_ += bytes;
  };
  const auto copy_text = [&]<class Field>(const char*, Field& field, const port::Rule&) {
    if constexpr (c::Is<Field, std::string_view>) {
      count_bytes(field.size());
      field = texts_.emplace_back(field);
    }
  };
  c::each_field(command, [&]<class Field>(const char* name, Field& field, const port::Rule& rule) {
    copy_text(name, field, rule);
    if constexpr (c::Is<Field, std::span<const StateEntry>>) {
      count_bytes(field.size_bytes());
      field = entries_.emplace_back(field.begin(), field.end());
      for (StateEntry& entry : entries_.back()) c::each_field(entry, copy_text);
    }
  });
}

void CommandStore::clear() {
  if (texts_.empty() && entries_.empty()) return;
  texts_.clear();
  entries_.clear();
  size_ = 0;
}

void DriverHost::take_inputs(std::span<const Input> inputs) {
  for (const Input& input : inputs) {
    if (const auto* needs = std::get_if<in::ScriptNeeds>(&input))
      asked.note({needs->scene, {Holder::Kind::script, needs->script}, needs->want});
  }
}

void DriverHost::open(Commands& commands) {
  commands_ = &commands;
  store_.clear();
  origins_.clear();
  for (const std::string& line : std::exchange(early_lines_, {})) submit(cmd::Log{line});
}

void DriverHost::submit(Command command, std::string origin) {
  const std::string_view name = c::kind_of(command).name;
  if (const auto* line = std::get_if<cmd::Log>(&command)) {
    // Lines are dropped long before they could make a flood.
    const std::size_t given = commands_ != nullptr ? commands_->size() : early_lines_.size();
    if (given >= most_commands() / 10) return;
    command = cmd::Log{line->text.substr(0, longest_line)};
    if (commands_ == nullptr) return early_lines_.push_back(std::string(line->text));
  }
  if (commands_ == nullptr)
    throw misuse(name, located(origin, name, "commands may be given only during a tick"));
  if (commands_->size() >= most_commands()) {
    throw misuse("flood",
                 located(origin, name, fmt::format("more than {} commands in one tick", most_commands())));
  }
  store_.adopt(command);
  commands_->push_back(command);
  origins_.push_back(std::move(origin));
}

// Bodies wake last and together, so that none is without its ground.
cmd::Work DriverHost::activation(SceneId scene, std::optional<Duration> limit) const {
  Counts rest = world.scenes[scene].counts - view.switched_on(scene);
  const bool only_bodies = rest == Counts{.bodies = rest.bodies};
  if (limit && !only_bodies) rest.bodies = 0;
  const std::int64_t batch = only_bodies ? std::max<std::int64_t>(rest.bodies, 1) : 1;
  return {scene, Step::activate, rest, limit, batch, Step::activate};
}

std::string_view DriverHost::origin(std::size_t command) const {
  return command < origins_.size() ? origins_[command] : std::string_view();
}

}  // namespace levelsim::foreign
