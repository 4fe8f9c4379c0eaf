namespace Levelsim {
  // The prefabs, ScriptableObjects and other assets that a run has loaded.
  internal sealed class Assets {
    private readonly Dictionary<AssetFile, ObjectBuilder> loaded = [];
    private readonly Dictionary<(string, long, Type), Object?> standIns = [];

    public void Preload() {
      foreach (Saved reference in World.Project.Settings("ProjectSettings")["preloadedAssets"].Items)
        Load(World.Project.WithGuid(reference["guid"].Text), reference.Id, typeof(Object), "");
    }

    public Object? Load(AssetFile? file, long id, Type wanted, string guid) {
      Object? found = file == null ? null : Open(file).Find(id);
      if (wanted.IsInstanceOfType(found)) return found;
      if (standIns.TryGetValue((guid, id, wanted), out Object? known)) return known;
      Object? made = standIns[(guid, id, wanted)] = Fit(found, wanted, file, id);
      if (made != null && file == null) made.m_Name = guid.StartsWith("0000000000000000") ? "Built-in" : "Missing";
      return made;
    }

    // What a file is when it is loaded by its name.
    public Object? Main(AssetFile file, Type wanted) {
      ObjectBuilder objects = Open(file);
      if (objects.Roots.FirstOrDefault() is { } root)
        return wanted.IsInstanceOfType(root) ? root : root.Components.Find(wanted.IsInstanceOfType);
      if (objects.Built.Any()) return objects.Built.FirstOrDefault(wanted.IsInstanceOfType);
      bool isOfGame = wanted == typeof(ScriptableObject) || World.Project.IsGames(wanted.Assembly);
      return isOfGame ? null
          : Load(file, 0, wanted == typeof(Object) && TextAsset.IsText(file) ? typeof(TextAsset) : wanted, file.Guid);
    }

    // The object if it has the wanted type, or a stand-in if it was not built as what it is.
    public static Object? Fit(Object? found, Type wanted, AssetFile? file, long id) {
      if (wanted.IsInstanceOfType(found)) return found;
      if (found is not null && found.GetType() != typeof(UnknownType) && !StandIns.IsStub(wanted)) return null;
      if (World.Project.IsGames(wanted.Assembly))
        World.Now.Doubts.OfAnyScript(file == null ? $"a {wanted.Name} whose file is not in the project"
            : $"a {wanted.Name} that could not be read from {file.Path}");
      if (StandIns.Make(wanted) is not Object made) return null;
      if (made is Component component and not Transform) (found as Component)?.Owner?.Attach(component);
      if (file != null) (made.m_Name, made.Source) = (file.Name, (file, id));
      return made;
    }

    private ObjectBuilder Open(AssetFile file) {
      if (loaded.TryGetValue(file, out ObjectBuilder? objects)) return objects;
      // A reference to a scene is to its file, and not to its objects.
      objects = loaded[file] = new ObjectBuilder(file);
      if (file.Path.EndsWith(".unity") || file.Path.EndsWith(".controller")) return objects;
      objects.Build();
      foreach (Object asset in objects.Built.Where(each => each is ScriptableObject or UnknownType { Owner: null }))
        World.Now.Scripts.WakeAsset(asset);
      return objects;
    }
  }
}

namespace UnityEngine {
  public static class Resources {
    private static IEnumerable<Object> Under(string path, Type type, bool isFolder) =>
        World.Project.Files.Where(file => {
          int at = file.Path.LastIndexOf("/Resources/", StringComparison.Ordinal);
          string name = at < 0 ? "" : System.IO.Path.ChangeExtension(file.Path[(at + "/Resources/".Length)..], null);
          return at >= 0 && (name.Equals(path, StringComparison.OrdinalIgnoreCase)
              || (isFolder
              && (path == "" || name.StartsWith(path.TrimEnd('/') + "/", StringComparison.OrdinalIgnoreCase))));
        }).Select(file => World.Now.Assets.Main(file, type)).OfType<Object>();

    public static Object? Load(string path, Type? systemTypeInstance = null) =>
        Under(path, systemTypeInstance ?? typeof(Object), false).FirstOrDefault();
    public static T? Load<T>(string path) where T : Object => (T?)Load(path, typeof(T));
    public static Object[] LoadAll(string path, Type? systemTypeInstance = null) =>
        [.. Under(path, systemTypeInstance ?? typeof(Object), true)];
    public static T[] LoadAll<T>(string path) where T : Object => [.. Under(path, typeof(T), true).Cast<T>()];
    public static ResourceRequest LoadAsync(string path, Type? type = null) =>
        World.Now.Loads.Add(new ResourceRequest { asset = Load(path, type) });
    public static ResourceRequest LoadAsync<T>(string path) => LoadAsync(path, typeof(T));
    public static T[] FindObjectsOfTypeAll<T>() => Object.FindObjectsOfType<T>(true);
    public static AsyncOperation UnloadUnusedAssets() => World.Now.Loads.Add(new AsyncOperation());
  }

  public class ResourceRequest : AsyncOperation {
    public Object? asset { get; internal init; }
  }

  public class TextAsset : Object {
    internal static bool IsText(AssetFile file) => file.Objects.Length == 0 && System.IO.File.Exists(file.Copy);

    public string text => Source?.File is { } file && IsText(file) ? System.IO.File.ReadAllText(file.Copy) : "";
    public byte[] bytes => Source?.File is { } file && IsText(file) ? System.IO.File.ReadAllBytes(file.Copy) : [];
    public override string ToString() => text;
  }

  public class Sprite : Object;
  public class Texture : Object;
  public class Texture2D : Texture;
  public class AudioClip : Object;
  public class Material : Object;
}
