using UnityEngine.SceneManagement;

namespace UnityEngine;

public sealed class GameObject : Object {
  internal readonly List<Component> Components = [];
  internal Transform Place = null!;
  // Null for a prefab, and for a stand-in.
  internal SceneCopy? Home;
  // Whether it is active in a scene that has been activated.
  internal bool IsRunning;
  // Why not all of its components and children are known, as in a model.
  internal string? Unread;
  // The latest inert call that was given this object or a component of it.
  internal string? InertUse;
  // The scene or prefab that it was saved in.
  internal string File = "";

  [SerializeField] internal bool m_IsActive = true;
  [SerializeField] internal string m_TagString = "Untagged";
  [SerializeField] internal int m_Layer;

  internal GameObject(Transform? place) {
    if (place is not null) Attach(place);
  }

  public GameObject() : this("New Game Object") { }

  public GameObject(string name, params Type[] components) {
    m_Name = name;
    Attach(components.Contains(typeof(RectTransform)) ? new RectTransform() : new Transform());
    MoveTo(World.Now.Scenes.Active ?? World.Now.Scenes.Kept);
    World.Now.Notes.Added("", [this]);
    Refresh();
    foreach (Type type in components) AddComponent(type);
  }

  public GameObject gameObject => Alive(this);
  public Transform transform => Alive(Place);
  public Scene scene => new(Alive(Home));
  public bool activeSelf => Alive(m_IsActive);
  public bool activeInHierarchy => Alive(IsRunning);
  public bool active { get => activeInHierarchy; set => SetActive(value); }
  public bool isStatic { get; set; }
  public int layer { get => Alive(m_Layer); set => m_Layer = Alive(value); }

  public string tag {
    get => Alive(m_TagString);
    set {
      m_TagString = Alive(value);
      if (IsRunning) World.Now.Player.Consider(this);
    }
  }

  // Its file and its path in it, by which levelsim knows a button or a trigger from run to run.
  internal string ControlKey => $"{File}:{Path[(Path.IndexOf('/') + 1)..]}";
  internal string Path => $"{Place.Parent?.Owner!.Path ?? Home?.Name}/{m_Name}";

  internal void Attach(Component component) {
    component.Owner = this;
    if (component is Transform place) Place = place;
    Components.Insert(component is Transform ? 0 : Components.Count, component);
  }

  // This object and all below it, parents first.
  internal List<GameObject> Tree(bool includeInactive = true, List<GameObject>? all = null) {
    (all ??= []).Add(this);
    foreach (Transform child in Place.Children) {
      if (includeInactive || child.Owner!.m_IsActive) child.Owner!.Tree(includeInactive, all);
    }
    return all;
  }

  internal void MoveTo(SceneCopy? scene) {
    Home?.Roots.Remove(this);
    if (Place.Parent is null) scene?.Roots.Add(this);
    if (Home != scene) Tree().ForEach(each => each.Home = scene);
  }

  // Tells the components below this of any change in whether they run.
  internal void Refresh() => World.Now.Scripts.Refresh([this]);

  public void SetActive(bool value) {
    if (Alive(m_IsActive) == value) return;
    m_IsActive = value;
    if (value && Place is RectTransform) World.Now.Display.NoteChange(this);
    Refresh();
  }

  internal override void Unmake() {
    List<GameObject> all = Tree();
    all.ForEach(each => each.IsDoomed = true);
    World.Now.Scripts.TakeDown(all);
  }

  public bool CompareTag(string tag) => this.tag == tag;

