#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim {

// A file that appears whole or not at all: it is written under a temporary name and renamed. Standard
// output ("-"), devices and pipes are written directly. Every failure is an InputError that names `option`.
class OutputFile {
 public:
  // Refuses a path that cannot be written, and creates nothing.
  OutputFile(std::string path, std::string option);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { discard(); }

  // Either give the whole text, which a device gets only at `commit`...
  void set_text(std::string text);
  // ...or open it and write piece by piece, as a worker forked after `open` may too.
  void open();
  void write(std::string_view text) const;

  void discard();
  void commit();

  bool is_direct() const { return target_.empty(); }
  bool is_standard_output() const { return standard_output_; }
  // The regular file that it replaces, with links resolved; empty if it is direct.
  const std::string& target() const { return target_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void close();

  std::string path_, option_, target_, temporary_, held_text_;
  bool standard_output_ = false;
  int descriptor_ = -1;
};

// The outputs of one command, which all appear at `commit` or not at all.
class OutputFiles {
 public:
  // Null for an empty path. Refuses one that another output has.
  OutputFile* add(const std::string& path, const std::string& option);
  // Refuses to go on if an output would replace one of these files.
  void protect(const std::vector<std::string>& inputs) const;
  bool uses_standard_output() const;
  void commit();

 private:
  std::deque<OutputFile> files_;
};

// Refuses a folder that could not be made or written in, and creates nothing.
void check_output_folder(const std::string& path, const std::string& option);
void make_output_folder(const std::string& path, const std::string& option);

}  // namespace levelsim
