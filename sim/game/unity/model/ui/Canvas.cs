namespace UnityEngine {
  public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

  [RequireComponent(typeof(RectTransform))]
  public sealed class Canvas : Behaviour {
    [SerializeField] internal RenderMode m_RenderMode = RenderMode.WorldSpace;
    [SerializeField] internal int m_SortingOrder;
    [SerializeField] internal bool m_OverrideSorting;

    public RenderMode renderMode { get => Alive(m_RenderMode); set => m_RenderMode = Alive(value); }
    public int sortingOrder { get => Alive(m_SortingOrder); set => m_SortingOrder = Alive(value); }
    public bool overrideSorting { get => Alive(m_OverrideSorting); set => m_OverrideSorting = Alive(value); }
    public Camera? worldCamera { get; set; }

    internal Vector2 Size => Owner!.Find<UI.CanvasScaler>() is { m_UiScaleMode: 1 } scaler
        ? scaler.m_ReferenceResolution : new(Screen.width, Screen.height);

    // Unity saves the scale of a canvas that it sizes itself as 0.
    internal override void TurnedOn() {
      if (transform.localScale == Vector3.zero && transform.parent is not RectTransform)
        transform.localScale = Vector3.one;
    }
  }

  public sealed class CanvasGroup : Behaviour {
    [SerializeField] internal float m_Alpha = 1;
    [SerializeField] internal bool m_Interactable = true, m_BlocksRaycasts = true, m_IgnoreParentGroups;

    public bool interactable { get => Alive(m_Interactable); set => m_Interactable = Alive(value); }
    public bool blocksRaycasts { get => Alive(m_BlocksRaycasts); set => m_BlocksRaycasts = Alive(value); }
    public bool ignoreParentGroups { get => Alive(m_IgnoreParentGroups); set => m_IgnoreParentGroups = Alive(value); }

    public float alpha {
      get => Alive(m_Alpha);
      set {
        if (alpha != Mathf.Clamp01(value)) World.Now.Display.NoteChange(gameObject);
        m_Alpha = Mathf.Clamp01(value);
      }
    }
  }

  public sealed class CanvasRenderer : Component {
    internal float Alpha = 1;

    public float GetAlpha() => Alive(Alpha);
    public void SetAlpha(float alpha) => Alpha = Alive(alpha);
  }

  public sealed class Camera : Behaviour {
    [SerializeField] internal bool orthographic;

    public static Camera? main => World.Now.Display.Cameras.Find(camera => camera.Owner!.m_TagString == "MainCamera");

    public float fieldOfView { get; set; } = 60;
    public float orthographicSize { get; set; } = 5;
    public float aspect => (float)Screen.width / Screen.height;

    internal override void TurnedOn() => World.Now.Display.Cameras.Add(this);
    internal override void TurnedOff() => World.Now.Display.Cameras.Remove(this);
  }

  // Nothing is drawn, but scripts switch these on and off and ask whether they are.
  public class Renderer : Component {
    public bool enabled { get => Alive(m_Enabled); set => Enable(value); }
  }

  public class MeshRenderer : Renderer;
  public class SkinnedMeshRenderer : Renderer;
  public class LineRenderer : Renderer;
  public class TrailRenderer : Renderer;

  public class SpriteRenderer : Renderer {
    [SerializeField] internal Color m_Color = Color.white;
    [SerializeField] internal Sprite? m_Sprite;

    public Color color { get => Alive(m_Color); set => m_Color = Alive(value); }
    public Sprite? sprite { get => Alive(m_Sprite); set => m_Sprite = Alive(value); }
    public bool flipX { get; set; }
    public bool flipY { get; set; }
  }
}

namespace UnityEngine.UI {
  public class CanvasScaler : EventSystems.UIBehaviour {
    [SerializeField] internal int m_UiScaleMode;
    [SerializeField] internal Vector2 m_ReferenceResolution = new(800, 600);
  }

  public class GraphicRaycaster : EventSystems.UIBehaviour;
}
