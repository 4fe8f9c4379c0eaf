#include "sim/runtime/machine/files/file_system.h"

#include <algorithm>

namespace levelsim {
namespace {

bool is_plain_file_name(std::string_view name) {
  constexpr std::string_view forbidden("/\\\0", 3);
  return !name.empty() && name != "." && name != ".." &&
         name.find_first_of(forbidden) == std::string_view::npos;
}

}  // namespace

FileResult LimitedFileSystem::perform(const cmd::FileOp& op) {
  const bool renames = op.verb == FileVerb::rename;
  if (!is_plain_file_name(op.path) || (renames && !is_plain_file_name(op.target)))
    return {FileStatus::failed, {}};
  if (!room_) return perform_unlimited(op);

  const auto taken = [&] { return size_of(op.path) + (renames ? size_of(op.target) : Bytes{}); };
  const Bytes before = taken();
  cmd::FileOp fitting = op;
  if (op.verb == FileVerb::write && length(op.data) - before > *room_)
    fitting.data = op.data.substr(0, static_cast<std::size_t>(std::max(*room_ + before, Bytes{}).count));

  FileResult result = perform_unlimited(fitting);
  use_room(taken() - before);
  if (result.status == FileStatus::ok && fitting.data.size() < op.data.size())
    result.status = FileStatus::full;
  return result;
}

void LimitedFileSystem::use_room(Bytes growth) {
  if (room_) *room_ -= growth;
}

}  // namespace levelsim
