// What a game knows of the machine that it runs on.

using System.IO;

namespace UnityEngine;

public static class Application {
  private sealed class State {
    public readonly CancellationTokenSource Exit = new();
  }

  public static bool isPlaying => true;
  public static bool isFocused => true;
  public static bool isEditor => false;
  public static bool isMobilePlatform => false;
  public static bool isBatchMode => false;
  public static RuntimePlatform platform => RuntimePlatform.WindowsPlayer;
  public static string version => "1.0";
  public static string productName => "Game";
  public static string companyName => "Company";
  public static string persistentDataPath => Directory.GetCurrentDirectory();
  public static string temporaryCachePath => persistentDataPath;
  public static string dataPath => persistentDataPath;
  public static string streamingAssetsPath => Path.Combine(World.Project.Folder, "Assets", "StreamingAssets");
  public static CancellationToken exitCancellationToken => World.Now.Part<State>().Exit.Token;

  // These change nothing that is modelled.
  public static int targetFrameRate { get => -1; set { } }
  public static bool runInBackground { get => true; set { } }
  public static ThreadPriority backgroundLoadingPriority { get => ThreadPriority.Normal; set { } }

  public static event Action? quitting { add { } remove { } }

  public static void Quit(int exitCode = 0) => World.Now.Notes.Add("quit", isUrgent: true);
  public static bool CanStreamedLevelBeLoaded(string levelName) => World.Project.BuiltScene(levelName) != null;
  public static bool CanStreamedLevelBeLoaded(int levelIndex) =>
      World.Project.Build.ElementAtOrDefault(levelIndex) != null;

  public static int loadedLevel => SceneManagement.SceneManager.GetActiveScene().buildIndex;
  public static string? loadedLevelName => SceneManagement.SceneManager.GetActiveScene().name;
  public static void LoadLevel(string name) => SceneManagement.SceneManager.LoadScene(name);
  public static void LoadLevel(int index) => SceneManagement.SceneManager.LoadScene(index);
}

public enum RuntimePlatform {
  OSXEditor, OSXPlayer, WindowsPlayer, WindowsEditor = 7, IPhonePlayer, Android = 11,
  LinuxPlayer = 13, LinuxEditor = 16, WebGLPlayer
}
public enum ThreadPriority { Low, BelowNormal, Normal, High = 4 }

public static class Screen {
  public static int width => 1920;
  public static int height => 1080;
}

public static class Cursor {
  private sealed class State {
    public bool IsHidden;
    public CursorLockMode Lock;
  }

  public static bool visible {
    get => !World.Now.Part<State>().IsHidden; set =>
      World.Now.Part<State>().IsHidden = !value;
  }
  public static CursorLockMode lockState {
    get => World.Now.Part<State>().Lock; set =>
      World.Now.Part<State>().Lock = value;
  }
}

public enum CursorLockMode { None, Locked, Confined }

public static class Debug {
  public static bool isDebugBuild => false;

  public static void Log(object? message, Object? context = null) => World.Now.Notes.Print($"{message ?? "Null"}");
  public static void LogWarning(object? message, Object? context = null) => Log($"warning: {message}");
  public static void LogError(object? message, Object? context = null) => Log($"error: {message}");
  public static void LogFormat(string format, params object?[] args) => Log(string.Format(format, args));
  public static void LogWarningFormat(string format, params object?[] args) => LogWarning(string.Format(format, args));
  public static void LogErrorFormat(string format, params object?[] args) => LogError(string.Format(format, args));
  public static void LogException(Exception exception, Object? context = null) => LogError(exception.Message);

  // A build that is not for development leaves assertions out.
  [System.Diagnostics.Conditional("UNITY_ASSERTIONS")]
  public static void Assert(bool condition, object? message = null, Object? context = null) { }
}

public static class PlayerPrefs {
  private static T Get<T>(string key, T otherwise) =>
      World.Now.Preferences.GetValueOrDefault(key) is T value ? value : otherwise;

  public static int GetInt(string key, int defaultValue = 0) => Get(key, defaultValue);
  public static float GetFloat(string key, float defaultValue = 0) => Get(key, defaultValue);
  public static string GetString(string key, string defaultValue = "") => Get(key, defaultValue);
  public static void SetInt(string key, int value) => World.Now.Preferences[key] = value;
  public static void SetFloat(string key, float value) => World.Now.Preferences[key] = value;
  public static void SetString(string key, string value) => World.Now.Preferences[key] = value;
  public static bool HasKey(string key) => World.Now.Preferences.ContainsKey(key);
  public static void DeleteKey(string key) => World.Now.Preferences.Remove(key);
  public static void DeleteAll() => World.Now.Preferences.Clear();
  public static void Save() { }
}
