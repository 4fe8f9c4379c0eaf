using UnityEngine.SceneManagement;

namespace UnityEngine {
  public class AsyncOperation : YieldInstruction {
    internal readonly TaskCompletionSource Ended = new();
    // The scene that it loads, if it is a load. Other operations need no reading.
    internal SceneCopy? Loads;
    internal Action? Effect;
    internal string Where = "";
    // The read takes the frames from `Began` to `Ends`, which levelsim gives in answer to its start.
    internal long? Began, Ends;
    internal bool IsRead, IsForced, MayFail, HasFailed;
    private Action<AsyncOperation>? handlers;

    public bool isDone { get; private set; }
    public bool allowSceneActivation { get; set; } = true;
    public int priority { get; set; }

    public float progress => isDone ? 1 : IsRead ? 0.9f
        : Ends == null ? 0 : 0.9f * (World.Now.Clock.Frame - Began!.Value) / (Ends.Value - Began.Value + 1);

    public event Action<AsyncOperation>? completed {
      add {
        if (isDone) value?.Invoke(this);
        else handlers += value;
      }
      remove => handlers -= value;
    }

    internal void Finish() {
      Effect?.Invoke();
      isDone = true;
      World.Now.Scripts.Guard(null, () => handlers?.Invoke(this));
      Ended.SetResult();
    }
  }
}

namespace Levelsim {
  // Unity's one queue of loads and unloads. They end in order, so a load that is held stops all behind it.
  internal sealed class LoadQueue {
    private readonly List<AsyncOperation> queue = [];

    public T Add<T>(T operation) where T : AsyncOperation {
      queue.Add(operation);
      if (queue.Count == 1 && !operation.IsForced) Begin(operation);
      return operation;
    }

    // A load that `blocks` ends in the next frame, and pushes all before it to their ends.
    public AsyncOperation Load(AssetFile file, LoadSceneMode mode, bool blocks, bool mayFail = false) {
      SceneCopy scene = World.Now.Scenes.Open(file);
      var load = new AsyncOperation { Loads = scene, Where = Lines.Here(), IsForced = blocks, MayFail = mayFail };
      load.Effect = () => {
        if (load.HasFailed) World.Now.Scenes.All.Remove(scene);
        else World.Now.Scenes.Activate(scene, mode);
      };
      if (blocks) queue.ForEach(earlier => earlier.IsForced = true);
      return Add(load);
    }

    public void Plan(int handle, long frames, bool fails) {
      if (queue.Find(each => each.Loads?.Handle == handle) is { } load)
        (load.Ends, load.HasFailed) = (load.Began + frames, fails);
    }

    private static void Begin(AsyncOperation operation) {
      operation.Began = World.Now.Clock.Frame;
      if (operation.Loads is { } scene) Tell("load_began", scene, operation);
      else operation.Ends = operation.Began + 1 + World.Now.Seed % 3;
    }

    private static void Tell(string kind, SceneCopy scene, AsyncOperation load) {
      HashSet<AssetFile> present = [.. World.Now.Scenes.All.Where(each => each.State == SceneCopy.Stage.Loaded)
          .SelectMany(each => each.File?.Needs.Skip(1) ?? [])];
      World.Now.Notes.Add(kind, isUrgent: true, ("id", scene.Handle), ("name", scene.File!.Path), ("where", load.Where),
          ("may_fail", load.MayFail),
          ("bytes", scene.File.Needs.Where(file => !present.Contains(file)).Sum(file => file.Bytes)));
    }

    public void Advance() {
      // What these ask for waits for the next frame.
      for (int left = queue.Count; left > 0; left--) {
        AsyncOperation first = queue[0];
        if (first.Began == null && !first.IsForced) Begin(first);
        bool isDue = first.Ends <= World.Now.Clock.Frame;
        if (!isDue && !first.IsForced) return;
        if (!first.IsRead && first.Loads is { } scene) {
          if (first.Began == null) Tell("blocking_load", scene, first);
          else World.Now.Notes.Add("load_ended", isUrgent: false, ("id", scene.Handle), ("failed", first.HasFailed),
              ("blocked", !isDue));
        }
        first.IsRead = true;
        if (!first.allowSceneActivation && !first.IsForced && !first.HasFailed) return;
        queue.RemoveAt(0);
        first.Finish();
      }
    }
  }
}
