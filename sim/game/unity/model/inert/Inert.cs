namespace Levelsim;

// The base of the stubs that the compiler makes, and a saved component that the model does not have.
public class UnknownType : MonoBehaviour {
  // As "ParticleSystem". For a package's script it is "MonoBehaviour".
  [SerializeField] internal string SavedType = "";
  // A timeline, or a script with a duration, which may be what fades a cover.
  [SerializeField] internal bool MayAnimate;

  // Unity's types end in the name of their base, as MeshRenderer does.
  internal bool MayBe(Type stub) => SavedType == "MonoBehaviour" || SavedType.EndsWith(stub.Name);
}

// What an inert expression gives. Waiting for it takes a frame, or as long as an operation that it was given.
public sealed class InertValue : IEnumerable<InertValue>, IDisposable {
  internal Func<bool>? IsDone;

  public TaskAwaiter<InertValue> GetAwaiter() =>
      World.Now.Waits.Until(IsDone ?? (() => true), default, this).GetAwaiter();
  public IEnumerator<InertValue> GetEnumerator() => Enumerable.Empty<InertValue>().GetEnumerator();
  IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
  public void Dispose() { }
  public override int GetHashCode() => 0;
  public override string ToString() => "";
}

// What the compiler calls in the place of code that the model lacks.
public static class Inert {
  private sealed record Callback(Action Call);

  public static InertValue Call(int site) => Call(site, []);
  public static InertValue Call(int site, object? operand) => Call(site, [operand]);

  public static InertValue Call(int site, params object?[] operands) {
    string what = World.Now.Doubts.Reach(site);
    var value = new InertValue();
    foreach (object? operand in operands) {
      if (operand is Object used) StandIns.Touch(used, what);
      if (operand is AsyncOperation operation) value.IsDone = () => operation.isDone;
      if (operand is Task task) value.IsDone = () => task.IsCompleted;
      // A library that is given a coroutine runs it.
      if (operand is IEnumerator routine && World.Project.IsGames(routine.GetType().Assembly)
          && routine is not IEnumerable)
        World.Now.Coroutines.Start(null, routine, "");
      if (operand is Callback later) World.Now.Waits.Post(_ => World.Now.Doubts.During(what, later.Call), null);
    }
    World.Now.Coroutines.InertWait = value.IsDone;
    return value;
  }

  public static T? As<T>(object? value) =>
      value is T known ? known : typeof(T).IsValueType ? default : (T?)StandIns.Make(typeof(T));
  public static bool Is(bool outcome, object? value) => outcome;

  public static object? Out<T>(out T? value) {
    value = As<T>(null);
    return null;
  }

  public static object? Later(Action? callback) => callback == null ? null : new Callback(callback);
  public static object? Later(UnityAction? callback, int unused = 0) =>
      callback == null ? null : new Callback(callback.Invoke);
  public static object? Later<T>(Action<T?>? callback) =>
      callback == null ? null : new Callback(() => callback(As<T>(null)));
}

// Harmless objects for what the model cannot supply, since null would make the game throw.
internal static class StandIns {
  private static readonly System.Text.RegularExpressions.Regex Mover = new("Agent|Director|Tween|Anim|Fade|Motor");

  public static bool IsStub(Type type) => type.BaseType == typeof(UnknownType) && !World.Project.IsGames(type.Assembly);

  public static object? Make(Type type) {
    if (type == typeof(string)) return "";
    if (type == typeof(GameObject)) return OwnerFor(new Transform());
    if (type == typeof(Task)) return Task.CompletedTask;
    if (type == typeof(IEnumerator)) return Array.Empty<object>().GetEnumerator();
    if (type.IsArray) return Array.CreateInstance(type.GetElementType()!, new int[type.GetArrayRank()]);
    if (type.IsGenericType && type.GenericTypeArguments is [var item]) {
      if (type.GetGenericTypeDefinition() == typeof(Task<>))
        return typeof(Task).GetMethod(nameof(Task.FromResult))!.MakeGenericMethod(item).Invoke(null, [Make(item)]);
      if (type.IsInterface && type.IsAssignableFrom(typeof(List<>).MakeGenericType(item)))
        type = typeof(List<>).MakeGenericType(item);
    }
    if (!Serializer.CanConstruct(type) || type.IsAbstract) return null;
    object made = Serializer.New(type);
    if (made is Object) Serializer.Read(made, Saved.None, null);
    return made;
  }

  // An object in no scene.
  public static GameObject OwnerFor(Component component) {
    var owner = new GameObject(component as Transform ?? new Transform()) { Unread = "an object that is not modelled" };
    if (component is not Transform) owner.Attach(component);
    return owner;
  }

  // A sound or a particle system beside a cover or a player does not move it.
  public static void Touch(Object used, string what) {
    if (IsStub(used.GetType()) && !Mover.IsMatch(used.GetType().Name)) return;
    if ((used as GameObject ?? (used as Component)?.Owner) is { } owner) owner.InertUse = what;
  }
}
