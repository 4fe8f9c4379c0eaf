namespace Levelsim;

// The timers and tasks of the main thread, which go on once in a frame, after Update.
internal sealed class Waits : SynchronizationContext {
  // `IsDue` is first asked in the next frame.
  internal sealed record Timer(Func<bool> IsDue, Action Call, long Frame) {
    public bool IsOver;
  }

  private readonly List<Timer> timers = [];
  private readonly int mainThread = Environment.CurrentManagedThreadId;

  // Those of Awaitables and UniTasks whose outcome a script has asked for.
  public readonly HashSet<Task> Awaited = [];

  public T Await<T>(T task) where T : Task {
    if (!task.IsCompletedSuccessfully) Awaited.Add(task);
    return task;
  }

  public Timer When(Func<bool> isDue, Action call) {
    timers.Add(new Timer(isDue, call, World.Now.Clock.Frame));
    return timers[^1];
  }

  public Timer After(double seconds, bool isScaled, Action call) => When(HavePassed(seconds, isScaled), call);

  public static Func<bool> HavePassed(double seconds, bool isScaled) {
    Clock clock = World.Now.Clock;
    double end = clock.Read(isScaled) + seconds - 1e-9;
    return () => clock.Read(isScaled) >= end;
  }

  // What awaits the task goes on at once when it ends.
  public Task<T> Until<T>(Func<bool> isDone, CancellationToken token, T result) {
    if (token.IsCancellationRequested) return Task.FromCanceled<T>(token);
    var source = new TaskCompletionSource<T>();
    Exception? failure = null;
    bool IsDue() {
      try {
        return token.IsCancellationRequested || isDone();
      } catch (Exception error) {
        return (failure = error) != null;
      }
    }
    When(IsDue, () => _ = failure != null ? source.TrySetException(failure)
        : token.IsCancellationRequested ? source.TrySetCanceled(token) : source.TrySetResult(result));
    return source.Task;
  }

  public Task Until(Func<bool> isDone, CancellationToken token = default) => Until(isDone, token, true);

  // What comes from another thread is dropped, since it would come at another time in each run.
  public override void Post(SendOrPostCallback d, object? state) {
    if (Environment.CurrentManagedThreadId == mainThread) When(() => true, () => d(state));
  }

  public override SynchronizationContext CreateCopy() => this;

  public void Advance() {
    for (int i = 0, count = timers.Count; i < count; i++) {
      Timer timer = timers[i];
      if (timer.IsOver || timer.Frame == World.Now.Clock.Frame || !timer.IsDue()) continue;
      timer.IsOver = true;
      World.Now.Scripts.Guard(null, timer.Call);
    }
    timers.RemoveAll(timer => timer.IsOver);
  }
}
