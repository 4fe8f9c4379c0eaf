namespace Levelsim;

/// <summary>
/// What moves colliders: a rigid body in 2D or 3D, or a character controller. Most floors are meshes that are not
/// read, so where nothing known is below it, a body stays at the height where it last stood.
/// </summary>
internal sealed class Body(Component component) {
  private const float Skin = 0.005f, Friction = 0.4f;

  private readonly List<Bounds> near = [];
  private Vector3? leftAt;
  private float floor;

  public readonly List<Shape> Shapes = [];
  public Vector3 Velocity, Force;
  public Vector3? Target;
  public Func<(bool IsDynamic, Vector3 Gravity, float Drag, Vector3 Freedom)> Settings = () => default;
  public bool IsGrounded;
  // The latest frame in which a wall stopped it.
  public long BlockedAt = long.MinValue;

  public Component Component => component;
  public bool IsDynamic => Settings().IsDynamic;

  public void Step(float time) {
    (bool isDynamic, Vector3 gravity, float drag, Vector3 freedom) = Settings();
    Transform place = component.Owner!.Place;
    (Vector3? target, Target) = (Target, null);
    if (!isDynamic) {
      if (target != null || (component is Rigidbody2D && Velocity != Vector3.zero))
        place.position = target ?? place.position + Velocity * time;
      return;
    }
    bool isAsleep = target == null && Velocity.Equals(default) && Force.Equals(default)
        && place.position.Equals(leftAt ?? Vector3.positiveInfinity);
    if (isAsleep && (IsGrounded || gravity.Equals(default))) return;
    if (IsGrounded) Velocity = Vector3.MoveTowards(Velocity, new(0, Velocity.y), Friction * gravity.magnitude * time);
    Velocity = Vector3.Scale(Velocity + (gravity + Force) * time, freedom) / (1 + drag * time);
    Force = default;
    Vector3 wanted = target - place.position ?? Velocity * time, moved = Move(wanted, falls: gravity.y < 0);
    for (int axis = 0; axis < 3; axis++) {
      if (Math.Abs(moved[axis] - wanted[axis]) > 1e-5f) Velocity[axis] = 0;
    }
  }

  // Goes as far as it can along each axis in turn, and up a step. Gives how far that was.
  public Vector3 Move(Vector3 by, bool falls) {
    Transform place = component.transform;
    if (!by.IsFinite) return default;
    Shape? own = Shapes.Find(shape => !shape.IsTrigger && shape.Parts.Length > 0);
    Bounds start = own?.Whole ?? new(place.position, default), box = start;
    foreach (Shape shape in Shapes) {
      if (shape != own && !shape.IsTrigger && shape.Parts.Length > 0) start = box = Bounds.Around([box, shape.Whole]);
    }
    if (leftAt is not { } before || Math.Abs(before.y - place.position.y) > box.extents.y) floor = box.min.y;

    near.Clear();
    // All the way down, to know whether there is anything to land on.
    Bounds reach = Bounds.Between(box.min - by.Absolute + Vector3.down * Shape.Depth,
        box.max + by.Absolute + Vector3.up * box.size.y);
    if (own != null) World.Now.Physics.Obstacles(own, reach, by.y > 0 ? float.MinValue : box.min.y + Skin, near);
    float step = falls ? box.size.y / 4 : 0;
    foreach (int axis in (ReadOnlySpan<int>)[0, 2]) {
      float free = Sweep(Bounds.Between(box.min + Vector3.up * step, box.max), axis, by[axis]);
      if (free != by[axis]) BlockedAt = World.Now.Clock.Frame;
      box.center += Vector3.zero.With(axis, free);
    }
    foreach (Bounds part in near) {
      if (part.Overlaps(box, Skin) && part.max.y - box.min.y <= 2 * step)
        box.center += Vector3.up * (part.max.y - box.min.y);
    }
    float rise = Sweep(box, 1, by.y);
    if (falls && by.y < 0 && own != null && Sweep(box, 1, -Shape.Depth) == -Shape.Depth)
      rise = Math.Max(rise, Math.Min(floor - box.min.y, 0));
    if (rise != by.y && !falls) BlockedAt = World.Now.Clock.Frame;
    box.center += Vector3.up * rise;
    IsGrounded = by.y < 0 && rise > by.y;
    if (IsGrounded) floor = box.min.y;
    Vector3 moved = box.center - start.center;
    if (moved != Vector3.zero) place.position += moved;
    leftAt = place.position;
    return moved;
  }

  // What the box is in already does not stop it.
  private float Sweep(Bounds box, int axis, float distance) {
    if (distance == 0) return 0;
    Bounds lane = new(box.center, box.size.With(axis, 4 * Shape.Depth));
    foreach (Bounds part in near) {
      if (!part.Overlaps(lane, Skin)) continue;
      float gap = distance > 0 ? part.min[axis] - box.max[axis] : box.min[axis] - part.max[axis];
      if (gap > -Skin && gap < Math.Abs(distance)) distance = MathF.CopySign(Math.Max(gap, 0), distance);
      if (distance == 0) break;
    }
    return distance;
  }
}
