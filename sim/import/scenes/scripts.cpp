#include "sim/import/scenes/scripts.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "sim/import/scenes/script_tokens.h"
#include "sim/import/shared/text_values.h"

namespace levelsim {
namespace {

using Tokens = std::span<const ScriptToken>;
using PlainWords = std::initializer_list<std::string_view>;

bool is_any_of(const ScriptToken& token, PlainWords words) {
  return std::ranges::count(words, token.plain) != 0;
}

bool has_word(Tokens tokens, PlainWords words) {
  return std::ranges::any_of(tokens, [&](const ScriptToken& token) { return is_any_of(token, words); });
}

bool has_part(Tokens tokens, PlainWords parts) {
  return std::ranges::any_of(tokens, [&](const ScriptToken& token) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return token.plain.find(part) != part.npos; });
  });
}

// The arguments of a call that makes Unity itself load a scene. A game's own LoadScene may do anything.
std::optional<Tokens> unity_load_in(Tokens tokens) {
  for (std::size_t at = 2; at + 1 < tokens.size(); ++at) {
    if (!tokens[at - 1].is(".") || !tokens[at + 1].is("(")) continue;
    const std::string& call = tokens[at].plain;
    const bool is_the_engines =
        is_any_of(tokens[at - 2], {"scenemanager", "application", "addressables", "photonnetwork"});
    if (call == "loadsceneasync" ||
        (is_the_engines && (call == "loadscene" || call.starts_with("loadlevel"))))
      return tokens.subspan(at + 2);
  }
  return std::nullopt;
}

Loading loading_of(Tokens tokens) {
  if (has_part(tokens, {"changescene"})) return Loading::replaces;
  if (has_part(tokens, {"additive"}) && has_part(tokens, {"loadscene", "loadlevel"})) return Loading::adds;
  const std::optional<Tokens> arguments = unity_load_in(tokens);
  // The mode may be a variable.
  const bool is_single = arguments && (has_word(*arguments, {"single"}) || !has_part(*arguments, {"mode"}));
  return is_single ? Loading::replaces : Loading::unknown;
}

// "%02d", "%s" and "{name}" are filled in at run time.
std::string with_gaps(std::string_view text) {
  std::string gapped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::size_t end = text.npos;
    if (text[at] == '{') end = text.substr(0, at + 100).find('}', at);
    if (text[at] == '%') end = text.substr(0, at + 10).find_first_not_of("0123456789+-.", at + 1);
    const bool is_gap = end != text.npos && (text[at] == '{' || text[end] == 'd' || text[end] == 's');
    gapped += is_gap ? text_gap : text[at];
    if (is_gap) at = end;
  }
  return gapped;
}

// Where the operand that starts at `at` ends.
std::size_t end_of_operand(Tokens tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size(); ++at) {
    const ScriptToken& token = tokens[at];
    if (token.is("(") || token.is("[")) ++depth;
    if ((token.is(")") || token.is("]")) && --depth < 0) break;
    if (depth == 0 && (token.is("+") || token.is(","))) break;
  }
  return at;
}

// The name before the statement's "=", past any type that GDScript puts between them.
std::string variable_of(Tokens tokens) {
  const auto equals = std::ranges::find_if(tokens, [](const ScriptToken& token) { return token.is("="); });
  if (equals == tokens.begin() || equals == tokens.end()) return "";
  const auto declares = std::find_if(tokens.begin(), equals, [](const ScriptToken& token) {
    return token.text == "var" || token.text == "const";
  });
  const ScriptToken& name = equals - declares > 2 && declares[2].is(":") ? declares[1] : equals[-1];
  return name.kind == ScriptToken::Kind::name ? std::string(name.text) : "";
}

class ScriptReader {
 public:
  ScriptSummary read(std::span<const ScriptStatement> statements) {
    for (const ScriptStatement& statement : statements) read_statement(statement);
    read_enum_fields(statements);
    // In Godot a script adds a scene by hand, and one that gives it to its own node holds it there.
    const bool holds_scene = reads_file_ && adds_own_child_ && !sets_current_scene_;
    script_.replaces = script_.replaces || sets_current_scene_;
    const bool replaces_any = loads_unnamed_.contains(Loading::replaces) || sets_current_scene_;
    if (replaces_any != (loads_unnamed_.contains(Loading::adds) || holds_scene))
      script_.loading = replaces_any ? Loading::replaces : Loading::adds;
    // A scene that is read in the background and not changed to is added, perhaps by another script.
    script_.adds = script_.adds || (reads_file_ && adds_child_ && !sets_current_scene_) ||
                   (reads_in_background_ && !script_.replaces);
    if (script_.unloads || (holds_scene && frees_)) mark_as_streaming();
    return std::move(script_);
  }

