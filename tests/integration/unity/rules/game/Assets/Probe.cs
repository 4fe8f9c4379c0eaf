using UnityEngine;
using UnityEngine.Serialization;

// Writes each message that it gets into the log of Rules.
public class Probe : MonoBehaviour {
  [FormerlySerializedAs("oldLabel")] public string label = "probe";
  public int[] numbers;
  public Transform self;

  void Say(string what) => Rules.Log($"{label}.{what}");
  void Awake() => Say("Awake");
  void OnEnable() => Say("OnEnable");
  void Start() => Say("Start");
  void OnDisable() => Say("OnDisable");
  void OnDestroy() => Say("OnDestroy");
  void OnTriggerEnter(Collider other) => Say("Enter");
  void OnTriggerExit(Collider other) => Say("Exit");
  void OnTriggerEnter2D(Collider2D other) => Say("Enter2D");
  void OnTriggerExit2D(Collider2D other) => Say("Exit2D");
  void Ring() => Say("Ring");
}
