#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/input_error.h"

namespace levelsim::script {

struct ProbedCode;

// A script and the modules that it requires, each read and compiled once for any number of runs.
class Program {
 public:
  struct Chunk {
    std::string name;  // what Lua's messages call it: short, and the same from any working folder
    std::string path;
    std::string text;
    std::string bytecode;
    mutable std::shared_ptr<const ProbedCode> probed{};  // made when a run first watches its branches
  };

  // Throws InputError.
  explicit Program(const std::string& path);

  const Chunk& script() const { return chunks_.front(); }
  const std::deque<Chunk>& chunks() const { return chunks_; }

  // "lib.doors" is lib/doors.lua in the script's folder. Errors that have no place of their own get `asker`.
  const Chunk& module(std::string_view name, const Location& asker);
  // Reads each module that is named in quotes after a `require`, and from then on refuses new ones,
  // so that the list of files is complete before the first run.
  void seal();

  // Splits "name:12: cause", as Lua words it, if the name is one of the chunks'.
  std::optional<Location> take_location(std::string_view& message) const;
  std::string position_of(const Location& location) const;  // as "door.lua:12", without the folder
  std::string path_of(std::string_view chunk_name) const;
  // Of a file that the script names, with either kind of slash.
  std::string path_beside(std::string file) const;

 private:
  const Chunk& add(std::string name, const std::string& path);
  const Chunk* find(const std::string& path) const;

  std::deque<Chunk> chunks_;
  bool sealed_ = false;
};

}  // namespace levelsim::script
