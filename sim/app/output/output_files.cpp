#include "sim/app/output/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/input_error.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

bool names_standard_output(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

// Renaming over one of these would miss the descriptor that it stands for.
bool names_descriptor(const std::string& path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

// Why nothing can be made in the folder, or nothing if something can.
std::string folder_problem(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return "there is no folder '" + folder.string() + "'";
  // Only trying tells, where permissions do not: for root, or on a file system such as /proc.
  std::string probe = folder / ".levelsim-XXXXXX";
  const int descriptor = mkstemp(probe.data());
  if (descriptor < 0) return std::strerror(errno);
  close(descriptor);
  unlink(probe.c_str());
  return "";
}

}  // namespace

OutputFile::OutputFile(std::string path, std::string option)
    : path_(std::move(path)), option_(std::move(option)), standard_output_(names_standard_output(path_)) {
  if (standard_output_) return;
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::is_directory(status) || path_.ends_with('/')) fail("it is a folder; give a file's name");
  if (!fs::status_known(status)) fail(error.message());
  if ((fs::exists(status) || names_descriptor(path_)) && access(path_.c_str(), W_OK) != 0)
    fail(std::strerror(errno));
  if (fs::is_other(status) || names_descriptor(path_)) return;

  target_ = fs::weakly_canonical(fs::absolute(path_), error);
  if (error) fail(error.message());
  if (const std::string problem = folder_problem(fs::path(target_).parent_path()); !problem.empty())
    fail(problem);
}

void OutputFile::fail(const std::string& cause) const {
  throw InputError({option_}, "cannot write '" + path_ + "': " + cause);
}

void OutputFile::open() {
  if (is_direct()) {
    descriptor_ = standard_output_ ? dup(STDOUT_FILENO) : ::open(path_.c_str(), O_WRONLY | O_APPEND);
    if (descriptor_ < 0) fail(std::strerror(errno));
    return;
  }
  std::string name = fs::path(target_).parent_path() / ".levelsim-XXXXXX";
  descriptor_ = mkstemp(name.data());
  if (descriptor_ < 0) fail(std::strerror(errno));
  temporary_ = name;
  // The permissions of the file that it replaces, or else those that any new file gets.
  const mode_t mask = umask(0);
  umask(mask);
  struct stat old {};
  fchmod(descriptor_, stat(target_.c_str(), &old) == 0 ? old.st_mode & 0777U : 0666U & ~mask);
}

void OutputFile::write(std::string_view text) const {
  if (const int error = write_fully(descriptor_, text); error != 0) fail(std::strerror(error));
}

void OutputFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail(std::strerror(errno));
}

void OutputFile::set_text(std::string text) {
  if (is_direct()) {
    held_text_ = std::move(text);
    return;
  }
  open();
  write(text);
  close();
}

void OutputFile::discard() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
}

void OutputFile::commit() {
  if (!held_text_.empty()) {
    open();
    write(held_text_);
  }
  close();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0)
    fail(std::strerror(errno));
  temporary_.clear();
}

OutputFile* OutputFiles::add(const std::string& path, const std::string& option) {
  if (path.empty()) return nullptr;
  OutputFile& added = files_.emplace_back(path, option);
  const auto is_same = [&](const OutputFile& other) {
    return added.is_direct() ? added.is_standard_output() && other.is_standard_output()
                             : added.target() == other.target();
  };
  if (std::any_of(files_.begin(), files_.end() - 1, is_same)) added.fail("another output goes there too");
  return &added;
}

void OutputFiles::protect(const std::vector<std::string>& inputs) const {
  for (const OutputFile& file : files_) {
    for (const std::string& input : inputs) {
      std::error_code ignored;
      if (fs::equivalent(file.target(), input, ignored)) file.fail("it is one of the inputs");
    }
  }
}

bool OutputFiles::uses_standard_output() const {
  return std::ranges::any_of(files_, &OutputFile::is_standard_output);
}

void OutputFiles::commit() {
  // Devices go first: writing to one may still fail, and a rename hardly can.
  for (const bool direct : {true, false}) {
    for (OutputFile& file : files_) {
      if (file.is_direct() == direct) file.commit();
    }
  }
}

void check_output_folder(const std::string& path, const std::string& option) {
  if (path == "-") throw InputError({option}, "needs a folder, so it cannot be standard output");
  std::error_code error;
  fs::path nearest = fs::absolute(path);
  while (!fs::exists(fs::symlink_status(nearest, error)) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  const std::string problem = fs::is_directory(nearest, error) ? folder_problem(nearest)
                                                               : "'" + nearest.string() + "' is not a folder";
  if (!problem.empty()) throw InputError({option}, "cannot write in '" + path + "': " + problem);
}

void make_output_folder(const std::string& path, const std::string& option) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw InputError({option}, "cannot make '" + path + "': " + error.message());
}

}  // namespace levelsim
