using UnityEngine.ResourceManagement.AsyncOperations;
using UnityEngine.ResourceManagement.ResourceProviders;
using UnityEngine.SceneManagement;

namespace UnityEngine.AddressableAssets;

public static class Addressables {
  private sealed class SceneHandles : Dictionary<AsyncOperation, AddressableOperation>;

  // By address, label, guid and path. An entry may be a folder.
  private static readonly Lazy<ILookup<string, AssetFile>> Catalog = new(() => (
      from list in World.Project.Files.Where(file => file.Path.Contains("AssetGroups/"))
          .SelectMany(file => file.Objects)
      from entry in list.Values["m_SerializeEntries"].Items
      let path = World.Project.WithGuid(entry["m_GUID"].Text)?.Path
      from file in World.Project.Files
      where file.Bytes > 0 && (file.Path == path || file.Path.StartsWith(path + "/", StringComparison.Ordinal))
      from key in entry["m_SerializedLabels"].Items.Select(label => label.Text)
          .Append(entry["m_Address"].Text + file.Path[path!.Length..])
      select (key, file))
          .Concat(World.Project.Files.SelectMany(file => new[] { (key: file.Guid, file), (key: file.Path, file) }))
      .Where(pair => pair.key != "").Distinct().ToLookup(pair => pair.key, pair => pair.file));

  private static IEnumerable<AssetFile> FilesOf(object? key) =>
      Catalog.Value[key switch {
        AssetReference asset => asset.AssetGUID,
        AssetLabelReference label =>
          label.labelString,
        _ => $"{key}"
      }];

  private static List<T> Assets<T>(object key) =>
      [.. FilesOf(key).Select(file => World.Now.Assets.Main(file, typeof(T))).OfType<T>()];
  private static AsyncOperationHandle<T> Soon<T>(object key, Func<T?> result) =>
      new(AddressableOperation.Soon(() => result(), key));

  public static AsyncOperationHandle<object> InitializeAsync(bool autoReleaseHandle = true) =>
      Soon("", () => new object());
  public static AsyncOperationHandle DownloadDependenciesAsync(object key, bool autoReleaseHandle = false) =>
      InitializeAsync();
  public static AsyncOperationHandle<T> LoadAssetAsync<T>(object key) =>
      Soon(key, () => Assets<T>(key).FirstOrDefault());

  public static AsyncOperationHandle<IList<T>> LoadAssetsAsync<T>(object key, Action<T>? callback = null) =>
      Soon<IList<T>>(key, () => {
        List<T> all = Assets<T>(key);
        all.ForEach(each => callback?.Invoke(each));
        return all;
      });

  public static AsyncOperationHandle<GameObject> InstantiateAsync(object key, Transform? parent = null,
      bool instantiateInWorldSpace = false) =>
      Soon(key, () => Assets<GameObject>(key)
          .Select(prefab => Object.Instantiate(prefab, parent, instantiateInWorldSpace)).FirstOrDefault());

  public static AsyncOperationHandle<GameObject> InstantiateAsync(object key, Vector3 position, Quaternion rotation,
      Transform? parent = null) =>
      Soon(key, () => Assets<GameObject>(key).Select(prefab => Object.Instantiate(prefab, position, rotation, parent))
          .FirstOrDefault());

  public static void Release(AsyncOperationHandle handle) => handle.Release();
  public static void Release<T>(AsyncOperationHandle<T> handle) => handle.Release();
  public static void Release(Object obj) { }
  public static bool ReleaseInstance(AsyncOperationHandle handle) =>
      ReleaseInstance(handle.Result as GameObject, handle.Release);
  public static bool ReleaseInstance(GameObject instance) => ReleaseInstance(instance, () => { });

  private static bool ReleaseInstance(GameObject? instance, Action release) {
    Object.Destroy(instance);
    release();
    return true;
  }

  public static AsyncOperationHandle<SceneInstance> LoadSceneAsync(object key, LoadSceneParameters loadSceneParameters,
      bool activateOnLoad = true, int priority = 100) =>
      LoadSceneAsync(key, loadSceneParameters.loadSceneMode, activateOnLoad);

