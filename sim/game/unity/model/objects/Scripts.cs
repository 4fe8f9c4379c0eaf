namespace Levelsim;

internal enum Phase { FixedUpdate, Update, LateUpdate }

// What the model needs to know of a class of scripts. It lasts for all runs.
internal sealed class ScriptClass {
  private static readonly Dictionary<Type, ScriptClass> Known = [];

  private readonly Dictionary<string, MethodInfo> methods = [];
  private readonly int nameHash;

  public int Order { get; }
  public string File { get; }
  public string[] Uncalled { get; }
  public bool IsLoadingCode { get; }
  public bool HearsMouse { get; }

  private ScriptClass(Type type) {
    const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.DeclaredOnly;
    for (Type? each = type; each != null && each.Assembly != typeof(Object).Assembly; each = each.BaseType) {
      foreach (MethodInfo method in each.GetMethods(Own).Where(method => !method.IsGenericMethod)
          .OrderBy(method => method.GetParameters().Length)) {
        if (method.GetParameters().Length <= 1) methods.TryAdd(method.Name, method);
      }
    }
    AssetFile? file = World.Project.FileOf(type);
    File = file?.Path ?? "";
    Order = file is { Order: not 0 } ? file.Order : type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
    Uncalled = Doubts.UncalledIn(File);
    IsLoadingCode = World.Project.Compiled["loading_files"].Items.Exists(each => each.Text == File);
    HearsMouse = methods.Keys.Any(Display.IsMouseMessage);
    nameHash = type.FullName!.GetRepeatableHashCode();
  }

  public static ScriptClass Of(object script) =>
      Known.TryGetValue(script.GetType(), out ScriptClass? known) ? known
          : Known[script.GetType()] = new(script.GetType());

  public MethodInfo? this[string message] => methods.GetValueOrDefault(message);

  // Unity promises no order among classes of one execution order, so the run's seed chooses it.
  public (int, int) Rank => (Order,
      World.Now.Seed == 0 ? 0 : (int)((ulong)(nameHash + World.Now.Seed * 0x9E3779B9L) * 0xBF58476D1CE4E5B9 >> 33));
}

// The life of objects: sends scripts their messages, in Unity's order.
internal sealed class Scripts {
  private sealed record Callback(MonoBehaviour Script, (int, int) Rank, Action Call);

  private readonly List<Callback>[] perFrame = [[], [], []];
  private readonly Callback[]?[] sorted = new Callback[3][];
  private readonly Queue<Object> doomed = [];
  private List<MonoBehaviour> starting = [];

  // The script whose code is running.
  public Object? Current;

  // An exception ends only this callback.
  public void Guard(Object? script, Action call) {
    Object? outer = Current;
    Current = script;
    try {
      call();
    } catch (Exception error) {
      World.Now.Notes.Failure(error);
    }
    Current = outer;
  }

  // Gives the exception if there was one.
  public object? Invoke(MethodInfo method, Object? script, params object?[] arguments) {
    Object? outer = Current;
    Current = script;
    try {
      return method.Invoke(script, BindingFlags.DoNotWrapExceptions, null, arguments, null);
    } catch (Exception error) {
      World.Now.Notes.Failure(error);
      return error;
    } finally {
      Current = outer;
    }
  }

  public object? Send(Object script, string message, object? value = null, bool startsCoroutine = true) {
    if (ScriptClass.Of(script)[message] is not { } method) return null;
    Type? wanted = method.GetParameters().FirstOrDefault()?.ParameterType;
    if (wanted is { IsEnum: true } && value is int number) value = Enum.ToObject(wanted, number);
    if (wanted != null && !wanted.IsInstanceOfType(value)) value = StandIns.Make(wanted);
    object? result = Invoke(method, script, wanted == null ? [] : [value]);
    if (startsCoroutine && result is IEnumerator routine && script is MonoBehaviour { Owner.IsRunning: true } owner)
      World.Now.Coroutines.Start(owner, routine, message);
    return result;
  }

  // Disabled scripts get it too.
  public void SendToAll(GameObject receiver, string message, object? value = null) {
    for (int i = 0; i < receiver.Components.Count && receiver.IsRunning; i++) {
      if (receiver.Components[i] is MonoBehaviour { IsAwake: true } script) Send(script, message, value);
    }
  }

  public void WakeAsset(Object asset) {
    Send(asset, "Awake");
    Send(asset, "OnEnable");
  }

  public void Refresh(IEnumerable<GameObject> roots) {
    List<Component> changed = [];
    void Visit(GameObject each, bool isAboveRunning) {
      bool runs = isAboveRunning && each.m_IsActive;
      if (runs == each.IsRunning) return;
      each.IsRunning = runs;
      if (runs) World.Now.Player.Consider(each);
      changed.AddRange(each.Components);
      foreach (Transform child in each.Place.Children) Visit(child.Owner!, runs);
    }
    foreach (GameObject root in roots) Visit(root, root.Place.Parent?.Owner!.IsRunning ?? root.Home != null);
    changed.FindAll(each => each is not MonoBehaviour).ForEach(Refresh);
    foreach (MonoBehaviour script in InOrder(changed.OfType<MonoBehaviour>())) Refresh(script);
  }

