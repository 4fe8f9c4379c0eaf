// Unity's Awaitable, over Task. Everything is on one thread, so what awaits a task goes on as soon as it ends.

namespace UnityEngine {
  [AsyncMethodBuilder(typeof(AwaitableBuilder))]
  public class Awaitable(Task task) : IEnumerator {
    public bool IsCompleted => task.IsCompleted;
    public TaskAwaiter GetAwaiter() => World.Now.Waits.Await(task).GetAwaiter();

    object? IEnumerator.Current => null;
    bool IEnumerator.MoveNext() => !IsCompleted;
    void IEnumerator.Reset() { }

    private static Awaitable Until(Func<bool> isDone, CancellationToken token) =>
        new(World.Now.Waits.Until(isDone, token));

    public static Awaitable NextFrameAsync(CancellationToken cancellationToken = default) =>
        Until(() => true, cancellationToken);
    public static Awaitable EndOfFrameAsync(CancellationToken cancellationToken = default) =>
        NextFrameAsync(cancellationToken);
    public static Awaitable FixedUpdateAsync(CancellationToken cancellationToken = default) =>
        WaitForSecondsAsync(Time.fixedDeltaTime, cancellationToken);
    public static Awaitable WaitForSecondsAsync(float seconds, CancellationToken cancellationToken = default) =>
        Until(Waits.HavePassed(seconds, isScaled: true), cancellationToken);
    public static Awaitable FromAsyncOperation(AsyncOperation op, CancellationToken cancellationToken = default) =>
        new(op.Ended.Task.WaitAsync(cancellationToken));
    public static Awaitable MainThreadAsync() => new(Task.CompletedTask);
    public static Awaitable BackgroundThreadAsync() => NextFrameAsync();
  }

  [AsyncMethodBuilder(typeof(AwaitableBuilder<>))]
  public class Awaitable<T>(Task<T> task) {
    public TaskAwaiter<T> GetAwaiter() => World.Now.Waits.Await(task).GetAwaiter();
  }

  public class AwaitableCompletionSource {
    private TaskCompletionSource source = new();

    public Awaitable Awaitable => new(source.Task);
    public void SetResult() => source.SetResult();
    public bool TrySetResult() => source.TrySetResult();
    public void SetCanceled() => source.SetCanceled();
    public bool TrySetCanceled() => source.TrySetCanceled();
    public void SetException(Exception exception) => source.SetException(exception);
    public void Reset() => source = new();
  }

  public class AwaitableCompletionSource<T> {
    private TaskCompletionSource<T> source = new();

    public Awaitable<T> Awaitable => new(source.Task);
    public void SetResult(T value) => source.SetResult(value);
    public bool TrySetResult(T value) => source.TrySetResult(value);
    public void SetCanceled() => source.SetCanceled();
    public bool TrySetCanceled() => source.TrySetCanceled();
    public void SetException(Exception exception) => source.SetException(exception);
    public void Reset() => source = new();
  }
}

// In no namespace, so that a game's own method of this name comes first.
public static class LevelsimAwaitExtensions {
  public static TaskAwaiter GetAwaiter<T>(this T operation) where T : AsyncOperation =>
      operation.Ended.Task.GetAwaiter();
}