 private:
  void mark_as_streaming() {
    const auto mark = [](Loading& loading) {
      if (loading == Loading::adds) loading = Loading::streams;
    };
    mark(script_.loading);
    for (ScriptText& text : script_.texts) mark(text.loading);
    for (BuildIndex& index : script_.indices) mark(index.loading);
  }

  void read_statement(Tokens tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at) {
      if (tokens[at - 1].text == "func") function_ = tokens[at].text;
      if (tokens[at - 1].is(".")) script_.members.emplace(tokens[at].text, function_);
    }
    const Loading loading = loading_of(tokens);
    script_.replaces = script_.replaces || loading == Loading::replaces;
    script_.adds = script_.adds || loading == Loading::adds;
    const bool is_named =
        std::ranges::count(tokens, ScriptToken::Kind::text, &ScriptToken::kind) > 0 &&
        std::ranges::none_of(tokens, [](const ScriptToken& token) { return token.is("+") || token.is("%"); });
    if (!is_named) loads_unnamed_.insert(loading);
    script_.keeps_objects = script_.keeps_objects || has_word(tokens, {"dontdestroyonload"});
    script_.is_networked =
        script_.is_networked ||
        has_word(tokens, {"enetmultiplayerpeer", "websocketmultiplayerpeer", "steammultiplayerpeer",
                          "networkedmultiplayerenet", "networkbehaviour", "photonnetwork"});
    read_godot_calls(tokens);
    if (const std::optional<Tokens> arguments = unity_load_in(tokens))
      read_unity_argument(arguments->first(end_of_argument(*arguments)), loading);
    read_assignment(tokens);
    if (has_part(tokens, {"unloadscene", "unloadlevel"})) {
      script_.unloads = true;
    } else if (!has_word(tokens, {"print", "printerr", "pusherror", "log", "logerror", "getscenebyname"})) {
      read_texts(tokens, loading);
    }
  }

  void read_enum_fields(std::span<const ScriptStatement> statements) {
    std::map<std::string_view, std::vector<std::string>> enums;
    for (std::size_t at = 0; at + 1 < statements.size(); ++at) {
      const ScriptStatement& head = statements[at];
      if (head.size() < 2 || head[head.size() - 2].text != "enum") continue;
      // With stated numbers, a name's place in the list is not its value.
      if (std::ranges::any_of(statements[at + 1], [](const ScriptToken& token) { return token.is("="); }))
        continue;
      for (const ScriptToken& token : statements[at + 1]) {
        if (!token.plain.empty()) enums[head.back().text].push_back(token.plain);
      }
    }
    for (const ScriptStatement& statement : statements) {
      for (std::size_t at = 0; at + 1 < statement.size(); ++at) {
        const auto type = enums.find(statement[at].text);
        if (type != enums.end() && statement[at + 1].kind == ScriptToken::Kind::name)
          script_.choices.emplace(statement[at + 1].text, type->second);
      }
    }
  }

  static std::size_t end_of_argument(Tokens arguments) {
    std::size_t end = end_of_operand(arguments, 0);
    while (end < arguments.size() && arguments[end].is("+")) end = end_of_operand(arguments, end + 1);
    return end;
  }

  void read_godot_calls(Tokens tokens) {
    reads_in_background_ =
        reads_in_background_ || has_word(tokens, {"loadthreadedrequest", "loadinteractive"});
    frees_ = frees_ || has_word(tokens, {"queuefree", "removechild"});
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      const ScriptToken& token = tokens[at];
      const bool is_deferred_add =
          token.plain == "calldeferred" && at + 2 < tokens.size() && tokens[at + 2].text == "add_child";
      if (token.plain == "addchild" || is_deferred_add) {
        adds_child_ = true;
        adds_own_child_ =
            adds_own_child_ || at < 2 || !tokens[at - 1].is(".") || tokens[at - 2].text == "self";
      }
      if (is_any_of(token, {"load", "loadthreadedrequest", "loadthreadedget", "loadinteractive"}))
        reads_file_ = true;
      if (token.plain == "currentscene" && at > 2 && tokens[at - 2].is(")") && tokens[at + 1].is("="))
        sets_current_scene_ = true;
    }
  }

  void read_unity_argument(Tokens argument, Loading loading) {
    if (argument.empty()) return;
    if (argument.back().kind == ScriptToken::Kind::name) script_.loaded_fields.emplace(argument.back().text);
    if (argument.back().text == "name" &&
        (argument.size() == 1 || has_word(argument, {"gameobject", "this"})))
      script_.loads_own_name = true;
    const std::vector<double> number = numbers_in(argument.back().text);
    if (argument.size() == 1 && argument.back().kind == ScriptToken::Kind::number && number.size() == 1) {
      script_.indices.push_back({static_cast<std::size_t>(std::min(number[0], 1e9)), false, loading});
    } else if (steps_ahead(argument) || (argument.size() == 1 && next_indices_.contains(argument[0].text))) {
      script_.indices.push_back({0, true, loading});
    }
  }

  // "buildIndex + 1", also by way of a variable.
  bool steps_ahead(Tokens tokens) const {
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
      const bool is_index =
          is_any_of(tokens[at], {"buildindex", "loadedlevel"}) || own_indices_.contains(tokens[at].text);
      if (is_index && tokens[at + 1].is("+") && tokens[at + 2].text == "1") return true;
    }
    return false;
  }

  void read_assignment(Tokens tokens) {
    const std::string variable = variable_of(tokens);
    if (variable.empty()) return;
    if (steps_ahead(tokens)) {
      next_indices_.insert(variable);
    } else if (tokens.back().plain == "buildindex") {
      own_indices_.insert(variable);
    }
    const bool is_size =
        has_word(tokens, {"chunksize", "cellsize", "sectorsize", "regionsize", "chunkwidth"});
    if (!is_size || tokens.back().kind != ScriptToken::Kind::number || !tokens[tokens.size() - 2].is("="))
      return;
    const std::vector<double> number = numbers_in(tokens.back().text.substr(0, tokens.back().text.find('f')));
    if (number.size() == 1 && number[0] > 0 && number[0] < 1e6) script_.cell_size = number[0];
  }

  // The text of a quotation or of a constant that holds one, and else a gap.
  std::string text_of_operand(Tokens operand) const {
    if (operand.size() == 1 && operand[0].kind == ScriptToken::Kind::text) return with_gaps(operand[0].text);
    const auto constant = operand.size() == 1 ? constants_.find(operand[0].text) : constants_.end();
    return constant == constants_.end() ? std::string(1, text_gap) : constant->second;
  }

  // The text at `at` with all that is joined to it. Moves `at` past that.
  std::string joined_text(Tokens tokens, std::size_t& at) const {
    constexpr std::size_t longest = 1000;
    std::string text = at >= 2 && tokens[at - 1].is("+") ? text_of_operand(tokens.subspan(at - 2, 1)) : "";
    text += text_of_operand(tokens.subspan(at++, 1));
    while (at < tokens.size() && tokens[at].is("+") && text.size() < longest) {
      const std::size_t start = at + 1;
      at = end_of_operand(tokens, start);
      text += text_of_operand(tokens.subspan(start, at - start));
    }
    return text.substr(0, longest);
  }

  void read_texts(Tokens tokens, Loading loading) {
    const ScriptText usual{.variable = variable_of(tokens),
                           .function = std::string(function_),
                           .loading = loading,
                           .is_about_scenes = has_part(tokens, {"scene", "level"})};
    const auto compares = [&](std::size_t at) {
      return at < tokens.size() && (tokens[at].is("==") || tokens[at].is("!=") || tokens[at].text == "case");
    };
    for (std::size_t at = 0; at < tokens.size();) {
      const std::size_t start = at;
      if (tokens[at].kind != ScriptToken::Kind::text) {
        // A constant is loaded as its text would be.
        const bool is_loaded = loading != Loading::unknown && constants_.contains(tokens[at].text) &&
                               at + 1 < tokens.size() && !tokens[at + 1].is("+");
        if (is_loaded) set_loading_of(tokens[at].text, loading);
        ++at;
        continue;
      }
      ScriptText text = usual;
      text.text = joined_text(tokens, at);
      if (compares(start - 1) || compares(at)) continue;
      text.is_preloaded = (start >= 1 && tokens[start - 1].text == "extends") ||
                          (start >= 2 && tokens[start - 2].text == "preload");
      if (start >= 1 && tokens[start - 1].is("=") && at == tokens.size() && !usual.variable.empty())
        constants_[usual.variable] = text.text;
      if (!usual.variable.empty()) texts_of_[usual.variable].push_back(script_.texts.size());
      script_.texts.push_back(std::move(text));
    }
  }

  void set_loading_of(std::string_view variable, Loading loading) {
    for (const std::size_t index : std::exchange(texts_of_[std::string(variable)], {})) {
      script_.texts[index].loading = loading;
      script_.texts[index].is_about_scenes = true;
    }
  }

  ScriptSummary script_;
  std::string_view function_;
  std::map<std::string, std::string, std::less<>> constants_;
  std::map<std::string, std::vector<std::size_t>> texts_of_;
  std::set<std::string, std::less<>> own_indices_, next_indices_;  // variables that hold a scene's number
  std::set<Loading> loads_unnamed_;
  bool reads_file_ = false, adds_child_ = false, adds_own_child_ = false, frees_ = false;
  bool reads_in_background_ = false, sets_current_scene_ = false;
};

}  // namespace

ScriptSummary read_script(std::string_view source, ScriptLanguage language) {
  return ScriptReader().read(split_statements(source, language));
}

}  // namespace levelsim
