#include "sim/game/godot/project_cache.h"

#include <fmt/format.h>

#include <csignal>
#include <regex>
#include <sstream>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/base/text_file.h"
#include "sim/game/cache.h"
#include "sim/game/engine_process.h"
#include "sim/game/godot/godot_engine.h"

namespace levelsim::game::godot {
namespace {

namespace fs = std::filesystem;

// By path in the project.
using FileTexts = std::map<std::string, std::string>;

constexpr std::string_view agent_folder = "addons/levelsim_agent/";

const std::vector<std::pair<std::string_view, std::string_view>> agent_scripts{
#include "godot_agent_rows.inc"
};

// Rewritten scripts may earn warnings that a project treats as errors. An import on several threads can
// crash, and one that finds no Blender imports nothing at all. The rest would follow the wall clock.
constexpr std::string_view setting_overrides = R"(
[application]
run/flush_stdout_on_print=true
run/flush_stdout_on_print.debug=true
run/disable_stdout=false
run/low_processor_mode=false
run/max_fps=0
run/frame_delay_msec=0
[debug]
gdscript/warnings/enable=false
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[editor]
import/use_multiple_threads=false
[filesystem]
import/blender/enabled=false
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
[physics]
2d/run_on_separate_thread=false
3d/run_on_separate_thread=false
[rendering]
driver/threads/thread_model=1
)";

// In order. Hidden folders, other projects and the editor's Git plug-in are no part of the game.
std::vector<std::string> project_files(const fs::path& project) {
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(project, fs::directory_options::follow_directory_symlink), end;
       entry != end; ++entry) {
    const std::string name = entry->path().filename();
    if (entry->is_directory()) {
      const bool loops = entry->is_symlink() && !fs::canonical(entry->path().parent_path())
                                                     .lexically_relative(fs::canonical(*entry))
                                                     .string()
                                                     .starts_with("..");
      if (loops || name.starts_with('.') || name == "godot-git-plugin" ||
          fs::exists(entry->path() / project_file))
        entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path().lexically_relative(project));
    }
  }
  std::ranges::sort(files);
  return files;
}

bool is_text_resource(std::string_view file) { return file.ends_with(".tscn") || file.ends_with(".tres"); }

// Nothing of these is imported. Reports and replays are among them, which may be written inside the project.
bool is_plain_data(std::string_view file) {
  return std::ranges::any_of(spelt(".json", ".jsonl", ".yaml", ".yml", ".xml", ".html", ".md", ".lua"),
                             [&](std::string_view ending) { return file.ends_with(ending); });
}

void refuse_what_cannot_run(const fs::path& project, const std::vector<std::string>& files,
                            const FileTexts& texts) {
  const std::string& settings = texts.at(std::string(project_file));
  const Location where{project / project_file};
  if (std::regex_search(settings, std::regex("config_version=[1-4]\\b")))
    throw InputError(where, "this is a project of Godot 3 or older; levelsim runs projects of Godot 4");
  if (settings.find("run/main_scene=") == std::string::npos)
    throw InputError(where, "the project has no main scene; choose one in its settings");
  for (const auto& [file, text] : texts) {
    const std::size_t at = text.find(".cs\"");
    if (at != std::string::npos &&
        (file == project_file || (is_text_resource(file) && !file.starts_with("addons/"))))
      throw InputError({project / file, line_at(text, at)},
                       "this uses a C# script; levelsim can run only games that are written in GDScript");
  }
  for (const std::string& file : files) {
    constexpr std::size_t head_size = 200;
    if (std::ranges::binary_search(files, file + ".import") &&
        is_lfs_pointer(read_file_bytes(project / file, head_size)))
      throw InputError({project / file}, "this is a Git LFS pointer and not the asset; run `git lfs pull`");
  }
}

// The agent becomes the first autoload. Editor plug-ins are left out, since some start programs.
std::string with_agent(const std::string& settings) {
  const std::string autoload = fmt::format("[autoload]\nLevelsimBoot=\"res://{}boot.gd\"\n", agent_folder);
  std::string result = settings;
  if (const std::size_t plugins = result.find("\n[editor_plugins]"); plugins != std::string::npos)
    result.erase(plugins, result.find("\n[", plugins + 1) - plugins);
  const std::size_t first_section = std::min(result.find("\n["), result.size());
  return result.insert(first_section, "\n" + autoload);
}

