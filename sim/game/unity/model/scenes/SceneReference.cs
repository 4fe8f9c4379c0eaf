// The package Eflatun.SceneReference, with which games name a scene in a field.

namespace Eflatun.SceneReference;

public enum SceneReferenceState { Unsafe, Regular, Addressable }

[Serializable]
public class SceneReference(string guid) {
  [SerializeField, UnityEngine.Serialization.FormerlySerializedAs("sceneAssetGuidHex")] internal string guid = guid;

  public SceneReference() : this("") { }

  private AssetFile File => World.Project.WithGuid(guid)
      ?? throw new InvalidOperationException("the scene reference is empty, or its scene is not in the build");

  public string Guid => guid;
  public string Path => File.Path;
  public string Name => File.Name;
  public string Address => File.Path;
  public int BuildIndex => Array.IndexOf(World.Project.Build, File);
  public UnityEngine.SceneManagement.Scene LoadedScene => UnityEngine.SceneManagement.SceneManager.GetSceneByPath(Path);
  public SceneReferenceState State => World.Project.WithGuid(guid) == null ? SceneReferenceState.Unsafe
      : BuildIndex < 0 ? SceneReferenceState.Addressable : SceneReferenceState.Regular;

  public static SceneReference FromScenePath(string scenePath) =>
      new(SceneGuidToPathMapProvider.ScenePathToGuidMap[scenePath]);
}

public static class SceneGuidToPathMapProvider {
  public static IReadOnlyDictionary<string, string> ScenePathToGuidMap =>
      World.Project.Files.Where(file => file.Path.EndsWith(".unity")).ToDictionary(file => file.Path,
          file => file.Guid);
}
