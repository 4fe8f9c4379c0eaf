using UnityEngine;

static class LeftOut {
  [RuntimeInitializeOnLoadMethod]
  static void Complain() => throw new System.Exception("this is no part of a build");
}
