namespace UnityEngine;

public class Object {
  internal readonly int Id = ++World.Now.LastId;
  internal bool IsDestroyed, IsDoomed;
  [SerializeField] internal string m_Name = "";

  // The saved object that an asset which the model does not build stands for.
  internal (AssetFile File, long Id)? Source;

  public virtual string name {
    get => Alive(m_Name);
    set => m_Name = Alive(value ?? "");
  }

  public HideFlags hideFlags { get; set; }

  // Gives `value` if the engine's half of this object is still there.
  internal T Alive<T>(T value) => IsDestroyed
      ? throw new MissingReferenceException($"the {GetType().Name} has been destroyed, but a script still uses it")
      : value;

  internal virtual void Unmake() => IsDestroyed = true;

  public int GetInstanceID() => Id;
  public override int GetHashCode() => Id;
  public override bool Equals(object? other) => other is null or Object && this == (Object?)other;
  public override string ToString() => IsDestroyed ? "null" : $"{name} ({GetType().FullName})";

  public static implicit operator bool(Object? exists) => exists is { IsDestroyed: false };
  public static bool operator !=(Object? x, Object? y) => !(x == y);
  public static bool operator ==(Object? x, Object? y) => x is null ? !y : y is null ? !x : ReferenceEquals(x, y);

  public static void Destroy(Object? obj) => World.Now.Scripts.Doom(obj);

  public static void Destroy(Object? obj, float t) {
    if (t <= 0) Destroy(obj);
    else World.Now.Waits.After(t, isScaled: true, () => Destroy(obj));
  }

  public static void DestroyImmediate(Object? obj, bool allowDestroyingAssets = false) {
    if (obj) obj!.Unmake();
  }

  public static void DontDestroyOnLoad(Object target) {
    GameObject? whole = (target as Component)?.gameObject ?? target as GameObject;
    if (whole is { transform.parent: null, Home: not null }) whole.MoveTo(World.Now.Scenes.Kept);
  }

  public static T Instantiate<T>(T original) where T : Object => Cloner.Instantiate(original, null, _ => { });
  public static T Instantiate<T>(T original, Transform? parent) where T : Object =>
      Instantiate(original, parent, false);

  public static T Instantiate<T>(T original, Transform? parent, bool worldPositionStays) where T : Object =>
      Cloner.Instantiate(original, parent, copy => {
        if (worldPositionStays) copy.position = copy.localPosition;
      });

  public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform? parent = null)
      where T : Object =>
      Cloner.Instantiate(original, parent, copy => copy.SetPositionAndRotation(position, rotation));

  public static T? FindObjectOfType<T>(bool includeInactive = false) =>
      Search(typeof(T), includeInactive).Cast<T>().FirstOrDefault();
  public static Object? FindObjectOfType(Type type, bool includeInactive = false) =>
      Search(type, includeInactive).FirstOrDefault();
  public static T[] FindObjectsOfType<T>(bool includeInactive = false) =>
      [.. Search(typeof(T), includeInactive).Cast<T>()];
  public static T? FindFirstObjectByType<T>(FindObjectsInactive inactive = default) =>
      FindObjectOfType<T>(inactive != default);
  public static T? FindAnyObjectByType<T>(FindObjectsInactive inactive = default) =>
      FindObjectOfType<T>(inactive != default);
  public static Object? FindFirstObjectByType(Type type) => FindObjectOfType(type);
  public static Object? FindAnyObjectByType(Type type) => FindObjectOfType(type);
  public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) => FindObjectsOfType<T>();
  public static T[] FindObjectsByType<T>(FindObjectsInactive inactive = default,
      FindObjectsSortMode sortMode = default) => FindObjectsOfType<T>(inactive != default);

  public static Object[] FindObjectsOfType(Type type, bool includeInactive = false) {
    Object[] found = [.. Search(type, includeInactive)];
    var typed = (Object[])Array.CreateInstance(type, found.Length);
    found.CopyTo(typed, 0);
    return typed;
  }

  private static IEnumerable<Object> Search(Type type, bool includeInactive) {
    if (StandIns.IsStub(type)) return [(Object)StandIns.Make(type)!];
    IEnumerable<GameObject> all = World.Now.Scenes.Objects(includeInactive);
    return type == typeof(GameObject) ? all : all.SelectMany(each => each.Components).Where(type.IsInstanceOfType);
  }
}

public class ScriptableObject : Object {
  public static T CreateInstance<T>() where T : Object => (T)Create(typeof(T));
  public static ScriptableObject? CreateInstance(Type type) => Create(type) as ScriptableObject;

  private static Object Create(Type type) {
    var made = (Object)Serializer.New(type);
    Serializer.Read(made, Saved.None, null);
    World.Now.Scripts.WakeAsset(made);
    return made;
  }

  internal override void Unmake() {
    World.Now.Scripts.Send(this, "OnDisable");
    World.Now.Scripts.Send(this, "OnDestroy");
    base.Unmake();
  }
}

public class MissingReferenceException(string message) : SystemException(message);
public class MissingComponentException(string message) : SystemException(message);
public class UnityException(string message = "") : SystemException(message);

public enum FindObjectsInactive { Exclude, Include }
public enum FindObjectsSortMode { None, InstanceID }
public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }
[Flags]
public enum HideFlags {
  None = 0, HideInHierarchy = 1, HideInInspector = 2, NotEditable = 8,
  DontUnloadUnusedAsset = 32, DontSave = 52, HideAndDontSave = 61
}
