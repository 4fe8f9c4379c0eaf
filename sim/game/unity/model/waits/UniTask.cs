// The part of UniTask that loading code uses, over Task.

using UnityEngine.ResourceManagement.AsyncOperations;

namespace Cysharp.Threading.Tasks;

public enum PlayerLoopTiming {
  Initialization, EarlyUpdate = 2, FixedUpdate = 4, PreUpdate = 6, Update = 8, LastUpdate,
  PreLateUpdate, PostLateUpdate = 12, LastPostLateUpdate
}
public enum DelayType { DeltaTime, UnscaledDeltaTime, Realtime }
public enum UniTaskStatus { Pending, Succeeded, Faulted, Canceled }

[AsyncMethodBuilder(typeof(UniTaskVoidBuilder))]
public readonly struct UniTaskVoid {
  public void Forget() { }
}

[AsyncMethodBuilder(typeof(UniTaskBuilder))]
public readonly struct UniTask(Task task) {
  public Task AsTask() => World.Now.Waits.Await(task ?? Task.CompletedTask);
  public TaskAwaiter GetAwaiter() => AsTask().GetAwaiter();

  public UniTaskStatus Status => AsTask() switch { { IsCompleted: false } => UniTaskStatus.Pending, { IsCanceled: true } => UniTaskStatus.Canceled, { IsFaulted: true } => UniTaskStatus.Faulted,
    _ => UniTaskStatus.Succeeded,
  };

  // An exception is logged as unhandled, but a cancellation is not.
  public async void Forget() {
    try {
      await this;
    } catch (Exception error) {
      World.Now.Notes.Failure(error);
    }
  }

  public async UniTask<bool> SuppressCancellationThrow() {
    try {
      await this;
      return false;
    } catch (OperationCanceledException) {
      return true;
    }
  }

  public UniTask Preserve() => this;
  public UniTask AttachExternalCancellation(CancellationToken cancellationToken) =>
      new(AsTask().WaitAsync(cancellationToken));
  public UniTask ContinueWith(Action continuationFunction) =>
      ContinueWith(() => { continuationFunction(); return CompletedTask; });

  public async UniTask ContinueWith(Func<UniTask> continuationFunction) {
    await this;
    await continuationFunction();
  }

  public IEnumerator ToCoroutine() {
    while (!AsTask().IsCompleted) yield return null;
    GetAwaiter().GetResult();
  }

  public static UniTask CompletedTask => default;
  public static UniTask<T> FromResult<T>(T value) => new(Task.FromResult(value));
  public static UniTask FromException(Exception ex) => new(Task.FromException(ex));
  public static UniTask Create(Func<UniTask> factory) => factory();
  public static void Void(Func<UniTaskVoid> asyncAction) => asyncAction();
  public static IEnumerator ToCoroutine(Func<UniTask> taskFactory) => taskFactory().ToCoroutine();
  public static UniTask SwitchToMainThread(CancellationToken cancellationToken = default) => default;
  public static UniTask SwitchToThreadPool() => Yield();
  public static UniTask RunOnThreadPool(Action action) => new(MainThread.Run(action));
  public static UniTask<T> RunOnThreadPool<T>(Func<T> func) => new(MainThread.Run(func));

  public static UniTask WaitUntil(Func<bool> predicate, PlayerLoopTiming timing = default,
      CancellationToken cancellationToken = default, bool cancelImmediately = false) =>
      new(World.Now.Waits.Until(predicate, cancellationToken));

  public static UniTask WaitWhile(Func<bool> predicate, PlayerLoopTiming timing = default,
      CancellationToken cancellationToken = default, bool cancelImmediately = false) =>
      WaitUntil(() => !predicate(), timing, cancellationToken);

  public static UniTask Yield(PlayerLoopTiming timing = default, CancellationToken cancellationToken = default) =>
      DelayFrame(1, timing, cancellationToken);
  public static UniTask Yield(CancellationToken cancellationToken) => Yield(default, cancellationToken);
  public static UniTask NextFrame(PlayerLoopTiming timing = default, CancellationToken cancellationToken = default) =>
      Yield(cancellationToken);
  public static UniTask NextFrame(CancellationToken cancellationToken) => Yield(cancellationToken);
  public static UniTask WaitForEndOfFrame(MonoBehaviour? coroutineRunner = null,
      CancellationToken cancellationToken = default) => Yield(cancellationToken);
  public static UniTask WaitForFixedUpdate(CancellationToken cancellationToken = default) =>
      WaitForSeconds(Time.fixedDeltaTime, cancellationToken: cancellationToken);

  public static UniTask DelayFrame(int delayFrameCount, PlayerLoopTiming delayTiming = default,
      CancellationToken cancellationToken = default) =>
      WaitUntil(() => --delayFrameCount <= 0, delayTiming, cancellationToken);

  public static UniTask WaitForSeconds(float duration, bool ignoreTimeScale = false,
      PlayerLoopTiming delayTiming = default, CancellationToken cancellationToken = default) =>
      WaitUntil(Waits.HavePassed(duration, !ignoreTimeScale), delayTiming, cancellationToken);

  public static UniTask Delay(int millisecondsDelay, bool ignoreTimeScale = false,
      PlayerLoopTiming delayTiming = default, CancellationToken cancellationToken = default) =>
      WaitForSeconds(millisecondsDelay / 1000f, ignoreTimeScale, delayTiming, cancellationToken);

  public static UniTask Delay(TimeSpan delayTimeSpan, bool ignoreTimeScale = false,
      PlayerLoopTiming delayTiming = default, CancellationToken cancellationToken = default) =>
      WaitForSeconds((float)delayTimeSpan.TotalSeconds, ignoreTimeScale, delayTiming, cancellationToken);

  public static UniTask Delay(int millisecondsDelay, DelayType delayType, PlayerLoopTiming delayTiming = default,
      CancellationToken cancellationToken = default) =>
      Delay(millisecondsDelay, delayType != DelayType.DeltaTime, delayTiming, cancellationToken);

  public static UniTask Delay(TimeSpan delayTimeSpan, DelayType delayType, PlayerLoopTiming delayTiming = default,
      CancellationToken cancellationToken = default) =>
      Delay(delayTimeSpan, delayType != DelayType.DeltaTime, delayTiming, cancellationToken);

  public static UniTask WhenAll(params UniTask[] tasks) => WhenAll(tasks.AsEnumerable());
  public static UniTask WhenAll(IEnumerable<UniTask> tasks) => new(Task.WhenAll(tasks.Select(each => each.AsTask())));
  public static UniTask<T[]> WhenAll<T>(IEnumerable<UniTask<T>> tasks) =>
      new(Task.WhenAll(tasks.Select(each => each.AsTask())));

  public static async UniTask<int> WhenAny(params UniTask[] tasks) {
    Task[] all = [.. tasks.Select(each => each.AsTask())];
    return Array.IndexOf(all, await Task.WhenAny(all));
  }
}

