namespace UnityEngine;

[Serializable]
public struct Vector3(float x, float y, float z = 0) : IEquatable<Vector3> {
  public float x = x, y = y, z = z;

  public static Vector3 zero => default;
  public static Vector3 one => new(1, 1, 1);
  public static Vector3 right => new(1, 0);
  public static Vector3 left => new(-1, 0);
  public static Vector3 up => new(0, 1);
  public static Vector3 down => new(0, -1);
  public static Vector3 forward => new(0, 0, 1);
  public static Vector3 back => new(0, 0, -1);
  public static Vector3 positiveInfinity => one * Mathf.Infinity;
  public static Vector3 negativeInfinity => -positiveInfinity;

  public float this[int index] {
    readonly get => index == 0 ? x : index == 1 ? y : z; set =>
      this = With(index, value);
  }
  public readonly float sqrMagnitude => Dot(this, this);
  public readonly float magnitude => MathF.Sqrt(sqrMagnitude);
  public readonly Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

  internal readonly bool IsFinite => float.IsFinite(x + y + z);
  internal readonly Vector3 Absolute => Max(this, -this);
  internal readonly Vector3 With(int axis, float value) =>
      new(axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z);
  internal readonly Vector3 Over(Vector3 scale) =>
      new(scale.x == 0 ? 0 : x / scale.x, scale.y == 0 ? 0 : y / scale.y, scale.z == 0 ? 0 : z / scale.z);

  public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
  public void Normalize() => this = normalized;
  public void Scale(Vector3 scale) => this = Scale(this, scale);

  public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
  public static Vector3 operator -(Vector3 a) => zero - a;
  public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
  public static Vector3 operator *(float d, Vector3 a) => a * d;
  public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
  public static bool operator ==(Vector3 a, Vector3 b) => (a - b).sqrMagnitude < 1e-10f;
  public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

  public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
  public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
      new(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
  public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
  public static float Magnitude(Vector3 vector) => vector.magnitude;
  public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
  public static Vector3 Normalize(Vector3 value) => value.normalized;
  public static float Angle(Vector3 from, Vector3 to) =>
      MathF.Atan2(Cross(from, to).magnitude, Dot(from, to)) * Mathf.Rad2Deg;
  public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
      Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));
  public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
  public static Vector3 Min(Vector3 lhs, Vector3 rhs) =>
      new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
  public static Vector3 Max(Vector3 lhs, Vector3 rhs) =>
      new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z));
  public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
  public static Vector3 Slerp(Vector3 a, Vector3 b, float t) =>
      Lerp(a, b, t).normalized * Mathf.Lerp(a.magnitude, b.magnitude, t);
  public static Vector3 Project(Vector3 vector, Vector3 onNormal) =>
      onNormal.normalized * Dot(vector, onNormal.normalized);
  public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
  public static Vector3 Reflect(Vector3 inDirection, Vector3 inNormal) =>
      inDirection - 2 * Project(inDirection, inNormal);
  public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
      vector.magnitude > maxLength ? vector.normalized * maxLength : vector;

  public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
      Distance(current, target) <= Math.Max(maxDistanceDelta, 1e-5f) ? target
          : current + (target - current).normalized * maxDistanceDelta;

  public static Vector3 RotateTowards(Vector3 current, Vector3 target, float maxRadiansDelta,
      float maxMagnitudeDelta) =>
      Quaternion.RotateTowards(Quaternion.identity, Quaternion.FromToRotation(current, target),
          maxRadiansDelta * Mathf.Rad2Deg) * current;

  public static Vector3 SmoothDamp(Vector3 current, Vector3 target, ref Vector3 currentVelocity, float smoothTime,
      float maxSpeed = Mathf.Infinity, float? deltaTime = null) => new(
      Mathf.SmoothDamp(current.x, target.x, ref currentVelocity.x, smoothTime, maxSpeed, deltaTime),
      Mathf.SmoothDamp(current.y, target.y, ref currentVelocity.y, smoothTime, maxSpeed, deltaTime),
      Mathf.SmoothDamp(current.z, target.z, ref currentVelocity.z, smoothTime, maxSpeed, deltaTime));

  public readonly bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
  public override readonly bool Equals(object? other) => other is Vector3 v && Equals(v);
  public override readonly int GetHashCode() => (x.GetHashCode() * 31 + y.GetHashCode()) * 31 + z.GetHashCode();
  public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
}

[Serializable]
public record struct Vector3Int(int x, int y, int z = 0) {
  public int x = x, y = y, z = z;

  public static Vector3Int zero => default;

  public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
  public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3Int operator -(Vector3Int a, Vector3Int b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
  public static Vector3Int FloorToInt(Vector3 v) =>
      new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y), Mathf.FloorToInt(v.z));
  public static Vector3Int RoundToInt(Vector3 v) => FloorToInt(v + Vector3.one / 2);
  public override readonly string ToString() => $"({x}, {y}, {z})";
}

[Serializable]
public record struct Vector4(float x, float y, float z = 0, float w = 0) {
  public float x = x, y = y, z = z, w = w;

  public static Vector4 zero => default;
  public static Vector4 one => new(1, 1, 1, 1);

  public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z);
  public static implicit operator Vector4(Vector2 v) => new(v.x, v.y);
  public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
  public static implicit operator Vector2(Vector4 v) => new(v.x, v.y);
  public static Vector4 operator +(Vector4 a, Vector4 b) => new(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
  public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
  public static Vector4 Lerp(Vector4 a, Vector4 b, float t) => a * (1 - Mathf.Clamp01(t)) + b * Mathf.Clamp01(t);
}
