// The Input System's actions. The player sends an action by its name, whatever it is bound to.

namespace UnityEngine.InputSystem;

public enum InputActionType { Value, Button, PassThrough }
public enum InputActionPhase { Disabled, Waiting, Started, Performed, Canceled }

[Serializable]
public sealed class InputAction(string? name = null, InputActionType type = default,
    string? binding = null) : IDisposable {
  public readonly struct CallbackContext(InputAction action, InputActionPhase phase) {
    public InputAction action { get; } = action;
    public InputActionPhase phase { get; } = phase;
    public bool started => phase == InputActionPhase.Started;
    public bool performed => phase == InputActionPhase.Performed;
    public bool canceled => phase == InputActionPhase.Canceled;
    public T ReadValue<T>() where T : struct => action.ReadValue<T>();
    public bool ReadValueAsButton() => action.IsPressed();
  }

  [SerializeField] internal string m_Name = name ?? binding ?? "", m_Id = "", m_ExpectedControlType = "";
  [SerializeField] internal InputActionType m_Type = type;
  // Right, left, up and down, as far as it has them. A button has one.
  private Keys.Key[]? keys;
  private Vector2 value;
  private long changedAt = -1;

  public InputAction() : this(null) { }

  public string name => m_Name;
  public bool enabled { get; private set; }
  public bool triggered => WasPressedThisFrame();
  public bool inProgress => IsPressed();
  public InputActionMap? actionMap { get; internal set; }
  public InputActionPhase phase =>
      !enabled ? default : IsPressed() ? InputActionPhase.Performed : InputActionPhase.Waiting;

  public event Action<CallbackContext>? started, performed, canceled;

  public bool IsPressed() => value != default;
  public bool WasPressedThisFrame() => changedAt == World.Now.Clock.Frame && IsPressed();
  public bool WasPerformedThisFrame() => WasPressedThisFrame();
  public bool WasReleasedThisFrame() => changedAt == World.Now.Clock.Frame && !IsPressed();
  public void Dispose() => Disable();

  public T ReadValue<T>() where T : struct {
    if (keys?.Length > 1) World.Now.Player.NoteSteering();
    return value is T pair ? pair : value.x is T single ? single : default;
  }

  public void Enable() {
    enabled = true;
    if (keys != null) return;
    // Looking and pointing are left alone.
    string[] ways = m_Type == InputActionType.Button || m_ExpectedControlType is "" or "Button" ? [""]
        : System.Text.RegularExpressions.Regex.IsMatch(name,
            "(?i)look|aim|point|mouse|scroll|cam|zoom|position|navigate|tracked") ? []
        : m_ExpectedControlType == "Axis" ? [" right", " left"] : [" right", " left", " up", " down"];
    keys = [.. ways.Select(way => World.Now.Keys.Ask(name + way, ""))];
    World.Now.Keys.Watchers.Add(Poll);
  }

  public void Disable() {
    enabled = false;
    Change(default);
  }

  private void Poll() {
    if (!enabled || !World.Now.Keys.HasChanged) return;
    int Held(int index) => keys!.ElementAtOrDefault(index)?.IsHeld == true ? 1 : 0;
    if (keys is [{ WentDown: true }]) Change(default);
    if (enabled && keys!.Any(key => key.WentDown || key.WentUp))
      Change(new Vector2(Held(0) - Held(1), Held(2) - Held(3)).normalized);
  }

  private void Change(Vector2 now) {
    if (now == value) return;
    (bool wasIdle, value, changedAt) = (!IsPressed(), now, World.Now.Clock.Frame);
    if (wasIdle) Raise(started, InputActionPhase.Started);
    Raise(now != default ? performed : canceled,
        now != default ? InputActionPhase.Performed : InputActionPhase.Canceled);
  }

  private void Raise(Action<CallbackContext>? handlers, InputActionPhase step) {
    foreach (Delegate each in handlers?.GetInvocationList() ?? [])
      World.Now.Scripts.Guard(each.Target as Object, () => ((Action<CallbackContext>)each)(new(this, step)));
  }
}

public sealed class InputActionMap(string name) {
  public string name { get; } = name;
  public List<InputAction> actions { get; } = [];
  public bool enabled => actions.Exists(action => action.enabled);
  public InputAction this[string actionNameOrId] => FindAction(actionNameOrId, throwIfNotFound: true)!;

  public void Enable() => actions.ForEach(action => action.Enable());
  public void Disable() => actions.ForEach(action => action.Disable());

  public InputAction? FindAction(string actionNameOrId, bool throwIfNotFound = false) =>
      actions.Find(action => actionNameOrId == action.m_Id
          || $"{name}/{action.name}".EndsWith("/" + actionNameOrId, StringComparison.OrdinalIgnoreCase)
          || actionNameOrId == $"{name}/{action.name}")
          ?? (throwIfNotFound ? throw new ArgumentException($"there is no action '{actionNameOrId}'") : null);
}

