using System.Collections;
using System.Collections.Generic;
using UnityEngine;

static class Counter<T> {
  public static readonly List<int> Seen = new() { 1 };
  public static int Made { get; private set; }
  public static event System.Action Changed;

  static Counter() => Made++;

  public static bool HasListener => Changed != null;
}

public partial class Rules {
  public IEnumerator StaticsAreFreshInEachRun() {
    Expect($"{Counter<string>.Seen.Count} {Counter<string>.Made} {Counter<string>.HasListener}", "1 1 False");
    Counter<string>.Seen.Add(2);
    Counter<string>.Changed += () => { };
    Expect(PlayerPrefs.HasKey("visited") || System.IO.File.Exists(Application.persistentDataPath + "/save"), false);
    PlayerPrefs.SetInt("visited", 1);
    System.IO.File.WriteAllText(Application.persistentDataPath + "/save", "");
    yield break;
  }

  public IEnumerator AwakeWaitsForActivationAndStartForEnabling() {
    var holder = new GameObject();
    holder.SetActive(false);
    Probe probe = holder.AddComponent<Probe>();
    probe.enabled = false;
    ExpectLog("");
    holder.SetActive(true);
    yield return null;
    ExpectLog("probe.Awake");
    probe.enabled = true;
    ExpectLog("probe.OnEnable");
    yield return null;
    ExpectLog("probe.Start");
  }

  public IEnumerator ADestroyedObjectEqualsNullAndThrows() {
    Probe probe = null;
    yield return NewProbe(made => probe = made);
    var parent = new GameObject();
    probe.transform.SetParent(parent.transform);
    Destroy(parent);
    Expect(probe == null, false);
    yield return null;
    ExpectLog("probe.OnDisable probe.OnDestroy");
    Expect($"{probe == null} {probe is null} {probe.label}", "True False probe");
    ExpectThrow<MissingReferenceException>(() => probe.transform.Translate(Vector3.up));
  }

  public IEnumerator ACopyHasItsOwnValuesAndReferences() {
    Probe copy = Instantiate(prefab, new Vector3(1, 2, 3), Quaternion.identity);
    ExpectLog("prefab.Awake prefab.OnEnable");
    copy.numbers[0] = 9;
    Expect($"{copy.self == copy.transform} {prefab.numbers[0]} {copy.transform.position.z} {copy.name}",
        "True 1 3 Probe(Clone)");
    Expect($"{settings.Lives} {((Settings.Pause)settings.step).seconds}", "3 2.5");
    Expect(JsonUtility.FromJson<Settings.Pause>(JsonUtility.ToJson(settings.step)).seconds, 2.5);
    yield break;
  }

  public IEnumerator OnlyIn2DDoesAVanishedTriggerSendExit() {
    Probe probe = null;
    yield return NewProbe(made => probe = made);
    probe.gameObject.AddComponent<BoxCollider>().isTrigger = true;
    probe.gameObject.AddComponent<BoxCollider2D>().isTrigger = true;
    var visitor = new GameObject("Visitor", typeof(BoxCollider));
    yield return new WaitForSeconds(0.1f);
    ExpectLog("");
    visitor.AddComponent<Rigidbody>().isKinematic = true;
    visitor.transform.Translate(0.1f, 0, 0);
    yield return new WaitForSeconds(0.1f);
    ExpectLog("probe.Enter");
    var flat = new GameObject("Flat", typeof(Rigidbody2D), typeof(BoxCollider2D));
    yield return new WaitForSeconds(0.1f);
    visitor.SetActive(false);
    flat.SetActive(false);
    yield return new WaitForSeconds(0.1f);
    ExpectLog("probe.Enter2D probe.Exit2D");
  }

  public IEnumerator AWallStopsABodyAndAFloorHoldsIt() {
    new GameObject("Floor", typeof(BoxCollider)).transform.localScale = new Vector3(20, 1, 20);
    new GameObject("Wall", typeof(BoxCollider)).transform.position = new Vector3(3, 1.5f, 0);
    CharacterController walker = new GameObject().AddComponent<CharacterController>();
    walker.transform.position = Vector3.up * 2;
    for (int frame = 0; frame < 120; frame++) {
      walker.SimpleMove(Vector3.right * 4);
      yield return null;
    }
    Expect($"{walker.transform.position} {walker.isGrounded}", "(2.00, 1.50, 0.00) True");
  }

  public IEnumerator AnAnimatorKeepsATriggerUntilItIsUsed() {
    Probe probe = null;
    yield return NewProbe(made => probe = made);
    CanvasGroup group = probe.gameObject.AddComponent<CanvasGroup>();
    group.alpha = 0;
    Animator animator = probe.gameObject.AddComponent<Animator>();
    animator.runtimeAnimatorController = fader;
    animator.SetTrigger("Go");
    yield return new WaitForSeconds(0.3f);
    Expect($"{group.alpha} {animator.GetCurrentAnimatorStateInfo(0).IsName("Dark")}", "1 True");
    animator.SetTrigger("Go");
    yield return new WaitForSeconds(1);
    ExpectLog("probe.dark probe.dark");
    Expect(group.alpha, 0);
  }
}
