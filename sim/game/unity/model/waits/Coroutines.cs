namespace UnityEngine {
  public class YieldInstruction;
  public sealed class WaitForEndOfFrame : YieldInstruction;
  public sealed class WaitForFixedUpdate : YieldInstruction;

  public sealed class WaitForSeconds(float seconds) : YieldInstruction {
    internal float Seconds => seconds;
  }

  public abstract class CustomYieldInstruction : IEnumerator {
    public abstract bool keepWaiting { get; }
    public object? Current => null;
    public bool MoveNext() => keepWaiting;
    public virtual void Reset() { }
  }

  public sealed class WaitUntil(Func<bool> predicate) : CustomYieldInstruction {
    public override bool keepWaiting => !predicate();
  }

  public sealed class WaitWhile(Func<bool> predicate) : CustomYieldInstruction {
    public override bool keepWaiting => predicate();
  }

  public class WaitForSecondsRealtime(float time) : CustomYieldInstruction {
    private double? end;

    public float waitTime { get; set; } = time;
    public override void Reset() => end = null;

    public override bool keepWaiting {
      get {
        if (World.Now.Clock.Real >= (end ??= World.Now.Clock.Real + waitTime)) Reset();
        return end != null;
      }
    }
  }

  public sealed class Coroutine : YieldInstruction {
    private readonly Stack<IEnumerator> calls = [];
    private Coroutine? waiter;
    private Func<bool>? isDone;
    private double until;
    private long frame;
    private bool isRunning;

    internal Coroutine(MonoBehaviour? script, IEnumerator routine, string method) {
      (Script, Outermost, Method) = (script, routine, method);
      calls.Push(routine);
    }

    internal MonoBehaviour? Script { get; }
    internal IEnumerator Outermost { get; }
    internal string Method { get; }
    // The "file:line" of the latest yield.
    internal string Where { get; private set; } = "";
    internal bool IsOver { get; private set; }
    // It resumes after the scripts' calls of this phase. Null while it waits for another coroutine.
    internal Phase? After { get; private set; }

    internal bool IsDue =>
        World.Now.Clock.Frame >= frame && World.Now.Clock.Scaled >= until && (isDone?.Invoke() ?? true);

    // Whatever waits for it then waits for ever.
    internal void Stop() {
      IsOver = true;
      Script?.Running!.Remove(this);
    }

    internal void Resume() {
      if (IsOver || isRunning) return;
      (Object? outer, World.Now.Scripts.Current, isRunning) = (World.Now.Scripts.Current, Script, true);
      bool hasEnded = false;
      try {
        hasEnded = Advance();
      } catch (Exception error) {
        World.Now.Notes.Failure(error);
        Stop();
      }
      (World.Now.Scripts.Current, isRunning) = (outer, false);
      if (!hasEnded) return;
      Stop();
      waiter?.Resume();
    }

    // Whether it came to its end.
    private bool Advance() {
      (After, frame, until, isDone) = (Phase.Update, World.Now.Clock.Frame + 1, 0, null);
      for (bool isNew = false; calls.Count > 0 && !IsOver;) {
        World.Now.Coroutines.InertWait = null;
        Lines.LastYield = null;
        if (!calls.Peek().MoveNext()) {
          calls.Pop();
          // Any yield takes a frame, even of something that is over at once.
          if (isNew) return false;
          continue;
        }
        Where = Lines.LastYield ?? Where;
        isNew = calls.Peek().Current is IEnumerator;
        if (!isNew) {
          WaitFor(calls.Peek().Current);
          return false;
        }
        calls.Push((IEnumerator)calls.Peek().Current);
      }
      return calls.Count == 0;
    }

    private void WaitFor(object? what) {
      if (what is WaitForSeconds wait) until = World.Now.Clock.Scaled + wait.Seconds - 1e-9;
      else if (what is WaitForFixedUpdate) (After, frame) = (Phase.FixedUpdate, 0);
      else if (what is WaitForEndOfFrame) (After, frame) = (Phase.LateUpdate, 0);
      else if (what is AsyncOperation operation) isDone = () => operation.isDone;
      else if (what is Coroutine { IsOver: false, waiter: null } other) (After, other.waiter) = (null, this);
      else if (what is Coroutine second) isDone = () => second.IsOver;
      else if (what is InertValue or float) isDone = World.Now.Coroutines.InertWait;
    }
  }
}

namespace Levelsim {
  internal sealed class Coroutines {
    private readonly List<Coroutine> all = [];

    // The operation that the latest inert call was given, for a yield of that call to wait for.
    public Func<bool>? InertWait;

    // It runs up to its first yield.
    public Coroutine Start(MonoBehaviour? script, IEnumerator routine, string method) {
      var coroutine = new Coroutine(script, routine, method);
      if (script is not null) (script.Running ??= []).Add(coroutine);
      all.Add(coroutine);
      coroutine.Resume();
      return coroutine;
    }

    public void Resume(Phase phase) {
      for (int i = 0, count = all.Count; i < count; i++) {
        if (all[i].After == phase && !all[i].IsOver && all[i].IsDue) all[i].Resume();
      }
      if (phase == Phase.LateUpdate) all.RemoveAll(each => each.IsOver);
    }
  }
}
