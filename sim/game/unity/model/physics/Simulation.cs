namespace Levelsim;

// The fixed step: moves bodies, and sends the messages of triggers and collisions.
internal sealed class Simulation {
  // Solids that are this near are touching.
  public const float Touch = 0.02f;

  private static readonly string[,,] Messages =
  {
        { { "OnCollisionEnter", "OnCollisionStay", "OnCollisionExit" },
            { "OnTriggerEnter", "OnTriggerStay", "OnTriggerExit" } },
        { { "OnCollisionEnter2D", "OnCollisionStay2D", "OnCollisionExit2D" },
            { "OnTriggerEnter2D", "OnTriggerStay2D", "OnTriggerExit2D" } },
    };

  private enum Stage { Enter, Stay, Exit }

  private sealed record Contact(Shape A, Shape B, bool IsTrigger) {
    public bool HearsStay { get; init; }
  }

  private readonly List<Shape> queued = [], moving = [];
  private readonly List<Contact> contacts = [];
  private readonly List<(Contact, Stage)> news = [];
  private readonly HashSet<(Shape, Shape)> touching = [];

  public readonly List<Shape> Shapes = [];
  public readonly List<Body> Bodies = [];
  public readonly HashSet<(Shape, Shape)> Ignored = [];
  // For 3D and then for 2D.
  public readonly Vector3[] Gravity = [GravityOf("DynamicsManager"), GravityOf("Physics2DSettings")];
  public readonly int[][] LayerMasks = [MasksOf("DynamicsManager"), MasksOf("Physics2DSettings")];
  // It grows whenever a collider comes, goes or changes its kind or size.
  public long Changes;

  private static Vector3 GravityOf(string file) =>
      World.Project.Settings(file).Has("m_Gravity") ? World.Project.Settings(file)["m_Gravity"].Vector : new(0, -9.81f);

  private static int[] MasksOf(string file) =>
      World.Project.Settings(file)["m_LayerCollisionMatrix"].Text is { Length: 256 } text
          && text.All(char.IsAsciiHexDigit)
      ? [.. Convert.FromHexString(text).Chunk(4).Select(bytes => BitConverter.ToInt32(bytes))]
      : [.. Enumerable.Repeat(-1, 32)];

  public bool CanMeet(Shape a, Shape b) => a.Is2D == b.Is2D && (a.Body != b.Body || a.Body == null)
      && (LayerMasks[a.Is2D ? 1 : 0][a.Owner.m_Layer & 31] >> b.Owner.m_Layer & 1) != 0
      && (Ignored.Count == 0 || !(Ignored.Contains((a, b)) || Ignored.Contains((b, a))));

  public void Add(Shape shape) {
    Shapes.Add(shape);
    (shape.Owner.Place.Shapes ??= []).Add(shape);
    Attach(shape);
    shape.Resized();
  }

  // In 2D, what it touched gets its exit message. In 3D nothing does.
  public void Remove(Shape shape) {
    Shapes.Remove(shape);
    moving.Remove(shape);
    shape.Owner.Place.Shapes!.Remove(shape);
    shape.Body?.Shapes.Remove(shape);
    Changes++;
    foreach (Contact contact in contacts.FindAll(each => each.A == shape || each.B == shape)) {
      Part(contact);
      if (shape.Is2D) Send(contact, Stage.Exit);
    }
  }

  // Finds each collider below a body that has come or gone the body that it now has.
  public void Rejoin(Body body) {
    Bodies.Remove(body);
    if (body.Component.IsOn) Bodies.Add(body);
    foreach (Shape shape in body.Component.Owner!.Tree().SelectMany(each => each.Place.Shapes ?? [])) Attach(shape);
  }

  private void Attach(Shape shape) {
    if (shape.Body?.Shapes.Remove(shape) == true) moving.Remove(shape);
    shape.Body = (shape.Collider as CharacterController)?.Body ?? shape.Owner.SelfAndParents()
        .Select(each => shape.Is2D ? each.Find<Rigidbody2D>()?.Body : each.Find<Rigidbody>()?.Body)
        .FirstOrDefault(body => body is { Component.IsOn: true });
    shape.Body?.Shapes.Add(shape);
    if (shape.Body != null) moving.Add(shape);
  }

