// A game's own streaming script, written against Unity's API. Define FIXED to mend its bug.

using System.Collections;
using UnityEngine;
using UnityEngine.SceneManagement;

public class ZoneStreamer : MonoBehaviour {
  const float PreloadWithin = 120, ShowWithin = 60, UnloadBeyond = 180;

  void Start() {
    foreach (string zone in Zones.Names) StartCoroutine(Stream(zone));
  }

  IEnumerator Stream(string zone) {
    while (true) {
      yield return new WaitUntil(() => Zones.Distance(zone) <= PreloadWithin);
      AsyncOperation load = SceneManager.LoadSceneAsync(zone, LoadSceneMode.Additive);
#if !FIXED
      // This puts the cost of activation off until it is needed. But while one load is held, Unity starts no
      // other, so a zone that someone does need never comes.
      load.allowSceneActivation = false;
      yield return new WaitUntil(() => Zones.Distance(zone) <= ShowWithin || Zones.Distance(zone) > UnloadBeyond);
      load.allowSceneActivation = true;
#endif
      yield return load;
      yield return new WaitUntil(() => Zones.Distance(zone) > UnloadBeyond);
      yield return SceneManager.UnloadSceneAsync(zone);
    }
  }
}
