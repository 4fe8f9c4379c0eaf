namespace UnityEngine {
  public class Collider2D : Behaviour, IReadsSaved {
    internal readonly Shape Shape;
    [SerializeField] internal bool m_IsTrigger, m_UsedByEffector, m_UsedByComposite;
    [SerializeField] internal Vector2 m_Offset;

    public Collider2D() => Shape = new(this, is2D: true,
        () => Parts().Select(part => new Bounds(part.center + (Vector3)m_Offset, part.size)));

    Saved IReadsSaved.Values { get; set; } = Saved.None;
    private protected Saved Saved => ((IReadsSaved)this).Values;

    public bool isTrigger { get => Alive(m_IsTrigger); set => Change(ref m_IsTrigger, Shape.IsTrigger = value); }
    public Vector2 offset { get => Alive(m_Offset); set => Change(ref m_Offset, value); }
    public Bounds bounds => Alive(Shape).Parts.Length > 0 ? new(Shape.Whole.center, Shape.Whole.size.With(2, 0))
        : new(transform.position, default);
    public Rigidbody2D? attachedRigidbody => Alive(Shape).Body?.Component as Rigidbody2D;

    public bool OverlapPoint(Vector2 point) => Alive(Shape).Overlaps(new(point, default), 0);
    public Vector2 ClosestPoint(Vector2 position) => bounds.ClosestPoint(position);
    public bool IsTouching(Collider2D collider) => World.Now.Physics.AreTouching(Shape, collider.Shape);
    public bool IsTouchingLayers(int layerMask = -1) =>
        Queries.Overlapping(Shape.Whole, is2D: true, layerMask, -Simulation.Touch).Any(each => each.Body != Shape.Body);

    private protected virtual IEnumerable<Bounds> Parts() => [];

    // A trigger is the box around its outlines. A solid is those of their edges that run along an axis.
    private protected IEnumerable<Bounds> Outline(IEnumerable<Saved> paths, bool isClosed) {
      List<Bounds> edges = [.. paths.Select(path => path.Items).Where(points => points.Count > 1)
          .SelectMany(points => points.Zip(points.Skip(1).Concat(points.Take(isClosed ? 1 : 0)),
              (a, b) => Bounds.Between(a.Vector, b.Vector)))];
      if (edges.Count > 0 && (Shape.IsTrigger || Shape.Body is { IsDynamic: true })) return [Bounds.Around(edges)];
      return edges.Where(edge => Math.Min(edge.size.x, edge.size.y) < edge.size.magnitude / 10)
          .Select(edge => new Bounds(edge.center, edge.size + Vector3.one * Simulation.Touch));
    }

    private protected void Change<T>(ref T field, T value) {
      field = Alive(value);
      Shape.Resized();
    }

    internal override void TurnedOff() => World.Now.Physics.Remove(Shape);

    internal override void TurnedOn() {
      Collider2D leader = (m_UsedByComposite || Saved["m_CompositeOperation"].Flag ? Owner!.Find<CompositeCollider2D>()
          : null) ?? this;
      (Shape.IsTrigger, Shape.IsOneWay) = (leader.m_IsTrigger, leader.m_UsedByEffector);
      World.Now.Physics.Add(Shape);
    }
  }

  public class BoxCollider2D : Collider2D {
    [SerializeField] internal Vector2 m_Size = Vector2.one;

    public Vector2 size { get => Alive(m_Size); set => Change(ref m_Size, value); }
    private protected override IEnumerable<Bounds> Parts() => [new(default, m_Size)];
  }

  public class CapsuleCollider2D : Collider2D {
    [SerializeField] internal Vector2 m_Size = Vector2.one;

    public Vector2 size { get => Alive(m_Size); set => Change(ref m_Size, value); }
    private protected override IEnumerable<Bounds> Parts() => [new(default, m_Size)];
  }

  public class CircleCollider2D : Collider2D {
    [SerializeField] internal float m_Radius = 0.5f;

    public float radius { get => Alive(m_Radius); set => Change(ref m_Radius, value); }
    private protected override IEnumerable<Bounds> Parts() => [new(default, Vector2.one * (2 * m_Radius))];
  }

  public class PolygonCollider2D : Collider2D {
    private protected override IEnumerable<Bounds> Parts() =>
        Outline(Saved["m_Points"]["m_Paths"].Items, isClosed: true);
  }

  public class EdgeCollider2D : Collider2D {
    private protected override IEnumerable<Bounds> Parts() => Outline([Saved["m_Points"]], isClosed: false);
  }

  // The colliders that it is made of act for it.
  public class CompositeCollider2D : Collider2D;

  public class Grid : Behaviour {
    [SerializeField] internal Vector3 m_CellSize = Vector3.one;

    public Vector3 cellSize => Alive(m_CellSize);
  }

  public enum ForceMode2D { Force, Impulse }
  public enum RigidbodyType2D { Dynamic, Kinematic, Static }
  [Flags]
  public enum RigidbodyConstraints2D {
    None = 0, FreezePositionX = 1, FreezePositionY = 2, FreezePosition = 3,
    FreezeRotation = 4, FreezeAll = 7
  }

  // It does not turn by itself.
  public class Rigidbody2D : Component {
    internal readonly Body Body;
    [SerializeField] internal float m_Mass = 1, m_GravityScale = 1;
    [SerializeField, Serialization.FormerlySerializedAs("m_LinearDamping")] internal float m_LinearDrag;
    [SerializeField] internal bool m_Simulated = true;
    [SerializeField, Serialization.FormerlySerializedAs("m_IsKinematic")] internal RigidbodyType2D m_BodyType;
    [SerializeField] internal RigidbodyConstraints2D m_Constraints;

    public Rigidbody2D() {
      float Free(int bit) => ((int)m_Constraints & bit) == 0 ? 1 : 0;
      Body = new(this) {
        Settings = () => (m_BodyType == RigidbodyType2D.Dynamic && m_Simulated,
          Physics2D.gravity * m_GravityScale, m_LinearDrag, new(Free(1), Free(2)))
      };
    }

    public Vector2 velocity {
      get => Alive(Body).Velocity; set =>
        Alive(Body).Velocity = m_Simulated && m_BodyType != RigidbodyType2D.Static ? value : default;
    }
    public Vector2 linearVelocity { get => velocity; set => velocity = value; }
    public float linearVelocityX { get => velocity.x; set => velocity = new(value, velocity.y); }
    public float linearVelocityY { get => velocity.y; set => velocity = new(velocity.x, value); }
    public float angularVelocity { get; set; }
    public Vector2 position {
      get => transform.position; set =>
        transform.position = new(value.x, value.y, transform.position.z);
    }
    public float rotation { get => transform.eulerAngles.z; set => transform.rotation = Quaternion.Euler(0, 0, value); }
    public float mass { get => Alive(m_Mass); set => m_Mass = Alive(value); }
    public float gravityScale { get => Alive(m_GravityScale); set => m_GravityScale = Alive(value); }
    public float drag { get => Alive(m_LinearDrag); set => m_LinearDrag = Alive(value); }
    public float linearDamping { get => drag; set => drag = value; }
    public bool simulated { get => Alive(m_Simulated); set => (m_Simulated, velocity) = (value, velocity); }
    public RigidbodyType2D bodyType { get => Alive(m_BodyType); set => (m_BodyType, velocity) = (value, velocity); }
    public bool isKinematic {
      get => bodyType != default; set =>
        bodyType = value ? RigidbodyType2D.Kinematic : default;
    }
    public bool freezeRotation { get; set; }
    public RigidbodyConstraints2D constraints { get => Alive(m_Constraints); set => m_Constraints = Alive(value); }

    public void MovePosition(Vector2 position) => Body.Target = new(position.x, position.y, transform.position.z);
    public void MoveRotation(float angle) => rotation = angle;
    public bool IsTouchingLayers(int layerMask = -1) =>
        Body.Shapes.Exists(shape => ((Collider2D)shape.Collider).IsTouchingLayers(layerMask));

    public void AddForce(Vector2 force, ForceMode2D mode = default) {
      if (mode == ForceMode2D.Impulse) velocity += force / mass;
      else Body.Force += (Vector3)force / mass;
    }

    internal override void TurnedOn() => World.Now.Physics.Rejoin(Body);
    internal override void TurnedOff() => World.Now.Physics.Rejoin(Body);
  }

  public readonly record struct ContactPoint2D(Vector2 point, Vector2 normal);

  public class Collision2D {
    private readonly Shape own, other;

    internal Collision2D(Shape own, Shape other) => (this.own, this.other) = (own, other);

    public Collider2D collider => (Collider2D)other.Collider;
    public Collider2D otherCollider => (Collider2D)own.Collider;
    public Rigidbody2D? rigidbody => other.Body?.Component as Rigidbody2D;
    public GameObject gameObject => other.Body?.Component.Owner ?? other.Owner;
    public Transform transform => gameObject.Place;
    public Vector2 relativeVelocity => (other.Body?.Velocity ?? default) - (own.Body?.Velocity ?? default);
    public ContactPoint2D[] contacts => [GetContact(0)];
    public int contactCount => 1;
    public ContactPoint2D GetContact(int index) =>
        new(ContactPoint.Of(own, other).point, ContactPoint.Of(own, other).normal);
  }
}

