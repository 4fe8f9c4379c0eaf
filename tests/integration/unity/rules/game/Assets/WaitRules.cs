using System;
using System.Collections;
using System.Threading.Tasks;
using Cysharp.Threading.Tasks;
using DG.Tweening;
using UnityEngine;

public partial class Rules {
  static int awaited;

  static IEnumerator Tick(object wait) {
    Log("before");
    yield return wait;
    Log("after");
  }

  static async void After(string name, Func<Task> wait) {
    await wait();
    Log(name);
  }

  public IEnumerator DeactivatingEndsACoroutineAndDisablingDoesNot() {
    Probe probe = null;
    yield return NewProbe(made => probe = made);
    probe.StartCoroutine(Tick(null));
    probe.enabled = false;
    yield return new WaitForSeconds(0.1f);
    ExpectLog("before probe.OnDisable after");
    probe.StartCoroutine(Tick(null));
    probe.Invoke("Ring", 0.05f);
    probe.gameObject.SetActive(false);
    yield return new WaitForSeconds(0.1f);
    ExpectLog("before probe.Ring");
  }

  public IEnumerator AtTimeScaleZeroOnlyRealTimePasses() {
    Time.timeScale = 0;
    Time.timeScale = -1;
    Expect(Time.deltaTime > 0, true);
    StartCoroutine(Tick(new WaitForSeconds(0.1f)));
    After("task", () => Task.Delay(200));
    After("unscaled", async () => await UniTask.Delay(300, ignoreTimeScale: true));
    After("scaled", async () => await UniTask.Delay(200));
    After("awaitable", async () => await Awaitable.WaitForSecondsAsync(0.3f));
    transform.DOMoveX(1, 0.4f).OnComplete(() => Log("tween"));
    DOTween.Sequence().AppendInterval(0.4f).AppendCallback(() => Log("sequence")).SetUpdate(true);
    yield return new WaitForSecondsRealtime(1);
    ExpectLog("before task unscaled sequence");
    Time.timeScale = 1;
    yield return transform.DOScale(2, 0.5f).WaitForCompletion();
    ExpectLog("after scaled awaitable tween");
  }

  public IEnumerator AnAsyncMethodOutlivesItsScriptUnlessItWatchesTheToken() {
    Probe probe = null;
    yield return NewProbe(made => probe = made);
    After("careless", () => Task.Delay(100));
    After("careful", () => Task.Delay(100, probe.destroyCancellationToken));
    Destroy(probe);
    yield return new WaitForSeconds(0.2f);
    ExpectLog("probe.OnDisable probe.OnDestroy careless");
  }

  public IEnumerator ClocksAndThreadsFollowTheRun() {
    DateTime began = DateTime.Now;
    var watch = System.Diagnostics.Stopwatch.StartNew();
    After("worked", async () => {
      awaited = await Task.Run(() => Environment.CurrentManagedThreadId).ConfigureAwait(false);
    });
    yield return new WaitForSeconds(2);
    ExpectLog("worked");
    Expect($"{(DateTime.Now - began).TotalSeconds:F1} {watch.Elapsed.TotalSeconds:F1} {awaited}",
        $"2.0 2.0 {Environment.CurrentManagedThreadId}");
  }
}
