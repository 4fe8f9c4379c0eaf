namespace UnityEngine;

public class Collider : Component, IReadsSaved {
  internal readonly Shape Shape;
  [SerializeField] internal bool m_IsTrigger;
  [SerializeField] internal Vector3 m_Center;

  public Collider() => Shape = new(this, is2D: false, Parts);

  Saved IReadsSaved.Values { get; set; } = Saved.None;

  public bool enabled { get => Alive(m_Enabled); set => Enable(value); }
  public bool isTrigger { get => Alive(m_IsTrigger); set => Change(ref m_IsTrigger, Shape.IsTrigger = value); }
  public Bounds bounds => Alive(Shape).Parts.Length > 0 ? Shape.Whole : new(transform.position, default);
  public Rigidbody? attachedRigidbody => Alive(Shape).Body?.Component as Rigidbody;

  public Vector3 ClosestPoint(Vector3 position) => bounds.ClosestPoint(position);
  public Vector3 ClosestPointOnBounds(Vector3 position) => ClosestPoint(position);

  private protected virtual IEnumerable<Bounds> Parts() => [];

  private protected void Change<T>(ref T field, T value) {
    field = Alive(value);
    Shape.Resized();
  }

  internal override void TurnedOff() => World.Now.Physics.Remove(Shape);

  internal override void TurnedOn() {
    Shape.IsTrigger = m_IsTrigger;
    World.Now.Physics.Add(Shape);
  }
}

public class BoxCollider : Collider {
  [SerializeField] internal Vector3 m_Size = Vector3.one;

  public Vector3 center { get => Alive(m_Center); set => Change(ref m_Center, value); }
  public Vector3 size { get => Alive(m_Size); set => Change(ref m_Size, value); }
  private protected override IEnumerable<Bounds> Parts() => [new(m_Center, m_Size.Absolute)];
}

public class SphereCollider : Collider {
  [SerializeField] internal float m_Radius = 0.5f;

  public Vector3 center { get => Alive(m_Center); set => Change(ref m_Center, value); }
  public float radius { get => Alive(m_Radius); set => Change(ref m_Radius, value); }
  private protected override IEnumerable<Bounds> Parts() => [new(m_Center, Vector3.one * (2 * m_Radius))];
}

public class CapsuleCollider : Collider {
  [SerializeField] internal float m_Radius = 0.5f, m_Height = 2;
  [SerializeField] internal int m_Direction = 1;

  public Vector3 center { get => Alive(m_Center); set => Change(ref m_Center, value); }
  public float radius { get => Alive(m_Radius); set => Change(ref m_Radius, value); }
  public float height { get => Alive(m_Height); set => Change(ref m_Height, value); }
  private protected override IEnumerable<Bounds> Parts() =>
      [new(m_Center, (Vector3.one * (2 * m_Radius)).With(m_Direction, Math.Max(m_Height, 2 * m_Radius)))];
}

// Only the meshes that Unity has built in are known.
public class MeshCollider : Collider {
  private protected override IEnumerable<Bounds> Parts() {
    const long cube = 10202, plane = 10209, quad = 10210;
    Saved mesh = ((IReadsSaved)this).Values["m_Mesh"];
    long id = mesh["guid"].Text.StartsWith("0000000000000000") ? mesh.Id : 0;
    if (id == plane) return [new(Vector3.down * 0.05f, new(10, 0.1f, 10))];
    return id == quad ? [new(default, new(1, 1, 0.02f))] : id == cube || m_IsTrigger ? [new(default, Vector3.one)] : [];
  }
}

[Flags]
public enum CollisionFlags {
  None = 0, Sides = 1, Above = 2, Below = 4, CollidedSides = 1, CollidedAbove = 2,
  CollidedBelow = 4
}

public class CharacterController : CapsuleCollider {
  internal readonly Body Body;

  public CharacterController() => Body = new(this);

  public bool isGrounded => Alive(Body).IsGrounded;
  public Vector3 velocity { get; private set; }
  public CollisionFlags collisionFlags { get; private set; }
  public float slopeLimit { get; set; } = 45;
  public float stepOffset { get; set; } = 0.3f;
  public float skinWidth { get; set; } = 0.08f;

  public CollisionFlags Move(Vector3 motion) {
    if (!Alive(IsOn)) return default;
    Vector3 moved = Body.Move(motion, falls: true);
    if (Time.deltaTime > 0) velocity = moved / Time.deltaTime;
    return collisionFlags = (isGrounded ? CollisionFlags.Below : 0)
        | (Body.BlockedAt == World.Now.Clock.Frame ? CollisionFlags.Sides : 0);
  }

