using TMPro;
using UnityEngine.EventSystems;
using UnityEngine.InputSystem;
using UnityEngine.UI;

namespace Levelsim;

// Makes the objects of one scene, prefab or asset file, with their saved values. None of them runs yet.
internal sealed class ObjectBuilder(AssetFile file) {
  // The scripts of Unity's packages have had several guids, so they are known by a field.
  private static readonly (string Field, Type Type)[] PackageScripts =
  [
      ("m_OnClick", typeof(Button)),
    ("m_FillAmount", typeof(Image)),
    ("m_UVRect", typeof(RawImage)),
    ("m_FontData", typeof(Text)),
    ("m_fontAsset", typeof(TextMeshProUGUI)),
    ("m_FillRect", typeof(Slider)),
    ("toggleTransition", typeof(Toggle)),
    ("m_UiScaleMode", typeof(CanvasScaler)),
    ("m_sendNavigationEvents", typeof(EventSystem)),
    ("m_Delegates", typeof(EventTrigger)),
    ("m_NotificationBehavior", typeof(PlayerInput)),
    ("m_BlockingObjects", typeof(GraphicRaycaster)),
    // The buttons of interface kits.
    ("onClick", typeof(Button)),
  ];

  private static readonly Dictionary<string, Type> Natives = typeof(Object).Assembly.GetTypes()
      .Where(type => type.IsSubclassOf(typeof(Component)) && !type.IsAssignableTo(typeof(MonoBehaviour)))
      .ToDictionary(type => type.Name);

  private static readonly Dictionary<AssetFile, (Type?[] Classes, int[] Order)> Plans = [];

  private readonly Object?[] built = new Object[file.Objects.Length];

  public List<GameObject> Roots { get; } = [];
  public IEnumerable<Object> Built => built.OfType<Object>();

  public Object? Find(long id) => file.IndexOf(id) < 0 ? null : built[file.IndexOf(id)];

  public void Build() {
    SavedObject[] all = file.Objects;
    if (!Plans.TryGetValue(file, out (Type?[] Classes, int[] Order) plan))
      Plans[file] = plan = ([.. all.Select(ClassOf)], [.. Enumerable.Range(0, all.Length).OrderBy(PlaceAmongSiblings)]);
    for (int i = 0; i < all.Length; i++) {
      if (plan.Classes[i] == typeof(GameObject)) built[i] = new GameObject(place: null) { File = file.Path };
      else if (plan.Classes[i] is { } type)
        World.Now.Scripts.Guard(null, () => built[i] = (Object)Serializer.New(type));
    }
    for (int i = 0; i < all.Length; i++) {
      if (built[i] is GameObject whole) whole.Attach(ParentOf(i) as Transform ?? new Transform());
    }
    foreach (int i in plan.Order) Connect(i);
    for (int i = 0; i < all.Length; i++) {
      if (built[i] is { } made) Serializer.Read(made, all[i].Values, this);
    }
  }

  private Object? ParentOf(int index) => file.Objects[index].Parent < 0 ? null : built[file.Objects[index].Parent];

  private void Connect(int index) {
    SavedObject saved = file.Objects[index];
    if (built[index] is Transform place) {
      if (ParentOf(index) is Transform parent) place.HangFrom(parent);
      else Roots.Add(place.gameObject);
      if (saved.Unread == "") return;
      AssetFile? source = World.Project.WithGuid(saved.Unread);
      place.gameObject.m_Name = source?.Name ?? "Missing Prefab";
      place.gameObject.Unread = source != null ? $"the inside of {source.Path}, which is not read"
          : $"a prefab in {file.Path} that the project does not have";
      if (source == null || source.Path.EndsWith(".prefab")) World.Now.Doubts.OfAnyScript(place.gameObject.Unread);
    } else if (built[index] is Component component) {
      (ParentOf(index) as GameObject ?? (ParentOf(index) as Transform)?.gameObject)?.Attach(component);
      if (component is not UnknownType unknown || component.GetType() != typeof(UnknownType)) return;
      unknown.SavedType = saved.Type;
      unknown.MayAnimate = saved.Type == "PlayableDirector"
          || saved.Values.Members.Keys.Any(key => key.Contains("duration", StringComparison.OrdinalIgnoreCase));
    }
  }

  private int PlaceAmongSiblings(int index) {
    SavedObject saved = file.Objects[index];
    Saved above = saved.Parent < 0 ? Array.Find(file.Objects, each => each.Type == "SceneRoots")?.Values ?? Saved.None
        : file.Objects[saved.Parent].Values;
    int listed = above[saved.Parent < 0 ? "m_Roots"
        : saved.Type.EndsWith("Transform") ? "m_Children" : "m_Component"].Items
        .FindIndex(item => item.Id == saved.Id || item.Members.Values.Any(member => member.Id == saved.Id));
    return listed >= 0 ? listed : saved.Values.Has("m_RootOrder") ? saved.Values["m_RootOrder"].Int : int.MaxValue;
  }

  private static Type? ClassOf(SavedObject saved) {
    if (saved.Type == "GameObject") return typeof(GameObject);
    Type? known = saved.Type != "MonoBehaviour" ? Natives.GetValueOrDefault(saved.Type)
        : World.Project.ClassOf(saved.Values["m_Script"]["guid"].Text)
        ?? Array.Find(PackageScripts, each => saved.Values.Has(each.Field)).Type;
    return known?.IsSubclassOf(typeof(Object)) == true ? known : saved.Parent >= 0 ? typeof(UnknownType) : null;
  }

  public Object? Resolve(Saved reference, Type wanted) {
    string guid = reference["guid"].Text;
    return guid == "" || guid == file.Guid ? Assets.Fit(Find(reference.Id), wanted, file, reference.Id)
        : World.Now.Assets.Load(World.Project.WithGuid(guid), reference.Id, wanted, guid);
  }
}
