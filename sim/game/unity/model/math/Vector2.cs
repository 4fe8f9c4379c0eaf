namespace UnityEngine;

[Serializable]
public struct Vector2(float x, float y) : IEquatable<Vector2> {
  public float x = x, y = y;

  public static Vector2 zero => default;
  public static Vector2 one => new(1, 1);
  public static Vector2 right => new(1, 0);
  public static Vector2 left => new(-1, 0);
  public static Vector2 up => new(0, 1);
  public static Vector2 down => new(0, -1);

  public float this[int index] { readonly get => Wide[index]; set => this = Wide.With(index, value); }
  public readonly float magnitude => Wide.magnitude;
  public readonly float sqrMagnitude => Wide.sqrMagnitude;
  public readonly Vector2 normalized => Wide.normalized;
  private readonly Vector3 Wide => new(x, y);

  public void Set(float newX, float newY) => this = new(newX, newY);
  public void Normalize() => this = normalized;

  public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
  public static implicit operator Vector3(Vector2 v) => v.Wide;
  public static Vector2 operator +(Vector2 a, Vector2 b) => a.Wide + b.Wide;
  public static Vector2 operator -(Vector2 a, Vector2 b) => a.Wide - b.Wide;
  public static Vector2 operator -(Vector2 a) => -a.Wide;
  public static Vector2 operator *(Vector2 a, Vector2 b) => Scale(a, b);
  public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
  public static Vector2 operator *(Vector2 a, float d) => a.Wide * d;
  public static Vector2 operator *(float d, Vector2 a) => a * d;
  public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);
  public static bool operator ==(Vector2 a, Vector2 b) => a.Wide == b.Wide;
  public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

  public static float Dot(Vector2 lhs, Vector2 rhs) => Vector3.Dot(lhs, rhs);
  public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
  public static float Angle(Vector2 from, Vector2 to) => Vector3.Angle(from, to);
  public static float SignedAngle(Vector2 from, Vector2 to) => Vector3.SignedAngle(from, to, Vector3.forward);
  public static Vector2 Perpendicular(Vector2 inDirection) => new(-inDirection.y, inDirection.x);
  public static Vector2 Scale(Vector2 a, Vector2 b) => Vector3.Scale(a, b);
  public static Vector2 Min(Vector2 lhs, Vector2 rhs) => Vector3.Min(lhs, rhs);
  public static Vector2 Max(Vector2 lhs, Vector2 rhs) => Vector3.Max(lhs, rhs);
  public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);
  public static Vector2 Reflect(Vector2 inDirection, Vector2 inNormal) => Vector3.Reflect(inDirection, inNormal);
  public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) => Vector3.ClampMagnitude(vector, maxLength);
  public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta) =>
      Vector3.MoveTowards(current, target, maxDistanceDelta);

  public static Vector2 SmoothDamp(Vector2 current, Vector2 target, ref Vector2 currentVelocity, float smoothTime,
      float maxSpeed = Mathf.Infinity, float? deltaTime = null) => new(
      Mathf.SmoothDamp(current.x, target.x, ref currentVelocity.x, smoothTime, maxSpeed, deltaTime),
      Mathf.SmoothDamp(current.y, target.y, ref currentVelocity.y, smoothTime, maxSpeed, deltaTime));

  public readonly bool Equals(Vector2 other) => x == other.x && y == other.y;
  public override readonly bool Equals(object? other) => other is Vector2 v && Equals(v);
  public override readonly int GetHashCode() => Wide.GetHashCode();
  public override readonly string ToString() => $"({x:F2}, {y:F2})";
}

[Serializable]
public record struct Vector2Int(int x, int y) {
  public int x = x, y = y;

  public static Vector2Int zero => default;
  public static Vector2Int one => new(1, 1);
  public static Vector2Int right => new(1, 0);
  public static Vector2Int left => new(-1, 0);
  public static Vector2Int up => new(0, 1);
  public static Vector2Int down => new(0, -1);
  public readonly float magnitude => ((Vector2)this).magnitude;
  public readonly int sqrMagnitude => x * x + y * y;

  public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
  public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
  public static Vector2Int operator -(Vector2Int a, Vector2Int b) => a + b * -1;
  public static Vector2Int operator *(Vector2Int a, int b) => new(a.x * b, a.y * b);
  public static float Distance(Vector2Int a, Vector2Int b) => (a - b).magnitude;
  public static Vector2Int FloorToInt(Vector2 v) => new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y));
  public static Vector2Int RoundToInt(Vector2 v) => new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y));
  public override readonly string ToString() => $"({x}, {y})";
}
