#include "sim/game/unity/prepared_project.h"

#include <fmt/format.h>

#include "sim/base/files.h"
#include "sim/base/json_reader.h"
#include "sim/game/cache.h"
#include "sim/game/unity/project_export.h"

namespace levelsim::game::unity {
namespace {

bool is_source(const std::string& file) {
  return has_ending(file, ".cs") || has_ending(file, ".asmdef") || has_ending(file, ".asmref");
}

void read_prepared(PreparedProject& prepared) {
  const std::string index = read_file_bytes(prepared.folder / "project.json");
  const std::string scripts = read_file_bytes(prepared.folder / "scripts.json");
  const JsonDocument files(index, "project.json"), compiled(scripts, "scripts.json");
  for (const JsonValue file : files.root()["files"].items()) {
    if (has_ending(file["path"].text(), ".unity")) prepared.scenes.emplace_back(file["path"].text());
  }
  std::ranges::sort(prepared.scenes);

  const JsonValue inert = compiled.root()["inert"];
  prepared.inert = {inert["statements"].whole(), inert["inert_statements"].whole(),
                    inert["loading_statements"].whole(), inert["inert_loading_statements"].whole()};
  for (const JsonValue site : inert["in_loading_code"].items())
    prepared.inert.in_loading_code.emplace(site["where"].text(), site["what"].text());
  for (const JsonValue note : inert["notes"].items())
    prepared.inert.notes.emplace(note["topic"].text(), note["text"].text());
}

}  // namespace

PreparedProject prepare_project(const std::string& project, const Dotnet& dotnet,
                                const EngineOptions& options) {
  const ProjectFolder folder(project, "");
  std::vector<std::string> files;
  for (const char* top : {"Assets", "Packages", "ProjectSettings"}) {
    for (std::string& file : folder.list(top, [](const std::string& below) { return !below.ends_with('~'); }))
      files.push_back(std::move(file));
  }
  std::string stamps, sources;
  for (const std::string& file : files) {
    stamps += fmt::format("{} {}\n", file, file_stamp(folder.path_of(file)));
    if (is_source(file)) sources += file + '\n';
  }
  const std::hash<std::string> hash;
  const Cache cache("unity");
  PreparedProject prepared{
      .folder = cache.folder(fmt::format("{:016x}", hash(stamps + options.start + dotnet.model.string()))),
      .revision = fmt::format("{:016x}", hash(stamps))};
  if (!Cache::is_finished(prepared.folder)) {
    std::filesystem::remove_all(prepared.folder);
    if (options.progress) options.progress("reading the scenes and assets");
    export_assets(folder, options.start, prepared.folder);
    for (const std::string& file : files) {
      if (file.starts_with("Assets/StreamingAssets/") && !file.ends_with(".meta"))
        write_file_bytes(prepared.folder / file, read_file_bytes(folder.path_of(file)));
    }
    if (options.progress) options.progress("compiling the scripts");
    write_file_bytes(prepared.folder / "sources.txt", sources);
    dotnet.run({dotnet.compiler, project, prepared.folder, dotnet.references, dotnet.model});
  }
  cache.keep(prepared.folder, std::filesystem::canonical(project));
  read_prepared(prepared);
  return prepared;
}

}  // namespace levelsim::game::unity
