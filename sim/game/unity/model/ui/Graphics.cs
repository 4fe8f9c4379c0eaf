namespace UnityEngine.UI {
  [RequireComponent(typeof(RectTransform), typeof(CanvasRenderer))]
  public class Graphic : EventSystems.UIBehaviour {
    [SerializeField] internal Color m_Color = Color.white;
    [SerializeField] internal bool m_RaycastTarget = true;
    [SerializeField] internal Material? m_Material;
    private DG.Tweening.Tween? fade;

    public virtual bool raycastTarget { get => m_RaycastTarget; set => m_RaycastTarget = value; }
    public RectTransform rectTransform => (RectTransform)transform;
    public CanvasRenderer canvasRenderer =>
        gameObject.Find<CanvasRenderer>() ?? gameObject.AddComponent<CanvasRenderer>();
    public Canvas? canvas => GetComponentInParent<Canvas>();

    // These are fields of a script, and so can still be used after it is destroyed.
    public virtual Color color {
      get => m_Color;
      set {
        if (m_Color.a != value.a && Owner is not null) World.Now.Display.NoteChange(Owner);
        m_Color = value;
      }
    }

    // The picture that it shows, which may have holes.
    internal virtual Object? Picture => m_Material;
    internal virtual float Filled => 1;

    public virtual void CrossFadeAlpha(float alpha, float duration, bool ignoreTimeScale) {
      fade?.End();
      fade = DG.Tweening.DOTween.Of(this, canvasRenderer.GetAlpha, canvasRenderer.SetAlpha, alpha, duration);
      fade.IsUnscaled = ignoreTimeScale;
      fade.Seek(0);
      World.Now.Display.NoteChange(gameObject);
    }
  }

  public class MaskableGraphic : Graphic;

  public class Image : MaskableGraphic {
    public enum Type { Simple, Sliced, Tiled, Filled }

    [SerializeField] internal Sprite? m_Sprite;
    [SerializeField] internal float m_FillAmount = 1;
    [SerializeField] internal Type m_Type;

    public Sprite? sprite { get => m_Sprite; set => m_Sprite = value; }
    public float fillAmount { get => m_FillAmount; set => m_FillAmount = Mathf.Clamp01(value); }
    public Type type { get => m_Type; set => m_Type = value; }

    internal override Object? Picture => m_Material ?? (Object?)(m_Sprite?.m_Name == "Built-in" ? null : m_Sprite);
    internal override float Filled => m_Type == Type.Filled ? m_FillAmount : 1;
    internal override void TurnedOn() => World.Now.Display.Pictures.Add(this);
    internal override void TurnedOff() => World.Now.Display.Pictures.Remove(this);
  }

  public class RawImage : MaskableGraphic {
    [SerializeField] internal Texture? m_Texture;

    public Texture? texture { get => m_Texture; set => m_Texture = value; }

    internal override Object? Picture => m_Material ?? (Object?)m_Texture;
    internal override void TurnedOn() => World.Now.Display.Pictures.Add(this);
    internal override void TurnedOff() => World.Now.Display.Pictures.Remove(this);
  }

  public class Text : MaskableGraphic {
    [SerializeField] internal string m_Text = "";

    public virtual string text { get => m_Text; set => m_Text = value ?? ""; }
  }
}

namespace TMPro {
  public class TMP_Text : UnityEngine.UI.MaskableGraphic {
    [SerializeField] internal string m_text = "";

    public virtual string text { get => m_text; set => m_text = value; }
    public float alpha { get => color.a; set => color = color with { a = value }; }
    public int maxVisibleCharacters { get; set; } = 99999;

    public void SetText(string sourceText) => text = sourceText;
  }

  // A saved text is read as the kind below this, whichever it was.
  public class TextMeshPro : TMP_Text;
  public class TextMeshProUGUI : TextMeshPro;
}
