namespace UnityEngine.SceneManagement;

public enum LoadSceneMode { Single, Additive }
public enum UnloadSceneOptions { None, UnloadAllEmbeddedSceneObjects }
public enum LocalPhysicsMode { None, Physics2D, Physics3D }

public struct LoadSceneParameters(LoadSceneMode mode, LocalPhysicsMode physicsMode = default) {
  public LoadSceneMode loadSceneMode { get; set; } = mode;
  public LocalPhysicsMode localPhysicsMode { get; set; } = physicsMode;
}

public readonly record struct Scene {
  internal Scene(SceneCopy? copy) => Copy = copy;

  internal SceneCopy? Copy { get; }

  public int handle => Copy?.Handle ?? 0;
  public string? name => Copy?.Name;
  public string? path => Copy == null ? null : Copy.File?.Path ?? "";
  public int buildIndex => Array.IndexOf(World.Project.Build, Copy?.File);
  public bool isLoaded => Copy?.State == SceneCopy.Stage.Loaded;
  public int rootCount => Copy?.Roots.Count ?? 0;

  public bool IsValid() => Copy is { State: not SceneCopy.Stage.Gone };
  public GameObject[] GetRootGameObjects() =>
      IsValid() ? [.. Copy!.Roots] : throw new ArgumentException("the scene is not valid");
  public override int GetHashCode() => handle;

  public void GetRootGameObjects(List<GameObject> rootGameObjects) {
    rootGameObjects.Clear();
    rootGameObjects.AddRange(GetRootGameObjects());
  }
}

public static class SceneUtility {
  public static string GetScenePathByBuildIndex(int buildIndex) =>
      World.Project.Build.ElementAtOrDefault(buildIndex)?.Path ?? "";
  public static int GetBuildIndexByScenePath(string scenePath) =>
      Array.IndexOf(World.Project.Build, World.Project.BuiltScene(scenePath));
}

public class SceneManager {
  private static Scenes Now => World.Now.Scenes;

  public static event UnityAction<Scene, LoadSceneMode>? sceneLoaded {
    add => Now.Loaded += value; remove =>
      Now.Loaded -= value;
  }
  public static event UnityAction<Scene>? sceneUnloaded {
    add => Now.Unloaded += value; remove =>
      Now.Unloaded -= value;
  }
  public static event UnityAction<Scene, Scene>? activeSceneChanged {
    add => Now.ActiveChanged += value; remove =>
      Now.ActiveChanged -= value;
  }

  public static int sceneCount => Now.All.Count;
  public static int loadedSceneCount => Now.All.Count(each => each.State == SceneCopy.Stage.Loaded);
  public static int sceneCountInBuildSettings => World.Project.Build.Length;

  public static Scene GetActiveScene() => new(Now.Active);
  public static Scene GetSceneAt(int index) =>
      new(Now.All.ElementAtOrDefault(index) ?? throw new IndexOutOfRangeException($"there is no scene number {index}"));
  public static Scene GetSceneByName(string? name) =>
      new(Now.All.Find(each => Project.IsCalled(each.File?.Path ?? each.Name + ".unity", name ?? "")));
  public static Scene GetSceneByPath(string scenePath) => GetSceneByName(scenePath);
  public static Scene GetSceneByBuildIndex(int buildIndex) =>
      new(Now.All.Find(each => each.File != null && each.File == World.Project.Build.ElementAtOrDefault(buildIndex)));

  public static bool SetActiveScene(Scene scene) {
    Now.SetActive(scene.isLoaded ? scene.Copy!
        : throw new ArgumentException($"the scene '{scene.name}' is not loaded, so it cannot be made active"));
    return true;
  }

  public static Scene CreateScene(string sceneName) {
    if (GetSceneByName(sceneName).IsValid()) throw new ArgumentException($"there is a scene '{sceneName}' already");
    Now.All.Add(new SceneCopy(sceneName, null) { State = SceneCopy.Stage.Loaded });
    return new(Now.All[^1]);
  }

  public static void MoveGameObjectToScene(GameObject go, Scene scene) =>
      go.MoveTo(scene.IsValid() && go.transform.parent is null ? scene.Copy
          : throw new ArgumentException("only a root object can be moved, and only to a valid scene"));

  public static void LoadScene(string sceneName, LoadSceneMode mode = default) => Load(sceneName, mode, blocks: true);
  public static void LoadScene(int sceneBuildIndex, LoadSceneMode mode = default) =>
      Load(sceneBuildIndex, mode, blocks: true);
  public static Scene LoadScene(string sceneName, LoadSceneParameters parameters) =>
      new(Load(sceneName, parameters.loadSceneMode, blocks: true)?.Loads);
  public static Scene LoadScene(int sceneBuildIndex, LoadSceneParameters parameters) =>
      new(Load(sceneBuildIndex, parameters.loadSceneMode, blocks: true)?.Loads);
  public static AsyncOperation? LoadSceneAsync(string sceneName, LoadSceneMode mode = default) =>
      Load(sceneName, mode, blocks: false);
  public static AsyncOperation? LoadSceneAsync(int sceneBuildIndex, LoadSceneMode mode = default) =>
      Load(sceneBuildIndex, mode, blocks: false);
  public static AsyncOperation? LoadSceneAsync(string sceneName, LoadSceneParameters parameters) =>
      LoadSceneAsync(sceneName, parameters.loadSceneMode);
  public static AsyncOperation? LoadSceneAsync(int sceneBuildIndex, LoadSceneParameters parameters) =>
      LoadSceneAsync(sceneBuildIndex, parameters.loadSceneMode);

  private static AsyncOperation? Load(object? key, LoadSceneMode mode, bool blocks) {
    AssetFile? file = key is int index ? World.Project.Build.ElementAtOrDefault(index)
        : World.Project.BuiltScene($"{key}");
    if (file == null) World.Now.Notes.Refusal($"the scene '{key}' cannot be loaded, since it is not in the build");
    return file == null ? null : World.Now.Loads.Load(file, mode, blocks);
  }

  public static AsyncOperation? UnloadSceneAsync(string sceneName, UnloadSceneOptions options = default) =>
      UnloadSceneAsync(GetSceneByName(sceneName));
  public static AsyncOperation? UnloadSceneAsync(int sceneBuildIndex, UnloadSceneOptions options = default) =>
      UnloadSceneAsync(GetSceneByBuildIndex(sceneBuildIndex));
  public static bool UnloadScene(string sceneName) =>
      GetSceneByName(sceneName).isLoaded && UnloadSceneAsync(sceneName) != null;

  public static AsyncOperation? UnloadSceneAsync(Scene scene, UnloadSceneOptions options = default) {
    SceneCopy copy = scene.IsValid() ? scene.Copy! : throw new ArgumentException("the scene to unload is not loaded");
    // A scene that is sending Awake is there already.
    if (copy.State == SceneCopy.Stage.Loading && copy.Roots.Count == 0) {
      World.Now.Doubts.Tell($"Unity ignores the unloading of a scene that is still loading ({Lines.Here()})",
          isAssumption: true);
      return null;
    }
    if (copy.State == SceneCopy.Stage.Unloading) return null;
    if (!Now.All.Exists(other => other != copy && other.State <= SceneCopy.Stage.Loaded)) {
      World.Now.Notes.Refusal($"'{copy.Name}' is the last scene, so it cannot be unloaded");
      return null;
    }
    copy.State = SceneCopy.Stage.Unloading;
    return World.Now.Loads.Add(new AsyncOperation { Effect = () => Now.Close(copy) });
  }
}
