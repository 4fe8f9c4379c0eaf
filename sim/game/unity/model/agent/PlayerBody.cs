using System.Text.Json;

namespace Levelsim;

// Finds the player, follows it through triggers, and puts it where levelsim asks.
internal sealed class PlayerBody {
  // A distance that no animation or rounding explains, in Unity's units.
  public const float Stride = 4;

  private readonly List<(GameObject Object, int Rank)> candidates = [];
  private readonly List<Shape> inside = [];
  private List<Shape> triggers = [];
  private (GameObject? Player, long Changes) listedFor;
  private (GameObject Player, string Path, string Key, Shape? Shape)? known;
  private Object? lastSteerer;

  // Its name, tag, class or path, if the user has said.
  public string Wanted = "";

  public bool Is2D =>
      Find() is { } player && (ShapeOf(player)?.Is2D
          ?? (player.Find<Rigidbody2D>() is not null || World.Now.Physics.Shapes.Exists(shape => shape.Is2D)));

  public void Consider(GameObject each) {
    if (each.Place is RectTransform) return;
    if (Wanted != "") {
      if (each.m_TagString == Wanted || ("/" + each.Path).EndsWith("/" + Wanted)
          || each.Components.Exists(part => part.GetType().Name == Wanted)) Add(each, 0);
    } else if (each.m_TagString == "Player") Add(each, 0);
    else if (KeyOf(each).Equals("player", StringComparison.OrdinalIgnoreCase)
        || KeyOf(each).Equals("hero", StringComparison.OrdinalIgnoreCase)) Add(each, 2);
  }

  // A script has read the direction in which the player wants to go.
  public void NoteSteering() {
    if (Wanted != "" || ReferenceEquals(World.Now.Scripts.Current, lastSteerer)) return;
    lastSteerer = World.Now.Scripts.Current;
    if (lastSteerer is Component { Owner: { Place.Shapes.Count: > 0 } owner }) Add(owner, 1);
  }

  private void Add(GameObject each, int rank) {
    if (!candidates.Exists(other => ReferenceEquals(other.Object, each))) candidates.Add((each, rank));
  }

  private static string KeyOf(GameObject player) =>
      player.m_Name.EndsWith("(Clone)") ? player.m_Name[..^"(Clone)".Length] : player.m_Name;

  // One with a collider is preferred, since a marker or a folder often has the player's tag or name.
  public GameObject? Find() {
    (GameObject? best, int least) = (null, int.MaxValue);
    for (int i = 0; i < candidates.Count; i++) {
      (GameObject each, int rank) = candidates[i];
      if (each.IsDestroyed) candidates.RemoveAt(i--);
      rank += each.Place.Shapes is { Count: > 0 } ? 0 : 3;
      if (each.IsRunning && rank < least) (best, least) = (each, rank);
    }
    return best;
  }

  private Shape? ShapeOf(GameObject player) {
    if (!ReferenceEquals(known?.Player, player) || known?.Shape is { Collider.IsOn: false })
      known = (player, player.Path, KeyOf(player), player.Tree(false).SelectMany(each => each.Place.Shapes ?? [])
          .Where(shape => shape.Parts.Length > 0).MinBy(shape => shape.IsTrigger));
    return known!.Value.Shape;
  }

  private Bounds BoxOf(GameObject player) => ShapeOf(player)?.Whole ?? new(player.Place.position, Vector3.one * 0.5f);

  private IEnumerable<Shape> Triggers(GameObject player) =>
      World.Now.Physics.Shapes.Where(shape => (shape.IsTrigger || LoadsOnContact(shape))
      && shape.Is2D == Is2D && !shape.Owner.Place.IsChildOf(player.Place) && shape.Parts.Length > 0);

  private static bool LoadsOnContact(Shape shape) {
    foreach (Component part in shape.Owner.Components) {
      if (part is MonoBehaviour && ScriptClass.Of(part) is { IsLoadingCode: true } type
          && type[shape.Is2D ? "OnCollisionEnter2D" : "OnCollisionEnter"] != null) return true;
    }
    return false;
  }

