using System.IO;
using System.Text.Json;

namespace Levelsim;

// Unity's side of sim/game/protocol.h. It observes and obeys, and plays one run after another.
internal sealed class Program {
  private readonly Protocol protocol = new();
  private readonly List<(string Key, object? Value)> replies = [];

  // The folder of the prepared project. The current folder is the game's own to write in.
  private static void Main(string[] arguments) {
    var program = new Program();
    Console.SetOut(TextWriter.Null);
    Console.SetIn(TextReader.Null);
    World.Project = new Project(arguments[0]);
    Directory.SetCurrentDirectory(arguments[1]);
    while (program.protocol.Receive() is { } message) {
      using (message) program.Answer(message.RootElement);
    }
  }

  private void Answer(JsonElement message) {
    long until = 0, every = 0;
    if (message.TryGetProperty("seed"u8, out JsonElement seed)) {
      foreach (FileSystemInfo written in new DirectoryInfo(".").GetFileSystemInfos()) {
        if (written is DirectoryInfo folder) folder.Delete(recursive: true);
        else written.Delete();
      }
      World.Begin(seed.GetInt32(), message.GetProperty("rate"u8).GetInt32());
      World.Now.Player.Wanted = message.GetProperty("player"u8).GetString()!;
    } else {
      until = message.GetProperty("until"u8).GetInt64();
      every = message.GetProperty("every"u8).GetInt64();
      foreach (JsonElement order in message.GetProperty("orders"u8).EnumerateArray()) Obey(new Saved(order));
    }
    World world = World.Now;
    for (long frames = 1; world.Clock.Frame < until; frames++) {
      world.RunFrame();
      world.Player.EndFrame();
      world.Notes.EndFrame();
      if (world.Notes.IsUrgent || world.Clock.Frame == until) break;
      if (every == 0 || frames % every != 0 || !protocol.Look(View, world.Notes.HasAny)) continue;
      protocol.Send(Report);
      return;
    }
    protocol.Look(View, mustKeep: true);
    protocol.Send(Report);
  }

  private static void View(Utf8JsonWriter json) {
    World world = World.Now;
    // Unity has no pause of its own: games stop time.
    json.WriteBoolean("paused"u8, world.Clock.Scale == 0);
    json.WriteBoolean("frozen"u8, world.Clock.Scale == 0);
    if (world.Clock.Scale == 0) json.WriteString("frozen_at"u8, world.Clock.ScaleSetAt);
    json.WriteNumber("objects"u8, world.Notes.Objects);
    world.Player.WriteTo(json);
    world.Display.WriteTo(json);
  }

  private void Report(Utf8JsonWriter json) {
    json.WriteNumber("frame"u8, World.Now.Clock.Frame);
    World.Now.Notes.WriteTo(json);
    foreach ((string key, object? value) in replies) {
      json.WritePropertyName(key);
      Protocol.Write(json, value);
    }
    replies.Clear();
  }

  private void Reply(string key, object? value) => replies.Add(("answer", new[] { (key, value) }));

  private void Obey(Saved order) {
    World world = World.Now;
    string kind = order["kind"].Text, name = order["name"].Text;
    if (kind is "hold" or "release") world.Keys.Set(name, kind == "hold");
    else if (kind == "click") world.Display.Click(order["id"].Int);
    else if (kind == "time_load") world.Loads.Plan(order["id"].Int, order["frames"].Long, order["fails"].Flag);
    else if (kind == "place")
      Reply("value", world.Player.Place(order["spots"].Items.Select(PointIn), PointIn(order["drop"])));
    else if (kind == "find_scene")
      Reply("value",
          world.Scenes.All.Exists(scene => scene.File?.Path == name && scene.State == SceneCopy.Stage.Loaded));
    else if (kind == "list")
      replies.Add(("controls",
          world.Display.ListButtons().Concat(ListKeys()).Concat(world.Player.ListTriggers()).ToList()));
    else replies.Add(("answer", Inspector.Answer(order)));
  }

  private static Vector3 PointIn(Saved numbers) =>
      new(numbers.Items[0].Float, numbers.Items[1].Float, numbers.Items[2].Float);

  private static IEnumerable<(string, object)[]> ListKeys() =>
      World.Now.Keys.Asked.Values.Select(key =>
          new (string, object)[] { ("kind", "input"), ("name", key.Name), ("key", key.Name), ("path", key.Use) });
}
