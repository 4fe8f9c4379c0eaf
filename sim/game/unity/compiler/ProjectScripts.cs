using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Levelsim.Compiler;

// What an .asmdef file says, or one of the two assemblies that Unity makes of all other scripts.
internal sealed class AssemblyDefinition(string name, JsonNode? settings = null) {
  public string Name => name;
  public JsonNode? Settings => settings;
  public List<string> Files { get; } = [];
  public List<AssemblyDefinition> References { get; } = [];

  public IEnumerable<string> List(string key) => (settings?[key] as JsonArray ?? []).Select(item => $"{item}");

  public HashSet<AssemblyDefinition> AllReferences(HashSet<AssemblyDefinition>? found = null) {
    found ??= [];
    foreach (AssemblyDefinition used in References.Where(found.Add)) used.AllReferences(found);
    return found;
  }
}

// The scripts that a build for desktop would have, by assembly, and the symbols that it would define.
internal sealed class ProjectScripts {
  // The model has these libraries, so a project's own copy of their source is not used.
  private static readonly Regex ModelledLibrary = new(@"\bnamespace\s+(DG\.Tweening|Cysharp\.Threading\.Tasks)\b");
  private static readonly Regex TestCode = new(@"(?m)^\s*using\s+(NUnit\.|UnityEngine\.TestTools)");
  private static readonly Regex Netcode = new(@"(?m)^\s*using\s+(Unity\.Netcode|Mirror|Photon|FishNet|Fusion)\b");

  private readonly string project;
  private readonly HashSet<string> defines;
  private readonly string packages;
  private readonly List<AssemblyDefinition> assemblies = [];

  // By topic: what the user should know was left out.
  public SortedDictionary<string, string> Notes { get; } = new(StringComparer.Ordinal);

  public ProjectScripts(string project, string[] files) {
    this.project = project;
    packages = TextOf("Packages/manifest.json") + TextOf("Packages/packages-lock.json");
    defines = [.. UsualDefines(), .. OwnDefines()];

    var byFolder = new Dictionary<string, AssemblyDefinition?>();
    var byName = new Dictionary<string, AssemblyDefinition>();
    foreach (string file in files.Where(file => file.EndsWith(".asmdef"))) {
      JsonNode? settings = JsonOf(file);
      var definition = new AssemblyDefinition($"{settings?["name"]}", settings);
      string guid = Regex.Match(TextOf(file + ".meta"), @"guid: (\w+)").Groups[1].Value;
      byFolder[Path.GetDirectoryName(file)!] = byName[definition.Name] = byName["GUID:" + guid] = definition;
      if (IsBuilt(definition)) assemblies.Add(definition);
    }
    foreach (string file in files.Where(file => file.EndsWith(".asmref")))
      byFolder[Path.GetDirectoryName(file)!] = byName.GetValueOrDefault($"{JsonOf(file)?["reference"]}");
    foreach (AssemblyDefinition definition in assemblies)
      definition.References.AddRange(definition.List("references").Where(byName.ContainsKey)
          .Select(name => byName[name]));

    AssemblyDefinition plugins = new("Assembly-CSharp-firstpass"), main = new("Assembly-CSharp");
    plugins.References.AddRange(assemblies.Where(each => $"{each.Settings?["autoReferenced"]}" != "false"));
    main.References.Add(plugins);
    assemblies.AddRange([plugins, main]);
    foreach (string file in files.Where(file => file.EndsWith(".cs"))) {
      string? folder = file;
      while (folder != null && !byFolder.ContainsKey(folder)) folder = Path.GetDirectoryName(folder);
      if (folder != null) byFolder[folder]?.Files.Add(file);
      else if (file.StartsWith("Assets/") && !file.Contains("/Editor/", StringComparison.OrdinalIgnoreCase))
        (Regex.IsMatch(file, "^Assets/(Plugins|Standard Assets)/") ? plugins : main).Files.Add(file);
    }
  }

  public IEnumerable<AssemblyDefinition> InBuildOrder() =>
      assemblies.Where(each => each.Files.Count > 0).OrderBy(each => each.AllReferences().Count);

