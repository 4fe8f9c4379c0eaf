namespace Levelsim;

// What the physics knows of a collider, in 2D or 3D: boxes along the world's axes.
internal sealed class Shape(Component collider, bool is2D, Func<IEnumerable<Bounds>> localParts) {
  // Of every 2D shape, so that all of them meet.
  public const float Depth = 1000;

  private Bounds[]? local;
  private Bounds[] parts = [];
  private Bounds whole;
  private bool isStale = true, isSkewed;

  public Component Collider => collider;
  public GameObject Owner => collider.Owner!;
  public bool Is2D => is2D;
  public bool IsTrigger, IsOneWay;
  // The nearest above it, which moves it.
  public Body? Body;
  // Whether its contacts are still to be looked at again.
  public bool IsQueued;

  // None for a mesh that is not known.
  public Bounds[] Parts => isStale ? Place() : parts;

  public ref readonly Bounds Whole {
    get {
      if (isStale) Place();
      return ref whole;
    }
  }

  // A box around a slope or a slanted wall would be in the way where they are not.
  public bool Blocks => !IsTrigger && Body is not { IsDynamic: true } && Parts.Length > 0 && !isSkewed;

  public void Changed() {
    isStale = true;
    World.Now.Physics.Queue(this);
  }

  public void Resized() {
    local = null;
    World.Now.Physics.Changes++;
    Changed();
  }

  public bool Overlaps(in Bounds box, float depth) {
    if (!Whole.Overlaps(box, depth)) return false;
    foreach (ref readonly Bounds part in parts.AsSpan()) {
      if (part.Overlaps(box, depth)) return true;
    }
    return false;
  }

  private Bounds[] Place() {
    local ??= [.. localParts()];
    Transform place = collider.transform;
    Vector3 x = place.TransformVector(Vector3.right).Absolute, y = place.TransformVector(Vector3.up)
        .Absolute, z = place.TransformVector(Vector3.forward).Absolute;
    static bool IsSkewed(Vector3 axis) => Math.Max(axis.x, Math.Max(axis.y, axis.z)) < 0.995f * axis.magnitude;
    (isStale, isSkewed) = (false, IsSkewed(x) || IsSkewed(y));
    if (parts.Length != local.Length) parts = new Bounds[local.Length];
    for (int i = 0; i < parts.Length; i++) {
      Vector3 size = local[i].size, centre = place.TransformPoint(local[i].center);
      size = x * size.x + y * size.y + z * size.z;
      parts[i] = is2D ? new(centre.With(2, 0), size.With(2, Depth)) : new(centre, size);
    }
    whole = parts.Length == 1 ? parts[0] : Bounds.Around(parts);
    return parts;
  }
}