[AsyncMethodBuilder(typeof(UniTaskBuilder<>))]
public readonly struct UniTask<T>(Task<T> task) {
  public Task<T> AsTask() => World.Now.Waits.Await(task ?? Task.FromResult(default(T)!));
  public UniTask AsUniTask() => new(AsTask());
  public TaskAwaiter<T> GetAwaiter() => AsTask().GetAwaiter();
  public UniTaskStatus Status => AsUniTask().Status;
  public void Forget() => AsUniTask().Forget();
  public UniTask<T> AttachExternalCancellation(CancellationToken cancellationToken) =>
      new(AsTask().WaitAsync(cancellationToken));
  public async UniTask ContinueWith(Action<T> continuationFunction) => continuationFunction(await this);
  public static implicit operator UniTask(UniTask<T> self) => self.AsUniTask();
}

public class UniTaskCompletionSource<T> {
  private readonly TaskCompletionSource<T> source = new();

  public UniTask<T> Task => new(source.Task);
  public bool TrySetResult(T result) => source.TrySetResult(result);
  public bool TrySetCanceled(CancellationToken cancellationToken = default) => source.TrySetCanceled(cancellationToken);
  public bool TrySetException(Exception exception) => source.TrySetException(exception);
}

public class UniTaskCompletionSource : UniTaskCompletionSource<bool> {
  public new UniTask Task => base.Task;
  public bool TrySetResult() => TrySetResult(true);
}

