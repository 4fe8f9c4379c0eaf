// What the compiler puts in the place of .NET's threads and clocks.

namespace Levelsim {
  // Work for other threads is done at once, and delays follow the simulated clock.
  public static class MainThread {
    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken = default) =>
        Delay(TimeSpan.FromMilliseconds(millisecondsDelay), cancellationToken);

    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken = default) =>
        delay == TimeSpan.Zero ? Task.CompletedTask
        : World.Now.Waits.Until(Waits.HavePassed(delay < TimeSpan.Zero ? double.MaxValue : delay.TotalSeconds,
            isScaled: false), cancellationToken);

    public static async Task Run(Action action, CancellationToken cancellationToken = default) =>
        await Run(() => { action(); return true; }, cancellationToken);
    public static async Task Run(Func<Task> function, CancellationToken cancellationToken = default) =>
        await function();
    public static async Task<T> Run<T>(Func<Task<T>> function, CancellationToken cancellationToken = default) =>
        await function();
    public static async Task<T> Run<T>(Func<T> function, CancellationToken cancellationToken = default) =>
        await Task.FromResult(function());

    public static bool Queue(WaitCallback callBack, object? state = null) {
      World.Now.Waits.Post(callBack.Invoke, state);
      return true;
    }

    public static void Sleep(int millisecondsTimeout) => Sleep(TimeSpan.FromMilliseconds(millisecondsTimeout));

    public static void Sleep(TimeSpan timeout) {
      World.Now.Clock.Real += Math.Max(timeout.TotalSeconds, 0);
      if (World.Now.Notes.Slept(timeout) > TimeSpan.FromMinutes(1))
        throw new PlatformNotSupportedException("a loop that sleeps needs a thread of its own");
    }

    public static T Finished<T>(T task) where T : Task {
      ((IAsyncResult)task).AsyncWaitHandle.WaitOne();
      return task;
    }

    public static CancellationTokenSource CancelledAfter(int millisecondsDelay) =>
        CancelledAfter(TimeSpan.FromMilliseconds(millisecondsDelay));

    public static CancellationTokenSource CancelledAfter(TimeSpan delay) {
      var source = new CancellationTokenSource();
      source.CancelAfterSimulated(delay);
      return source;
    }
  }

  public static class Surroundings {
    // Each look takes a moment, so that a loop which works until its time is up comes to an end.
    internal static double Elapsed => World.Now.Clock.Real + ++World.Now.Notes.LooksAtClock * 1e-6;

    public static DateTime Now => new DateTime(2024, 1, 1, 12, 0, 0, DateTimeKind.Utc).AddSeconds(Elapsed);
    public static DateTimeOffset NowWithOffset => Now;
    public static int TickCount => (int)(Elapsed * 1000);

    public static int NextSeed() => World.Now.DotNetSeeds.Next();
    public static Guid NewGuid() => new(NextSeed(), 0, 0, BitConverter.GetBytes(World.Now.DotNetSeeds.NextInt64()));
    public static void Exit(int exitCode) => Application.Quit();
    public static void Collect(params object[] options) { }
  }

  public class Stopwatch {
    private double before, since;

    public static long Frequency => TimeSpan.TicksPerSecond;
    public bool IsRunning { get; private set; }
    public TimeSpan Elapsed => TimeSpan.FromSeconds(before + (IsRunning ? Surroundings.Elapsed - since : 0));
    public long ElapsedMilliseconds => (long)Elapsed.TotalMilliseconds;
    public long ElapsedTicks => Elapsed.Ticks;

    public static long GetTimestamp() => (long)(Surroundings.Elapsed * Frequency);
    public static Stopwatch StartNew() => new() { IsRunning = true, since = Surroundings.Elapsed };
    public void Start() => (before, since, IsRunning) = (Elapsed.TotalSeconds, Surroundings.Elapsed, true);
    public void Stop() => (before, IsRunning) = (Elapsed.TotalSeconds, false);
    public void Reset() => (before, IsRunning) = (0, false);
    public void Restart() => (before, since, IsRunning) = (0, Surroundings.Elapsed, true);
  }
}

// In no namespace, so that every script sees them.
public static class LevelsimMainThreadExtensions {
  public static T StayOnMainThread<T>(this T task, bool continueOnCapturedContext) where T : Task => task;

  public static Task ContinueOnMainThread<T>(this T task, Action<T> next, params object[] options) where T : Task =>
      task.ContinueOnMainThread(done => { next(done); return true; }, options);

  public static Task<TResult> ContinueOnMainThread<T, TResult>(this T task, Func<T, TResult> next,
      params object[] options) where T : Task =>
      task.ContinueWith(_ => next(task), default, options.OfType<TaskContinuationOptions>().FirstOrDefault(),
          TaskScheduler.FromCurrentSynchronizationContext());

  public static void CancelAfterSimulated(this CancellationTokenSource source, int millisecondsDelay) =>
      source.CancelAfterSimulated(TimeSpan.FromMilliseconds(millisecondsDelay));

  public static void CancelAfterSimulated(this CancellationTokenSource source, TimeSpan delay) =>
      World.Now.Waits.After(delay.TotalSeconds, isScaled: false, () => {
        try {
          if (delay >= TimeSpan.Zero) source.Cancel();
        } catch (ObjectDisposedException) {
          // Disposing of a source stops its timer.
        }
      });

  public static int GetRepeatableHashCode(this string text) =>
      text.Aggregate(unchecked((int)2166136261), (hash, letter) => (hash ^ letter) * 16777619);
}
