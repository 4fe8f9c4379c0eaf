namespace Levelsim;

// The keys and actions that the game has asked about, which are those that the player may press.
internal sealed class Keys {
  internal sealed class Key {
    public string Name = "";
    // What it is for, as "left" or "Jump". The player tries the likeliest first.
    public string Use = "";
    public bool IsHeld, WentDown, WentUp;
  }

  private readonly Dictionary<string, Key> byName = [];
  private readonly Dictionary<KeyCode, Key> byCode = [];
  private readonly List<(Key Key, bool IsDown)> coming = [], changed = [];

  public readonly SortedDictionary<string, Key> Asked = new(StringComparer.Ordinal);
  // Called at the start of each frame, once the keys have changed.
  public readonly List<Action> Watchers = [];

  public bool HasChanged => changed.Count > 0;
  public bool AnyHeld => byName.Values.Any(key => key.IsHeld);
  public bool AnyWentDown => changed.Exists(change => change.IsDown);

  public Key Named(string name) => byName.TryGetValue(name, out Key? key) ? key : byName[name] = new() { Name = name };

  public Key Ask(string name, string use) {
    Key key = Asked[name] = Named(name);
    if (use != "") key.Use = use;
    return key;
  }

  public Key Ask(KeyCode code) => byCode.TryGetValue(code, out Key? key) ? key
      : byCode[code] = code == KeyCode.None ? new() : Ask($"key {code}", code switch {
        KeyCode.W => "up",
        KeyCode.A => "left",
        KeyCode.S => "down",
        KeyCode.D => "right",
        KeyCode.Space => "jump or confirm",
        KeyCode.Return or KeyCode.E or KeyCode.Z or KeyCode.Mouse0 => "confirm",
        KeyCode.Escape or KeyCode.P => "pause",
        _ => "",
      });

  // It takes effect in the next frame.
  public void Set(string name, bool isDown) => coming.Add((Named(name), isDown));

  public void BeginFrame() {
    changed.ForEach(change => change.Key.WentDown = change.Key.WentUp = false);
    changed.Clear();
    changed.AddRange(coming);
    coming.Clear();
    foreach ((Key key, bool isDown) in changed)
      (key.IsHeld, key.WentDown, key.WentUp) = (isDown, key.WentDown || isDown, key.WentUp || !isDown);
    for (int i = 0; i < Watchers.Count; i++) Watchers[i]();
  }

  // By a name as the input settings have it, such as "left shift".
  public static KeyCode CodeOf(string name) {
    string word = name.Replace(" ", "").ToLowerInvariant().Replace("ctrl", "control");
    word = word is "left" or "right" or "up" or "down" ? word + "arrow"
        : word == "enter" ? "return" : word is [>= '0' and <= '9'] ? "alpha" + word : word;
    return word != "" && char.IsLetter(word[0]) && Enum.TryParse(word, ignoreCase: true, out KeyCode code) ? code
        : KeyCode.None;
  }
}
