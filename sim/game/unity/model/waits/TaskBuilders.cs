using Cysharp.Threading.Tasks;

namespace Levelsim;

// Builds the async methods of a type that wraps a Task. C# does not look for a builder's methods in its base.
public class TaskWrapperBuilder<TResult> {
  private AsyncTaskMethodBuilder<TResult> builder = AsyncTaskMethodBuilder<TResult>.Create();

  protected Task<TResult> Inner => builder.Task;
  protected void Finish(TResult result) => builder.SetResult(result);

  internal void Begin<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => builder.Start(ref machine);

  // An exception that nothing awaits is unhandled.
  internal void Fail(Exception error) {
    builder.SetException(error);
    World.Now.Waits.After(1, isScaled: false, () => {
      if (!World.Now.Waits.Awaited.Contains(Inner)) World.Now.Notes.Failure(error);
    });
  }

  internal void Await<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine) where TAwaiter : INotifyCompletion
      where TMachine : IAsyncStateMachine =>
      builder.AwaitOnCompleted(ref awaiter, ref machine);
}

public sealed class AwaitableBuilder : TaskWrapperBuilder<bool> {
  public static AwaitableBuilder Create() => new();
  public Awaitable Task => new(Inner);
  public void SetResult() => Finish(true);
  public void SetException(Exception error) => Fail(error);
  public void SetStateMachine(IAsyncStateMachine machine) { }
  public void Start<M>(ref M machine) where M : IAsyncStateMachine => Begin(ref machine);
  public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
  public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
}

public sealed class AwaitableBuilder<T> : TaskWrapperBuilder<T> {
  public static AwaitableBuilder<T> Create() => new();
  public Awaitable<T> Task => new(Inner);
  public void SetResult(T result) => Finish(result);
  public void SetException(Exception error) => Fail(error);
  public void SetStateMachine(IAsyncStateMachine machine) { }
  public void Start<M>(ref M machine) where M : IAsyncStateMachine => Begin(ref machine);
  public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
  public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
}

public sealed class UniTaskBuilder : TaskWrapperBuilder<bool> {
  public static UniTaskBuilder Create() => new();
  public UniTask Task => new(Inner);
  public void SetResult() => Finish(true);
  public void SetException(Exception error) => Fail(error);
  public void SetStateMachine(IAsyncStateMachine machine) { }
  public void Start<M>(ref M machine) where M : IAsyncStateMachine => Begin(ref machine);
  public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
  public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
}

public sealed class UniTaskBuilder<T> : TaskWrapperBuilder<T> {
  public static UniTaskBuilder<T> Create() => new();
  public UniTask<T> Task => new(Inner);
  public void SetResult(T result) => Finish(result);
  public void SetException(Exception error) => Fail(error);
  public void SetStateMachine(IAsyncStateMachine machine) { }
  public void Start<M>(ref M machine) where M : IAsyncStateMachine => Begin(ref machine);
  public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
  public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
}

public sealed class UniTaskVoidBuilder : TaskWrapperBuilder<bool> {
  public static UniTaskVoidBuilder Create() => new();
  public UniTaskVoid Task => default;
  public void SetResult() => Finish(true);
  public void SetException(Exception error) => UniTask.FromException(error).Forget();
  public void SetStateMachine(IAsyncStateMachine machine) { }
  public void Start<M>(ref M machine) where M : IAsyncStateMachine => Begin(ref machine);
  public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
  public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion
      where M : IAsyncStateMachine => Await(ref awaiter, ref machine);
}
