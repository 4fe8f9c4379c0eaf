// The calls that make DOTween's tweens.

using UnityEngine.UI;

namespace DG.Tweening;

public static class DOTween {
  public static Sequence Sequence(object? target = null) => new() { Target = target };
  public static Tweener To(Func<float> getter, Action<float> setter, float endValue, float duration) =>
      Of(null, getter, setter, endValue, duration);
  public static Tweener To(Func<int> getter, Action<int> setter, int endValue, float duration) =>
      Of(null, () => getter(), now => setter((int)now), endValue, duration);
  public static Tweener To(Func<Vector3> getter, Action<Vector3> setter, Vector3 endValue, float duration) =>
      new(null, () => getter(), now => setter(now), endValue, duration);
  public static Tweener To(Func<Color> getter, Action<Color> setter, Color endValue, float duration) =>
      new(null, () => getter(), now => setter(now), endValue, duration);

  public static int KillAll(bool complete = false) => KillEach(World.Now.Animated.OfType<Tween>(), complete);
  public static int Kill(object targetOrId, bool complete = false) => KillEach(Having(targetOrId), complete);
  public static bool IsTweening(object targetOrId, bool alsoCheckIfIsPlaying = false) => Having(targetOrId).Any();

  internal static Tweener Of(object? target, Func<float> get, Action<float> set, float end, float duration) =>
      new(target, () => Vector4.one * get(), now => set(now.x), Vector4.one * end, duration);

  private static IEnumerable<Tween> Having(object key) =>
      World.Now.Animated.OfType<Tween>()
          .Where(each => each.IsAlive && (ReferenceEquals(each.Target, key) || key.Equals(each.Name ?? each)));

  private static int KillEach(IEnumerable<Tween> tweens, bool complete) {
    List<Tween> all = [.. tweens];
    all.ForEach(each => each.Kill(complete));
    return all.Count;
  }
}

public static class DOVirtual {
  public static Tweener Float(float from, float to, float duration, TweenCallback<float> onVirtualUpdate) =>
      DOTween.Of(null, () => from, onVirtualUpdate.Invoke, to, duration);
  public static Tween DelayedCall(float delay, TweenCallback? callback, bool ignoreTimeScale = true) =>
      Float(0, 1, delay, _ => { }).OnComplete(callback).SetUpdate(ignoreTimeScale);
}

public static class ShortcutExtensions {
  private static Tweener Axis(Component target, Func<Vector3> get, Action<Vector3> set, int axis, float end,
      float duration) =>
      DOTween.Of(target, () => get()[axis], now => set(get().With(axis, now)), end, duration);

  // It takes its time, and changes nothing that is modelled.
  private static Tweener Unseen(Object target, float duration) =>
      DOTween.Of(target, () => 0, _ => target.Alive(0), 0, duration);

  public static int DOKill(this Component target, bool complete = false) => DOTween.Kill(target, complete);
  public static Tweener DOFade(this CanvasGroup target, float endValue, float duration) =>
      DOTween.Of(target, () => target.alpha, now => target.alpha = now, endValue, duration);
  public static Tweener DOFade(this Graphic target, float endValue, float duration) =>
      DOTween.Of(target, () => target.color.a, now => target.color = target.color with { a = now }, endValue, duration);
  public static Tweener DOFade(this Object target, float endValue, float duration) => Unseen(target, duration);
  public static Tweener DOColor(this Graphic target, Color endValue, float duration) =>
      new(target, () => target.color, now => target.color = now, endValue, duration);
  public static Tweener DOColor(this Object target, Color endValue, float duration) => Unseen(target, duration);
  public static Tweener DOFillAmount(this Image target, float endValue, float duration) =>
      DOTween.Of(target, () => target.fillAmount, now => target.fillAmount = now, endValue, duration);
  public static Tweener DOValue(this Slider target, float endValue, float duration) =>
      DOTween.Of(target, () => target.value, now => target.value = now, endValue, duration);
  public static Tweener DOMove(this Transform target, Vector3 endValue, float duration) =>
      new(target, () => target.position, now => target.position = now, endValue, duration);
  public static Tweener DOMoveX(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.position, now => target.position = now, 0, endValue, duration);
  public static Tweener DOMoveY(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.position, now => target.position = now, 1, endValue, duration);
  public static Tweener DOLocalMove(this Transform target, Vector3 endValue, float duration) =>
      new(target, () => target.localPosition, now => target.localPosition = now, endValue, duration);
  public static Tweener DOLocalMoveX(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.localPosition, now => target.localPosition = now, 0, endValue, duration);
  public static Tweener DOLocalMoveY(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.localPosition, now => target.localPosition = now, 1, endValue, duration);
  public static Tweener DOScale(this Transform target, Vector3 endValue, float duration) =>
      new(target, () => target.localScale, now => target.localScale = now, endValue, duration);
  public static Tweener DOScale(this Transform target, float endValue, float duration) =>
      target.DOScale(Vector3.one * endValue, duration);
  public static Tweener DOScaleX(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.localScale, now => target.localScale = now, 0, endValue, duration);
  public static Tweener DOScaleY(this Transform target, float endValue, float duration) =>
      Axis(target, () => target.localScale, now => target.localScale = now, 1, endValue, duration);
  public static Tweener DORotate(this Transform target, Vector3 endValue, float duration) =>
      new(target, () => target.eulerAngles, now => target.eulerAngles = now, endValue, duration);
  public static Tweener DOPunchScale(this Transform target, Vector3 punch, float duration, int vibrato = 0,
      float elasticity = 0) => Unseen(target, duration);
  public static Tweener DOShakePosition(this Transform target, float duration, float strength = 0, int vibrato = 0) =>
      Unseen(target, duration);
  public static Tweener DOAnchorPos(this RectTransform target, Vector2 endValue, float duration) =>
      new(target, () => target.anchoredPosition, now => target.anchoredPosition = now, endValue, duration);
  public static Tweener DOAnchorPosX(this RectTransform target, float endValue, float duration) =>
      Axis(target, () => target.anchoredPosition, now => target.anchoredPosition = now, 0, endValue, duration);
  public static Tweener DOAnchorPosY(this RectTransform target, float endValue, float duration) =>
      Axis(target, () => target.anchoredPosition, now => target.anchoredPosition = now, 1, endValue, duration);
  public static Tweener DOSizeDelta(this RectTransform target, Vector2 endValue, float duration) =>
      new(target, () => target.sizeDelta, now => target.sizeDelta = now, endValue, duration);
}
