namespace Levelsim;

// An animator controller as it was saved. It lasts for all runs.
internal sealed class Controller {
  // Without a clip it lasts a second.
  internal sealed record State(string Name, string Tag, Clip Clip, float Speed, bool WritesDefaults,
      List<Transition> Transitions, Saved[] Behaviours);

  // `Duration` is in seconds, and `ExitTime` in lengths of the clip. No target means the layer's first state.
  internal sealed record Transition(State? To, (int Parameter, int Mode, float Threshold)[] Conditions, float? ExitTime,
      float Duration, bool MayRepeat);

  internal sealed record Layer(string Name, State? First, List<State> States, List<Transition> FromAnyState);

  private static readonly Dictionary<(AssetFile, long), Controller> Known = [];

  private readonly Dictionary<long, State> states = [];
  private readonly Dictionary<(string, long), Saved> replacedClips = [];

  public AssetFile File { get; }
  public List<Layer> Layers { get; } = [];
  // By the hash of the name. A trigger or a bool is 0 or 1.
  public Dictionary<int, float> Defaults { get; } = [];
  public HashSet<int> Triggers { get; } = [];

  public static Controller Of((AssetFile File, long Id) source) =>
      Known.TryGetValue(source, out Controller? known) ? known
          : Known[source] = new(source.File, source.File.ValuesOf(source.Id));

  private Controller(AssetFile file, Saved saved) {
    const int trigger = 9;
    File = file;
    if (World.Project.WithGuid(saved["m_Controller"]["guid"].Text) is { } original) {
      foreach (Saved pair in saved["m_Clips"].Items.Where(pair => pair["m_OverrideClip"].Id != 0))
        replacedClips[(pair["m_OriginalClip"]["guid"].Text, pair["m_OriginalClip"].Id)] = pair["m_OverrideClip"];
      (File, saved) = (original, original.ValuesOf(saved["m_Controller"].Id));
    }
    foreach (Saved parameter in saved["m_AnimatorParameters"].Items) {
      int name = Animator.StringToHash(parameter["m_Name"].Text);
      Defaults[name] = parameter["m_DefaultFloat"].Float + parameter["m_DefaultInt"].Float
          + parameter["m_DefaultBool"].Float;
      if (parameter["m_Type"].Int == trigger) Triggers.Add(name);
    }
    foreach (Saved layer in saved["m_AnimatorLayers"].Items) {
      List<Saved> machines = [File.ValuesOf(layer["m_StateMachine"].Id)];
      for (int i = 0; i < machines.Count; i++)
        machines.AddRange(machines[i]["m_ChildStateMachines"].Items.Select(child =>
            File.ValuesOf(child["m_StateMachine"].Id)).Except(machines).ToList());
      Layers.Add(new(layer["m_Name"].Text, StateOf(machines[0]["m_DefaultState"].Id),
          [.. machines.SelectMany(each => each["m_ChildStates"].Items).Select(child => StateOf(child["m_State"].Id))
              .OfType<State>()],
          [.. machines.SelectMany(each => TransitionsIn(each["m_AnyStateTransitions"], 1))]));
    }
  }

  private State? StateOf(long id) {
    if (states.TryGetValue(id, out State? known) || File.ValuesOf(id) is var saved && saved == Saved.None) return known;
    State state = states[id] = new(saved["m_Name"].Text, saved["m_Tag"].Text, ClipOf(saved["m_Motion"]),
        saved["m_Speed"].Float,
        saved["m_WriteDefaultValues"].Flag, [],
            [.. saved["m_StateMachineBehaviours"].Items.Select(each => File.ValuesOf(each.Id))]);
    state.Transitions.AddRange(TransitionsIn(saved["m_Transitions"], state.Clip.Length));
    return state;
  }

  private Clip ClipOf(Saved reference) {
    reference = replacedClips.GetValueOrDefault((reference["guid"].Text, reference.Id), reference);
    return Clip.Of((World.Project.WithGuid(reference["guid"].Text) ?? File).ValuesOf(reference.Id));
  }

  private List<Transition> TransitionsIn(Saved list, float length) =>
      [.. list.Items.Select(each => File.ValuesOf(each.Id))
      .Where(saved => !saved["m_Mute"].Flag && (saved["m_HasExitTime"].Flag || saved["m_Conditions"].Items.Count > 0))
      .Select(saved => new Transition(
          StateOf(saved["m_DstState"].Id) ?? StateOf(File.ValuesOf(saved["m_DstStateMachine"].Id)["m_DefaultState"].Id),
          [.. saved["m_Conditions"].Items.Select(each => (Animator.StringToHash(each["m_ConditionEvent"].Text),
              each["m_ConditionMode"].Int, each["m_EventTreshold"].Float))],
          saved["m_HasExitTime"].Flag ? saved["m_ExitTime"].Float : null,
          saved["m_TransitionDuration"].Float * (saved["m_HasFixedDuration"].Flag ? 1 : length),
              saved["m_CanTransitionToSelf"].Flag))];
}