// All of a file that the import keeps: the names that a script declares, or the id of a scene.
std::string imported_part(const std::string& file, const std::string& text) {
  if (is_text_resource(file)) return text.substr(0, text.find('\n'));
  if (!file.ends_with(".gd")) return text;
  std::string part;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("class_name") != std::string::npos || line.starts_with("extends") ||
        line.starts_with("@tool") || line.starts_with("@abstract"))
      part += line;
  }
  return part;
}

// "IMPORT-TEXTS": copies with the same first half differ in nothing that needs another import.
std::string fingerprint(const fs::path& project, const std::vector<std::string>& files,
                        const FileTexts& texts, const GodotProgram& godot) {
  const std::hash<std::string> hash;
  std::string imported = godot.version, whole;
  for (const auto& [file, text] : texts) {
    if (!is_plain_data(file)) imported += fmt::format("\n{} {}", file, hash(imported_part(file, text)));
    whole += fmt::format("\n{} {}", file, hash(text));
  }
  for (const std::string& file : files) {
    if (!texts.contains(file)) imported += fmt::format("\n{} {}", file, file_stamp(project / file));
  }
  return fmt::format("{:016x}-{:016x}", hash(imported), hash(whole));
}

// After an edit to a script or a scene, the copy starts as hard links to one that has been imported.
bool link_imported_twin(const Cache& cache, const fs::path& copy) {
  const std::string name = copy.filename(), import = name.substr(0, name.find('-'));
  for (const fs::path& earlier : cache.folders()) {
    if (!earlier.filename().string().starts_with(import)) continue;
    fs::create_directory(copy);
    for (const fs::directory_entry& entry : fs::directory_iterator(earlier)) {
      if (entry.path().filename() != Cache::origin_file)
        fs::copy(entry, copy / entry.path().filename(),
                 fs::copy_options::recursive | fs::copy_options::create_hard_links);
    }
    return true;
  }
  return false;
}

void copy_assets(const fs::path& project, const std::vector<std::string>& files, const fs::path& copy) {
  for (const std::string& file : files) {
    fs::create_directories((copy / file).parent_path());
    fs::copy_file(project / file, copy / file, fs::copy_options::skip_existing);
    fs::permissions(copy / file, fs::perms::owner_write, fs::perm_options::add);
  }
}

// Assets that the editor or an earlier copy has imported need not be imported again.
void reuse_imports(const fs::path& project, const Cache& cache, const fs::path& copy) {
  std::vector<fs::path> sources{project};
  for (const fs::path& earlier : cache.folders()) {
    if (Cache::origin_of(earlier) == project.string()) sources.push_back(earlier);
  }
  const auto source = std::ranges::find_if(
      sources, [](const fs::path& each) { return fs::exists(each / ".godot/imported"); });
  if (source == sources.end()) return;
  fs::create_directories(copy / ".godot");
  fs::copy(*source / ".godot/imported", copy / ".godot/imported", fs::copy_options::recursive);
  if (*source == project) return;
  for (const std::string& file : project_files(*source)) {
    if (file.ends_with(".import") && fs::exists(copy / fs::path(file).replace_extension()))
      fs::copy_file(*source / file, copy / file, fs::copy_options::skip_existing);
  }
}

void refuse_failed_extension(const fs::path& project, const GodotProgram& godot, const std::string& output) {
  const std::size_t at = output.find("rror loading extension");
  if (at == std::string::npos) return;
  std::smatch found;
  const std::string line = output.substr(at, output.find('\n', at) - at);
  std::regex_search(line, found, std::regex("res://([^'\"]*\\.gdextension)"));
  throw InputError(
      {project / found.str(1)},
      fmt::format("Godot {} cannot load this GDExtension; build it for Linux and for this version",
                  godot.version));
}

