using System.Collections;
using UnityEngine;
using UnityEngine.SceneManagement;

// A black screen that outlives every scene, and hides each change of scene.
public class Curtain : MonoBehaviour {
  public static Curtain Instance { get; private set; }

  [SerializeField] CanvasGroup black;

  public bool IsTravelling { get; private set; }

  void Awake() {
    if (Instance != null) {
      Destroy(gameObject);
      return;
    }
    Instance = this;
    DontDestroyOnLoad(gameObject);
  }

  public void TravelTo(string scene) {
    if (!IsTravelling) StartCoroutine(Travel(scene));
  }

  IEnumerator Travel(string scene) {
    IsTravelling = true;
    yield return Fade(1);
    yield return SceneManager.LoadSceneAsync(scene);
    yield return Fade(0);
    IsTravelling = false;
  }

  IEnumerator Fade(float alpha) {
    black.blocksRaycasts = alpha > 0;
    while (black.alpha != alpha) {
      black.alpha = Mathf.MoveTowards(black.alpha, alpha, Time.deltaTime * 3);
      yield return null;
    }
  }
}
