namespace Levelsim {
  // Casts and overlaps, in which everything round is its box.
  internal static class Queries {
    public static IEnumerable<Shape> Overlapping(Bounds box, bool is2D, int layers, float depth = 0,
        bool hitsTriggers = true) =>
        World.Now.Physics.Shapes.Where(shape => shape.Overlaps(box, depth) && shape.Is2D == is2D
            && (layers >> shape.Owner.m_Layer & 1) != 0 && (hitsTriggers || !shape.IsTrigger));

    // The nearest first. In 3D, what the box starts in is not hit.
    public static List<RaycastHit> Cast(Bounds box, Vector3 direction, float distance, bool is2D, int layers,
        bool hitsTriggers = true) {
      Vector3 way = direction.normalized * Math.Min(distance, Shape.Depth);
      bool hitsFromInside = is2D
          && World.Project.Settings("Physics2DSettings")["m_QueriesStartInColliders"].Text != "0";
      List<RaycastHit> hits = [];
      foreach (Shape shape in Overlapping(new(box.center + way / 2, box.size + way.Absolute), is2D, layers, 0,
          hitsTriggers)) {
        (float Share, Vector3 Normal) best = (float.MaxValue, default);
        foreach (Bounds part in shape.Parts) {
          if (Enter(new(part.center - box.center, part.size + box.size), way) is { } entry && entry.Share < best.Share
              && (entry.Share >= 0 || hitsFromInside)) best = entry;
        }
        float share = Math.Max(best.Share, 0);
        if (share <= 1)
          hits.Add(new() {
            Hit = shape, point = box.center + way * share,
            normal = best.Share < 0 ? -way.normalized : best.Normal, distance = way.magnitude * share
          });
      }
      return hits.Count < 2 ? hits : [.. hits.OrderBy(hit => hit.distance)];
    }

    // Where a line from the origin enters the box, as a share of `way`.
    private static (float Share, Vector3 Normal)? Enter(Bounds box, Vector3 way) {
      (float first, float last, Vector3 normal) = (float.MinValue, float.MaxValue, default);
      for (int axis = 0; axis < 3; axis++) {
        float a = box.min[axis] / way[axis], b = box.max[axis] / way[axis];
        if (Mathf.Min(a, b) > first)
          (first, normal) = (Mathf.Min(a, b), Vector3.zero.With(axis, -Mathf.Sign(way[axis])));
        last = Mathf.Min(last, Mathf.Max(a, b));
      }
      return first <= last && last >= 0 ? (first, normal) : null;
    }

    public static int Fill<T>(T[] results, T[] found) {
      Array.Copy(found, results, Math.Min(found.Length, results.Length));
      return Math.Min(found.Length, results.Length);
    }

    public static void IgnoreLayers(bool is2D, int a, int b, bool ignore) {
      int[] masks = World.Now.Physics.LayerMasks[is2D ? 1 : 0];
      foreach ((int own, int other) in new[] { (a, b), (b, a) })
        masks[own & 31] = ignore ? masks[own & 31] & ~(1 << other) : masks[own & 31] | 1 << other;
    }

    public static void Ignore(Shape a, Shape b, bool ignore) =>
        _ = ignore ? World.Now.Physics.Ignored.Add((a, b)) : World.Now.Physics.Ignored.Remove((a, b));
  }
}

namespace UnityEngine {
  [Serializable]
  public struct LayerMask {
    [SerializeField] internal int m_Bits;

    public int value { readonly get => m_Bits; set => m_Bits = value; }

    public static implicit operator int(LayerMask mask) => mask.m_Bits;
    public static implicit operator LayerMask(int intVal) => new() { m_Bits = intVal };
    public static int NameToLayer(string layerName) =>
        World.Project.Settings("TagManager")["layers"].Items.FindIndex(each => each.Text == layerName);
    public static string LayerToName(int layer) =>
        World.Project.Settings("TagManager")["layers"].Items.ElementAtOrDefault(layer)?.Text ?? "";
    public static int GetMask(params string[] layerNames) =>
        layerNames.Select(NameToLayer).Where(layer => layer >= 0).Aggregate(0, (mask, layer) => mask | 1 << layer);
  }

