namespace UnityEngine;

// Laid out by its anchors alone: layout groups do not run, and nothing is turned.
public sealed class RectTransform : Transform {
  public enum Axis { Horizontal, Vertical }

  [SerializeField]
  internal Vector2 m_AnchorMin = Vector2.one / 2, m_AnchorMax = Vector2.one / 2,
      m_Pivot = Vector2.one / 2;
  [SerializeField] internal Vector2 m_AnchoredPosition, m_SizeDelta = Vector2.one * 100;
  private (long Layout, Vector2 Pivot, Vector2 Scale, Rect Area) onScreen = (-1, default, default, default);

  public Vector2 anchorMin { get => Alive(m_AnchorMin); set => Set(ref m_AnchorMin, value); }
  public Vector2 anchorMax { get => Alive(m_AnchorMax); set => Set(ref m_AnchorMax, value); }
  public Vector2 pivot { get => Alive(m_Pivot); set => Set(ref m_Pivot, value); }
  public Vector2 anchoredPosition { get => Alive(m_AnchoredPosition); set => Set(ref m_AnchoredPosition, value); }
  public Vector2 sizeDelta { get => Alive(m_SizeDelta); set => Set(ref m_SizeDelta, value); }
  public Vector2 offsetMin { get => anchoredPosition - sizeDelta * pivot; set => SetOffsets(value, offsetMax); }
  public Vector2 offsetMax { get => offsetMin + sizeDelta; set => SetOffsets(offsetMin, value); }
  public Rect rect => new(-Size * pivot, Size);

  public override Vector3 localPosition {
    get => Anchor + anchoredPosition;
    set => anchoredPosition = (Vector2)value - Anchor;
  }

  private Canvas? ScreenCanvas => Parent is not RectTransform
      && Owner?.Find<Canvas>() is { m_RenderMode: not RenderMode.WorldSpace } canvas ? canvas : null;
  private Rect Above => (Parent as RectTransform)?.rect ?? default;
  private Vector2 Anchor => Above.min + Above.size * (anchorMin + (anchorMax - anchorMin) * pivot);
  private Vector2 Size => ScreenCanvas?.Size ?? Above.size * (anchorMax - anchorMin) + sizeDelta;

  // In a space in which the screen goes from 0 to 1.
  internal Rect OnScreen => Place().Area;

  public void SetSizeWithCurrentAnchors(Axis axis, float size) =>
      sizeDelta = ((Vector3)sizeDelta).With((int)axis, sizeDelta[(int)axis] + size - Size[(int)axis]);

  private void SetOffsets(Vector2 min, Vector2 max) =>
      (sizeDelta, anchoredPosition) = (max - min, min + (max - min) * pivot);

  private (long Layout, Vector2 Pivot, Vector2 Scale, Rect Area) Place() {
    if (onScreen.Layout == World.Now.Display.Layout) return onScreen;
    (Vector2 at, Vector2 scale) = (m_Pivot, Vector2.one / Size);
    if (Parent is RectTransform above)
      (at, scale) = (above.Place().Pivot + above.Place().Scale * (Vector2)localPosition,
          above.Place().Scale * (Vector2)m_LocalScale);
    Vector2 a = at + rect.min * scale, b = at + rect.max * scale;
    return onScreen = (World.Now.Display.Layout, at, scale,
        new(Vector2.Min(a, b), Vector2.Max(a, b) - Vector2.Min(a, b)));
  }

  internal bool IsShrunk => Place().Scale is var scale && scale.x * scale.y == 0;

  // Adding a part of the interface to an object changes its transform into one of these.
  internal static RectTransform Replace(Transform plain) {
    var made = new RectTransform();
    GameObject owner = plain.Owner!;
    owner.Components.Remove(plain);
    owner.Attach(made);
    made.HangFrom(plain.Parent);
    plain.HangFrom(null);
    plain.Children.ToList().ForEach(child => child.HangFrom(made));
    return made;
  }
}
