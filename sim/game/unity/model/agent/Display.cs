using System.Text.Json;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Levelsim;

// What a player would see: the pictures that cover the whole screen, and what can be clicked.
internal sealed class Display {
  // What the canvases and groups above a part of the interface make of it.
  private record struct Look(float Alpha, bool TakesClicks, bool IsInteractable, Canvas? Sorter, Canvas? Root);

  private static readonly string[] MouseMessages = ["OnMouseDown", "OnMouseUpAsButton", "OnMouseUp"];

  private readonly List<MonoBehaviour> clickable = [], visible = [];
  private readonly Dictionary<GameObject, (long Frame, Object Script)> changes = [];
  private List<MonoBehaviour> listed = [];
  private GameObject? clicked;

  public readonly List<Graphic> Pictures = [];
  public readonly List<Camera> Cameras = [];
  // It grows whenever a part of the interface moves.
  public long Layout;

  public void Consider(MonoBehaviour script) {
    if (script is not (IPointerClickHandler or IPointerDownHandler) && !ScriptClass.Of(script).HearsMouse) return;
    if (script.IsOn) clickable.Add(script);
    else clickable.Remove(script);
  }

  public static bool IsMouseMessage(string method) => MouseMessages.Contains(method);

  // Remembers which script last showed or faded this, for the story.
  public void NoteChange(GameObject changed) {
    if (World.Now.Scripts.Current is { } script) changes[changed] = (World.Now.Clock.Frame, script);
  }

  private static Look LookOf(GameObject part) {
    Look look = new(1, true, true, null, null);
    bool heedsGroups = true;
    for (Transform? each = part.Place; each is not null; each = each.Parent) {
      foreach (Component component in each.Owner!.Components) {
        if (component is CanvasGroup { IsOn: true } group && heedsGroups) {
          look = look with {
            Alpha = look.Alpha * group.m_Alpha,
            TakesClicks = look.TakesClicks
              && group.m_BlocksRaycasts,
            IsInteractable = look.IsInteractable && group.m_Interactable
          };
          heedsGroups = !group.m_IgnoreParentGroups;
        } else if (component is Canvas canvas) {
          if (!canvas.IsOn) return default;
          look = look with {
            Root = canvas,
            Sorter = look.Sorter is { m_OverrideSorting: true } ? look.Sorter : canvas
          };
        }
      }
    }
    return look.Root is null ? default : look;
  }

  private static bool FillsScreen(Graphic picture) =>
      picture.Owner!.Place is RectTransform { OnScreen: { xMin: < 0.05f, yMin: < 0.05f, xMax: > 0.95f, yMax: > 0.95f } }
      && LookOf(picture.Owner).Root is { m_RenderMode: not RenderMode.WorldSpace };

  private static bool TakesClicks(Graphic picture) =>
      LookOf(picture.Owner!) is { TakesClicks: true, Sorter: { } canvas }
          && canvas.Owner!.Find<GraphicRaycaster>() is { IsOn: true };

  private static bool IsInFront(GameObject picture, GameObject other) {
    (Look front, Look back) = (LookOf(picture), LookOf(other));
    if (back.Root is null) return true;
    if (front.Root!.m_RenderMode != back.Root.m_RenderMode) return front.Root.m_RenderMode < back.Root.m_RenderMode;
    if (front.Sorter != back.Sorter)
      return (front.Sorter!.m_SortingOrder,
          front.Sorter.Id).CompareTo((back.Sorter!.m_SortingOrder, back.Sorter.Id)) > 0;
    if (picture.Place.IsChildOf(other.Place) || other.Place.IsChildOf(picture.Place)) return false;
    Transform own = picture.Place;
    while (!other.Place.IsChildOf(own.Parent!)) own = own.Parent!;
    return own.Parent!.Children.IndexOf(own) > own.Parent.Children.FindIndex(other.Place.IsChildOf);
  }

  private static bool IsVisible(MonoBehaviour button) {
    if (button.Owner!.Place is not RectTransform place) return button.Owner.Place.Shapes is { Count: > 0 };
    Look look = LookOf(button.Owner);
    if (look.Alpha < 0.01f || !look.TakesClicks
        || (button is Selectable selectable && !(selectable.m_Interactable && look.IsInteractable))) return false;
    if (look.Root!.m_RenderMode == RenderMode.WorldSpace) return true;
    // A script of a package, such as a layout group, may have put it anywhere.
    return !place.IsShrunk && (place.OnScreen.Overlaps(new(0, 0, 1, 1))
        || button.Owner.SelfAndParents()
        .Any(each => each.Components.Exists(part => part is UnknownType { SavedType: "MonoBehaviour" })));
  }