// The editor sometimes crashes in an import, and then goes on from there when it is started again.
void import_assets(const fs::path& project, const fs::path& copy, const GodotProgram& godot,
                   const EngineOptions& options) {
  constexpr int most_tries = 3;
  constexpr Duration longest_import = 1h;
  constexpr std::size_t most_shown = 1500;
  const fs::path home = copy / ".levelsim-home";
  const auto began = std::chrono::steady_clock::now();
  const auto show_progress = [&] {
    const auto seconds =
        std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began);
    if (options.progress)
      options.progress(fmt::format("importing the project, which is done once: {} s", seconds.count()));
  };
  for (int tries = 1;; ++tries) {
    ChildProcess process(ChildProgram{
        {godot.path, "--headless", "--path", copy, "--import"}, environment_with_home(home), forbid_network});
    const bool has_ended = process.receive(longest_import, show_progress) == ChildProcess::Wait::ended;
    const std::string output = process.take_output();
    fs::remove_all(home);
    refuse_failed_extension(project, godot, output);
    if (has_ended && process.exit().succeeded()) return;
    if (has_ended && tries < most_tries && process.exit().signal != SIGINT) continue;
    throw InputError({project},
                     fmt::format("Godot could not import the project: it {}\n{}",
                                 has_ended ? process.exit().describe() : "hung",
                                 output.substr(output.size() - std::min(output.size(), most_shown))));
  }
}

// An add-on's scenes are its editor's and its examples, unless one is the main scene or an autoload.
std::vector<std::string> own_scenes(const std::vector<std::string>& files, const FileTexts& texts) {
  const std::string& settings = texts.at(std::string(project_file));
  const auto addon_of = [](const std::string& file) {
    return file.starts_with("addons/") ? file.substr(0, file.find('/', 7)) : "";
  };
  std::set<std::string> used{""};
  for (const auto& [file, text] : texts) {
    if (!file.ends_with(".tscn")) continue;
    const std::size_t id = text.find("uid://");
    const bool is_named_by_id =
        id < text.find('\n') &&
        settings.find(text.substr(id, text.find('"', id) + 1 - id)) != std::string::npos;
    if (is_named_by_id || settings.find("res://" + file) != std::string::npos) used.insert(addon_of(file));
  }
  std::vector<std::string> scenes;
  std::ranges::copy_if(files, std::back_inserter(scenes), [&](const std::string& file) {
    return (file.ends_with(".tscn") || file.ends_with(".scn")) && used.contains(addon_of(file));
  });
  return scenes;
}

// The files whose text the copy changes or adds.
FileTexts rewritten_texts(const fs::path& project, const std::vector<std::string>& files,
                          CachedProject& cached) {
  FileTexts texts;
  for (const std::string& file : files) {
    if (file.ends_with(".gd") || is_text_resource(file) || file == project_file || file == "override.cfg")
      texts[file] = read_file_bytes(project / file);
  }
  refuse_what_cannot_run(project, files, texts);
  ScriptRewriter rewriter(std::ranges::any_of(
      texts, [](const auto& entry) { return entry.second.find("func randomize(") != std::string::npos; }));
  for (auto& [file, text] : texts) {
    if (file.ends_with(".gd")) text = rewriter.script(text, file);
    if (is_text_resource(file)) text = rewriter.resource(text, file);
  }
  cached.facts = rewriter.facts();
  cached.scenes = own_scenes(files, texts);
  std::size_t revision = 0;
  for (const auto& entry : texts) revision += std::hash<std::string>()(entry.second);
  cached.revision = fmt::format("{:016x}", revision);
  for (const std::string& file : files) {
    if (is_plain_data(file)) texts[file] = read_file_bytes(project / file);
  }
  std::string& settings = texts.at(std::string(project_file));
  settings = with_agent(settings).append(setting_overrides);
  if (const auto own = texts.find("override.cfg"); own != texts.end()) own->second += setting_overrides;
  for (const auto& [name, text] : agent_scripts) texts[std::string(agent_folder).append(name)] = text;
  return texts;
}

}  // namespace

CachedProject cache_project(const fs::path& project, const GodotProgram& godot,
                            const EngineOptions& options) {
  const std::vector<std::string> files = project_files(project);
  CachedProject cached;
  const FileTexts texts = rewritten_texts(project, files, cached);
  const fs::path origin = fs::canonical(project);
  const Cache cache("godot");
  cached.folder = cache.folder(fingerprint(project, files, texts, godot));
  if (!Cache::is_finished(cached.folder)) {
    fs::remove_all(cached.folder);
    const bool is_imported = link_imported_twin(cache, cached.folder);
    for (const auto& [file, text] : texts) write_file_bytes(cached.folder / file, text);
    if (!is_imported) {
      copy_assets(project, files, cached.folder);
      reuse_imports(origin, cache, cached.folder);
      import_assets(project, cached.folder, godot, options);
    }
  }
  cache.keep(cached.folder, origin);
  return cached;
}

}  // namespace levelsim::game::godot
