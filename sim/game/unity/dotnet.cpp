#include "sim/game/unity/dotnet.h"

#include <fmt/format.h>

#include <regex>

#include "sim/base/files.h"
#include "sim/base/input_error.h"
#include "sim/game/cache.h"
#include "sim/game/engine_process.h"

namespace levelsim::game::unity {
namespace {

namespace fs = std::filesystem;

constexpr int least_version = 8;

// By their paths in this folder.
const std::vector<std::pair<std::string_view, std::string_view>> csharp_sources{
#include "unity_source_rows.inc"
};

struct Sdk {
  int major = 0;
  fs::path folder;
};

// The newest that is installed.
Sdk find_sdk(const std::string& program, const Location& named_by) {
  ChildProcess process(ChildProgram{.arguments = {program, "--list-sdks"}});
  process.receive(30s);
  const std::string output = process.take_output();
  const std::regex line(R"((?:^|\n)((\d{1,3})\.\S+) \[([^\n]+)\])");
  Sdk newest;
  for (std::sregex_iterator found(output.begin(), output.end(), line), end; found != end; ++found)
    newest = {std::stoi(found->str(2)), fs::path(found->str(3)) / found->str(1)};
  if (newest.major >= least_version) return newest;
  throw InputError(
      named_by, fmt::format("{}; a Unity project's scripts are compiled with the .NET SDK, version {} or "
                            "later. Install it, and put `dotnet` on the path or name it with --engine",
                            newest.major > 0 ? fmt::format("'{}' has only version {}", program, newest.major)
                                             : fmt::format("'{}' is not there, or has no SDK", program),
                            least_version));
}

fs::path find_references(const Sdk& sdk) {
  const fs::path pack = sdk.folder.parent_path().parent_path() / "packs/Microsoft.NETCore.App.Ref";
  std::error_code absent;
  for (const fs::directory_entry& version : fs::directory_iterator(pack, absent)) {
    fs::path folder = version.path() / "ref" / fmt::format("net{}.0", sdk.major);
    if (fs::is_directory(folder)) return folder;
  }
  throw InputError({pack}, fmt::format("the .NET SDK lacks its targeting pack for version {}", sdk.major));
}

// A game's frames are short and many, so nothing waits for a profile or for a collector's thread.
std::string runtime_settings(const Sdk& sdk) {
  return fmt::format(R"({{"runtimeOptions": {{
  "framework": {{"name": "Microsoft.NETCore.App", "version": "{}.0.0-0"}},
  "configProperties": {{
    "System.GC.Concurrent": false,
    "System.GC.Gen0Size": 16000000,
    "System.Runtime.TieredPGO": false,
    "System.Runtime.Serialization.EnableUnsafeBinaryFormatterSerialization": true
  }}
}}}})",
                     sdk.major);
}

// The sources in `folder` become `assembly`, which may use the `libraries` of the SDK's compiler.
void compile(const Dotnet& dotnet, const Sdk& sdk, std::string_view folder, const fs::path& assembly,
             std::initializer_list<const char*> libraries) {
  const fs::path roslyn = sdk.folder / "Roslyn/bincore", into = assembly.parent_path();
  std::vector<std::string> arguments{
      roslyn / "csc.dll", "-nologo",          "-noconfig", "-langversion:12",
      "-optimize",        "-nullable:enable", "-warn:0",   "-out:" + assembly.string()};
  for (const fs::directory_entry& reference : fs::directory_iterator(dotnet.references)) {
    if (reference.path().extension() == ".dll") arguments.push_back("-r:" + reference.path().string());
  }
  for (const char* library : libraries) {
    fs::create_symlink(roslyn / library, into / library);
    arguments.push_back("-r:" + (roslyn / library).string());
  }
  for (const auto& [name, text] : csharp_sources) {
    if (!name.starts_with(folder)) continue;
    arguments.push_back(into / name);
    write_file_bytes(arguments.back(), text);
  }
  dotnet.run(std::move(arguments));
  write_file_bytes(fs::path(assembly).replace_extension(".runtimeconfig.json"), runtime_settings(sdk));
}

}  // namespace

ChildProgram Dotnet::command(std::vector<std::string> arguments, const fs::path& home) const {
  arguments.insert(arguments.begin(), program);
  std::vector<std::string> environment = environment_with_home(home);
  environment.insert(environment.end(),
                     {"HOME=" + home.string(), "DOTNET_EnableDiagnostics=0", "DOTNET_gcServer=0",
                      "DOTNET_EnableWriteXorExecute=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
                      "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0"});
  return {std::move(arguments), std::move(environment), forbid_network};
}

void Dotnet::run(std::vector<std::string> arguments) const {
  constexpr std::size_t most_shown = 1500;
  const ScratchFolder home;
  ChildProcess process(command(std::move(arguments), home.own_part()));
  const bool has_ended = process.receive(1h) == ChildProcess::Wait::ended;
  if (has_ended && process.exit().succeeded()) return;
  std::string output = process.take_output().substr(0, most_shown);
  output.erase(output.find_last_not_of('\n') + 1);
  throw InputError(output.empty() ? program + " " + (has_ended ? process.exit().describe() : "hung")
                                  : output);
}

Dotnet prepare_dotnet(const EngineOptions& options) {
  Dotnet dotnet{options.program.empty() ? "dotnet" : options.program};
  const Sdk sdk = find_sdk(dotnet.program, {options.program.empty() ? "" : "--engine"});
  dotnet.references = find_references(sdk);
  std::string whole = sdk.folder.string() + runtime_settings(sdk);
  for (const auto& [name, text] : csharp_sources) whole.append(name).append(text);

  const Cache cache("unity-model");
  const fs::path folder = cache.folder(fmt::format("{:016x}", std::hash<std::string>()(whole)));
  dotnet.compiler = folder / "Levelsim.Compiler.dll";
  dotnet.model = folder / "Levelsim.Unity.dll";
  if (!Cache::is_finished(folder)) {
    if (options.progress) options.progress("compiling the model of Unity, which is done once");
    fs::remove_all(folder);
    fs::create_directory(folder);
    compile(dotnet, sdk, "compiler/", dotnet.compiler,
            {"Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"});
    compile(dotnet, sdk, "model/", dotnet.model, {});
  }
  cache.keep(folder, sdk.folder);
  return dotnet;
}

}  // namespace levelsim::game::unity
