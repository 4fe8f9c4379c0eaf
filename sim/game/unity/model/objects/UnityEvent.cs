namespace UnityEngine.Events;

public delegate void UnityAction();
public delegate void UnityAction<in T0>(T0 arg0);
public delegate void UnityAction<in T0, in T1>(T0 arg0, T1 arg1);
public delegate void UnityAction<in T0, in T1, in T2>(T0 arg0, T1 arg1, T2 arg2);

// A call that was set in the inspector.
[Serializable]
internal sealed class PersistentCall {
  [Serializable]
  public sealed class Arguments {
    public Object? m_ObjectArgument;
    public int m_IntArgument;
    public float m_FloatArgument;
    public string m_StringArgument = "";
    public bool m_BoolArgument;
  }

  public Object? m_Target;
  public string m_MethodName = "";
  public int m_Mode, m_CallState;
  public Arguments m_Arguments = new();

  public void Invoke(object?[] given) {
    if (!m_Target || m_CallState == 0) return;
    object?[] arguments = m_Mode switch {
      0 => given,
      1 => [],
      2 => [m_Arguments.m_ObjectArgument],
      3 => [m_Arguments.m_IntArgument],
      4 => [m_Arguments.m_FloatArgument],
      5 => [m_Arguments.m_StringArgument],
      _ => [m_Arguments.m_BoolArgument],
    };
    MethodInfo? method = m_Target!.GetType()
        .GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).FirstOrDefault(each =>
        each.Name == m_MethodName && each.GetParameters().Length == arguments.Length
        && each.GetParameters().Zip(arguments)
        .All(pair => pair.Second == null || pair.First.ParameterType.IsInstanceOfType(pair.Second)));
    if (method == null) StandIns.Touch(m_Target, $"a saved call of {m_MethodName}");
    (Object? outer, World.Now.Scripts.Current) = (World.Now.Scripts.Current, m_Target);
    method?.Invoke(m_Target, BindingFlags.DoNotWrapExceptions, null, arguments, null);
    World.Now.Scripts.Current = outer;
  }
}

[Serializable]
internal sealed class PersistentCalls {
  public List<PersistentCall> m_Calls = [];
}

[Serializable]
public abstract class UnityEventBase {
  [SerializeField] internal PersistentCalls m_PersistentCalls = new();
  private protected Delegate[] listeners = [];

  public int GetPersistentEventCount() => m_PersistentCalls.m_Calls.Count;
  public void RemoveAllListeners() => listeners = [];

  private protected void Add(Delegate? call) => listeners = call == null ? listeners : [.. listeners, call];
  private protected void Remove(Delegate? call) => listeners = [.. listeners.Where(each => each != call)];

  // Unity skips a listener whose script has been destroyed.
  private protected void Invoke<T>(Action<T> call, params object?[] arguments) where T : Delegate {
    Delegate[] present = listeners;
    foreach (PersistentCall saved in m_PersistentCalls.m_Calls) saved.Invoke(arguments);
    foreach (Delegate listener in present.Where(each => each.Target is not Object { IsDestroyed: true }))
      call((T)listener);
  }
}

[Serializable]
public class UnityEvent : UnityEventBase {
  public void AddListener(UnityAction call) => Add(call);
  public void RemoveListener(UnityAction call) => Remove(call);
  public void Invoke() => Invoke<UnityAction>(call => call());
}

[Serializable]
public class UnityEvent<T0> : UnityEventBase {
  public void AddListener(UnityAction<T0> call) => Add(call);
  public void RemoveListener(UnityAction<T0> call) => Remove(call);
  public void Invoke(T0 arg0) => Invoke<UnityAction<T0>>(call => call(arg0), [arg0]);
}

[Serializable]
public class UnityEvent<T0, T1> : UnityEventBase {
  public void AddListener(UnityAction<T0, T1> call) => Add(call);
  public void RemoveListener(UnityAction<T0, T1> call) => Remove(call);
  public void Invoke(T0 arg0, T1 arg1) => Invoke<UnityAction<T0, T1>>(call => call(arg0, arg1), arg0, arg1);
}

[Serializable]
public class UnityEvent<T0, T1, T2> : UnityEventBase {
  public void AddListener(UnityAction<T0, T1, T2> call) => Add(call);
  public void RemoveListener(UnityAction<T0, T1, T2> call) => Remove(call);
  public void Invoke(T0 arg0, T1 arg1, T2 arg2) =>
      Invoke<UnityAction<T0, T1, T2>>(call => call(arg0, arg1, arg2), arg0, arg1, arg2);
}
