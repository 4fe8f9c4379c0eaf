// The part of Unity's API that a streaming script uses, on top of levelsim. It is not Unity's code.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace UnityEngine {

  public static class Time {
    public static float time { get; internal set; }
  }

  public abstract class CustomYieldInstruction {
    public abstract bool keepWaiting { get; }
  }

  public class WaitUntil : CustomYieldInstruction {
    readonly Func<bool> predicate;
    public WaitUntil(Func<bool> predicate) { this.predicate = predicate; }
    public override bool keepWaiting => !predicate();
  }

  public class WaitForSeconds : WaitUntil {
    public WaitForSeconds(float seconds) : base(After(Time.time + seconds)) { }
    static Func<bool> After(float end) => () => Time.time >= end;
  }

  public class AsyncOperation : CustomYieldInstruction {
    public bool allowSceneActivation = true;
    public float progress { get; internal set; }
    public bool isDone => progress >= 1;
    public override bool keepWaiting => !isDone;
  }

  // Each subclass gets one instance, whose Start and Update are called if it has them.
  public abstract class MonoBehaviour {
    public void StartCoroutine(IEnumerator routine) => Levelsim.Driver.Start(routine);
  }

  namespace SceneManagement {

    public enum LoadSceneMode { Additive }

    public static class SceneManager {
      public static AsyncOperation LoadSceneAsync(string name, LoadSceneMode mode) =>
          Levelsim.Driver.Begin(name, Levelsim.Driver.Load);
      public static AsyncOperation UnloadSceneAsync(string name) => Levelsim.Driver.Begin(name, Levelsim.Driver.Unload);
    }

  }
}

// What a game would work out from its own triggers.
public static class Zones {
  public static readonly string[] Names =
      Enumerable.Range(0, Levelsim.Host.SceneCount()).Select(Levelsim.Host.SceneName).ToArray();
  internal static readonly Dictionary<string, int> Ids =
      Enumerable.Range(0, Names.Length).ToDictionary(id => Names[id]);

  // The zone's distance from the nearest player. It is zero if the rest of the game needs the zone, as at boot.
  public static float Distance(string zone) => (float)Levelsim.Host.Distance(Ids[zone]);
}

namespace Levelsim {

  enum SceneState { Unloaded, Loading, Loaded, Activating, Active, Deactivating, Failed }

  // mono_driver.c defines these functions.
  static class Host {
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern int SceneCount();
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern string SceneName(int scene);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern SceneState State(int scene);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern double Distance(int scene);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Read(int scene, int hold);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Activate(int scene);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Unload(int scene);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Fail(string message);
  }

  // The player loop. mono_driver.c calls Frame.
  static class Driver {
    static readonly List<IEnumerator> coroutines = new List<IEnumerator>();
    static readonly List<Action> updates = new List<Action>();
    static bool started;

    static void Frame(long nanoseconds) {
      Time.time = nanoseconds / 1e9f;
      try {
        RunScripts();
      } catch (Exception exception) {
        Host.Fail(exception.ToString());
      }
    }

    static void RunScripts() {
      if (!started) StartBehaviours();
      foreach (Action update in updates) update();
      for (int i = 0; i < coroutines.Count; ++i) {
        if (!Resume(coroutines[i])) coroutines.RemoveAt(i--);
      }
    }

    static void StartBehaviours() {
      const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
      started = true;
      foreach (Type type in typeof(Driver).Assembly.GetTypes()) {
        if (type.IsAbstract || !type.IsSubclassOf(typeof(MonoBehaviour))) continue;
        object behaviour = Activator.CreateInstance(type);
        Func<string, Action> method = name => type.GetMethod(name, any) == null
            ? null : (Action)Delegate.CreateDelegate(typeof(Action), behaviour, type.GetMethod(name, any));
        method("Start")?.Invoke();
        if (method("Update") != null) updates.Add(method("Update"));
      }
    }

    // Returns false once the coroutine has ended.
    static bool Resume(IEnumerator routine) {
      if ((routine.Current as CustomYieldInstruction)?.keepWaiting == true) return true;
      if (routine.Current is IEnumerator && Resume((IEnumerator)routine.Current)) return true;
      return routine.MoveNext();
    }

    internal static void Start(IEnumerator routine) {
      if (routine.MoveNext()) coroutines.Add(routine);
    }

    // The load begins later in the frame, by when the caller has set allowSceneActivation.
    internal static AsyncOperation Begin(string name, Func<int, AsyncOperation, IEnumerator> steps) {
      var operation = new AsyncOperation();
      coroutines.Add(steps(Zones.Ids[name], operation));
      return operation;
    }

    internal static IEnumerator Load(int scene, AsyncOperation operation) {
      do {
        Host.Read(scene, operation.allowSceneActivation ? 0 : 1);
        yield return new WaitUntil(() => Host.State(scene) != SceneState.Loading);
      } while (Host.State(scene) == SceneState.Unloaded);  // the read failed
      operation.progress = 0.9f;
      while (!operation.allowSceneActivation) yield return null;
      while (Host.State(scene) != SceneState.Active) {
        Host.Activate(scene);
        yield return null;
      }
      operation.progress = 1;
    }

    internal static IEnumerator Unload(int scene, AsyncOperation operation) {
      Host.Unload(scene);
      yield return new WaitUntil(() => Host.State(scene) == SceneState.Unloaded);
      operation.progress = 1;
    }
  }

}
