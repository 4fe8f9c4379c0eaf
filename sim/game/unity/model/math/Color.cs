namespace UnityEngine;

[Serializable]
public record struct Color(float r, float g, float b, float a = 1) {
  public float r = r, g = g, b = b, a = a;

  public static Color clear => default;
  public static Color black => new(0, 0, 0);
  public static Color white => new(1, 1, 1);
  public static Color gray => new(0.5f, 0.5f, 0.5f);
  public static Color grey => gray;
  public static Color red => new(1, 0, 0);
  public static Color green => new(0, 1, 0);
  public static Color blue => new(0, 0, 1);
  public static Color yellow => new(1, 1, 0);
  public static Color cyan => new(0, 1, 1);
  public static Color magenta => new(1, 0, 1);

  public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
  public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);
  public static Color operator +(Color a, Color b) => (Vector4)a + (Vector4)b;
  public static Color operator -(Color a, Color b) => a + b * -1;
  public static Color operator *(Color a, float b) => (Vector4)a * b;
  public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
  public static Color Lerp(Color a, Color b, float t) => Vector4.Lerp(a, b, t);
}

public record struct Color32(byte r, byte g, byte b, byte a) {
  public static implicit operator Color(Color32 c) => new Color(c.r, c.g, c.b, c.a) * (1 / 255f);
  public static implicit operator Color32(Color c) => new(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
  private static byte Byte(float share) => (byte)Mathf.RoundToInt(Mathf.Clamp01(share) * 255);
}
