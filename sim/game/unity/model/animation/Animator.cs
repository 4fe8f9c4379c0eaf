namespace UnityEngine;

public class RuntimeAnimatorController : Object;
public enum AnimatorUpdateMode { Normal, AnimatePhysics, UnscaledTime, Fixed = 1 }

public abstract class StateMachineBehaviour : ScriptableObject {
  public virtual void OnStateEnter(Animator animator, AnimatorStateInfo stateInfo, int layerIndex) { }
  public virtual void OnStateUpdate(Animator animator, AnimatorStateInfo stateInfo, int layerIndex) { }
  public virtual void OnStateExit(Animator animator, AnimatorStateInfo stateInfo, int layerIndex) { }
}

public readonly struct AnimatorStateInfo {
  private readonly Controller.State? state;

  internal AnimatorStateInfo(Controller.State? state, float played) =>
      (this.state, normalizedTime) = (state, played / (state?.Clip.Length ?? 1));

  public float normalizedTime { get; }
  public float length => state == null ? 0 : state.Clip.Length / Math.Max(Math.Abs(state.Speed), 1e-3f);
  public float speed => state?.Speed ?? 1;
  public bool loop => state?.Clip.Loops ?? false;
  public int shortNameHash => Animator.StringToHash(state?.Name ?? "");
  public bool IsName(string name) => state != null && (name == state.Name || name.EndsWith("." + state.Name));
  public bool IsTag(string tag) => state?.Tag == tag;
}

// Plays a controller's states, transitions and events. A transition is not interrupted, and shows only its target.
public sealed class Animator : Behaviour, IAnimated {
  // A state as it plays. Its time starts just below 0, so that an event at 0 is sent.
  private sealed record Playing(Controller.State State, StateMachineBehaviour[] Behaviours) {
    public float Played = -1e-6f;
    public float? Shown;
  }

  private sealed class LayerState(Controller.Layer layer) {
    public Controller.Layer Layer => layer;
    public Playing? Current, Next;
    public (Controller.State State, float At)? Asked;
    public float TransitionLeft;
  }

  [SerializeField] internal RuntimeAnimatorController? m_Controller;
  [SerializeField] internal AnimatorUpdateMode m_UpdateMode;
  [SerializeField] internal bool m_KeepAnimatorStateOnDisable, m_KeepAnimatorControllerStateOnDisable;
  private readonly Dictionary<Track, Binding?> bindings = [];
  private Dictionary<int, float> parameters = [];
  private LayerState[] layers = [];
  private Controller? controller;

  public float speed { get; set; } = 1;
  public AnimatorUpdateMode updateMode { get => Alive(m_UpdateMode); set => m_UpdateMode = Alive(value); }
  public int layerCount => layers.Length;

  public RuntimeAnimatorController? runtimeAnimatorController {
    get => Alive(m_Controller);
    set {
      m_Controller = value;
      Rebind();
    }
  }

  public static int StringToHash(string name) => name.GetRepeatableHashCode();

  public void SetFloat(int id, float value, float dampTime = 0, float deltaTime = 0) => Alive(parameters)[id] = value;
  public void SetFloat(string name, float value, float dampTime = 0, float deltaTime = 0) =>
      SetFloat(StringToHash(name), value);
  public void SetInteger(int id, int value) => SetFloat(id, value);
  public void SetInteger(string name, int value) => SetFloat(name, value);
  public void SetBool(int id, bool value) => SetFloat(id, value ? 1 : 0);
  public void SetBool(string name, bool value) => SetFloat(name, value ? 1 : 0);
  public void SetTrigger(int id) => SetFloat(id, 1);
  public void SetTrigger(string name) => SetTrigger(StringToHash(name));
  public void ResetTrigger(int id) => SetFloat(id, 0);
  public void ResetTrigger(string name) => SetFloat(name, 0);
  public float GetFloat(int id) => Alive(parameters).GetValueOrDefault(id);
  public float GetFloat(string name) => GetFloat(StringToHash(name));
  public int GetInteger(int id) => (int)GetFloat(id);
  public int GetInteger(string name) => (int)GetFloat(name);
  public bool GetBool(int id) => GetFloat(id) != 0;
  public bool GetBool(string name) => GetFloat(name) != 0;

  public void Play(string stateName, int layer = -1, float normalizedTime = float.NegativeInfinity) =>
      Play(StringToHash(stateName), layer, normalizedTime);
  public void CrossFade(string stateName, float duration, int layer = -1, float offset = float.NegativeInfinity) =>
      Play(stateName, layer, offset);
  public void CrossFade(int stateHashName, float duration, int layer = -1, float offset = float.NegativeInfinity) =>
      Play(stateHashName, layer, offset);
  public void CrossFadeInFixedTime(string stateName, float duration, int layer = -1) => Play(stateName, layer);

  // A state that is playing starts again only if a time is given.
  public void Play(int stateNameHash, int layer = -1, float normalizedTime = float.NegativeInfinity) {
    foreach (LayerState each in Alive(layers).Where((_, index) => layer < 0 || index == layer)) {
      Controller.State? state = each.Layer.States.Find(state => StringToHash(state.Name) == stateNameHash
          || StringToHash($"{each.Layer.Name}.{state.Name}") == stateNameHash);
      if (state != null && (normalizedTime >= 0 || !ReferenceEquals(state, each.Current?.State)))
        each.Asked = (state, Math.Max(normalizedTime, 0));
    }
  }

