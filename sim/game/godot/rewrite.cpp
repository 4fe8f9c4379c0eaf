#include "sim/game/godot/rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "sim/base/text_file.h"

namespace levelsim::game::godot {
namespace {

struct Rule {
  std::string_view from, to;
};

// `from` starts a name, and is not followed by more of one. The first that fits applies.
constexpr std::array rules{
    Rule{"load(", "LevelsimHooks.load_resource("},
    Rule{"ResourceLoader.load", "LevelsimHooks.load_resource"},
    Rule{"ResourceLoader.load_threaded_request", "LevelsimHooks.load_threaded_request"},
    Rule{"ResourceLoader.load_threaded_get_status", "LevelsimHooks.load_threaded_get_status"},
    Rule{"ResourceLoader.load_threaded_get", "LevelsimHooks.load_threaded_get"},
    Rule{"get_tree().change_scene_to_file", "LevelsimHooks.tree(get_tree()).change_scene_to_file"},
    Rule{"get_tree().paused", "LevelsimHooks.tree(get_tree()).paused"},
    Rule{"get_tree().quit", "LevelsimHooks.tree(get_tree()).quit"},
    Rule{"Engine.time_scale", "LevelsimHooks.time_scale"},
    Rule{"Engine.get_frames_per_second", "LevelsimHooks.get_frames_per_second"},
    Rule{"Engine.get_frames_drawn", "LevelsimHooks.get_frames_drawn"},
    Rule{"randomize()", "LevelsimHooks.reseed()"},
    Rule{"RandomNumberGenerator.new()", "LevelsimHooks.new_generator()"},
    Rule{"Time.get_ticks_msec", "LevelsimHooks.get_ticks_msec"},
    Rule{"Time.get_ticks_usec", "LevelsimHooks.get_ticks_usec"},
    Rule{"Time.get_unix_time_from_system", "LevelsimHooks.get_unix_time_from_system"},
    Rule{"Time.get_datetime_dict_from_system", "LevelsimHooks.get_datetime_dict_from_system"},
    Rule{"Time.get_date_dict_from_system", "LevelsimHooks.get_date_dict_from_system"},
    Rule{"Time.get_time_dict_from_system", "LevelsimHooks.get_time_dict_from_system"},
    Rule{"Time.get_datetime_string_from_system", "LevelsimHooks.get_datetime_string_from_system"},
    Rule{"Time.get_date_string_from_system", "LevelsimHooks.get_date_string_from_system"},
    Rule{"Time.get_time_string_from_system", "LevelsimHooks.get_time_string_from_system"},
    Rule{"OS.delay_msec", "LevelsimHooks.delay_msec"},
    Rule{"OS.delay_usec", "LevelsimHooks.delay_usec"},
    Rule{"OS.shell_open", "LevelsimHooks.do_nothing"},
    Rule{"OS.shell_show_in_file_manager", "LevelsimHooks.do_nothing"},
    Rule{"OS.open_with_program", "LevelsimHooks.do_nothing"},
    Rule{"OS.move_to_trash", "LevelsimHooks.do_nothing"},
    Rule{"OS.kill", "LevelsimHooks.do_nothing"},
    Rule{"OS.alert", "LevelsimHooks.do_nothing"},
    Rule{"OS.set_restart_on_exit", "LevelsimHooks.do_nothing"},
    Rule{"OS.execute", "LevelsimHooks.start_no_process"},
    Rule{"OS.create_process", "LevelsimHooks.start_no_process"},
    Rule{"OS.create_instance", "LevelsimHooks.start_no_process"},
    Rule{"OS.execute_with_pipe", "LevelsimHooks.open_no_pipe"},
    Rule{"WorkerThreadPool.add_task", "LevelsimHooks.add_task"},
    Rule{"WorkerThreadPool.is_task_completed", "LevelsimHooks.is_task_completed"},
    Rule{"WorkerThreadPool.wait_for_task_completion", "LevelsimHooks.wait_for_task_completion"},
    Rule{"Thread", "LevelsimThread"},
    Rule{"Mutex", "LevelsimMutex"},
    Rule{"Semaphore", "LevelsimSemaphore"},
};
constexpr Rule generator_rule{"randomize()", "set_seed(LevelsimHooks.next_seed())"};

constexpr std::array<std::string_view, 7> built_in_actions{"ui_accept", "ui_cancel", "ui_select", "ui_left",
                                                           "ui_right",  "ui_up",     "ui_down"};

bool is_name_letter(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return std::isalnum(code) != 0 || letter == '_' || code >= 0x80;
}

bool starts_with_whole(std::string_view text, std::string_view start) {
  return text.starts_with(start) && (text.size() == start.size() || !is_name_letter(start.back()) ||
                                     !is_name_letter(text[start.size()]));
}

// Of the string literal at the start, with its quotes.
std::size_t string_length(std::string_view text) {
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text.front())) ? 3 : 1);
  for (std::size_t i = quote.size(); i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text.substr(i).starts_with(quote)) return i + quote.size();
  }
  return text.size();
}