  public bool SimpleMove(Vector3 speed) =>
      (Move(speed.With(1,
          Math.Min(velocity.y, 0) + Physics.gravity.y * Time.deltaTime) * Time.deltaTime) & CollisionFlags.Below) != 0;
}

public enum ForceMode { Force, Impulse, VelocityChange, Acceleration = 5 }

[Flags]
public enum RigidbodyConstraints {
  None = 0, FreezePositionX = 2, FreezePositionY = 4, FreezePositionZ = 8, FreezePosition = 14,
  FreezeRotationX = 16, FreezeRotationY = 32, FreezeRotationZ = 64, FreezeRotation = 112, FreezeAll = 126,
}

// It does not turn by itself.
public class Rigidbody : Component {
  internal readonly Body Body;
  [SerializeField] internal float m_Mass = 1;
  [SerializeField, Serialization.FormerlySerializedAs("m_LinearDamping")] internal float m_Drag;
  [SerializeField] internal bool m_UseGravity = true, m_IsKinematic;
  [SerializeField] internal RigidbodyConstraints m_Constraints;

  public Rigidbody() {
    float Free(int bit) => ((int)m_Constraints & bit) == 0 ? 1 : 0;
    Body = new(this) {
      Settings = () =>
        (!m_IsKinematic, m_UseGravity ? Physics.gravity : default, m_Drag, new(Free(2), Free(4), Free(8)))
    };
  }

  public Vector3 velocity { get => Alive(Body).Velocity; set => Alive(Body).Velocity = value; }
  public Vector3 linearVelocity { get => velocity; set => velocity = value; }
  public Vector3 angularVelocity { get; set; }
  public Vector3 position { get => transform.position; set => transform.position = value; }
  public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
  public float mass { get => Alive(m_Mass); set => m_Mass = Alive(value); }
  public float drag { get => Alive(m_Drag); set => m_Drag = Alive(value); }
  public float linearDamping { get => drag; set => drag = value; }
  public bool useGravity { get => Alive(m_UseGravity); set => m_UseGravity = Alive(value); }
  public bool isKinematic { get => Alive(m_IsKinematic); set => m_IsKinematic = Alive(value); }
  public bool freezeRotation { get; set; }
  public RigidbodyConstraints constraints { get => Alive(m_Constraints); set => m_Constraints = Alive(value); }

  public void MovePosition(Vector3 position) => Alive(Body).Target = position;
  public void MoveRotation(Quaternion rot) => rotation = rot;
  public void AddForce(float x, float y, float z, ForceMode mode = default) => AddForce(new(x, y, z), mode);
  public void AddRelativeForce(Vector3 force, ForceMode mode = default) => AddForce(rotation * force, mode);

  public void AddForce(Vector3 force, ForceMode mode = default) {
    Vector3 change = mode <= ForceMode.Impulse ? force / mass : force;
    if (mode is ForceMode.Impulse or ForceMode.VelocityChange) velocity += change;
    else Alive(Body).Force += change;
  }

  internal override void TurnedOn() => World.Now.Physics.Rejoin(Body);
  internal override void TurnedOff() => World.Now.Physics.Rejoin(Body);
}

public readonly record struct ContactPoint(Vector3 point, Vector3 normal) {
  // The normal is along the axis on which they overlap least.
  internal static ContactPoint Of(Shape own, Shape other) {
    Bounds box = own.Whole, part = other.Parts.DefaultIfEmpty().MinBy(each => each.SqrDistance(box.center));
    Vector3 away = box.center - part.center, depth = box.extents + part.extents - away.Absolute;
    int axis = Enumerable.Range(0, 3).MinBy(each => depth[each]);
    return new(part.ClosestPoint(box.center), Vector3.zero.With(axis, Mathf.Sign(away[axis])));
  }
}

public class Collision {
  private readonly Shape own, other;

  internal Collision(Shape own, Shape other) => (this.own, this.other) = (own, other);

  public Collider collider => (Collider)other.Collider;
  public Rigidbody? rigidbody => other.Body?.Component as Rigidbody;
  public GameObject gameObject => other.Body?.Component.Owner ?? other.Owner;
  public Transform transform => gameObject.Place;
  public Vector3 relativeVelocity => (other.Body?.Velocity ?? default) - (own.Body?.Velocity ?? default);
  public ContactPoint[] contacts => [GetContact(0)];
  public int contactCount => 1;
  public ContactPoint GetContact(int index) => ContactPoint.Of(own, other);
}
