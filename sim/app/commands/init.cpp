#include <algorithm>
#include <filesystem>
#include <string>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/app/starter/starter.h"
#include "sim/base/escape.h"

namespace levelsim::cli {
namespace {

// Writes the starter's files into `folder`, but never over one that is there.
int init_command(const std::string& folder, const std::string& program) {
  namespace fs = std::filesystem;
  const auto path_of = [&](const StarterFile& file) {
    return (fs::path(folder) / file.path).lexically_normal();
  };
  const auto is_there = [&](const StarterFile& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path_of(file), ignored));
  };
  const auto is_example = [](const StarterFile& file) { return file.role == StarterFile::Role::example; };
  // The example's files need each other, so they come together or not at all.
  const bool has_example = std::ranges::any_of(
      starter_files(), [&](const StarterFile& file) { return is_example(file) && is_there(file); });

  std::vector<StarterFile> wanted;
  std::string summary;
  for (const StarterFile& file : starter_files()) {
    if (is_there(file)) {
      summary += "kept   " + printable(path_of(file).string()) + "\n";
    } else if (!has_example || !is_example(file)) {
      check_output_folder(fs::absolute(path_of(file)).parent_path(), "init");
      wanted.push_back(file);
      summary += "wrote  " + printable(path_of(file).string()) + "\n";
    }
  }
  OutputFiles files;
  for (const StarterFile& file : wanted) {
    make_output_folder(fs::absolute(path_of(file)).parent_path(), "init");
    files.add(path_of(file), "init")->set_text(std::string(file.text));
  }
  files.commit();

  if (!has_example) {
    summary += "\nNext:\n  " + shell_command({program, "run", folder}) + "\n  " +
               shell_command({program, "fuzz", path_of(starter_files().front())}) + "\n";
  }
  Console::standard_output().say(summary);
  return exit_passed;
}

Work declare_init(Arguments& arguments) {
  std::string& folder = arguments.keep<std::string>() = ".";
  arguments.value("FOLDER", "", "Where to write (default: here); no file is overwritten", into(folder));
  return [&] { return init_command(folder, arguments.program()); };
}

const Registration init_entry(
    {5,
     "init",
     "Start a project: write a small world, a scenario and settings for code editors",
     "levelsim init streaming",
     {},
     declare_init});

}  // namespace
}  // namespace levelsim::cli
