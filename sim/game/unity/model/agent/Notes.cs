using System.Diagnostics;
using System.Text.Json;

namespace Levelsim;

// Places in the game's scripts, as "file:line".
public static class Lines {
  internal static string? LastYield { get; set; }

  public static object? YieldAt(string place, object? value) {
    LastYield = place;
    return value;
  }

  // The innermost call of the game's that is running.
  internal static string Here() =>
      In(new StackTrace(fNeedFileInfo: false), () => new StackTrace(fNeedFileInfo: true)).FirstOrDefault("");

  private static readonly Dictionary<(MethodBase, int), string> Known = [];

  // Finding lines is slow, so it is done once for each call.
  internal static List<string> In(StackTrace quick, Func<StackTrace> withLines) {
    static IEnumerable<(MethodBase Method, StackFrame Frame)> Calls(StackTrace trace) => trace.GetFrames()
        .Select(frame => (Method: frame.GetMethod()!, frame))
        .Where(call => call.Method != null && World.Project.IsGames(call.Method.Module.Assembly));
    List<(MethodBase, int)> keys = [.. Calls(quick).Select(call => (call.Method, call.Frame.GetILOffset()))];
    if (!keys.TrueForAll(Known.ContainsKey)) {
      foreach (((MethodBase, int) key, (_, StackFrame frame)) in keys.Zip(Calls(withLines())))
        Known[key] = frame.GetFileLineNumber() > 0 ? $"{frame.GetFileName()}:{frame.GetFileLineNumber()}" : "";
    }
    return [.. keys.Select(key => Known.GetValueOrDefault(key, "")).Where(place => place != "")];
  }
}

// What has happened since the last report, as the notes of sim/game/protocol.h.
internal sealed class Notes {
  private const int MostPrints = 200, MostErrors = 50;
  // A frame that adds or removes more is reported at once, with what was on the screen.
  private const int ManyObjects = 40;

  private readonly List<(long Frame, string Kind, (string Key, object Value)[] Fields)> waiting = [];
  private readonly HashSet<string> errors = [];
  private readonly List<(string Key, object Value)[]> added = [];
  private readonly List<object> left = [];
  private (int Added, int Removed) work;
  private TimeSpan slept;
  private string lastPrint = "";
  private int prints;

  public bool IsUrgent;
  public long LooksAtClock, Objects;

  public bool HasAny => waiting.Count > 0;

  public void Add(string kind, bool isUrgent, params (string Key, object Value)[] fields) {
    waiting.Add((World.Now.Clock.Frame, kind, fields));
    IsUrgent |= isUrgent;
  }

  public void Print(string text) {
    if (text != lastPrint && prints++ < MostPrints) Add("print", isUrgent: false, ("text", text));
    lastPrint = text;
  }

  // An exception that nothing caught.
  public void Failure(Exception error) {
    while (error is AggregateException or TypeInitializationException or TargetInvocationException
        && error.InnerException != null) error = error.InnerException;
    if (error is OperationCanceledException) return;
    List<string> places = Lines.In(new StackTrace(error, fNeedFileInfo: false),
        () => new StackTrace(error, fNeedFileInfo: true));
    string text = $"{error.GetType().Name}: {error.Message}", doubt = World.Now.Doubts.OfError(error, places);
    if (places.Count == 0) doubt = $"a fault in the model, {error.StackTrace?.Split('\n')[0].Trim()}";
    else if (error is NotSupportedException or DllNotFoundException or System.Net.Sockets.SocketException)
      doubt = "a part of .NET that is not there";
    Error(places.FirstOrDefault("the model of Unity"), text, "script", doubt);
  }

  // Unity logs an error, and the script goes on.
  public void Refusal(string text) => Error(Lines.Here(), text, "engine", "");

  private void Error(string where, string text, string source, string doubt) {
    if (errors.Count < MostErrors && errors.Add(where + source))
      Add("error", isUrgent: false, ("where", where), ("text", text), ("source", source), ("doubt", doubt));
  }

  // Gives how long this frame has slept.
  public TimeSpan Slept(TimeSpan time) => slept += time;

  public void Added(string file, List<GameObject> objects) {
    int Count(Func<Component, bool> isIt) => objects.Sum(each => each.Components.Count(isIt));
    added.Add([("scene", file),
      ("copies", 1),
      ("objects", objects.Count),
      ("scripts", Count(each => each is MonoBehaviour and not UnknownType)),
      ("colliders", Count(each => each is Collider or Collider2D)),
      ("bodies", Count(each => each is Rigidbody or Rigidbody2D))]);
    work.Added += objects.Count;
    Objects += objects.Count;
  }

  public void Removed(int objects) => (work.Removed, Objects) = (work.Removed + objects, Objects - objects);

  public void SceneLeft(SceneCopy scene) {
    if (scene.File != null) left.Add(scene.File.Path);
    if (scene.ToldAt != null) Add("scene_removed", isUrgent: true, ("id", scene.Handle));
  }

  public void EndFrame() {
    foreach (SceneCopy scene in World.Now.Scenes.All) {
      if (scene.State == SceneCopy.Stage.Loaded && scene.File != null) Follow(scene);
    }
    if (slept > TimeSpan.Zero) Add("slept", isUrgent: false, ("usec", (long)slept.TotalMicroseconds));
    slept = default;
    if (work == default && added.Count == 0) return;
    Add("work", work.Added + work.Removed > ManyObjects, ("added", added.ToArray()), ("removed", work.Removed),
        ("left", left.ToArray()));
    added.Clear();
    left.Clear();
    work = default;
  }

  // A game may load one scene many times and move each copy to a place of its own.
  private void Follow(SceneCopy scene) {
    if (scene.ToldAt != null && (scene.IsMain || World.Now.Clock.Frame % 16 != 0)) return;
    bool hasTwin = World.Now.Scenes.All.Exists(other => other != scene && other.File == scene.File);
    Vector3 at = scene.Roots.Count == 0 || !hasTwin ? default : scene.Roots[0].Place.position - scene.SavedAt;
    if (scene.ToldAt is { } told && (!hasTwin || Vector3.Distance(at, told) < PlayerBody.Stride)) return;
    scene.ToldAt = at = at.magnitude < PlayerBody.Stride ? default : at;
    List<Shape> solids = World.Now.Physics.Shapes.FindAll(shape =>
        shape.Owner.Home == scene && shape is { IsTrigger: false, Body: null, Parts.Length: > 0 });
    bool is2D = solids.Count(shape => shape.Is2D) * 2 > solids.Count;
    (Vector3 low, Vector3 high) = Protocol.Corners(Bounds.Around(solids.Where(shape => shape.Is2D == is2D)
        .Select(shape => shape.Whole)), is2D);
    Add("scene_added", isUrgent: true, ("id", scene.Handle), ("name", scene.File!.Path), ("path", scene.Name),
        ("at", Protocol.Point(at, is2D)), ("low", low), ("high", high), ("is_3d", !is2D), ("is_main", scene.IsMain),
            ("is_level", true));
  }

  public void WriteTo(Utf8JsonWriter json) {
    json.WriteStartArray("notes");
    foreach ((long frame, string kind, (string, object)[] fields) in waiting)
      Protocol.Write(json, (ValueTuple<string, object>[])[("frame", frame), ("kind", kind), .. fields]);
    json.WriteEndArray();
    waiting.Clear();
    IsUrgent = false;
  }
}
