namespace UnityEngine;

[Serializable]
public record struct Bounds {
  [SerializeField] internal Vector3 m_Center, m_Extent;

  public Bounds(Vector3 center, Vector3 size) => (m_Center, m_Extent) = (center, size / 2);

  public Vector3 center { readonly get => m_Center; set => m_Center = value; }
  public Vector3 extents { readonly get => m_Extent; set => m_Extent = value; }
  public Vector3 size { readonly get => m_Extent * 2; set => m_Extent = value / 2; }
  public readonly Vector3 min => m_Center - m_Extent;
  public readonly Vector3 max => m_Center + m_Extent;

  internal static Bounds Between(Vector3 a, Vector3 b) => new((a + b) / 2, (b - a).Absolute);
  internal static Bounds Around(IEnumerable<Bounds> all) =>
      all.DefaultIfEmpty().Aggregate((a, b) => Between(Vector3.Min(a.min, b.min), Vector3.Max(a.max, b.max)));

  // Whether they overlap by more than `depth` on every axis. Below 0, they may be that far apart.
  internal readonly bool Overlaps(in Bounds other, float depth) =>
      Math.Abs(m_Center.x - other.m_Center.x) + depth < m_Extent.x + other.m_Extent.x
      && Math.Abs(m_Center.y - other.m_Center.y) + depth < m_Extent.y + other.m_Extent.y
      && Math.Abs(m_Center.z - other.m_Center.z) + depth < m_Extent.z + other.m_Extent.z;

  public readonly bool Intersects(Bounds bounds) => Overlaps(bounds, -1e-6f);
  public readonly bool Contains(Vector3 point) => Intersects(new(point, default));
  public readonly Vector3 ClosestPoint(Vector3 point) => Vector3.Max(min, Vector3.Min(max, point));
  public readonly float SqrDistance(Vector3 point) => (ClosestPoint(point) - point).sqrMagnitude;
  public void Encapsulate(Bounds bounds) => this = Around([this, bounds]);
  public void Encapsulate(Vector3 point) => Encapsulate(new Bounds(point, default));
  public void Expand(float amount) => size += Vector3.one * amount;
  public override readonly string ToString() => $"{center} {extents}";
}

[Serializable]
public record struct Rect(float x, float y, float width, float height) {
  public float x = x, y = y, width = width, height = height;

  public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }

  public readonly float xMin => x;
  public readonly float yMin => y;
  public readonly float xMax => x + width;
  public readonly float yMax => y + height;
  public readonly Vector2 position => new(x, y);
  public readonly Vector2 size => new(width, height);
  public readonly Vector2 min => position;
  public readonly Vector2 max => position + size;
  public readonly Vector2 center => position + size / 2;

  public readonly bool Contains(Vector2 point) => point.x >= x && point.x < xMax && point.y >= y && point.y < yMax;
  public readonly bool Overlaps(Rect other) => other.xMax > x && other.x < xMax && other.yMax > y && other.y < yMax;
}

public record struct Ray(Vector3 origin, Vector3 direction) {
  public readonly Vector3 GetPoint(float distance) => origin + direction.normalized * distance;
}