  private static IEnumerable<MonoBehaviour> InOrder(IEnumerable<MonoBehaviour> scripts) =>
      scripts.OrderBy(script => ScriptClass.Of(script).Rank);

  public void Refresh(Component component) {
    if (component.IsDestroyed) return;
    var script = component as MonoBehaviour;
    if (script is { IsAwake: false, Owner.IsRunning: true }) {
      script.IsAwake = true;
      foreach (string code in ScriptClass.Of(script).Uncalled) World.Now.Doubts.Tell(code);
      // Unity disables a script whose Awake throws.
      if (Send(script, "Awake") is Exception) script.m_Enabled = false;
    }
    if (script is { IsDestroyed: false, Owner.IsRunning: false }) script.StopAllCoroutines();
    bool isOn = component is { m_Enabled: true, Owner.IsRunning: true, IsDestroyed: false }
        && (script?.IsAwake ?? true);
    if (isOn == component.IsOn) return;
    component.IsOn = isOn;
    if (isOn) component.TurnedOn();
    else component.TurnedOff();
    if (script is null) return;

    for (var phase = Phase.FixedUpdate; phase <= Phase.LateUpdate; phase++) List(script, phase);
    World.Now.Display.Consider(script);
    if (isOn && !script.HasStarted) starting.Add(script);
    Send(script, isOn ? "OnEnable" : "OnDisable");
  }

  private void List(MonoBehaviour script, Phase phase) {
    ScriptClass type = ScriptClass.Of(script);
    if (type[Enum.GetName(phase)!] is not { } method || method.GetParameters().Length > 0) return;
    sorted[(int)phase] = null;
    if (!script.IsOn) perFrame[(int)phase].RemoveAll(each => ReferenceEquals(each.Script, script));
    else perFrame[(int)phase].Add(new(script, type.Rank,
        method.ReturnType == typeof(void) ? method.CreateDelegate<Action>(script) : () => Invoke(method, script)));
  }

  public void StartNew() {
    while (starting.Count > 0) {
      (List<MonoBehaviour> batch, starting) = (starting, []);
      foreach (MonoBehaviour script in InOrder(batch)
          .Where(each => each is { IsOn: true, HasStarted: false, Owner.IsDoomed: false })) {
        script.HasStarted = true;
        Send(script, "Start");
      }
    }
  }

  public void Call(Phase phase) {
    foreach (Callback each in sorted[(int)phase] ??= [.. perFrame[(int)phase].OrderBy(each => each.Rank)]) {
      if (each.Script.IsOn && each.Script.HasStarted) Guard(each.Script, each.Call);
    }
  }

  // The object's own scripts are disabled at once, so that a second copy of a singleton never starts.
  public void Doom(Object? target) {
    if (target is null or { IsDestroyed: true } or { IsDoomed: true } or GameObject { Home: null }) return;
    target.IsDoomed = true;
    doomed.Enqueue(target);
    (target as GameObject)?.Tree().ForEach(each => each.IsDoomed = true);
    foreach (MonoBehaviour script in ((target as GameObject)?.Components.ToArray() ?? new[] { target })
        .OfType<MonoBehaviour>()) {
      if (script) script.Enable(false);
    }
  }

  public void DestroyDoomed() {
    while (doomed.TryDequeue(out Object? next)) Object.DestroyImmediate(next);
  }

  // Every object is still there while the scripts get OnDisable and OnDestroy.
  public void TakeDown(List<GameObject> objects) {
    objects.ForEach(each => each.IsRunning = false);
    List<Component> components = [.. objects.SelectMany(each => each.Components)];
    components.FindAll(each => each is not MonoBehaviour).ForEach(Refresh);
    List<MonoBehaviour> scripts = [.. InOrder(components.OfType<MonoBehaviour>())];
    scripts.ForEach(Refresh);
    scripts.ForEach(End);
    foreach (GameObject each in objects) {
      if (each.Place.Parent is null) each.Home?.Roots.Remove(each);
      else if (!each.Place.Parent.Owner!.IsDestroyed) each.Place.Parent.Children.Remove(each.Place);
      each.IsDestroyed = true;
      each.Components.ForEach(component => component.IsDestroyed = true);
    }
    World.Now.Notes.Removed(objects.Count);
  }

  public void End(MonoBehaviour script) {
    if (!script.IsAwake) return;
    script.IsAwake = false;
    script.StopAllCoroutines();
    if (script.Lifetime != null) Guard(script, script.Lifetime.Cancel);
    Send(script, "OnDestroy");
  }
}