  public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

  public struct RaycastHit {
    internal Shape? Hit;

    public Vector3 point { get; set; }
    public Vector3 normal { get; set; }
    public float distance { get; set; }
    public readonly Collider? collider => Hit?.Collider as Collider;
    public readonly Rigidbody? rigidbody => Hit?.Body?.Component as Rigidbody;
    public readonly Transform? transform => (Hit?.Body?.Component ?? Hit?.Collider)?.transform;
  }

  public readonly struct RaycastHit2D(RaycastHit hit) {
    public Vector2 point => hit.point;
    public Vector2 normal => hit.normal;
    public float distance => hit.distance;
    public Collider2D? collider => hit.Hit?.Collider as Collider2D;
    public Rigidbody2D? rigidbody => hit.Hit?.Body?.Component as Rigidbody2D;
    public Transform? transform => hit.transform;

    public static implicit operator bool(RaycastHit2D hit) => hit.collider != null;
  }

  public static class Physics {
    public const int AllLayers = -1, DefaultRaycastLayers = ~4;
    private const float Far = Mathf.Infinity;

    public static Vector3 gravity { get => World.Now.Physics.Gravity[0]; set => World.Now.Physics.Gravity[0] = value; }

    public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hitInfo,
        float maxDistance = Far, int layerMask = DefaultRaycastLayers,
            QueryTriggerInteraction queryTriggerInteraction = default) =>
        (hitInfo = Queries.Cast(new(origin, Vector3.one * (2 * radius)), direction, maxDistance, false, layerMask,
            queryTriggerInteraction != QueryTriggerInteraction.Ignore).FirstOrDefault()).Hit != null;

    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance = Far,
        int layerMask = DefaultRaycastLayers, QueryTriggerInteraction queryTriggerInteraction = default) =>
        SphereCast(origin, 0, direction, out hitInfo, maxDistance, layerMask, queryTriggerInteraction);

    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance = Far,
        int layerMask = DefaultRaycastLayers, QueryTriggerInteraction queryTriggerInteraction = default) =>
        Raycast(origin, direction, out _, maxDistance, layerMask, queryTriggerInteraction);

    public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance = Far,
        int layerMask = DefaultRaycastLayers, QueryTriggerInteraction queryTriggerInteraction = default) =>
        Raycast(ray.origin, ray.direction, out hitInfo, maxDistance, layerMask, queryTriggerInteraction);

    public static bool Raycast(Ray ray, float maxDistance = Far, int layerMask = DefaultRaycastLayers) =>
        Raycast(ray, out _, maxDistance, layerMask);
    public static bool Linecast(Vector3 start, Vector3 end, int layerMask = DefaultRaycastLayers) =>
        Raycast(start, end - start, (end - start).magnitude, layerMask);

    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation = default,
        int layerMask = AllLayers, QueryTriggerInteraction queryTriggerInteraction = default) =>
        [.. Queries.Overlapping(new(center, halfExtents * 2), false, layerMask, 0,
            queryTriggerInteraction != QueryTriggerInteraction.Ignore).Select(shape => (Collider)shape.Collider)];

    public static Collider[] OverlapSphere(Vector3 position, float radius, int layerMask = AllLayers,
        QueryTriggerInteraction queryTriggerInteraction = default) =>
        OverlapBox(position, Vector3.one * radius, default, layerMask, queryTriggerInteraction);

    public static bool CheckSphere(Vector3 position, float radius, int layerMask = DefaultRaycastLayers,
        QueryTriggerInteraction queryTriggerInteraction = default) =>
        OverlapSphere(position, radius, layerMask, queryTriggerInteraction).Length > 0;

    public static int OverlapSphereNonAlloc(Vector3 position, float radius, Collider[] results,
        int layerMask = AllLayers) => Queries.Fill(results, OverlapSphere(position, radius, layerMask));
    public static void IgnoreCollision(Collider collider1, Collider collider2, bool ignore = true) =>
        Queries.Ignore(collider1.Shape, collider2.Shape, ignore);
    public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true) =>
        Queries.IgnoreLayers(false, layer1, layer2, ignore);
    public static void SyncTransforms() { }
  }

  public static class Physics2D {
    public const int AllLayers = -1, DefaultRaycastLayers = ~4;
    private const float Far = Mathf.Infinity;

    public static Vector2 gravity { get => World.Now.Physics.Gravity[1]; set => World.Now.Physics.Gravity[1] = value; }
    private static bool HitsTriggers => World.Project.Settings("Physics2DSettings")["m_QueriesHitTriggers"].Text != "0";

    public static RaycastHit2D[] BoxCastAll(Vector2 origin, Vector2 size, float angle, Vector2 direction,
        float distance = Far, int layerMask = DefaultRaycastLayers) =>
        [.. Queries.Cast(new(origin, size), direction, distance, true, layerMask, HitsTriggers)
            .Select(hit => new RaycastHit2D(hit))];

    public static RaycastHit2D BoxCast(Vector2 origin, Vector2 size, float angle, Vector2 direction,
        float distance = Far, int layerMask = DefaultRaycastLayers) =>
        BoxCastAll(origin, size, angle, direction, distance, layerMask).FirstOrDefault();

    public static RaycastHit2D CircleCast(Vector2 origin, float radius, Vector2 direction, float distance = Far,
        int layerMask = DefaultRaycastLayers) =>
        BoxCast(origin, Vector2.one * (2 * radius), 0, direction, distance, layerMask);

    public static RaycastHit2D Raycast(Vector2 origin, Vector2 direction, float distance = Far,
        int layerMask = DefaultRaycastLayers) => CircleCast(origin, 0, direction, distance, layerMask);
    public static RaycastHit2D[] RaycastAll(Vector2 origin, Vector2 direction, float distance = Far,
        int layerMask = DefaultRaycastLayers) => BoxCastAll(origin, default, 0, direction, distance, layerMask);
    public static RaycastHit2D Linecast(Vector2 start, Vector2 end, int layerMask = DefaultRaycastLayers) =>
        Raycast(start, end - start, (end - start).magnitude, layerMask);

    public static Collider2D[] OverlapBoxAll(Vector2 point, Vector2 size, float angle,
        int layerMask = DefaultRaycastLayers) =>
        [.. Queries.Overlapping(new(point, size), true, layerMask, 0, HitsTriggers)
            .Select(shape => (Collider2D)shape.Collider)];

    public static Collider2D[] OverlapCircleAll(Vector2 point, float radius, int layerMask = DefaultRaycastLayers) =>
        OverlapBoxAll(point, Vector2.one * (2 * radius), 0, layerMask);
    public static Collider2D? OverlapBox(Vector2 point, Vector2 size, float angle,
        int layerMask = DefaultRaycastLayers) => OverlapBoxAll(point, size, angle, layerMask).FirstOrDefault();
    public static Collider2D? OverlapCircle(Vector2 point, float radius, int layerMask = DefaultRaycastLayers) =>
        OverlapCircleAll(point, radius, layerMask).FirstOrDefault();
    public static Collider2D? OverlapPoint(Vector2 point, int layerMask = DefaultRaycastLayers) =>
        OverlapCircle(point, 0, layerMask);
    public static int OverlapCircleNonAlloc(Vector2 point, float radius, Collider2D[] results,
        int layerMask = DefaultRaycastLayers) => Queries.Fill(results, OverlapCircleAll(point, radius, layerMask));
    public static void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore = true) =>
        Queries.Ignore(collider1.Shape, collider2.Shape, ignore);
    public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true) =>
        Queries.IgnoreLayers(true, layer1, layer2, ignore);
  }
}