  // Comments, directives and disabled code are blanked, so that any expression can be moved as text.
  public IEnumerable<SyntaxTree> Parse(AssemblyDefinition definition) {
    var options = new CSharpParseOptions(LanguageVersion.CSharp11, DocumentationMode.None,
        preprocessorSymbols: DefinesOf(definition));
    foreach (string file in definition.Files) {
      SyntaxTree tree = CSharpSyntaxTree.ParseText(TextOf(file), options, file);
      string text = tree.GetText().WithChanges(tree.GetRoot().DescendantTrivia()
          .Where(trivia => trivia.Kind() is not (SyntaxKind.WhitespaceTrivia or SyntaxKind.EndOfLineTrivia))
          .Select(trivia => new TextChange(trivia.FullSpan, " " + Edit.LineBreaksOf(trivia.ToFullString()))))
          .ToString();
      if (ModelledLibrary.IsMatch(text) || TestCode.IsMatch(text)) continue;
      if (tree.GetDiagnostics().FirstOrDefault(Sources.IsError) is { } error)
        throw new InvalidDataException($"{Path.Combine(project, Site.PlaceOf(error.Location))}: {error.GetMessage()}");
      if (Netcode.Match(text) is { Success: true } found)
        Notes.TryAdd("netcode",
            $"this project uses {found.Groups[1]} ({file}); netcode is not modelled, so play over a network was not tested");
      yield return CSharpSyntaxTree.ParseText(text, options, file, Encoding.UTF8);
    }
  }

  private string TextOf(string file) =>
      File.Exists(Path.Combine(project, file)) ? File.ReadAllText(Path.Combine(project, file)) : "";

  private JsonNode? JsonOf(string file) {
    try {
      return JsonNode.Parse(TextOf(file), null,
          new() { AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });
    } catch (JsonException error) {
      throw new InvalidDataException($"{Path.Combine(project, file)}:{error.LineNumber + 1}: this is not valid JSON");
    }
  }

  private bool IsBuilt(AssemblyDefinition definition) {
    HashSet<string> defined = DefinesOf(definition);
    bool Holds(string term) => term.StartsWith('!') ? !defined.Contains(term[1..]) : defined.Contains(term);
    List<string> platforms = [.. definition.List("includePlatforms")];
    return (platforms.Count == 0 || platforms.Contains("WindowsStandalone64"))
        && !definition.List("excludePlatforms").Contains("WindowsStandalone64")
        && !definition.List("optionalUnityReferences").Contains("TestAssemblies")
        && definition.List("defineConstraints")
        .All(each => each == "" || each.Split("||", StringSplitOptions.TrimEntries).Any(Holds));
  }

  private HashSet<string> DefinesOf(AssemblyDefinition definition) =>
  [
      .. defines,
    .. (definition.Settings?["versionDefines"] as JsonArray ?? [])
          .Where(each =>
              packages.Contains($"\"{each?["name"]}\"") || Directory.Exists($"{project}/Packages/{each?["name"]}"))
          .Select(each => $"{each?["define"]}").Where(SyntaxFacts.IsValidIdentifier),
  ];

  private IEnumerable<string> UsualDefines() {
    Match version = Regex.Match(TextOf("ProjectSettings/ProjectVersion.txt") + " 6000.0", @"(\d{1,4})\.(\d)");
    int major = int.Parse(version.Groups[1].Value), minor = int.Parse(version.Groups[2].Value);
    List<string> symbols = ["UNITY_STANDALONE",
      "UNITY_STANDALONE_WIN",
      "PLATFORM_STANDALONE",
      "PLATFORM_STANDALONE_WIN",
      "UNITY_64",
      "ENABLE_MONO",
      "NET_STANDARD",
      "NET_STANDARD_2_0",
      "NET_STANDARD_2_1",
      "CSHARP_7_OR_LATER",
      "CSHARP_7_3_OR_NEWER",
      $"UNITY_{major}",
      $"UNITY_{major}_{minor}"];
    foreach (int each in Enumerable.Range(2017, 7).Append(5).Append(6000).Where(each => each <= major))
      symbols.AddRange(Enumerable.Range(0, each == major ? minor + 1 : 7)
          .Select(step => $"UNITY_{each}_{step}_OR_NEWER"));
    string handler = Regex.Match(TextOf("ProjectSettings/ProjectSettings.asset"), @"activeInputHandler: (\d)")
        .Groups[1].Value;
    if (handler != "1") symbols.Add("ENABLE_LEGACY_INPUT_MANAGER");
    if (handler is "1" or "2") symbols.Add("ENABLE_INPUT_SYSTEM");
    return symbols;
  }

  private IEnumerable<string> OwnDefines() {
    string saved = Regex.Match(TextOf("ProjectSettings/ProjectSettings.asset"),
        @"scriptingDefineSymbols:\s*\n(?:    .*\n)*?    (?:1|Standalone): (.*)").Groups[1].Value;
    IEnumerable<string> passed = Regex.Matches(TextOf("Assets/csc.rsp"), @"[-/]d(?:efine)?:(\S+)")
        .Select(found => found.Groups[1].Value);
    return passed.Append(saved).SelectMany(list => list.Split([';', ','], StringSplitOptions.TrimEntries))
        .Where(SyntaxFacts.IsValidIdentifier);
  }
}
