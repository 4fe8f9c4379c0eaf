// The Input System's keyboard and mouse. There is no gamepad.

using UnityEngine.InputSystem.Controls;

namespace UnityEngine.InputSystem.Controls {
  public class ButtonControl(KeyCode code) {
    public bool isPressed => Input.GetKey(code);
    public bool wasPressedThisFrame => Input.GetKeyDown(code);
    public bool wasReleasedThisFrame => Input.GetKeyUp(code);
  }

  public class KeyControl(KeyCode code) : ButtonControl(code);
}

namespace UnityEngine.InputSystem {
  public class Gamepad {
    public static Gamepad? current => null;
  }

  public class Mouse {
    public static Mouse current { get; } = new();

    public ButtonControl leftButton => new(KeyCode.Mouse0);
    public ButtonControl rightButton => new(KeyCode.Mouse1);
  }

  public class Keyboard {
    public static Keyboard current { get; } = new();

    public KeyControl aKey => new(KeyCode.A);
    public KeyControl bKey => new(KeyCode.B);
    public KeyControl cKey => new(KeyCode.C);
    public KeyControl dKey => new(KeyCode.D);
    public KeyControl eKey => new(KeyCode.E);
    public KeyControl fKey => new(KeyCode.F);
    public KeyControl gKey => new(KeyCode.G);
    public KeyControl hKey => new(KeyCode.H);
    public KeyControl iKey => new(KeyCode.I);
    public KeyControl jKey => new(KeyCode.J);
    public KeyControl kKey => new(KeyCode.K);
    public KeyControl lKey => new(KeyCode.L);
    public KeyControl mKey => new(KeyCode.M);
    public KeyControl nKey => new(KeyCode.N);
    public KeyControl oKey => new(KeyCode.O);
    public KeyControl pKey => new(KeyCode.P);
    public KeyControl qKey => new(KeyCode.Q);
    public KeyControl rKey => new(KeyCode.R);
    public KeyControl sKey => new(KeyCode.S);
    public KeyControl tKey => new(KeyCode.T);
    public KeyControl uKey => new(KeyCode.U);
    public KeyControl vKey => new(KeyCode.V);
    public KeyControl wKey => new(KeyCode.W);
    public KeyControl xKey => new(KeyCode.X);
    public KeyControl yKey => new(KeyCode.Y);
    public KeyControl zKey => new(KeyCode.Z);
    public KeyControl escapeKey => new(KeyCode.Escape);
    public KeyControl spaceKey => new(KeyCode.Space);
    public KeyControl enterKey => new(KeyCode.Return);
    public KeyControl tabKey => new(KeyCode.Tab);
    public KeyControl backspaceKey => new(KeyCode.Backspace);
    public KeyControl leftShiftKey => new(KeyCode.LeftShift);
    public KeyControl leftArrowKey => new(KeyCode.LeftArrow);
    public KeyControl rightArrowKey => new(KeyCode.RightArrow);
    public KeyControl upArrowKey => new(KeyCode.UpArrow);
    public KeyControl downArrowKey => new(KeyCode.DownArrow);
    public KeyControl anyKey => new(KeyCode.Return);
    public KeyControl f1Key => new(KeyCode.F1);
    public KeyControl f2Key => new(KeyCode.F2);
    public KeyControl f5Key => new(KeyCode.F5);
    public KeyControl f9Key => new(KeyCode.F9);
    public KeyControl digit1Key => new(KeyCode.Alpha1);
    public KeyControl digit2Key => new(KeyCode.Alpha2);
    public KeyControl digit3Key => new(KeyCode.Alpha3);
  }
}
