namespace Levelsim;

// What a run has met that is not modelled, and which findings may therefore rest on it.
internal sealed class Doubts {
  private readonly Dictionary<int, string> reached = [];
  private readonly Dictionary<Type, string> byScript = [];
  private readonly HashSet<string> told = [];
  private string? ofAnyScript, ofCallback;

  private static Saved SiteAt(int number) => World.Project.Compiled["sites"].Items[number];
  private static string TextOf(Saved site) => $"{site["what"].Text} ({site["where"].Text})";

  // The code in a script's file that matters and is never called, so that no run would come upon it.
  public static string[] UncalledIn(string file) => [.. World.Project.Compiled["sites"].Items
      .Where(site => site["matters"].Flag && !site["runs"].Flag && site["where"].Text.StartsWith(file + ":"))
      .Select(TextOf)];

  public string Reach(int number) {
    if (reached.TryGetValue(number, out string? text)) return text;
    if (SiteAt(number)["matters"].Flag) Tell(TextOf(SiteAt(number)));
    return reached[number] = TextOf(SiteAt(number));
  }

  // From here on, any finding about the state of the game may rest on this.
  public void Tell(string text, bool isAssumption = false) {
    if (told.Add(text)) World.Now.Notes.Add("doubt", isUrgent: false, ("text", text), ("is_assumption", isAssumption));
  }

  // A null in a script may come of these.
  public void OfAnyScript(string text) => ofAnyScript ??= text;

  public void OfCurrentScript(string text) {
    if (World.Now.Scripts.Current is { } script) byScript.TryAdd(script.GetType(), text);
  }

  // A callback that the model called at a time of its own guessing.
  public void During(string text, Action call) {
    ofCallback = text;
    World.Now.Scripts.Guard(null, call);
    ofCallback = null;
  }

  // `places` has the "file:line" of each of the game's calls on the stack.
  public string OfError(Exception error, List<string> places) {
    foreach (Saved number in places.Select(place => World.Project.Compiled["doubted_lines"][place])
        .Where(each => each != Saved.None)) {
      if (reached.ContainsKey(number.Int) || !SiteAt(number.Int)["runs"].Flag) return TextOf(SiteAt(number.Int));
    }
    if (ofCallback != null || error is MissingReferenceException) return ofCallback ?? "";
    return byScript.FirstOrDefault(pair =>
        World.Project.FileOf(pair.Key) is { } file && places.Exists(place => place.StartsWith(file.Path))).Value
        ?? (error is NullReferenceException ? ofAnyScript : null) ?? "";
  }

  // What may change this object without the model's knowing, if anything.
  public static string Of(GameObject changed) {
    foreach (GameObject each in changed.SelfAndParents()) {
      if (each.InertUse != null) return each.InertUse;
      if (each.Components.Find(part => part is UnknownType { MayAnimate: true }) is UnknownType found)
        return $"a {found.SavedType} on {each.Path}";
    }
    return "";
  }
}