  public bool IsInTransition(int layerIndex) => Alive(layers).ElementAtOrDefault(layerIndex)?.Next != null;
  public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) =>
      InfoOf(Alive(layers).ElementAtOrDefault(layerIndex)?.Current);
  public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) =>
      InfoOf(Alive(layers).ElementAtOrDefault(layerIndex)?.Next);
  private static AnimatorStateInfo InfoOf(Playing? playing) => new(playing?.State, Math.Max(playing?.Played ?? 0, 0));

  public void Rebind() {
    controller = m_Controller?.Source is { } source ? Controller.Of(source) : null;
    if (m_Controller is { Source: null })
      StandIns.Touch(this, $"the controller of {gameObject.Path}, which the project does not have");
    parameters = new(controller?.Defaults ?? []);
    layers = [.. (controller?.Layers ?? [])
        .Select(layer => new LayerState(layer) { Asked = layer.First == null ? null : (layer.First, 0) })];
    foreach (Track track in layers.SelectMany(each => each.Layer.States).SelectMany(state => state.Clip.Curves.Keys)) {
      if (!bindings.ContainsKey(track)) bindings[track] = Binding.Of(track, gameObject);
    }
  }

  internal override void TurnedOn() {
    World.Now.Animated.Add(this);
    if (controller == null) Rebind();
  }

  internal override void TurnedOff() {
    World.Now.Animated.Remove(this);
    if (!Owner!.IsRunning && !m_KeepAnimatorStateOnDisable && !m_KeepAnimatorControllerStateOnDisable)
      controller = null;
  }

  void IAnimated.Advance() {
    float step = speed * (m_UpdateMode == AnimatorUpdateMode.UnscaledTime ? Time.unscaledDeltaTime : Time.deltaTime);
    for (int i = 0; i < layers.Length && IsOn; i++) {
      LayerState layer = layers[i];
      if (layer.Asked is var (asked, at)) {
        Notify(layer.Current, i, each => each.OnStateExit);
        (layer.Asked, layer.Next, layer.Current) = (null, null, Enter(asked, i));
        layer.Current.Played += at * asked.Clip.Length;
      }
      if (layer.Current is not { } current) continue;
      float before = current.Played;
      Move(current, step, i);
      if (layer.Next == null) Leave(layer, before, i);
      if (layer.Next != null) Move(layer.Next, step, i);
      Show(layer.Next ?? current, i);
      if (layer.Next == null || (layer.TransitionLeft -= step) > 0) continue;
      (layer.Current, layer.Next) = (layer.Next, null);
      Notify(current, i, each => each.OnStateExit);
    }
  }

  private Playing Enter(Controller.State state, int layer) {
    var playing = new Playing(state, [.. state.Behaviours.Select(saved => {
      object? made = World.Project.ClassOf(saved["m_Script"]["guid"].Text) is { } type ? Serializer.New(type) : null;
      if (made != null) Serializer.Read(made, saved, new ObjectBuilder(controller!.File));
      return made;
    }).OfType<StateMachineBehaviour>()]);
    Notify(playing, layer, each => each.OnStateEnter);
    return playing;
  }

  private void Notify(Playing? playing, int layer,
      Func<StateMachineBehaviour, Action<Animator, AnimatorStateInfo, int>> message) {
    foreach (StateMachineBehaviour each in playing?.Behaviours ?? [])
      World.Now.Scripts.Guard(each, () => message(each)(this, InfoOf(playing), layer));
  }

  private void Move(Playing playing, float step, int layer) {
    float before = playing.Played;
    playing.Played += step * Math.Abs(playing.State.Speed);
    playing.State.Clip.SendEvents(Owner!, before, playing.Played);
    if (playing.Behaviours.Length > 0) Notify(playing, layer, each => each.OnStateUpdate);
  }

  private void Leave(LayerState layer, float before, int index) {
    Playing current = layer.Current!;
    for (int i = 0, any = layer.Layer.FromAnyState.Count; i < any + current.State.Transitions.Count; i++) {
      Controller.Transition way = i < any ? layer.Layer.FromAnyState[i] : current.State.Transitions[i - any];
      if ((i < any && !way.MayRepeat && ReferenceEquals(way.To, current.State)) || !Holds(way)
          || !IsTime(way, current, before)) continue;
      foreach ((int parameter, _, _) in way.Conditions) {
        if (controller?.Triggers.Contains(parameter) == true) parameters[parameter] = 0;
      }
      (layer.Next, layer.TransitionLeft) = (Enter(way.To ?? layer.Layer.First!, index), way.Duration);
      return;
    }
  }

  private bool Holds(Controller.Transition way) {
    foreach ((int parameter, int mode, float limit) in way.Conditions) {
      float value = parameters.GetValueOrDefault(parameter);
      if (!(mode switch {
        1 => value != 0,
        2 => value == 0,
        3 => value > limit,
        4 => value < limit,
        6 => value == limit,
        _ => value != limit
      })) return false;
    }
    return true;
  }

  // An exit time below 1 comes round again with each length of the clip.
  private static bool IsTime(Controller.Transition way, Playing current, float before) {
    if (way.ExitTime is not { } exit) return true;
    float from = before / current.State.Clip.Length - exit, to = current.Played / current.State.Clip.Length - exit;
    return to >= 0 && (exit >= 1 || MathF.Floor(from) != MathF.Floor(to));
  }

  private void Show(Playing playing, int layer) {
    Clip clip = playing.State.Clip;
    float time = playing.State.Speed < 0 ? clip.Length - clip.TimeAt(playing.Played) : clip.TimeAt(playing.Played);
    if (playing.Shown == time || (playing.Shown != null && clip.Curves.Count == 0)) return;
    playing.Shown = time;
    foreach ((Track track, Binding? binding) in bindings) {
      if (binding == null) continue;
      if (clip.Curves.TryGetValue(track, out AnimationCurve? curve)) binding.Set(curve.Evaluate(time));
      else if (playing.State.WritesDefaults && layer == 0) binding.Set(binding.Default);
    }
  }
}
