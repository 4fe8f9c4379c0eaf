#pragma once

#include <iosfwd>
#include <string>

namespace levelsim {

struct LogSource {
  std::string path;                // "-" for standard input
  std::string peer;                // whose machine its events are on, unless they say; empty for the host
  std::istream* stream = nullptr;  // read in place of the file, which `path` then only names
};

}  // namespace levelsim
