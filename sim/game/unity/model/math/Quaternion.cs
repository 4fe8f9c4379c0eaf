using Numeric = System.Numerics.Quaternion;

namespace UnityEngine;

[Serializable]
public record struct Quaternion(float x, float y, float z, float w) {
  public float x = x, y = y, z = z, w = w;

  public static Quaternion identity => new(0, 0, 0, 1);
  public readonly Quaternion normalized => Plain.LengthSquared() > 1e-10f ? From(Numeric.Normalize(Plain)) : identity;
  private readonly Numeric Plain => new(x, y, z, w);

  // Turns about z, then x, then y, in degrees.
  public Vector3 eulerAngles {
    readonly get {
      Vector3 ahead = this * Vector3.forward;
      float pitch = MathF.Asin(Mathf.Clamp(-ahead.y, -1, 1)), yaw = MathF.Atan2(ahead.x, ahead.z),
          roll = MathF.Atan2((this * Vector3.right).y, (this * Vector3.up).y);
      static float Degrees(float angle) => Math.Abs(angle) < 1e-6f ? 0 : Mathf.Repeat(angle * Mathf.Rad2Deg, 360);
      return new(Degrees(pitch), Degrees(yaw), Degrees(roll));
    }
    set => this = Euler(value);
  }

  private static Quaternion From(Numeric q) => new(q.X, q.Y, q.Z, q.W);

  public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.Plain * rhs.Plain);

  public static Vector3 operator *(Quaternion rotation, Vector3 point) {
    Vector3 axis = new(rotation.x, rotation.y, rotation.z);
    return point + 2 * Vector3.Cross(axis, Vector3.Cross(axis, point) + rotation.w * point);
  }

  public static Quaternion Euler(float x, float y, float z) =>
      From(Numeric.CreateFromYawPitchRoll(y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));
  public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
  public static Quaternion Inverse(Quaternion rotation) => From(Numeric.Conjugate(rotation.Plain));
  public static float Dot(Quaternion a, Quaternion b) => Numeric.Dot(a.Plain, b.Plain);
  public static float Angle(Quaternion a, Quaternion b) =>
      2 * MathF.Acos(Math.Min(Math.Abs(Dot(a, b)), 1)) * Mathf.Rad2Deg;
  public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
      From(Numeric.Slerp(a.Plain, b.Plain, Mathf.Clamp01(t))).normalized;
  public static Quaternion Lerp(Quaternion a, Quaternion b, float t) => Slerp(a, b, t);
  public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
      Slerp(from, to, maxDegreesDelta / Math.Max(Angle(from, to), 1e-6f));

  public static Quaternion AngleAxis(float angle, Vector3 axis) {
    Vector3 part = axis.normalized * MathF.Sin(angle * Mathf.Deg2Rad / 2);
    return new Quaternion(part.x, part.y, part.z, MathF.Cos(angle * Mathf.Deg2Rad / 2)).normalized;
  }

  public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) =>
      AngleAxis(Vector3.Angle(fromDirection, toDirection),
      Vector3.Cross(fromDirection, toDirection) is var axis && axis != Vector3.zero ? axis
          : fromDirection.y == 0 ? Vector3.up : Vector3.forward);

  public static Quaternion LookRotation(Vector3 forward, Vector3? upwards = null) {
    Quaternion aimed = FromToRotation(Vector3.forward, forward);
    return AngleAxis(Vector3.SignedAngle(aimed * Vector3.up, Vector3.ProjectOnPlane(upwards ?? Vector3.up, forward),
        forward), forward) * aimed;
  }
}
