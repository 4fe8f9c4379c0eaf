using System.Globalization;
using System.IO;
using System.Runtime.Loader;
using System.Text.Json;

namespace Levelsim;

// A value of levelsim's reader of Unity files, or of any other JSON. A member that is absent is None.
internal sealed class Saved {
  public static readonly Saved None = new();

  public string Text { get; } = "";
  public Dictionary<string, Saved> Members { get; } = [];
  public List<Saved> Items { get; } = [];
  private double? number;

  private Saved() { }

  public Saved(JsonElement json) {
    if (json.ValueKind == JsonValueKind.Array) Items.AddRange(json.EnumerateArray().Select(item => new Saved(item)));
    else if (json.ValueKind != JsonValueKind.Object)
      Text = json.ValueKind == JsonValueKind.True ? "1" : json.ValueKind == JsonValueKind.False ? "0" : $"{json}";
    else foreach (JsonProperty member in json.EnumerateObject()) Members[member.Name] = new(member.Value);
  }

  public static Saved Parse(string json) => new(JsonDocument.Parse(json, new() { MaxDepth = 200 }).RootElement);

  public Saved this[string key] => Members.TryGetValue(key, out Saved? member) ? member : None;
  public bool Has(string key) => Members.ContainsKey(key);
  public double Number => number ??= double.TryParse(Text, CultureInfo.InvariantCulture, out double value) ? value : 0;
  public float Float => (float)Number;
  public int Int => (int)(long)Number;
  public long Long => long.TryParse(Text, out long value) ? value : (long)Number;
  public bool Flag => Number != 0;
  public long Id => this["fileID"].Long;
  public Vector3 Vector => new(this["x"].Float, this["y"].Float, this["z"].Float);
}

// An object of a scene, a prefab or an asset. `Parent` is an index, as in sim/import/unity/hierarchy.h.
internal sealed record SavedObject(long Id, string Type, int Parent, string Unread, Saved Values);

internal sealed class AssetFile(Saved entry, int index) {
  private SavedObject[]? objects;
  private Dictionary<long, int>? indices;

  public string Path { get; } = entry["path"].Text;
  public string Guid { get; } = entry["guid"].Text;
  public string Name { get; } = System.IO.Path.GetFileNameWithoutExtension(entry["path"].Text);
  public long Bytes => entry["bytes"].Long;
  // Of a script: its place in the project's execution order.
  public int Order => entry["order"].Int;
  // Why it could not be read, if so.
  public string Problem => entry["problem"].Text;
  // Of a scene: the files that loading it reads.
  public IEnumerable<AssetFile> Needs => entry["needs"].Items.Select(each => World.Project.Files[each.Int]);
  public string Copy => System.IO.Path.Combine(World.Project.Folder, "assets", $"{index}");

  public SavedObject[] Objects =>
      objects ??= !entry["has_objects"].Flag ? [] : [.. Saved.Parse(File.ReadAllText(Copy)).Items
      .Select(each => new SavedObject(each["id"].Long, each["type"].Text, each["parent"].Int, each["unread"].Text,
          each["values"]))];

  public int IndexOf(long id) =>
      (indices ??= Objects.Select((each, i) => (each.Id, i)).DistinctBy(pair => pair.Id).ToDictionary())
          .GetValueOrDefault(id, -1);

  public Saved ValuesOf(long id) => IndexOf(id) < 0 ? Saved.None : Objects[IndexOf(id)].Values;
}

// A project as levelsim has read and compiled it. Runs only read it.
internal sealed class Project {
  private readonly Dictionary<string, AssetFile> byGuid = [], settings = [];
  private readonly Dictionary<string, Type?> classes = [];
  private readonly Dictionary<Type, AssetFile> scriptFiles = [];
  private readonly (MethodInfo Method, RuntimeInitializeLoadType When)[] startUp;
  private readonly Assembly[] assemblies;

  public string Folder { get; }
  public AssetFile[] Files { get; }
  public AssetFile[] Build { get; }
  // What the compiler found out, as in its Program.cs.
  public Saved Compiled { get; }

  public Project(string folder) {
    Folder = folder;
    Saved index = Saved.Parse(File.ReadAllText(Path.Combine(folder, "project.json")));
    Files = [.. index["files"].Items.Select((entry, i) => new AssetFile(entry, i))];
    Build = [.. index["build"].Items.Select(each => Files[each.Int])];
    foreach (AssetFile file in Files.Where(file => file.Guid != "")) byGuid[file.Guid] = file;
    foreach (AssetFile file in Files.Where(file => file.Path.StartsWith("ProjectSettings/")))
      settings[file.Name] = file;

    Compiled = Saved.Parse(File.ReadAllText(Path.Combine(folder, "scripts.json")));
    AssemblyLoadContext.Default.Resolving += (context, name) =>
        File.Exists($"{folder}/{name.Name}.dll") ? context.LoadFromAssemblyPath($"{folder}/{name.Name}.dll") : null;
    assemblies = [.. Compiled["assemblies"].Items.Select(name => Assembly.Load(name.Text))];
    foreach (AssetFile file in Files.Where(file => Compiled["classes"].Has(file.Path))) {
      if ((classes[file.Guid] = Type.GetType(Compiled["classes"][file.Path].Text)) is { } type)
        scriptFiles.TryAdd(type, file);
    }
    startUp = [.. assemblies.SelectMany(assembly => assembly.GetTypes())
        .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.DeclaredOnly))
        .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))
        && !method.ContainsGenericParameters)
        .Select(method => (method, method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()!.loadType))
        .OrderByDescending(pair => pair.loadType)];
  }

  public AssetFile? WithGuid(string guid) => byGuid.GetValueOrDefault(guid);
  public Type? ClassOf(string guid) => classes.GetValueOrDefault(guid);
  public AssetFile? FileOf(Type script) => scriptFiles.GetValueOrDefault(script);
  public bool IsGames(Assembly assembly) => assemblies.Contains(assembly);

  // The values of a file in ProjectSettings, such as "TimeManager".
  public Saved Settings(string name) =>
      settings.GetValueOrDefault(name)?.Objects.FirstOrDefault()?.Values ?? Saved.None;

  public IEnumerable<MethodInfo> StartUpMethods(bool before) =>
      startUp.Where(each => each.When != RuntimeInitializeLoadType.AfterSceneLoad == before)
          .Select(each => each.Method);

  public AssetFile? BuiltScene(string name) => Array.Find(Build, scene => IsCalled(scene.Path, name));

  // By its name or the end of its path, in any letter case.
  public static bool IsCalled(string path, string name) => ("/" + path).EndsWith(
      "/" + name + (name.EndsWith(".unity", StringComparison.OrdinalIgnoreCase) ? "" : ".unity"),
          StringComparison.OrdinalIgnoreCase);
}
