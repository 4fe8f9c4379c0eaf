using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AddressableAssets;

// Each public coroutine checks one of Unity's rules. It throws if the model breaks it.
public partial class Rules : MonoBehaviour {
  static readonly List<string> log = new();

  public Probe prefab;
  public Settings settings;
  public RuntimeAnimatorController fader;
  public AssetReference far;
  public bool isDone;

  static IEnumerable<System.Reflection.MethodInfo> All =>
    typeof(Rules).GetMethods()
        .Where(method => method.DeclaringType == typeof(Rules) && method.ReturnType == typeof(IEnumerator));

  public int Count => All.Count();

  public static void Log(object what) => log.Add($"{what}");

  public void Run(int number) => StartCoroutine(RunToEnd((IEnumerator)All.ElementAt(number).Invoke(this, null)));

  void Awake() => DontDestroyOnLoad(gameObject);

  IEnumerator RunToEnd(IEnumerator rule) {
    yield return rule;
    isDone = true;
  }

  static void Expect(object found, object wanted) {
    if ($"{found}" != $"{wanted}") throw new Exception($"expected '{wanted}', and found '{found}'");
  }

  static void ExpectLog(string wanted) {
    Expect(string.Join(" ", log), wanted);
    log.Clear();
  }

  static void ExpectThrow<T>(Action call) where T : Exception {
    try {
      call();
    } catch (T) {
      return;
    }
    throw new Exception($"expected a {typeof(T).Name}");
  }

  // One that has started.
  IEnumerator NewProbe(Action<Probe> take) {
    take(new GameObject().AddComponent<Probe>());
    yield return null;
    log.Clear();
  }
}
