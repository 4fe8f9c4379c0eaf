using UnityEngine.EventSystems;

namespace UnityEngine.EventSystems {
  public class UIBehaviour : MonoBehaviour;

  public class EventSystem : UIBehaviour {
    private sealed class State {
      public readonly List<EventSystem> All = [];
      public bool HasHadOne;
    }

    public static EventSystem? current => World.Now.Part<State>().All.FirstOrDefault();

    // A game that has never had one may get it from a package, which the model cannot see.
    internal static bool TakesClicks => !World.Now.Part<State>().HasHadOne || current is not null;

    public GameObject? currentSelectedGameObject { get; private set; }

    public void SetSelectedGameObject(GameObject? selected) => currentSelectedGameObject = selected;
    public bool IsPointerOverGameObject(int pointerId = -1) => false;

    internal override void TurnedOff() => World.Now.Part<State>().All.Remove(this);

    internal override void TurnedOn() {
      World.Now.Part<State>().All.Add(this);
      World.Now.Part<State>().HasHadOne = true;
    }
  }

  public class BaseEventData(EventSystem? eventSystem) {
    internal EventSystem? System => eventSystem;
  }

  public class PointerEventData(EventSystem? eventSystem) : BaseEventData(eventSystem) {
    public enum InputButton { Left, Right, Middle }

    public InputButton button { get; set; }
    public Vector2 position { get; set; }
  }

  public interface IPointerClickHandler {
    void OnPointerClick(PointerEventData eventData);
  }

  public interface IPointerDownHandler {
    void OnPointerDown(PointerEventData eventData);
  }

  public interface IPointerUpHandler {
    void OnPointerUp(PointerEventData eventData);
  }

  public enum EventTriggerType { PointerEnter, PointerExit, PointerDown, PointerUp, PointerClick }

  public class EventTrigger : MonoBehaviour, IPointerDownHandler, IPointerUpHandler, IPointerClickHandler {
    [Serializable]
    public class TriggerEvent : UnityEvent<BaseEventData>;

    [Serializable]
    public class Entry {
      public EventTriggerType eventID;
      public TriggerEvent callback = new();
    }

    [SerializeField] internal List<Entry> m_Delegates = [];

    public List<Entry> triggers => m_Delegates;

    public virtual void OnPointerDown(PointerEventData eventData) => Raise(EventTriggerType.PointerDown, eventData);
    public virtual void OnPointerUp(PointerEventData eventData) => Raise(EventTriggerType.PointerUp, eventData);
    public virtual void OnPointerClick(PointerEventData eventData) => Raise(EventTriggerType.PointerClick, eventData);

    private void Raise(EventTriggerType type, BaseEventData data) =>
        triggers.FindAll(entry => entry.eventID == type).ForEach(entry => entry.callback.Invoke(data));
  }
}

namespace UnityEngine.UI {
  [RequireComponent(typeof(RectTransform))]
  public class Selectable : UIBehaviour {
    [SerializeField] internal bool m_Interactable = true;
    [SerializeField] internal Graphic? m_TargetGraphic;

    public bool interactable { get => m_Interactable; set => m_Interactable = value; }
    public Graphic? targetGraphic => m_TargetGraphic;
    public Image? image => m_TargetGraphic as Image;

    public virtual bool IsInteractable() => interactable;
    public virtual void Select() => EventSystem.current?.SetSelectedGameObject(gameObject);
  }

  public class Button : Selectable, IPointerClickHandler {
    [Serializable]
    public class ButtonClickedEvent : UnityEvent;

    [SerializeField, Serialization.FormerlySerializedAs("onClick")] internal ButtonClickedEvent m_OnClick = new();

    public ButtonClickedEvent onClick { get => m_OnClick; set => m_OnClick = value; }

    public virtual void OnPointerClick(PointerEventData eventData) => onClick.Invoke();
  }

  public class Toggle : Selectable, IPointerClickHandler {
    [Serializable]
    public class ToggleEvent : UnityEvent<bool>;

    [SerializeField] internal bool m_IsOn;
    public ToggleEvent onValueChanged = new();

    public bool isOn {
      get => m_IsOn;
      set {
        if (m_IsOn != value) onValueChanged.Invoke(m_IsOn = value);
      }
    }

    public void SetIsOnWithoutNotify(bool value) => m_IsOn = value;
    public virtual void OnPointerClick(PointerEventData eventData) => isOn = !isOn;
  }

  public class Slider : Selectable {
    [Serializable]
    public class SliderEvent : UnityEvent<float>;

    [SerializeField] internal float m_Value, m_MinValue, m_MaxValue = 1;
    [SerializeField] internal bool m_WholeNumbers;
    [SerializeField] internal SliderEvent m_OnValueChanged = new();

    public SliderEvent onValueChanged => m_OnValueChanged;
    public float minValue { get => m_MinValue; set => m_MinValue = value; }
    public float maxValue { get => m_MaxValue; set => m_MaxValue = value; }
    public float normalizedValue {
      get => Mathf.InverseLerp(minValue, maxValue, m_Value); set =>
        this.@value = Mathf.Lerp(minValue, maxValue, value);
    }

    public virtual float value {
      get => m_Value;
      set {
        float before = m_Value;
        SetValueWithoutNotify(value);
        if (m_Value != before) onValueChanged.Invoke(m_Value);
      }
    }

    public void SetValueWithoutNotify(float input) =>
        m_Value = Mathf.Clamp(m_WholeNumbers ? Mathf.Round(input) : input, minValue, maxValue);
  }
}
