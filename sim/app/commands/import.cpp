#include <filesystem>
#include <string>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/base/escape.h"
#include "sim/base/files.h"
#include "sim/base/text_file.h"
#include "sim/import/import.h"

namespace levelsim::cli {
namespace {

struct ImportOptions {
  ProjectSource project;
  std::string world, json;
  std::string settings;  // the world for the user's own values, which is started if it is not there
};

bool holds_users_work(const OutputFile& world) {
  std::error_code absent;
  if (world.is_direct() || std::filesystem::file_size(world.target(), absent) == 0 || absent) return false;
  try {
    return !is_untouched_import(read_text_file(world.target()));
  } catch (const InputError&) {
    return true;
  }
}

// Returns the copy's name.
std::string keep_a_copy(const std::string& path) {
  std::string copy = path + ".bak";
  std::error_code error;
  for (int number = 2; std::filesystem::exists(copy, error); ++number)
    copy = path + ".bak" + std::to_string(number);
  if (!std::filesystem::copy_file(path, copy, error)) throw InputError({copy}, error.message());
  return copy;
}

int import_command(const ImportOptions& options) {
  const std::string& settings = options.settings;
  OutputFiles files;
  OutputFile* world_file = files.add(options.world, "-o");
  OutputFile* json_file = files.add(options.json, "--json");
  std::error_code ignored;
  const bool has_settings = std::filesystem::exists(settings, ignored);
  OutputFile* settings_file = has_settings ? nullptr : files.add(settings, "--settings");
  if (settings_file != nullptr && (world_file->is_direct() || settings_file->is_direct())) {
    settings_file->fail("this and -o must both be files, since one extends the other");
  }
  files.protect({options.project.path});
  if (has_settings) files.protect({settings});

  const ImportedWorld imported = import_project(options.project);
  world_file->set_text(imported_yaml(imported));
  if (json_file != nullptr) json_file->set_text(import_json(imported));
  if (settings_file != nullptr) {
    settings_file->set_text(
        settings_yaml(imported, path_relative_to_file(settings_file->target(), world_file->target())));
  }
  const std::string copy = holds_users_work(*world_file) ? keep_a_copy(options.world) : "";
  files.commit();

  std::string text = import_summary(imported);
  if (!copy.empty())
    text += "warning: " + options.world + " was not as an import left it, so it is kept as " + copy + "\n";
  if (!world_file->is_direct()) text += "Wrote " + options.world + "\n";
  if (settings_file != nullptr)
    text += "Wrote " + settings + ", which extends it: put your own values there, and run that\n";
  if (settings.empty() && !world_file->is_direct()) {
    text += "Put your own values in a world that extends it; --settings FILE starts one\n";
  }
  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(text));
  return exit_passed;
}

Work declare_import(Arguments& arguments) {
  auto& options = arguments.keep<ImportOptions>();
  arguments.value(
      "PATH", "",
      "A Unity, Godot, Unreal, LDtk or Tiled project's folder or entry file, or a CSV table of scenes",
      into(options.project.path));
  arguments.value("-o,--output", "WORLD", "The world file to write; - is standard output",
                  into(options.world));
  arguments.value("--settings", "FILE",
                  "Start a world that extends it, for your own values, unless FILE exists",
                  into(options.settings));
  arguments.flag("--all", "Take every scene file, not only the levels", options.project.all);
  arguments.value("--encoding", "NAME", "Of text files without a byte-order mark, as windows-1252 (UTF-8)",
                  into(options.project.encoding));
  arguments.value("--json", "FILE", "Write the scenes as JSON too", into(options.json));
  return [&] { return import_command(options); };
}

const Registration import_entry({100,
                                 "import",
                                 "Write a world file from a game project's maps or scenes",
                                 "levelsim import MyGame -o imported.yaml --settings world.yaml",
                                 {"PATH", "-o"},
                                 declare_import});

}  // namespace
}  // namespace levelsim::cli