  public void WriteTo(Utf8JsonWriter json) {
    visible.Clear();
    foreach (MonoBehaviour button in clickable) {
      if (IsVisible(button)) visible.Add(button);
    }
    json.WriteNumber("buttons"u8, visible.Count);
    json.WriteStartArray("covers"u8);
    foreach (Graphic picture in Pictures) {
      if (picture.m_Color.a < 0.01f || !FillsScreen(picture)) continue;
      GameObject whole = picture.Owner!;
      float opacity = Mathf.Clamp01(picture.m_Color.a) * picture.Filled * LookOf(whole)
          .Alpha * (whole.Find<CanvasRenderer>()?.Alpha ?? 1);
      if (opacity < 0.01f || (World.Now.Player.Find() is null && visible.Count > 0
          && !visible.TrueForAll(button => IsInFront(whole, button.Owner!)))) continue;
      Protocol.Write(json, new (string, object)[]
      {
                ("path", whole.Path), ("opacity", opacity),
                ("look", picture.Picture is { } shown ? $"picture {shown.m_Name}" : ""),
                ("where", ScriptOf(whole)), ("doubt", Doubts.Of(whole)),
      });
    }
    json.WriteEndArray();
  }

  // The script that last changed it, with the line at which that waits, if it does.
  private string ScriptOf(GameObject cover) {
    Object? script = cover.SelfAndParents().Where(changes.ContainsKey).Select(each => changes[each])
        .OrderBy(change => -change.Frame).FirstOrDefault().Script
        ?? cover.SelfAndParents().SelectMany(each => each.Components)
        .FirstOrDefault(part => World.Project.IsGames(part.GetType().Assembly));
    return script is null ? ""
        : (script as MonoBehaviour)?.Running?.FindLast(each => each.Where != "")?.Where ?? ScriptClass.Of(script).File;
  }

  public IEnumerable<(string, object)[]> ListButtons() {
    // A board of a hundred tiles would leave no time for the menu.
    const int mostOfAKind = 3;
    List<GameObject> shields =
        [.. Pictures.Where(each => each.m_RaycastTarget && FillsScreen(each) && TakesClicks(each))
        .Select(each => each.Owner!)];
    listed = [.. clickable.Where(IsVisible).DistinctBy(each => each.Owner)
        .Where(each => ScriptClass.Of(each).HearsMouse
        || (EventSystem.TakesClicks && !shields.Exists(shield => IsInFront(shield, each.Owner!))))
        .GroupBy(each => each.GetType())
        .SelectMany(kind => ScriptClass.Of(kind.First()).HearsMouse ? kind.Take(mostOfAKind) : kind)];
    return listed.Select((button, index) => new (string, object)[]
    {
            ("kind", "button"), ("id", index), ("name", LabelOf(button.Owner!)), ("path", button.Owner!.Path),
            ("key", button.Owner.ControlKey),
    });
  }

  private static string LabelOf(GameObject button) =>
      button.Tree(includeInactive: false).SelectMany(each => each.Components)
      .Select(part => ((part as Text)?.text ?? (part as TMPro.TMP_Text)?.text ?? "").ReplaceLineEndings(" ").Trim())
      .FirstOrDefault(text => text != "") ?? button.m_Name;

  public void Click(int index) => clicked = listed[index].Owner;

  // The event system runs before the game's scripts.
  public void DeliverClick() {
    (GameObject? target, clicked) = (clicked, null);
    if (target is not { IsRunning: true }) return;
    var data = new PointerEventData(EventSystem.current);
    void Send<T>(Action<T> call) =>
        target.Components.FindAll(part => part is T && part.IsOn && part is not Selectable { m_Interactable: false })
        .ForEach(part => World.Now.Scripts.Guard(part, () => call((T)(object)part)));
    Send<IPointerDownHandler>(each => each.OnPointerDown(data));
    Send<IPointerUpHandler>(each => each.OnPointerUp(data));
    Send<IPointerClickHandler>(each => each.OnPointerClick(data));
    foreach (string message in MouseMessages) World.Now.Scripts.SendToAll(target, message);
  }
}