  public static AsyncOperationHandle<SceneInstance> LoadSceneAsync(object key, LoadSceneMode loadMode = default,
      bool activateOnLoad = true, int priority = 100) {
    if ((FilesOf(key).FirstOrDefault(each => each.Path.EndsWith(".unity"))
        ?? World.Project.BuiltScene($"{key}")) is not { } file) {
      World.Now.Notes.Refusal($"no addressable scene has the key '{key}'");
      return new(AddressableOperation.Soon(() => null, key));
    }
    AsyncOperation load = World.Now.Loads.Load(file, loadMode, blocks: false, mayFail: true);
    load.allowSceneActivation = activateOnLoad;
    var operation = new AddressableOperation { Progress = () => load.progress };
    World.Now.Part<SceneHandles>()[load] = operation;
    void Finish() =>
        operation.Finish(load.HasFailed ? null : new SceneInstance { Load = load }, $"{file.Path} failed to load");
    // The package looks at its loads from an Update of its own, so the scene's scripts have started by then.
    World.Now.Waits.When(() => load.isDone || (load.IsRead && !activateOnLoad), Finish);
    operation.Releasing = () => Unload(load);
    // A scene that is unloaded by other means is released too.
    load.Loads!.Closed += () => operation.IsReleased = true;
    return new(operation);
  }

  public static AsyncOperationHandle<SceneInstance> UnloadSceneAsync(SceneInstance scene,
      bool autoReleaseHandle = true) =>
      UnloadSceneAsync(new AsyncOperationHandle(scene.Load == null ? null : World.Now.Part<SceneHandles>()[scene.Load]),
          autoReleaseHandle);

  public static AsyncOperationHandle<SceneInstance> UnloadSceneAsync(AsyncOperationHandle handle,
      bool autoReleaseHandle = true) {
    var operation = new AddressableOperation { ReleasesItself = autoReleaseHandle };
    AddressableOperation loading = handle.Valid;
    loading.Listen((Action)(() => { }), () => {
      SceneInstance scene = loading.Result as SceneInstance? ?? default;
      if (scene.Load != null && Unload(scene.Load) is { } unload) unload.completed += _ => operation.Finish(scene, "");
      else operation.Finish(scene, "");
    });
    return new(operation);
  }

  private static AsyncOperation? Unload(AsyncOperation load) =>
      load.Loads!.State == SceneCopy.Stage.Loaded ? SceneManager.UnloadSceneAsync(new Scene(load.Loads)) : null;
}

[Serializable]
public class AssetLabelReference {
  [SerializeField] internal string m_LabelString = "";

  public string labelString => m_LabelString;
}

[Serializable]
public class AssetReference(string guid) {
  [SerializeField] internal string m_AssetGUID = guid;

  public AssetReference() : this("") { }

  public AsyncOperationHandle OperationHandle { get; private set; }
  public virtual string AssetGUID => m_AssetGUID;
  public virtual object RuntimeKey => m_AssetGUID;
  public virtual Object? Asset => IsValid() ? OperationHandle.Result as Object : null;
  public bool IsDone => OperationHandle.IsDone;

  public bool IsValid() => OperationHandle.IsValid();
  public virtual bool RuntimeKeyIsValid() => m_AssetGUID != "";
  public override string ToString() => World.Project.WithGuid(m_AssetGUID)?.Name ?? m_AssetGUID;

  public virtual AsyncOperationHandle<T> LoadAssetAsync<T>() => Hold(() => Addressables.LoadAssetAsync<T>(this));
  public virtual AsyncOperationHandle<SceneInstance> UnLoadScene() => Addressables.UnloadSceneAsync(OperationHandle);
  public virtual void ReleaseInstance(GameObject obj) => Addressables.ReleaseInstance(obj);

  public virtual AsyncOperationHandle<SceneInstance> LoadSceneAsync(LoadSceneMode loadMode = default,
      bool activateOnLoad = true, int priority = 100) =>
      Hold(() => Addressables.LoadSceneAsync(this, loadMode, activateOnLoad));

  public virtual AsyncOperationHandle<GameObject> InstantiateAsync(Transform? parent = null,
      bool instantiateInWorldSpace = false) =>
      Addressables.InstantiateAsync(this, parent, instantiateInWorldSpace);

  public virtual AsyncOperationHandle<GameObject> InstantiateAsync(Vector3 position, Quaternion rotation,
      Transform? parent = null) =>
      Addressables.InstantiateAsync(this, position, rotation, parent);

  public virtual void ReleaseAsset() {
    if (IsValid()) OperationHandle.Release();
  }

  // A reference has one live handle at a time. A second request gets one that is not valid.
  private AsyncOperationHandle<T> Hold<T>(Func<AsyncOperationHandle<T>> load) {
    if (!IsValid()) return (OperationHandle = load()).Convert<T>();
    World.Now.Notes.Refusal($"the asset reference to {this} has been loaded already");
    return default;
  }
}

[Serializable]
public class AssetReferenceT<TObject>(string guid) : AssetReference(guid) {
  public virtual AsyncOperationHandle<TObject> LoadAssetAsync() => LoadAssetAsync<TObject>();
}

[Serializable]
public class AssetReferenceGameObject(string guid) : AssetReferenceT<GameObject>(guid);