public static class Progress {
  private sealed class Reporter<T>(Action<T> handler) : IProgress<T> {
    public void Report(T value) => handler(value);
  }

  public static IProgress<T> Create<T>(Action<T> handler) => new Reporter<T>(handler);
}

public static class UniTaskExtensions {
  private sealed class Lifetime : MonoBehaviour;

  public static CancellationToken GetCancellationTokenOnDestroy(this GameObject gameObject) =>
      (gameObject.Find<Lifetime>() ?? gameObject.AddComponent<Lifetime>()).destroyCancellationToken;

  public static CancellationToken GetCancellationTokenOnDestroy(this Component component) =>
      (component as MonoBehaviour)?.destroyCancellationToken ?? component.gameObject.GetCancellationTokenOnDestroy();

  public static UniTask AsUniTask(this Task task) => new(task);
  public static UniTask<T> AsUniTask<T>(this Task<T> task) => new(task);
  public static TaskAwaiter GetAwaiter(this IEnumerable<UniTask> tasks) => UniTask.WhenAll(tasks).GetAwaiter();
  public static TaskAwaiter GetAwaiter(this IEnumerator enumerator) => enumerator.ToUniTask().GetAwaiter();
  public static UniTask WithCancellation(this AsyncOperation operation, CancellationToken cancellationToken) =>
      operation.ToUniTask(cancellationToken: cancellationToken);
  public static UniTask<T> WithCancellation<T>(this AsyncOperationHandle<T> handle,
      CancellationToken cancellationToken) => handle.ToUniTask(cancellationToken: cancellationToken);
  public static UniTask WithCancellation(this DG.Tweening.Tween tween, CancellationToken cancellationToken) =>
      tween.ToUniTask(cancellationToken);
  public static UniTask ToUniTask(this DG.Tweening.Tween tween, CancellationToken cancellationToken = default) =>
      UniTask.WaitWhile(() => tween.IsAwaited, default, cancellationToken);
  public static TaskAwaiter GetAwaiter(this DG.Tweening.Tween tween) => tween.ToUniTask().GetAwaiter();

  public static UniTask ToUniTask(this IEnumerator enumerator, PlayerLoopTiming timing = default,
      CancellationToken cancellationToken = default) {
    Coroutine running = World.Now.Coroutines.Start(null, enumerator, "");
    return running.IsOver ? default : UniTask.WaitUntil(() => running.IsOver, timing, cancellationToken);
  }

  public static UniTask ToUniTask(this AsyncOperation asyncOperation, IProgress<float>? progress = null,
      PlayerLoopTiming timing = default, CancellationToken cancellationToken = default) =>
      Watch(() => asyncOperation.isDone, () => progress?.Report(asyncOperation.progress), cancellationToken);

  public static async UniTask<T> ToUniTask<T>(this AsyncOperationHandle<T> handle, IProgress<float>? progress = null,
      PlayerLoopTiming timing = default, CancellationToken cancellationToken = default) {
    await Watch(() => handle.IsDone, () => progress?.Report(handle.PercentComplete), cancellationToken);
    return !handle.IsValid() ? default! : handle.OperationException is { } error ? throw error : handle.Result;
  }

  private static UniTask Watch(Func<bool> isDone, Action report, CancellationToken token) =>
      isDone() ? default : UniTask.WaitUntil(() => {
        if (!isDone()) report();
        return isDone();
      }, default, token);
}
