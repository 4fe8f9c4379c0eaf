// DOTween's tweens and sequences. Every ease is a straight line, since only the ends decide what a game does.

namespace DG.Tweening;

public delegate void TweenCallback();
public delegate void TweenCallback<in T>(T value);

public enum LoopType { Restart, Yoyo, Incremental }
public enum UpdateType { Normal, Late, Fixed, Manual }

public enum Ease {
  Unset, Linear, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic, InQuart,
  OutQuart, InOutQuart,
  InQuint, OutQuint, InOutQuint, InExpo, OutExpo, InOutExpo, InCirc, OutCirc, InOutCirc, InElastic, OutElastic,
  InOutElastic,
  InBack, OutBack, InOutBack, InBounce, OutBounce, InOutBounce, Flash, InFlash, OutFlash, InOutFlash,
}

public abstract class Tween : IAnimated {
  internal object? Target, Name;
  internal float Length, Delay, Played;
  internal int Loops = 1;
  internal bool IsAlive = true, IsRunning = true, IsFinished, HasStarted, IsUnscaled, KillsItself = true, IsBackwards,
      IsYoyo;
  internal TweenCallback? Started, Stepped;

  public TweenCallback? onComplete, onKill, onUpdate;

  private protected Tween() => World.Now.Animated.Add(this);

  public bool active => IsAlive;
  internal bool IsAwaited => IsAlive && !IsFinished;
  internal float Whole => Loops < 0 ? float.MaxValue : Delay + Length * Loops;

  private protected abstract void Show(float share);

  void IAnimated.Advance() {
    if (!IsRunning) return;
    float step = IsUnscaled ? Time.unscaledDeltaTime : Time.deltaTime;
    if (step > 0) Seek(Played + (IsBackwards ? -step : step));
    if (IsBackwards && Played == 0) IsRunning = false;
  }

  // DOTween's safe mode, which is its default, ends a tween whose target has gone and hides errors.
  internal void Seek(float time) {
    Played = Math.Clamp(time, 0, Whole);
    if (!IsAlive || time < Delay || (IsFinished && Played == Whole)) return;
    try {
      if (!HasStarted) Started?.Invoke();
      float turns = Length <= 0 ? Loops : (Played - Delay) / Length;
      int turn = Played == Whole ? Loops - 1 : (int)turns;
      Show(IsYoyo && turn % 2 == 1 ? 1 - (turns - turn) : Math.Min(turns - turn, 1));
      HasStarted = true;
      onUpdate?.Invoke();
      IsFinished = Played == Whole;
      if (!IsFinished) return;
      IsRunning = false;
      Stepped?.Invoke();
      onComplete?.Invoke();
      if (KillsItself) End();
    } catch (Exception error) {
      Debug.LogWarning($"DOTween ended a tween: {error.Message}");
      End();
    }
  }

  internal void End() {
    if (!IsAlive) return;
    IsAlive = IsRunning = false;
    World.Now.Waits.Post(_ => World.Now.Animated.Remove(this), null);
    if (onKill != null) World.Now.Scripts.Guard(null, onKill.Invoke);
  }
}

public class Tweener : Tween {
  private readonly Func<Vector4> read;
  private readonly Action<Vector4> write;
  private Vector4? from;
  private Vector4 to;
  internal bool IsRelative;

  internal Tweener(object? target, Func<Vector4> get, Action<Vector4> set, Vector4 end, float duration) =>
      (Target, read, write, to, Length) = (target, get, set, end, duration);

  internal void StartFrom(Vector4? start) {
    (from, to) = start == null ? (to, read()) : (start, to);
    write(from!.Value);
  }

  private protected override void Show(float share) {
    if (from == null && IsRelative) to += read();
    write(Vector4.Lerp(from ??= read(), to, share));
  }
}

public sealed class Sequence : Tween {
  private readonly List<(float At, Tween Part)> parts = [];
  private float lastAt;

  private protected override void Show(float share) {
    foreach ((float at, Tween part) in parts.ToArray()) part.Seek(share == 1 ? float.MaxValue : share * Length - at);
  }

  public Sequence Insert(float atPosition, Tween t) {
    World.Now.Animated.Remove(t);
    t.KillsItself = false;
    parts.Add((lastAt = atPosition, t));
    Length = Math.Max(Length, atPosition + t.Whole);
    return this;
  }

  public Sequence Append(Tween t) => Insert(Length, t);
  public Sequence Join(Tween t) => Insert(lastAt, t);
  public Sequence AppendInterval(float interval) => Append(DOVirtual.DelayedCall(interval, null));
  public Sequence AppendCallback(TweenCallback callback) => InsertCallback(Length, callback);
  public Sequence JoinCallback(TweenCallback callback) => InsertCallback(lastAt, callback);
  public Sequence InsertCallback(float atPosition, TweenCallback callback) =>
      Insert(atPosition, DOVirtual.DelayedCall(0, callback));