  public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T))!;

  public Component? AddComponent(Type componentType) {
    if (typeof(Transform).IsAssignableFrom(componentType))
      return componentType.IsInstanceOfType(transform) ? Place : RectTransform.Replace(Place);
    foreach (Type needed in componentType.GetCustomAttributes<RequireComponent>().SelectMany(each => each.Types)) {
      if (!needed.IsAbstract && !Components.Any(needed.IsInstanceOfType)) AddComponent(needed);
    }
    var component = (Component)Serializer.New(Alive(componentType));
    Serializer.Read(component, Saved.None, null);
    Attach(component);
    World.Now.Scripts.Refresh(component);
    return component;
  }

  public Component? GetComponent(Type type) => Find(type) ?? Guess(type);
  public Component? GetComponent(string type) => Alive(Components).Find(each => each.GetType().Name == type);
  public T? GetComponent<T>() => (T?)(object?)GetComponent(typeof(T));
  public bool TryGetComponent<T>(out T? component) => (component = GetComponent<T>()) is not null;
  public T[] GetComponents<T>() => [.. Alive(Components).OfType<T>()];
  public Component[] GetComponents(Type type) => [.. Alive(Components).Where(type.IsInstanceOfType)];
  public void GetComponents<T>(List<T> results) => Refill(results, GetComponents<T>());
  public T? GetComponentInChildren<T>(bool includeInactive = false) => FirstIn<T>(Alive(Tree(includeInactive)));
  public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
      [.. Alive(Tree(includeInactive)).SelectMany(each => each.Components).OfType<T>()];
  public void GetComponentsInChildren<T>(bool includeInactive, List<T> results) =>
      Refill(results, GetComponentsInChildren<T>(includeInactive));
  public void GetComponentsInChildren<T>(List<T> results) => GetComponentsInChildren(false, results);
  public T? GetComponentInParent<T>(bool includeInactive = false) => FirstIn<T>([.. Alive(SelfAndParents())]);
  public T[] GetComponentsInParent<T>(bool includeInactive = false) =>
      [.. Alive(SelfAndParents()).SelectMany(each => each.Components).OfType<T>()];

  internal IEnumerable<GameObject> SelfAndParents() {
    for (Transform? each = Place; each is not null; each = each.Parent) yield return each.Owner!;
  }

  internal T? Find<T>() where T : Component {
    foreach (Component component in Components) {
      if (component is T found) return found;
    }
    return null;
  }

  private static void Refill<T>(List<T> list, T[] items) {
    list.Clear();
    list.AddRange(items);
  }

  private static T? FirstIn<T>(List<GameObject> objects) => (T?)(object?)(
      objects.Select(each => each.Find(typeof(T))).FirstOrDefault(found => found is not null)
      ?? objects.Select(each => each.Guess(typeof(T))).FirstOrDefault(found => found is not null));

  private Component? Find(Type type) {
    foreach (Component component in Alive(Components)) {
      if (type.IsInstanceOfType(component)) return component;
    }
    return null;
  }

  // A stand-in, if a component that the model could not read may be of that type.
  private Component? Guess(Type type) {
    bool isStub = StandIns.IsStub(type), isOwn = type.Assembly == typeof(Object).Assembly;
    if (Unread != null && !isStub) World.Now.Doubts.OfCurrentScript(Unread);
    if (!(Unread != null && (isStub || isOwn))
        && !(isStub && Components.Any(each => each is UnknownType unknown && unknown.MayBe(type)))) return null;
    if (StandIns.Make(type) is not Component made || made is Transform) return null;
    Attach(made);
    return made;
  }

  public void SendMessage(string methodName, object? value = null, SendMessageOptions options = default) =>
      Send([this], methodName, value);
  public void SendMessage(string methodName, SendMessageOptions options) => SendMessage(methodName);
  public void BroadcastMessage(string methodName, object? parameter = null, SendMessageOptions options = default) =>
      Send(Tree(false), methodName, parameter);
  public void BroadcastMessage(string methodName, SendMessageOptions options) => BroadcastMessage(methodName);
  public void SendMessageUpwards(string methodName, object? value = null, SendMessageOptions options = default) =>
      Send([.. SelfAndParents()], methodName, value);

  private void Send(List<GameObject> objects, string message, object? value) =>
      Alive(objects).ForEach(each => World.Now.Scripts.SendToAll(each, message, value));

  public static GameObject? Find(string name) {
    string last = name[(name.LastIndexOf('/') + 1)..], ending = "/" + name.TrimStart('/');
    GameObject? found = World.Now.Scenes.Objects(false)
        .Find(each => each.m_Name == last && each.Path.EndsWith(ending, StringComparison.Ordinal));
    if (found is null && World.Now.Scenes.Objects(false).Find(each => each.Unread != null) is { } model)
      World.Now.Doubts.OfCurrentScript(model.Unread!);
    return found;
  }

  public static GameObject? FindWithTag(string tag) =>
      World.Now.Scenes.Objects(false).Find(each => each.m_TagString == tag);
  public static GameObject? FindGameObjectWithTag(string tag) => FindWithTag(tag);
  public static GameObject[] FindGameObjectsWithTag(string tag) =>
      [.. World.Now.Scenes.Objects(false).FindAll(each => each.m_TagString == tag)];
  public static GameObject CreatePrimitive(PrimitiveType type) =>
      new($"{type}", typeof(BoxCollider), typeof(MeshRenderer));
}

public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }
