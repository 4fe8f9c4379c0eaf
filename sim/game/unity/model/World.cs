global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Linq;
global using System.Reflection;
global using System.Runtime.CompilerServices;
global using System.Threading;
global using System.Threading.Tasks;
global using Levelsim;
global using UnityEngine;
global using UnityEngine.Events;
global using Object = UnityEngine.Object;
using UnityEngine.SceneManagement;

namespace Levelsim;

// All that one run of a game changes. Nothing else in the model may keep state from run to run.
internal sealed class World {
  public static Project Project { get; set; } = null!;
  public static World Now { get; private set; } = null!;

  public readonly Notes Notes = new();
  public readonly Doubts Doubts = new();
  public readonly Clock Clock = new();
  public readonly Scripts Scripts = new();
  public readonly Coroutines Coroutines = new();
  public readonly Waits Waits = new();
  public readonly Scenes Scenes = new();
  public readonly LoadQueue Loads = new();
  public readonly Assets Assets = new();
  public readonly Simulation Physics = new();
  public readonly Keys Keys = new();
  public readonly Display Display = new();
  public readonly PlayerBody Player = new();
  public readonly List<IAnimated> Animated = [];
  public readonly Dictionary<string, object> Preferences = [];
  public System.Random Random = new(0), DotNetSeeds = new(0);
  public int Seed, LastId;

  private readonly Dictionary<Type, object> parts = [];

  // The state of a library that few games use.
  public T Part<T>() where T : new() =>
      (T)(parts.TryGetValue(typeof(T), out object? part) ? part : parts[typeof(T)] = new T());

  public static void Begin(int seed, int rate) {
    Statics.Run++;
    Now = new World { Seed = seed, Random = new(seed), DotNetSeeds = new(seed) };
    Now.Clock.FrameTime = 1.0 / rate;
    SynchronizationContext.SetSynchronizationContext(Now.Waits);
  }

  public void RunFrame() {
    Clock.BeginFrame();
    Keys.BeginFrame();
    if (Clock.Frame == 0) Boot();
    Loads.Advance();
    Scripts.StartNew();
    while (Clock.BeginFixedStep()) {
      Scripts.Call(Phase.FixedUpdate);
      Physics.Step();
      Coroutines.Resume(Phase.FixedUpdate);
      Scripts.DestroyDoomed();
      Scripts.StartNew();
    }
    Display.DeliverClick();
    Scripts.Call(Phase.Update);
    Coroutines.Resume(Phase.Update);
    Waits.Advance();
    Scripts.StartNew();
    for (int i = 0; i < Animated.Count; i++) Animated[i].Advance();
    Scripts.Call(Phase.LateUpdate);
    Scripts.DestroyDoomed();
    Coroutines.Resume(Phase.LateUpdate);
  }

  private void Boot() {
    Assets.Preload();
    foreach (MethodInfo method in Project.StartUpMethods(before: true)) Scripts.Invoke(method, null);
    Scenes.Activate(Scenes.Open(Project.Files[0]), LoadSceneMode.Single);
    foreach (MethodInfo method in Project.StartUpMethods(before: false)) Scripts.Invoke(method, null);
  }
}

// The compiled scripts start their statics afresh when this changes.
public static class Statics {
  public static int Run { get; internal set; }
}