  public Sequence PrependInterval(float interval) {
    Delay += interval;
    return this;
  }
}

public static class TweenExtensions {
  private static T With<T>(T tween, Action change) where T : Tween? {
    if (tween is { IsAlive: true }) change();
    return tween;
  }

  public static T SetEase<T>(this T t, Ease ease, float overshoot = 0, float period = 0) where T : Tween => t;
  public static T SetEase<T>(this T t, AnimationCurve animCurve) where T : Tween => t;
  public static T SetDelay<T>(this T t, float delay) where T : Tween => With(t, () => t.Delay = delay);
  public static T SetId<T>(this T t, object id) where T : Tween => With(t, () => t.Name = id);
  public static T SetTarget<T>(this T t, object target) where T : Tween => With(t, () => t.Target = target);
  public static T SetAutoKill<T>(this T t, bool autoKillOnCompletion = true) where T : Tween =>
      With(t, () => t.KillsItself = autoKillOnCompletion);
  public static T SetUpdate<T>(this T t, bool isIndependentUpdate) where T : Tween =>
      With(t, () => t.IsUnscaled = isIndependentUpdate);
  public static T SetUpdate<T>(this T t, UpdateType updateType, bool isIndependentUpdate = false) where T : Tween =>
      t.SetUpdate(isIndependentUpdate);
  public static T SetRelative<T>(this T t, bool isRelative = true) where T : Tweener =>
      With(t, () => t.IsRelative = isRelative);
  public static T SetLink<T>(this T t, GameObject gameObject) where T : Tween =>
      With(t, () => World.Now.Waits.When(() => !gameObject || !t.IsAlive, t.End));
  public static T SetLoops<T>(this T t, int loops, LoopType loopType = default) where T : Tween =>
      With(t, () => (t.Loops, t.IsYoyo) = (loops == 0 ? 1 : loops, loopType == LoopType.Yoyo));

  public static T From<T>(this T t) where T : Tweener => With(t, () => t.StartFrom(null));
  public static T From<T>(this T t, float fromValue) where T : Tweener =>
      With(t, () => t.StartFrom(Vector4.one * fromValue));
  public static T From<T>(this T t, Vector4 fromValue) where T : Tweener => With(t, () => t.StartFrom(fromValue));
  public static T OnStart<T>(this T t, TweenCallback? action) where T : Tween => With(t, () => t.Started = action);
  public static T OnPlay<T>(this T t, TweenCallback? action) where T : Tween => With(t, () => t.Started += action);
  public static T OnUpdate<T>(this T t, TweenCallback? action) where T : Tween => With(t, () => t.onUpdate = action);
  public static T OnStepComplete<T>(this T t, TweenCallback? action) where T : Tween =>
      With(t, () => t.Stepped = action);
  public static T OnComplete<T>(this T t, TweenCallback? action) where T : Tween =>
      With(t, () => t.onComplete = action);
  public static T OnKill<T>(this T t, TweenCallback? action) where T : Tween => With(t, () => t.onKill = action);

  public static T Play<T>(this T t) where T : Tween => With(t, () => t.IsRunning = true);
  public static T Pause<T>(this T t) where T : Tween => With(t, () => t.IsRunning = false);
  public static void PlayForward(this Tween t) => With(t, () => (t.IsRunning, t.IsBackwards) = (true, false));
  public static void PlayBackwards(this Tween t) => With(t, () => (t.IsRunning, t.IsBackwards) = (true, true));
  public static void Rewind(this Tween t) => With(t, () => t.Pause().Seek(t.Delay));
  public static void Restart(this Tween t) => With(t, () => { t.Rewind(); t.PlayForward(); });
  public static void Complete(this Tween? t, bool withCallbacks = false) =>
      With(t, () => t!.Seek(t.Loops < 0 ? t.Played : t.Whole));
  public static void Kill(this Tween? t, bool complete = false) =>
      With(t, () => { (complete ? t : null).Complete(); t!.End(); });

  public static bool IsActive(this Tween? t) => t is { IsAlive: true };
  public static bool IsPlaying(this Tween t) => t is { IsRunning: true };
  public static bool IsComplete(this Tween t) => t is { IsAlive: true, IsFinished: true };
  public static float Duration(this Tween t) => t.Length * Math.Abs(t.Loops);

  public static YieldInstruction WaitForCompletion(this Tween t) =>
      World.Now.Coroutines.Start(null, new WaitWhile(() => t.IsAwaited), "");
  public static YieldInstruction WaitForKill(this Tween t) =>
      World.Now.Coroutines.Start(null, new WaitWhile(() => t.IsAlive), "");
  public static Task AsyncWaitForCompletion(this Tween t) => World.Now.Waits.Until(() => !t.IsAwaited);
  public static Task AsyncWaitForKill(this Tween t) => World.Now.Waits.Until(() => !t.IsAlive);
}
