namespace UnityEngine;

public class Component : Object {
  // Null in a stand-in, until something asks for it.
  internal GameObject? Owner;
  // Whether it is enabled on an object that runs.
  internal bool IsOn;
  [SerializeField] internal bool m_Enabled = true;

  public GameObject gameObject => Alive(Owner ?? StandIns.OwnerFor(this));
  public Transform transform => gameObject.Place;
  public override string name { get => gameObject.name; set => gameObject.name = value; }
  public string tag { get => gameObject.tag; set => gameObject.tag = value; }

  internal virtual void TurnedOn() { }
  internal virtual void TurnedOff() { }

  internal void Enable(bool value) {
    if (Alive(m_Enabled) == value) return;
    m_Enabled = value;
    if (Owner is not null) World.Now.Scripts.Refresh(this);
  }

  internal override void Unmake() {
    if (this is Transform) return;
    IsDoomed = true;
    Enable(false);
    if (this is MonoBehaviour script) World.Now.Scripts.End(script);
    Owner?.Components.Remove(this);
    base.Unmake();
  }

  public bool CompareTag(string tag) => gameObject.CompareTag(tag);
  public Component? GetComponent(Type type) => gameObject.GetComponent(type);
  public Component? GetComponent(string type) => gameObject.GetComponent(type);
  public T? GetComponent<T>() => gameObject.GetComponent<T>();
  public bool TryGetComponent<T>(out T? component) => gameObject.TryGetComponent(out component);
  public T[] GetComponents<T>() => gameObject.GetComponents<T>();
  public Component[] GetComponents(Type type) => gameObject.GetComponents(type);
  public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);
  public T? GetComponentInChildren<T>(bool includeInactive = false) =>
      gameObject.GetComponentInChildren<T>(includeInactive);
  public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
      gameObject.GetComponentsInChildren<T>(includeInactive);
  public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) =>
      gameObject.GetComponentsInChildren(includeInactive, result);
  public void GetComponentsInChildren<T>(List<T> results) => gameObject.GetComponentsInChildren(results);
  public T? GetComponentInParent<T>(bool includeInactive = false) => gameObject.GetComponentInParent<T>();
  public T[] GetComponentsInParent<T>(bool includeInactive = false) => gameObject.GetComponentsInParent<T>();
  public void SendMessage(string methodName, object? value = null, SendMessageOptions options = default) =>
      gameObject.SendMessage(methodName, value);
  public void SendMessage(string methodName, SendMessageOptions options) => gameObject.SendMessage(methodName);
  public void BroadcastMessage(string methodName, object? parameter = null, SendMessageOptions options = default) =>
      gameObject.BroadcastMessage(methodName, parameter);
  public void BroadcastMessage(string methodName, SendMessageOptions options) =>
      gameObject.BroadcastMessage(methodName);
  public void SendMessageUpwards(string methodName, object? value = null, SendMessageOptions options = default) =>
      gameObject.SendMessageUpwards(methodName, value);
}

public class Behaviour : Component {
  public bool enabled { get => Alive(m_Enabled); set => Enable(value); }
  public bool isActiveAndEnabled => Alive(IsOn);
}

public class MonoBehaviour : Behaviour {
  internal bool IsAwake, HasStarted;
  internal CancellationTokenSource? Lifetime;
  internal List<Coroutine>? Running;
  private List<(string Method, Waits.Timer Timer)>? invokes;

  public bool useGUILayout { get; set; }
  public CancellationToken destroyCancellationToken => Alive(Lifetime ??= new()).Token;

  public static void print(object? message) => Debug.Log(message);

  public Coroutine? StartCoroutine(IEnumerator routine) =>
      Start(routine ?? throw new NullReferenceException("routine is null"), "");

  public Coroutine? StartCoroutine(string methodName, object? value = null) =>
      World.Now.Scripts.Send(Alive(this), methodName, value, startsCoroutine: false) is IEnumerator routine
          ? Start(routine, methodName) : null;

  private Coroutine? Start(IEnumerator routine, string method) {
    if (gameObject.IsRunning) return World.Now.Coroutines.Start(this, routine, method);
    if (Owner!.Unread == null) World.Now.Notes.Refusal($"a coroutine cannot start, since '{name}' is inactive");
    return null;
  }

  public void StopCoroutine(Coroutine routine) => Alive(routine)?.Stop();
  public void StopCoroutine(IEnumerator routine) => Alive(Running)?.Find(each => each.Outermost == routine)?.Stop();
  public void StopCoroutine(string methodName) =>
      Alive(Running)?.FindAll(each => each.Method == methodName).ForEach(each => each.Stop());
  public void StopAllCoroutines() => Alive(Running)?.ToList().ForEach(each => each.Stop());

  public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);

  public void InvokeRepeating(string methodName, float time, float repeatRate) {
    Alive(invokes ??= []).RemoveAll(each => each.Timer.IsOver);
    invokes.Add((methodName, World.Now.Waits.After(time, isScaled: true, () => {
      if (IsDestroyed) return;
      if (repeatRate > 0) InvokeRepeating(methodName, repeatRate, repeatRate);
      World.Now.Scripts.Send(this, methodName);
    })));
  }

  public void CancelInvoke(string? methodName = null) => Pending(methodName).ForEach(each => each.IsOver = true);
  public bool IsInvoking(string? methodName = null) => Pending(methodName).Count > 0;

  private List<Waits.Timer> Pending(string? method) =>
      [.. Alive(invokes ?? []).Where(each => !each.Timer.IsOver && (method ?? each.Method) == each.Method)
          .Select(each => each.Timer)];
}
