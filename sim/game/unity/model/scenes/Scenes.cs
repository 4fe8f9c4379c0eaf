using UnityEngine.SceneManagement;

namespace Levelsim;

// One copy of a scene, from the request to load it on.
internal sealed class SceneCopy(string name, AssetFile? file) {
  public enum Stage { Loading, Loaded, Unloading, Gone }

  public readonly int Handle = ++World.Now.LastId;
  public readonly List<GameObject> Roots = [];
  public string Name = name;
  public Stage State;
  // It was loaded in Single mode.
  public bool IsMain;
  // Where its first root was saved, and where levelsim has been told that the scene is. Null until then.
  public Vector3 SavedAt;
  public Vector3? ToldAt;
  public Action? Closed;

  public AssetFile? File => file;
}

// The scenes that are in the game or on their way.
internal sealed class Scenes {
  private SceneCopy? kept;

  public readonly List<SceneCopy> All = [];
  public SceneCopy? Active;
  public UnityAction<Scene, LoadSceneMode>? Loaded;
  public UnityAction<Scene>? Unloaded;
  public UnityAction<Scene, Scene>? ActiveChanged;

  public SceneCopy Kept => kept ??= new("DontDestroyOnLoad", null) { State = SceneCopy.Stage.Loaded };

  public List<GameObject> Objects(bool includeInactive) {
    List<GameObject> all = [];
    foreach (GameObject root in All.Append(Kept).SelectMany(scene => scene.Roots)) {
      if (includeInactive || root.m_IsActive) root.Tree(includeInactive, all);
    }
    return all;
  }

  public SceneCopy Open(AssetFile file) {
    All.Add(new SceneCopy(file.Name, file));
    return All[^1];
  }

  // Makes the scene's objects, and sends Awake, OnEnable and sceneLoaded.
  public void Activate(SceneCopy scene, LoadSceneMode mode) {
    scene.IsMain = mode == LoadSceneMode.Single;
    if (scene.IsMain) {
      All.FindAll(each => each.State != SceneCopy.Stage.Loading).ForEach(Close);
      World.Now.Clock.LevelLoadedAt = World.Now.Clock.Scaled;
    }
    bool becomesActive = Active == null;
    Active ??= scene;
    if (scene.File!.Problem != "") World.Now.Doubts.Tell(scene.File.Problem);
    var objects = new ObjectBuilder(scene.File);
    objects.Build();
    objects.Roots.ForEach(root => root.MoveTo(scene));
    scene.SavedAt = scene.Roots.FirstOrDefault()?.Place.position ?? default;
    World.Now.Notes.Added(scene.File.Path, [.. objects.Built.OfType<GameObject>()]);
    World.Now.Scripts.Refresh(objects.Roots);
    scene.State = SceneCopy.Stage.Loaded;
    if (becomesActive) Raise(() => ActiveChanged?.Invoke(default, new(scene)));
    Raise(() => Loaded?.Invoke(new(scene), mode));
  }

  public void Close(SceneCopy scene) {
    if (scene.State == SceneCopy.Stage.Gone) return;
    scene.State = SceneCopy.Stage.Unloading;
    // What OnDestroy makes in a closing scene goes with it.
    for (int round = 0; round < 3 && scene.Roots.Count > 0; round++)
      World.Now.Scripts.TakeDown([.. scene.Roots.SelectMany(root => root.Tree())]);
    All.Remove(scene);
    scene.State = SceneCopy.Stage.Gone;
    if (Active == scene) Active = All.Find(each => each.State == SceneCopy.Stage.Loaded);
    World.Now.Notes.SceneLeft(scene);
    scene.Closed?.Invoke();
    Raise(() => Unloaded?.Invoke(new(scene)));
  }

  public void SetActive(SceneCopy scene) {
    (SceneCopy? before, Active) = (Active, scene);
    if (before != scene) Raise(() => ActiveChanged?.Invoke(new(before), new(scene)));
  }

  private static void Raise(Action call) => World.Now.Scripts.Guard(null, call);
}
