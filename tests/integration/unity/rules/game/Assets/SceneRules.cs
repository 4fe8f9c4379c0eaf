using System;
using System.Collections;
using UnityEngine;
using UnityEngine.AddressableAssets;
using UnityEngine.SceneManagement;

public partial class Rules {
  public IEnumerator ASceneArrivesInTheNextFrameWithItsOverrides() {
    SceneManager.sceneLoaded += (scene, mode) => Log($"loaded:{scene.name}");
    SceneManager.sceneUnloaded += scene => Log($"unloaded:{scene.name}");
    SceneManager.LoadScene("assets/a");
    Expect(SceneManager.GetActiveScene().name, "Main");
    yield return null;
    ExpectLog("unloaded:Main a.Awake a.OnEnable loaded:A a.Start");
    Expect(string.Join(",", FindObjectOfType<Probe>().numbers), "1,2,7");
    Expect($"{SceneManager.GetActiveScene().buildIndex} {gameObject.scene.name}", "1 DontDestroyOnLoad");
  }

  public IEnumerator AHeldLoadStopsAllBehindItUntilABlockingLoad() {
    AsyncOperation held = SceneManager.LoadSceneAsync("B", LoadSceneMode.Additive);
    held.allowSceneActivation = false;
    AsyncOperation behind = Resources.UnloadUnusedAssets();
    held.completed += _ => Log("held");
    behind.completed += _ => Log("behind");
    yield return new WaitForSeconds(5);
    Expect($"{held.progress} {held.isDone} {SceneManager.sceneCount} {SceneManager.loadedSceneCount}", "0.9 False 2 1");
    ExpectThrow<ArgumentException>(() => SceneManager.SetActiveScene(SceneManager.GetSceneByName("B")));
    SceneManager.LoadScene("B", LoadSceneMode.Additive);
    yield return null;
    held.completed += _ => Log("late");
    ExpectLog("held behind late");
    Expect(SceneManager.loadedSceneCount, 3);
    yield return SceneManager.UnloadSceneAsync("B");
  }

  public IEnumerator UnloadingHasItsRefusals() {
    ExpectThrow<ArgumentException>(() => SceneManager.UnloadSceneAsync("B"));
    Expect(SceneManager.UnloadSceneAsync("Main") == null, true);
    Expect(SceneManager.LoadSceneAsync("Far") == null, true);
    yield return SceneManager.LoadSceneAsync("B", LoadSceneMode.Additive);
    AsyncOperation unload = SceneManager.UnloadSceneAsync("b");
    Expect($"{SceneManager.GetSceneByName("B").isLoaded} {SceneManager.UnloadSceneAsync("B") == null}", "False True");
    yield return unload;
    Expect(GameObject.Find("In B") == null, true);
  }

  public IEnumerator AnAddressableSceneHasStartedWhenItsHandleCompletes() {
    var handle = Addressables.LoadSceneAsync("Assets/A.unity", LoadSceneMode.Additive);
    handle.Completed += _ => Log("completed");
    yield return handle;
    ExpectLog("a.Awake a.OnEnable a.Start completed");
  }

  public IEnumerator AnAssetReferenceHasOneHandleAtATime() {
    var handle = far.LoadSceneAsync(LoadSceneMode.Additive, activateOnLoad: false);
    Expect(far.LoadSceneAsync(LoadSceneMode.Additive).IsValid(), false);
    yield return handle;
    Expect(handle.Result.Scene.isLoaded, false);
    yield return handle.Result.ActivateAsync();
    Expect(GameObject.Find("In Far").scene == handle.Result.Scene, true);
    yield return Addressables.UnloadSceneAsync(handle);
    Expect($"{handle.IsValid()} {SceneManager.sceneCount}", "False 1");
  }
}