  public void Queue(Shape shape) {
    if (!shape.IsQueued) queued.Add(shape);
    shape.IsQueued = true;
  }

  // A platform that can be jumped through counts only if its top is no higher than `feet`.
  public void Obstacles(Shape mover, in Bounds reach, float feet, List<Bounds> found) {
    foreach (Shape shape in Shapes) {
      if (!shape.Whole.Overlaps(reach, 0) || !shape.Blocks || !CanMeet(mover, shape)) continue;
      foreach (Bounds part in shape.Parts) {
        if (part.Overlaps(reach, 0) && (!shape.IsOneWay || part.max.y <= feet)) found.Add(part);
      }
    }
  }

  public bool AreTouching(Shape a, Shape b) => touching.Contains((a, b)) || touching.Contains((b, a));

  private static bool Meet(Shape a, Shape b) {
    float depth = a.IsTrigger || b.IsTrigger ? 0 : -Touch;
    if (!a.Whole.Overlaps(b.Whole, depth) || a.Parts.Length == 0 || b.Parts.Length == 0) return false;
    if (depth < 0 && a.Body is not { IsDynamic: true } && b.Body is not { IsDynamic: true }) return false;
    return a.Parts.Length == 1 ? b.Overlaps(a.Whole, depth) : a.Overlaps(b.Whole, depth);
  }

  public void Step() {
    foreach (Body body in Bodies) body.Step(Time.fixedDeltaTime);
    news.Clear();
    foreach (Contact contact in contacts) {
      bool hasParted = (contact.A.IsQueued || contact.B.IsQueued) && !Meet(contact.A, contact.B);
      if (hasParted || contact.HearsStay) news.Add((contact, hasParted ? Stage.Exit : Stage.Stay));
    }
    foreach (Shape shape in queued) {
      shape.IsQueued = false;
      if (!shape.Collider.IsOn) continue;
      // Its place is read even if it meets nothing, since only then is its next move told.
      _ = shape.Whole;
      foreach (Shape other in shape.Body == null ? moving : Shapes) {
        if (Meet(shape, other) && CanMeet(shape, other) && !AreTouching(shape, other)) Join(shape, other);
      }
    }
    queued.Clear();
    foreach ((Contact contact, Stage stage) in news) {
      if (!touching.Contains((contact.A, contact.B))) continue;
      if (stage == Stage.Exit) Part(contact);
      Send(contact, stage);
    }
  }

  private void Join(Shape a, Shape b) {
    bool isTrigger = a.IsTrigger || b.IsTrigger;
    string stay = Messages[a.Is2D ? 1 : 0, isTrigger ? 1 : 0, (int)Stage.Stay];
    contacts.Add(new(a, b, isTrigger) { HearsStay = Hears(a, stay) || Hears(b, stay) });
    touching.Add((a, b));
    news.Add((contacts[^1], Stage.Enter));
  }

  private void Part(Contact contact) {
    contacts.Remove(contact);
    touching.Remove((contact.A, contact.B));
  }

  // The scripts beside the collider and beside its body.
  public static IEnumerable<MonoBehaviour> Listeners(Shape shape) =>
      shape.Owner.Components.Union(shape.Body?.Component.Owner!.Components ?? []).OfType<MonoBehaviour>();

  public static bool Hears(Shape shape, string message) =>
      Listeners(shape).Any(script => ScriptClass.Of(script)[message] != null);

  private static void Send(Contact contact, Stage stage) {
    string message = Messages[contact.A.Is2D ? 1 : 0, contact.IsTrigger ? 1 : 0, (int)stage];
    foreach ((Shape own, Shape other) in (ReadOnlySpan<(Shape, Shape)>)[(contact.A, contact.B),
      (contact.B, contact.A)]) {
      object what = contact.IsTrigger ? other.Collider
          : own.Is2D ? new Collision2D(own, other) : new Collision(own, other);
      GameObject? body = own.Body?.Component.Owner;
      if (contact.IsTrigger || own.Is2D || body is null || body == own.Owner)
        World.Now.Scripts.SendToAll(own.Owner, message, what);
      if (body is not null && body != own.Owner) World.Now.Scripts.SendToAll(body, message, what);
    }
  }
}
