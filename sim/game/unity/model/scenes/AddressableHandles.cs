using UnityEngine.ResourceManagement.AsyncOperations;

namespace Levelsim {
  // What the handles of one Addressables operation share.
  internal sealed class AddressableOperation {
    private readonly List<(Delegate Handler, Action Call)> handlers = [];

    public readonly TaskCompletionSource<object?> Ended = new();
    public Func<float> Progress = () => 0;
    // Ends it at once, if that can be done.
    public Action? Hurry;
    public Action? Releasing;
    public object? Result;
    public Exception? Error;
    public bool IsDone, IsReleased, ReleasesItself;

    // It ends in the next frame.
    public static AddressableOperation Soon(Func<object?> result, object key) {
      var operation = new AddressableOperation();
      operation.Hurry = () => operation.Finish(result(), $"no addressable asset has the key '{key}'");
      World.Now.Waits.Post(_ => operation.Hurry(), null);
      return operation;
    }

    // No result is a failure.
    public void Finish(object? result, string otherwise) {
      if (IsDone) return;
      (IsDone, Result, Error) = (true, result, result == null ? new InvalidOperationException(otherwise) : null);
      if (Error != null) Debug.LogError(otherwise);
      handlers.ToList().ForEach(each => World.Now.Scripts.Guard(null, each.Call));
      Ended.SetResult(result);
      IsReleased |= ReleasesItself;
    }

    public void Listen(Delegate? handler, Action call) {
      if (IsDone) World.Now.Waits.Post(_ => call(), null);
      else if (handler != null) handlers.Add((handler, call));
    }

    public void Forget(Delegate? handler) => handlers.RemoveAll(each => each.Handler == handler);

    public void Release() {
      (Action? releasing, Releasing, IsReleased) = (Releasing, null, true);
      releasing?.Invoke();
    }
  }
}

namespace UnityEngine.ResourceManagement.AsyncOperations {
  public enum AsyncOperationStatus { None, Succeeded, Failed }

  public readonly record struct AsyncOperationHandle : IEnumerator {
    private readonly AddressableOperation? operation;

    internal AsyncOperationHandle(AddressableOperation? operation) => this.operation = operation;

    internal AddressableOperation Valid => IsValid() ? operation!
        : throw new InvalidOperationException("a script uses an operation's handle that is not valid");

    public bool IsDone => !IsValid() || Valid.IsDone;
    public float PercentComplete => Valid.IsDone ? 1 : Valid.Progress();
    public AsyncOperationStatus Status => !Valid.IsDone ? AsyncOperationStatus.None
        : Valid.Error == null ? AsyncOperationStatus.Succeeded : AsyncOperationStatus.Failed;
    public Exception? OperationException => Valid.Error;
    public object? Result => Valid.Result;
    public Task<object?> Task => Valid.Ended.Task;

    public event Action<AsyncOperationHandle>? Completed {
      add {
        AsyncOperationHandle self = this;
        Valid.Listen(value, () => value?.Invoke(self));
      }
      remove => Valid.Forget(value);
    }

    public bool IsValid() => operation is { IsReleased: false };
    public void Release() => Valid.Release();
    public AsyncOperationHandle<T> Convert<T>() => new(operation);
    public TaskAwaiter<object?> GetAwaiter() => Task.GetAwaiter();
    public override int GetHashCode() => 0;

    public object? WaitForCompletion() {
      Valid.Hurry?.Invoke();
      return Result;
    }

    object? IEnumerator.Current => null;
    bool IEnumerator.MoveNext() => !IsDone;
    void IEnumerator.Reset() { }
  }

  public readonly record struct AsyncOperationHandle<T> : IEnumerator {
    private readonly AsyncOperationHandle plain;

    internal AsyncOperationHandle(AddressableOperation? operation) => plain = new(operation);

    public static implicit operator AsyncOperationHandle(AsyncOperationHandle<T> typed) => typed.plain;

    public bool IsDone => plain.IsDone;
    public float PercentComplete => plain.PercentComplete;
    public AsyncOperationStatus Status => plain.Status;
    public Exception? OperationException => plain.OperationException;
    public T Result => Typed(plain.Result);
    public Task<T> Task => Typed(plain.Task);

    public event Action<AsyncOperationHandle>? CompletedTypeless {
      add => plain.Completed += value; remove =>
        plain.Completed -= value;
    }

    public event Action<AsyncOperationHandle<T>>? Completed {
      add {
        AsyncOperationHandle<T> self = this;
        plain.Valid.Listen(value, () => value?.Invoke(self));
      }
      remove => plain.Valid.Forget(value);
    }

    public bool IsValid() => plain.IsValid();
    public void Release() => plain.Release();
    public T WaitForCompletion() => Typed(plain.WaitForCompletion());
    public TaskAwaiter<T> GetAwaiter() => Task.GetAwaiter();

    private static T Typed(object? result) => result is T typed ? typed : default!;
    private static async Task<T> Typed(Task<object?> result) => Typed(await result);

    object? IEnumerator.Current => null;
    bool IEnumerator.MoveNext() => !IsDone;
    void IEnumerator.Reset() { }
  }
}

namespace UnityEngine.ResourceManagement.ResourceProviders {
  public readonly record struct SceneInstance {
    internal AsyncOperation? Load { get; init; }

    public SceneManagement.Scene Scene => new(Load?.Loads);
    public override int GetHashCode() => Scene.handle;

    public AsyncOperation ActivateAsync() {
      Load!.allowSceneActivation = true;
      return Load;
    }
  }
}