public class InputActionAsset : ScriptableObject {
  private List<(string Id, InputActionMap Map)>? maps;

  private List<(string Id, InputActionMap Map)> Maps =>
      maps ??= Read(Source?.File is { } file && TextAsset.IsText(file) ? System.IO.File.ReadAllText(file.Copy) : "{}");

  public List<InputActionMap> actionMaps => [.. Maps.Select(each => each.Map)];
  public InputAction this[string actionNameOrId] => FindAction(actionNameOrId, throwIfNotFound: true)!;

  public static InputActionAsset FromJson(string json) => new() { maps = Read(json) };

  public void Enable() => actionMaps.ForEach(map => map.Enable());
  public void Disable() => actionMaps.ForEach(map => map.Disable());
  public InputActionMap? FindActionMap(string nameOrId, bool throwIfNotFound = false) =>
      Maps.Find(each => each.Id == nameOrId || each.Map.name == nameOrId).Map;

  public InputAction? FindAction(string actionNameOrId, bool throwIfNotFound = false) =>
      actionMaps.Select(map => map.FindAction(actionNameOrId)).FirstOrDefault(action => action != null)
          ?? (throwIfNotFound ? new(actionNameOrId) : null);

  private static readonly Dictionary<string, Saved> Parsed = [];

  private static List<(string, InputActionMap)> Read(string json) =>
      [.. (Parsed.GetValueOrDefault(json) ?? (Parsed[json] = Saved.Parse(json)))["maps"].Items.Select(saved => {
        var map = new InputActionMap(saved["name"].Text);
        map.actions.AddRange(saved["actions"].Items.Select(action =>
            new InputAction(action["name"].Text, action["type"].Text == "Button" ? InputActionType.Button : default) {
              m_Id = action["id"].Text,
              m_ExpectedControlType = action["expectedControlType"].Text,
              actionMap = map,
            }));
        return (saved["id"].Text, map);
      })];
}

public class InputValue(InputAction action) {
  public bool isPressed => action.IsPressed();
  public T Get<T>() where T : struct => action.ReadValue<T>();
}

public class PlayerInput : MonoBehaviour {
  [Serializable]
  public class ActionEvent : UnityEvent<InputAction.CallbackContext> {
    [SerializeField] internal string m_ActionId = "";
  }

  private enum Notification { SendMessages, BroadcastMessages, InvokeUnityEvents }

  [SerializeField] internal InputActionAsset? m_Actions;
  [SerializeField] internal string m_DefaultActionMap = "";
  [SerializeField] internal int m_NotificationBehavior;
  [SerializeField] internal List<ActionEvent> m_ActionEvents = [];

  public InputActionAsset actions => m_Actions ??= new();
  public InputActionMap? currentActionMap { get; private set; }

  public event Action<InputAction.CallbackContext>? onActionTriggered;

  public void ActivateInput() => SwitchCurrentActionMap(currentActionMap?.name ?? m_DefaultActionMap);
  public void DeactivateInput() => currentActionMap?.Disable();

  public void SwitchCurrentActionMap(string mapNameOrId) {
    DeactivateInput();
    (currentActionMap = actions.FindActionMap(mapNameOrId) ?? actions.actionMaps.FirstOrDefault())?.Enable();
  }

  internal override void TurnedOn() {
    foreach (InputAction action in actions.actionMaps.SelectMany(map => map.actions)) {
      action.started += Notify;
      action.performed += Notify;
      action.canceled += Notify;
    }
    ActivateInput();
  }

  internal override void TurnedOff() {
    foreach (InputAction action in actions.actionMaps.SelectMany(map => map.actions)) {
      action.started -= Notify;
      action.performed -= Notify;
      action.canceled -= Notify;
    }
    DeactivateInput();
  }

  private void Notify(InputAction.CallbackContext context) {
    onActionTriggered?.Invoke(context);
    var how = (Notification)m_NotificationBehavior;
    if (how == Notification.InvokeUnityEvents)
      m_ActionEvents.Find(each => each.m_ActionId == context.action.m_Id)?.Invoke(context);
    if (how >= Notification.InvokeUnityEvents
        || !(context.performed || (context.canceled && context.action.m_Type == InputActionType.Value))) return;
    string word = string.Concat(context.action.name.Where(char.IsLetterOrDigit)),
        message = $"On{word[..1].ToUpperInvariant()}{word[1..]}";
    if (how == Notification.SendMessages) SendMessage(message, new InputValue(context.action));
    else BroadcastMessage(message, new InputValue(context.action));
  }
}

public class InputActionReference : ScriptableObject {
  private InputAction? found;

  // Which action it names is not saved as text, so it is one of its own that the player sends.
  public InputAction action => found ??= new($"action {Source?.Id}", InputActionType.Button);

  public static implicit operator InputAction?(InputActionReference? reference) => reference?.action;
}
