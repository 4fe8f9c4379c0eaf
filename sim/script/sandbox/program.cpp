#include "sim/script/sandbox/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "sim/base/text_file.h"
#include "sim/script/sandbox/lua_api.h"

namespace levelsim::script {
namespace {

// Empty if the name could lead out of the script's folder.
std::string module_file(std::string_view name) {
  std::string file(name);
  std::replace_if(
      file.begin(), file.end(), [](char c) { return c == '.' || c == '\\'; }, '/');
  const bool sound = !file.empty() && file.front() != '/' && file.back() != '/' &&
                     file.find("//") == std::string::npos &&
                     file.find_first_of(std::string_view(":\0", 2)) == std::string::npos;
  return sound ? file + ".lua" : "";
}

bool is_module_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::vector<std::string_view> quoted_requires(std::string_view text) {
  constexpr std::string_view word = "require";
  std::vector<std::string_view> names;
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t open = text.find_first_not_of(" \t\r\n(,", at + word.size());
    if (open == std::string_view::npos || (text[open] != '"' && text[open] != '\'')) continue;
    names.push_back(text.substr(open + 1, text.find(text[open], open + 1) - open - 1));
  }
  return names;
}

// For the mistakes that Lua reports by a byte's number or by its own workings.
std::string_view syntax_hint(std::string_view cause) {
  if (cause.find("near '<\\") != std::string_view::npos) {
    return "; outside quotes Lua takes only ASCII, so look for a curly quote or a no-break space, or write a "
           "name as t[\"name\"]";
  }
  if (cause.find("escape sequence") != std::string_view::npos) return "; in a path, write / or \\\\ for \\";
  return cause.ends_with("C stack overflow") ? ": the code is nested about 200 deep or more" : "";
}

}  // namespace

Program::Program(const std::string& path) { add(std::filesystem::path(path).filename().string(), path); }

const Program::Chunk& Program::add(std::string name, const std::string& path) {
  // Lua would cut a longer name, and then two files could share one.
  constexpr std::size_t longest_name = LUA_IDSIZE - 10;
  if (name.size() > longest_name)
    name = fmt::format("{}~{}", chunks_.size(), name.substr(name.size() - longest_name));

  Chunk& chunk = chunks_.emplace_back(Chunk{std::move(name), path, read_text_file(path), ""});
  if (chunk.text.starts_with("#!")) chunk.text.replace(0, 2, "--");
  const OwnedState lua = new_plain_state();
  if (luaL_loadbufferx(lua.get(), chunk.text.data(), chunk.text.size(), ("=" + chunk.name).c_str(), "t") !=
      LUA_OK) {
    std::string_view cause = lua_tostring(lua.get(), -1);
    const Location where = take_location(cause).value_or(Location{path, 1});
    chunks_.pop_back();
    throw InputError(where, std::string(cause).append(syntax_hint(cause)));
  }
  chunk.bytecode = bytecode_of_top(lua.get());
  return chunk;
}

const Program::Chunk* Program::find(const std::string& path) const {
  const auto found =
      std::find_if(chunks_.begin(), chunks_.end(), [&](const Chunk& chunk) { return chunk.path == path; });
  return found == chunks_.end() ? nullptr : &*found;
}

std::string Program::path_beside(std::string file) const {
  std::replace(file.begin(), file.end(), '\\', '/');
  return (std::filesystem::path(script().path).parent_path() / file).string();
}

const Program::Chunk& Program::module(std::string_view name, const Location& asker) {
  const std::string file = module_file(name);
  if (file.empty()) {
    throw InputError(asker,
                     fmt::format("bad module name '{}': modules are in the scenario's folder or below it, "
                                 "as \"lib.doors\" for lib/doors.lua",
                                 name));
  }
  const std::string path = path_beside(file);
  if (const Chunk* known = find(path)) return *known;
  if (!is_module_file(path)) {
    throw InputError(asker, fmt::format("no module '{}': there is no file {}{}", name, path,
                                        name.ends_with(".lua") ? "; leave out the '.lua'" : ""));
  }
  if (sealed_) {
    throw InputError(
        asker,
        fmt::format("module '{}' is first named during a run; require it at the top of the file", name));
  }
  return add(file, path);
}

void Program::seal() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    for (const std::string_view name : quoted_requires(chunks_[i].text)) {
      const std::string file = module_file(name), path = path_beside(file);
      if (!file.empty() && find(path) == nullptr && is_module_file(path)) add(file, path);
    }
  }
  sealed_ = true;
}

std::optional<Location> Program::take_location(std::string_view& message) const {
  for (const Chunk& chunk : chunks_) {
    if (!message.starts_with(chunk.name + ":")) continue;
    std::string_view rest = message.substr(chunk.name.size() + 1);
    int line = 0;
    rest.remove_prefix(static_cast<std::size_t>(
        std::from_chars(rest.data(), rest.data() + rest.size(), line).ptr - rest.data()));
    if (line <= 0 || !rest.starts_with(": ")) continue;
    message = rest.substr(2);
    return Location{chunk.path, line};
  }
  return std::nullopt;
}

std::string Program::position_of(const Location& location) const {
  const Chunk* chunk = find(location.file);
  return fmt::format("{}:{}", (chunk != nullptr ? *chunk : script()).name, location.line);
}

std::string Program::path_of(std::string_view chunk_name) const {
  for (const Chunk& chunk : chunks_) {
    if (chunk.name == chunk_name) return chunk.path;
  }
  return script().path;
}

}  // namespace levelsim::script