  public void EndFrame() {
    GameObject? player = Find();
    if (!ReferenceEquals(player, listedFor.Player) || World.Now.Physics.Changes != listedFor.Changes)
      triggers = player is null ? [] : [.. Triggers(player)];
    listedFor = (player, World.Now.Physics.Changes);
    Bounds box = player is null ? default : BoxOf(player);
    bool IsIn(Shape trigger) =>
        player is not null && trigger.Collider.IsOn && trigger.Overlaps(box, trigger.IsTrigger ? 0 : -Simulation.Touch);
    for (int i = inside.Count - 1; i >= 0; i--) {
      if (IsIn(inside[i])) continue;
      World.Now.Notes.Add("crossed", isUrgent: true, Describe(inside[i]));
      inside.RemoveAt(i);
    }
    foreach (Shape trigger in triggers) {
      if (!IsIn(trigger) || inside.Contains(trigger)) continue;
      inside.Add(trigger);
      World.Now.Notes.Add("crossed", isUrgent: true, [.. Describe(trigger), ("is_inside", true)]);
    }
  }

  private static (string, object)[] Describe(Shape trigger) =>
      [("id", trigger.Collider.Id), ("name", trigger.Owner.m_Name), ("key", trigger.Owner.ControlKey)];

  public IEnumerable<(string, object)[]> ListTriggers() =>
      triggers.Where(trigger => trigger.Collider.IsOn).Select(trigger => {
        (Vector3 low, Vector3 high) = Protocol.Corners(trigger.Whole, trigger.Is2D);
        bool loads = Simulation.Listeners(trigger)
            .Any(script => ScriptClass.Of(script).IsLoadingCode || Serializer.FieldsOf(script.GetType())
            .Any(field =>
                field.Info.GetValue(script) is string { Length: > 0 } text && World.Project.BuiltScene(text) != null));
        return (ValueTuple<string, object>[])[("kind", "trigger"),
          .. Describe(trigger),
          ("path", trigger.Owner.Path),
          ("low", low),
          ("high", high),
          ("names_scene", loads)];
      });

  public void WriteTo(Utf8JsonWriter json) {
    if (Find() is not { } player) return;
    (Bounds box, bool is2D) = (BoxOf(player), Is2D);
    int copies = 0;
    foreach ((GameObject each, _) in candidates)
      copies += ReferenceEquals(each, player)
          || (each.IsRunning && !each.IsDoomed && each.Place.Shapes?.Count == player.Place.Shapes?.Count
          && KeyOf(each) == known!.Value.Key) ? 1 : 0;
    json.WriteStartObject("player"u8);
    json.WriteString("key"u8, known!.Value.Key);
    json.WriteString("path"u8, known.Value.Path);
    json.WriteNumber("copies"u8, copies);
    json.WriteBoolean("is_3d"u8, !is2D);
    // The model's boxes may hold a player where the game's own shapes would not.
    if (ShapeOf(player)?.Body?.BlockedAt > World.Now.Clock.Frame - 120)
      json.WriteString("doubt"u8, "the model's simple physics, in which a wall is in the way");
    else if (player.InertUse != null) json.WriteString("doubt"u8, player.InertUse);
    Vector3 right = is2D || Camera.main is not { } camera ? Vector3.right : camera.transform.right;
    foreach ((string key, Vector3 point) in (ReadOnlySpan<(string, Vector3)>)[("at", Protocol.Point(box.center, is2D)),
      ("size", Protocol.Point(box.size, is2D).Absolute),
      ("right", Protocol.Point(right, is2D))]) {
      json.WritePropertyName(key);
      Protocol.Write(json, point);
    }
    json.WriteEndObject();
  }

  // On the first spot that is free and has a floor. Where no floor at all is known, any free one will do.
  public bool Place(IEnumerable<Vector3> spots, Vector3 drop) {
    if (Find() is not { } player) return false;
    (Bounds box, bool is2D) = (BoxOf(player), Is2D);
    List<Shape> solids = World.Now.Physics.Shapes.FindAll(shape =>
        shape.Is2D == is2D && shape.Blocks && !shape.Owner.Place.IsChildOf(player.Place));
    bool Meets(Vector3 from, Vector3 to) =>
        solids.Exists(shape => shape.Overlaps(new((from + to) / 2, box.size + (to - from).Absolute), Simulation.Touch));
    bool standsOnKnownFloor = Meets(box.center, box.center + Vector3.down * box.size.y);
    foreach (Vector3 spot in spots.Select(spot => Protocol.Own(spot, is2D))
        .Select(spot => is2D ? spot.With(2, box.center.z) : spot)) {
      if (Meets(spot, spot)
          || (drop != Vector3.zero && standsOnKnownFloor && !Meets(spot, spot + Protocol.Own(drop, is2D)))) continue;
      Body? body = ShapeOf(player)?.Body;
      (body?.Component.transform ?? player.Place).position += spot - box.center;
      if (body != null) body.Velocity = default;
      return true;
    }
    return false;
  }
}
