namespace UnityEngine;

public static class Mathf {
  public const float PI = MathF.PI, Infinity = float.PositiveInfinity, NegativeInfinity = float.NegativeInfinity;
  public const float Deg2Rad = PI / 180, Rad2Deg = 180 / PI, Epsilon = float.Epsilon;

  public static float Sin(float f) => MathF.Sin(f);
  public static float Cos(float f) => MathF.Cos(f);
  public static float Tan(float f) => MathF.Tan(f);
  public static float Asin(float f) => MathF.Asin(f);
  public static float Acos(float f) => MathF.Acos(f);
  public static float Atan(float f) => MathF.Atan(f);
  public static float Atan2(float y, float x) => MathF.Atan2(y, x);
  public static float Sqrt(float f) => MathF.Sqrt(f);
  public static float Pow(float f, float p) => MathF.Pow(f, p);
  public static float Exp(float power) => MathF.Exp(power);
  public static float Log(float f, float p = MathF.E) => MathF.Log(f, p);
  public static float Log10(float f) => MathF.Log10(f);
  public static float Abs(float f) => Math.Abs(f);
  public static int Abs(int value) => Math.Abs(value);
  public static float Min(float a, float b) => a < b ? a : b;
  public static float Max(float a, float b) => a > b ? a : b;
  public static int Min(int a, int b) => Math.Min(a, b);
  public static int Max(int a, int b) => Math.Max(a, b);
  public static float Min(params float[] values) => values.DefaultIfEmpty().Min();
  public static float Max(params float[] values) => values.DefaultIfEmpty().Max();
  public static int Min(params int[] values) => values.DefaultIfEmpty().Min();
  public static int Max(params int[] values) => values.DefaultIfEmpty().Max();
  public static float Ceil(float f) => MathF.Ceiling(f);
  public static float Floor(float f) => MathF.Floor(f);
  public static float Round(float f) => MathF.Round(f);
  public static int CeilToInt(float f) => (int)Ceil(f);
  public static int FloorToInt(float f) => (int)Floor(f);
  public static int RoundToInt(float f) => (int)Round(f);
  public static float Sign(float f) => f < 0 ? -1 : 1;
  public static float Clamp(float value, float min, float max) => value < min ? min : Min(value, max);
  public static int Clamp(int value, int min, int max) => value < min ? min : Min(value, max);
  public static float Clamp01(float value) => Clamp(value, 0, 1);
  public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
  public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
  public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));
  public static float SmoothStep(float from, float to, float t) =>
      Lerp(from, to, Pow(Clamp01(t), 2) * (3 - 2 * Clamp01(t)));
  public static float MoveTowards(float current, float target, float maxDelta) =>
      Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;
  public static float Repeat(float t, float length) => t - Floor(t / length) * length;
  public static float PingPong(float t, float length) => length - Abs(Repeat(t, 2 * length) - length);
  public static float DeltaAngle(float current, float target) => 180 - Repeat(180 - (target - current), 360);
  public static float LerpAngle(float a, float b, float t) => Lerp(a, a + DeltaAngle(a, b), t);
  public static float MoveTowardsAngle(float current, float target, float maxDelta) =>
      MoveTowards(current, current + DeltaAngle(current, target), maxDelta);
  public static bool Approximately(float a, float b) => Abs(a - b) <= 1e-6f * Max(Abs(a), Abs(b));
  public static float PerlinNoise(float x, float y) => 0.5f + Sin(3 * x) * Sin(3 * y + 1) / 3;

  // A spring that is damped just enough not to swing.
  public static float SmoothDamp(float current, float target, ref float currentVelocity, float smoothTime,
      float maxSpeed = Infinity, float? deltaTime = null) {
    float time = deltaTime ?? Time.deltaTime, rate = 2 / Max(smoothTime, 1e-4f), decay = Exp(-rate * time);
    float gap = current - target, drift = currentVelocity + rate * gap;
    currentVelocity = (currentVelocity - rate * drift * time) * decay;
    return time == 0 ? current : MoveTowards(current, target + (gap + drift * time) * decay, maxSpeed * time);
  }

  public static float SmoothDampAngle(float current, float target, ref float currentVelocity, float smoothTime,
      float maxSpeed = Infinity, float? deltaTime = null) =>
      SmoothDamp(current, current + DeltaAngle(current, target), ref currentVelocity, smoothTime, maxSpeed, deltaTime);
}

public static class Random {
  public static float value => World.Now.Random.NextSingle();
  public static Vector3 onUnitSphere => new Vector3(Range(-1f, 1f), Range(-1f, 1f), Range(-1f, 1f)).normalized;
  public static Vector3 insideUnitSphere => onUnitSphere * value;
  public static Vector2 insideUnitCircle => insideUnitSphere;
  public static Quaternion rotation => Quaternion.AngleAxis(360 * value, onUnitSphere);

  public static void InitState(int seed) => World.Now.Random = new(seed);
  public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);
  public static int Range(int minInclusive, int maxExclusive) =>
      (int)(minInclusive + (long)(((long)maxExclusive - minInclusive) * World.Now.Random.NextDouble()));
}

[Serializable]
public struct Keyframe(float time, float value, float inTangent = 0, float outTangent = 0) {
  public float time = time, value = value;
  [SerializeField] internal float inSlope = inTangent, outSlope = outTangent;
}

[Serializable]
public class AnimationCurve(params Keyframe[] keys) {
  [SerializeField] internal Keyframe[] m_Curve = keys;

  public AnimationCurve() : this([]) { }

  public Keyframe[] keys { get => m_Curve; set => m_Curve = value; }
  public int length => m_Curve.Length;
  public Keyframe this[int index] => m_Curve[index];

  public static AnimationCurve EaseInOut(float timeStart, float valueStart, float timeEnd, float valueEnd) =>
      new(new(timeStart, valueStart), new(timeEnd, valueEnd));
  public static AnimationCurve Constant(float timeStart, float timeEnd, float value) =>
      EaseInOut(timeStart, value, timeEnd, value);

  public static AnimationCurve Linear(float timeStart, float valueStart, float timeEnd, float valueEnd) {
    float slope = (valueEnd - valueStart) / (timeEnd - timeStart);
    return new(new(timeStart, valueStart, slope, slope), new(timeEnd, valueEnd, slope, slope));
  }

  public void AddKey(float time, float value) =>
      m_Curve = [.. m_Curve.Append(new(time, value)).OrderBy(key => key.time)];

  // A cubic between each two keys, or a step where a slope is infinite.
  public float Evaluate(float time) {
    int next = 0;
    while (next < length && m_Curve[next].time <= time) next++;
    if (next == 0 || next == length) return length == 0 ? 0 : m_Curve[Math.Min(next, length - 1)].value;
    Keyframe a = m_Curve[next - 1], b = m_Curve[next];
    if (!float.IsFinite(a.outSlope + b.inSlope)) return a.value;
    float span = b.time - a.time, t = (time - a.time) / span;
    return Mathf.SmoothStep(a.value, b.value, t) + span * t * (1 - t) * (a.outSlope * (1 - t) - b.inSlope * t);
  }
}
