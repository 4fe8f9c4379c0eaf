namespace UnityEngine;

public enum KeyCode {
  None, Backspace = 8, Tab, Return = 13, Pause = 19, Escape = 27, Space = 32, Plus = 43, Comma, Minus, Period, Slash,
  Alpha0, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9, Semicolon = 59, Equals = 61,
  LeftBracket = 91, Backslash, RightBracket, BackQuote = 96,
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Delete = 127,
  Keypad0 = 256, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
  KeypadPeriod, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
  UpArrow = 273, DownArrow, RightArrow, LeftArrow, Insert, Home, End, PageUp, PageDown,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  CapsLock = 301, RightShift = 303, LeftShift, RightControl, LeftControl, RightAlt, LeftAlt,
  Mouse0 = 323, Mouse1, Mouse2, Mouse3, Mouse4,
  JoystickButton0 = 330, JoystickButton1, JoystickButton2, JoystickButton3, JoystickButton4, JoystickButton5,
  JoystickButton6, JoystickButton7,
}

// The input manager. The mouse rests in the middle of the screen.
public static class Input {
  // An axis or a button of the project's settings, by the first of its entries that has a key.
  private sealed class Axis {
    private static readonly Dictionary<string, string> Usual = new() {
      ["Horizontal"] = "right/left", ["Vertical"] = "up/down", ["Jump"] = "space/", ["Submit"] = "return/",
      ["Cancel"] = "escape/", ["Fire1"] = "mouse 0/",
    };

    private readonly float rise, fall;

    public Keys.Key Positive { get; }
    public Keys.Key Negative { get; }
    public float Smoothed { get; private set; }
    public float Raw => (Positive.IsHeld ? 1 : 0) - (Negative.IsHeld ? 1 : 0);

    public Axis(string name) {
      Saved saved = World.Project.Settings("InputManager")["m_Axes"].Items
          .Find(each => each["m_Name"].Text == name && Keys.CodeOf(each["positiveButton"].Text) != KeyCode.None)
          ?? Saved.None;
      string[] keys = saved == Saved.None ? Usual.GetValueOrDefault(name, "/").Split('/')
          : [saved["positiveButton"].Text, saved["negativeButton"].Text];
      (Positive, Negative) = (World.Now.Keys.Ask(Keys.CodeOf(keys[0])), World.Now.Keys.Ask(Keys.CodeOf(keys[1])));
      if (keys[1] == "") Positive.Use += " " + name.Replace("Submit", "confirm");
      (rise, fall) = saved == Saved.None ? (3, 3) : (saved["sensitivity"].Float, saved["gravity"].Float);
      World.Now.Keys.Watchers.Add(() => Smoothed = Mathf.MoveTowards(Raw * Smoothed < 0 ? 0 : Smoothed, Raw,
          (Raw == 0 ? fall : rise) * Time.deltaTime));
    }
  }

  private static Axis AxisCalled(string name) {
    Dictionary<string, Axis> axes = World.Now.Part<Dictionary<string, Axis>>();
    if (name == "Horizontal") World.Now.Player.NoteSteering();
    return axes.TryGetValue(name, out Axis? axis) ? axis : axes[name] = new(name);
  }

  public static float GetAxis(string axisName) => AxisCalled(axisName).Smoothed;
  public static float GetAxisRaw(string axisName) => AxisCalled(axisName).Raw;
  public static bool GetButton(string buttonName) =>
      AxisCalled(buttonName) is var axis && (axis.Positive.IsHeld || axis.Negative.IsHeld);
  public static bool GetButtonDown(string buttonName) =>
      AxisCalled(buttonName) is var axis && (axis.Positive.WentDown || axis.Negative.WentDown);
  public static bool GetButtonUp(string buttonName) =>
      AxisCalled(buttonName) is var axis && (axis.Positive.WentUp || axis.Negative.WentUp);

  public static bool GetKey(KeyCode key) => World.Now.Keys.Ask(key).IsHeld;
  public static bool GetKeyDown(KeyCode key) => World.Now.Keys.Ask(key).WentDown;
  public static bool GetKeyUp(KeyCode key) => World.Now.Keys.Ask(key).WentUp;
  public static bool GetKey(string name) => GetKey(Keys.CodeOf(name));
  public static bool GetKeyDown(string name) => GetKeyDown(Keys.CodeOf(name));
  public static bool GetKeyUp(string name) => GetKeyUp(Keys.CodeOf(name));
  public static bool GetMouseButton(int button) => GetKey(KeyCode.Mouse0 + button);
  public static bool GetMouseButtonDown(int button) => GetKeyDown(KeyCode.Mouse0 + button);
  public static bool GetMouseButtonUp(int button) => GetKeyUp(KeyCode.Mouse0 + button);

  public static bool anyKey => GetKey(KeyCode.Return) || World.Now.Keys.AnyHeld;
  public static bool anyKeyDown => GetKeyDown(KeyCode.Return) || World.Now.Keys.AnyWentDown;
  public static Vector3 mousePosition => new(Screen.width / 2, Screen.height / 2);
  public static Vector2 mouseScrollDelta => default;
  public static int touchCount => 0;
}