// "KEY_ESCAPE" becomes "key Escape". Empty for a name that is no key's.
std::string key_input(std::string_view name) {
  if (!name.starts_with("KEY_") || name.starts_with("KEY_MASK") || name.size() == 4) return "";
  std::string key(name.substr(4));
  for (std::size_t i = 1; i < key.size(); ++i)
    key[i] = static_cast<char>(std::tolower(static_cast<unsigned char>(key[i])));
  return "key " + key;
}

}  // namespace

std::string ScriptRewriter::script(std::string_view source, const std::string& file) {
  // An add-on's keys are mostly for its part in the editor.
  const bool is_games_own = !file.starts_with("addons/");
  std::string result;
  std::string_view last_name;
  for (std::size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    std::size_t length = 1;
    const Rule* rule = nullptr;
    if (rest.front() == '#') {
      length = std::min(rest.find('\n'), rest.size());
    } else if (rest.front() == '"' || rest.front() == '\'') {
      length = string_length(rest);
      const auto* action = std::ranges::find(built_in_actions, rest.substr(1, length - 2));
      if (action != built_in_actions.end() && is_games_own) facts_.inputs.emplace(*action);
    } else if (is_name_letter(rest.front())) {
      length = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_name_letter) - rest.begin());
      const char before = at == 0 ? ' ' : source[at - 1];
      if (before == '.') {
        if (!has_own_randomize_ && rest.starts_with(generator_rule.from)) rule = &generator_rule;
      } else if (last_name != "func") {
        const auto* found =
            std::ranges::find_if(rules, [&](const Rule& each) { return starts_with_whole(rest, each.from); });
        // In $Thread or $Lock/Mutex, it is the name of a node.
        const bool may_be_node = before == '$' || before == '%' || before == '/';
        if (found != rules.end() && !(may_be_node && found->from.size() == length)) rule = found;
      }
      last_name = rest.substr(0, length);
      if (std::string key = key_input(last_name); !key.empty() && is_games_own)
        facts_.inputs.insert(std::move(key));
      if (last_name == "add_group_task")
        facts_.unrepeatable_lines.push_back(fmt::format("{}:{}", file, line_at(source, at)));
    } else if (rest.front() == '(') {
      last_name = {};
    }
    result += rule != nullptr ? rule->to : rest.substr(0, length);
    at += rule != nullptr ? rule->from.size() : length;
  }
  return result;
}

std::string ScriptRewriter::resource(std::string_view text, const std::string& file) {
  constexpr std::string_view key = "\nscript/source = ";
  std::string result;
  for (std::size_t at = text.find(key);
       at != std::string_view::npos && text.substr(at + key.size()).starts_with('"'); at = text.find(key)) {
    result += text.substr(0, at + key.size());
    text.remove_prefix(at + key.size());
    std::string source;
    std::size_t i = 1;
    for (; i < text.size() && text[i] != '"'; ++i) {
      if (text[i] == '\\' && i + 1 < text.size()) ++i;
      source += text[i];
    }
    text.remove_prefix(std::min(i + 1, text.size()));
    result += '"';
    for (const char letter : script(source, file)) {
      if (letter == '"' || letter == '\\') result += '\\';
      result += letter;
    }
    result += '"';
  }
  return result.append(text);
}

}  // namespace levelsim::game::godot
