#include "bundle.h"

#include <algorithm>

#include "sim/base/input_error.h"

namespace levelsim::fuzz {

Bundle::Bundle(std::string_view bytes, const std::string& first_name) {
  constexpr std::string_view marker = "\n--> ";
  const auto take_file = [&] {
    const std::size_t next = bytes.find(marker);
    const std::string_view file = next == std::string_view::npos ? bytes : bytes.substr(0, next + 1);
    bytes.remove_prefix(file.size());
    return file;
  };
  if (!bytes.starts_with(marker.substr(1))) add(first_name, take_file());
  while (!bytes.empty()) {
    const std::string_view file = take_file().substr(marker.size() - 1),
                           name = file.substr(0, file.find('\n'));
    add(name, file.substr(std::min(name.size() + 1, file.size())));
  }
}

void Bundle::add(std::string_view name, std::string_view content) {
  // So that nothing is written outside the folder.
  const bool is_safe = !name.empty() && name.size() < 100 && !name.starts_with('/') &&
                       name.find("..") == std::string_view::npos && name.find('\0') == std::string_view::npos;
  if (!is_safe) throw InputError("no file can have this name");
  try {
    const std::string path = folder_.write(std::string(name), std::string(content));
    if (first_path_.empty()) first_path_ = path;
  } catch (const std::runtime_error& error) {
    throw InputError(error.what());
  }
}

}  // namespace levelsim::fuzz
