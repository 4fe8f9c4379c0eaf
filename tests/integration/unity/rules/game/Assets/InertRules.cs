using System.Collections;
using Acme.Effects;
using UnityEngine;
using UnityEngine.SceneManagement;
using Glow = Acme.Effects.Glow<float>;

// None of Acme exists.
[Sparkles(3)]
public class Sparkler : AcmeBehaviour, IAcmeListener {
  const int Most = Limits.Most;

  public Sparkler(AcmeMode mode = AcmeMode.Soft) : base(mode) { }

  public override void OnSparkle() => base.OnSparkle();
  void IAcmeListener.Hear() { }
}

public partial class Rules {
  Glow glow;

  static int Noted(string what) {
    Log(what);
    return 1;
  }

  public IEnumerator AnInertCallStillEvaluatesItsArguments() {
    glow.Shine(Noted("first"), strength: Noted("second")).Colour = Noted("third");
    float level = Acme.Meter.Read(out var peak, out int count) * 2;
    foreach (GameObject each in Acme.Meter.All) Log("never");
    switch (peak.Kind) {
      case AcmeMode.Soft: Log("never"); break;
    }
    Expect($"{level + count} {Acme.Meter.Name}", "0 ");
    ExpectLog("first second third");
    yield break;
  }

  public IEnumerator AnInertWaitIsStillAWaitAndEnds() {
    int frame = Time.frameCount;
    yield return Acme.Fader.Out(1);
    Expect(Time.frameCount - frame, 1);
    while (!Acme.Fader.IsDone) yield return null;
    while (this != null && Acme.Fader.Volume > 0) yield return null;
    yield return new WaitUntil(() => Acme.Fader.IsDone);
    AsyncOperation load = SceneManager.LoadSceneAsync("B", LoadSceneMode.Additive);
    yield return Acme.Timing.WaitUntilDone(load);
    Expect(load.isDone, true);
  }

  public IEnumerator AnInertCallRunsWhatWaitsForItsEnd() {
    Acme.Tween.Fade(gameObject).setOnComplete(() => Log("complete"));
    Acme.Events.Subscribe(() => Log("never"));
    Acme.Timing.Run(Tick(null));
    After("awaited", async () => await Acme.Fader.OutAsync());
    yield return new WaitForSeconds(0.1f);
    ExpectLog("before after complete awaited");
  }

  public IEnumerator AssembliesAndDefinesAreThoseOfABuild() {
#if UNITY_EDITOR || !UNITY_2021_3_OR_NEWER || UNITY_6000_1_OR_NEWER || !FROM_RSP
    Log("wrong defines");
#endif
    Log(Library.Twin.Name);
    Log(Twin.Name);
    ExpectLog("library main");
    yield break;
  }
}

static class Twin {
  public const string Name = "main";
}