namespace UnityEngine.Tilemaps {
  public class Tilemap : Behaviour, IReadsSaved {
    private static readonly Dictionary<Saved, Bounds[]> Known = [];

    Saved IReadsSaved.Values { get; set; } = Saved.None;

    // Each run of tiles in a row.
    internal IEnumerable<Bounds> Rows() {
      Saved tiles = ((IReadsSaved)this).Values["m_Tiles"];
      if (!Known.TryGetValue(tiles, out Bounds[]? rows)) {
        Known[tiles] = rows = [.. tiles.Items.Select(tile => tile["first"].Vector).OrderBy(at => (at.y, at.x))
            .Select((at, index) => (at, index))
            .GroupBy(tile => (tile.at.y, tile.at.x - tile.index), tile => tile.at)
            .Select(run => Bounds.Between(run.First(), run.Last() + new Vector3(1, 1)))];
      }
      Vector3 cell = gameObject.SelfAndParents().Select(each => each.Find<Grid>())
          .FirstOrDefault(grid => grid is not null)?.cellSize ?? Vector3.one;
      return rows.Select(row => new Bounds(Vector3.Scale(row.center, cell), Vector3.Scale(row.size, cell)));
    }
  }

  public class TilemapCollider2D : Collider2D {
    private protected override IEnumerable<Bounds> Parts() => gameObject.Find<Tilemap>()?.Rows() ?? [];
  }
}
