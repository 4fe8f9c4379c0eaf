namespace Levelsim {
  // Something that moves on by itself in each frame, between Update and LateUpdate.
  internal interface IAnimated {
    void Advance();
  }

  // One number that a clip sets: a saved field, or a part of one, on an object below the animator.
  internal sealed record Track(string Path, int ClassId, string Script, string Attribute);

  // An animation clip as it was saved. It lasts for all runs.
  internal sealed class Clip {
    private const int TransformId = 4;

    private static readonly Dictionary<Saved, Clip> Known = [];

    private readonly List<Saved> events;

    public string Name { get; }
    // That of a clip which is inside a model, and so not read, is taken to be a second.
    public float Length { get; } = 1;
    public bool Loops { get; }
    public Dictionary<Track, AnimationCurve> Curves { get; } = [];

    private Clip(Saved saved) {
      (Name, events) = (saved["m_Name"].Text, saved["m_Events"].Items);
      Loops = saved["m_AnimationClipSettings"]["m_LoopTime"].Flag || saved["m_WrapMode"].Int == 2;
      foreach (Saved curve in saved["m_FloatCurves"].Items)
        Add(curve, curve["classID"].Int, curve["attribute"].Text, value => value);
      foreach (string axis in "x y z".Split()) {
        saved["m_PositionCurves"].Items.ForEach(curve =>
            Add(curve, TransformId, $"m_LocalPosition.{axis}", value => value[axis]));
        saved["m_ScaleCurves"].Items.ForEach(curve =>
            Add(curve, TransformId, $"m_LocalScale.{axis}", value => value[axis]));
      }
      float end = Curves.Values.SelectMany(curve => curve.keys).Select(key => key.time)
          .Concat(events.Select(each => each["time"].Float))
          .Append(saved["m_AnimationClipSettings"]["m_StopTime"].Float).Max();
      if (end > 0) Length = end;
    }

    private void Add(Saved curve, int classId, string attribute, Func<Saved, Saved> part) =>
        Curves[new(curve["path"].Text, classId, curve["script"]["guid"].Text,
            attribute)] = new([.. curve["curve"]["m_Curve"].Items.Select(key =>
            new Keyframe(key["time"].Float, part(key["value"]).Float, part(key["inSlope"]).Float,
                part(key["outSlope"]).Float))]);

    public static Clip Of(Saved saved) => Known.TryGetValue(saved, out Clip? known) ? known : Known[saved] = new(saved);

    public float TimeAt(float played) => Loops ? Mathf.Repeat(played, Length) : Math.Clamp(played, 0, Length);

    // Sends the events from just after `from` up to `to`, which are times since the clip began.
    public void SendEvents(GameObject receiver, float from, float to) {
      foreach (Saved each in events) {
        float at = each["time"].Float;
        if (Loops && from >= at) at += Length * (MathF.Floor((from - at) / Length) + 1);
        if (at <= from || at > to) continue;
        foreach (MonoBehaviour script in receiver.Components.OfType<MonoBehaviour>().ToArray()) {
          Type? wanted = ScriptClass.Of(script)[each["functionName"].Text]?.GetParameters()
              .FirstOrDefault()?.ParameterType;
          World.Now.Scripts.Send(script, each["functionName"].Text,
              wanted == typeof(string) ? each["data"].Text
                  : wanted == typeof(float) ? each["floatParameter"].Float : (object)each["intParameter"].Int);
        }
      }
    }
  }

  // A track on the object that it animates.
  internal sealed class Binding {
    private static readonly Dictionary<int, Type> Classes = new() {
      [4] = typeof(Transform), [224] = typeof(RectTransform), [225] = typeof(CanvasGroup), [223] = typeof(Canvas),
      [114] = typeof(MonoBehaviour),
      [65] = typeof(BoxCollider), [61] = typeof(BoxCollider2D), [58] = typeof(CircleCollider2D),
    };

    private readonly Object target;
    private readonly FieldInfo field;
    private readonly FieldInfo? part;
    private float? shown;

    // What it had before any clip played.
    public float Default { get; }

    private Binding(Object target, FieldInfo field, FieldInfo? part) {
      (this.target, this.field, this.part) = (target, field, part);
      Default = Convert.ToSingle(part == null ? field.GetValue(target) : part.GetValue(field.GetValue(target)));
    }

    // Null if the model has no such field.
    public static Binding? Of(Track track, GameObject root) {
      if (root.Unread != null || root.Place.Find(track.Path)?.Owner is not { } whole) return null;
      Type? type = World.Project.ClassOf(track.Script) ?? Classes.GetValueOrDefault(track.ClassId);
      string[] names = track.Attribute.Split('.');
      foreach (Object each in track.ClassId == 1 ? [whole]
          : whole.Components.Where(each => type?.IsInstanceOfType(each) == true).ToArray<Object>()) {
        if (type == typeof(MonoBehaviour) && each is not UnityEngine.EventSystems.UIBehaviour) continue;
        if (Array.Find(Serializer.FieldsOf(each.GetType()), field => field.Names[0] == names[0])?.Info is not { } field)
          continue;
        FieldInfo? part = names.Length == 2 ? field.FieldType.GetField(names[1]) : null;
        if ((part ?? field).FieldType is var leaf
            && (leaf == typeof(float) || leaf == typeof(bool) || leaf == typeof(int))) return new(each, field, part);
      }
      return null;
    }

    public void Set(float value) {
      // Scripts change what is switched on and off too, and the clip has the last word.
      if (target.IsDestroyed || (shown == value && target is Transform)) return;
      shown = value;
      Type type = (part ?? field).FieldType;
      object typed = type == typeof(bool) ? value > 0.5f : type == typeof(int) ? (object)(int)value : value;
      if (target is GameObject whole) whole.SetActive(value > 0.5f);
      else if (field.Name == nameof(Component.m_Enabled)) ((Component)target).Enable(value > 0.5f);
      else if (part == null) field.SetValue(target, typed);
      else {
        object holder = field.GetValue(target)!;
        part.SetValue(holder, typed);
        field.SetValue(target, holder);
      }
        (target as Transform)?.Moved();
    }
  }
}

namespace UnityEngine {
  public class AnimationClip : Object {
    internal Clip Saved => Clip.Of(Source?.File.ValuesOf(Source.Value.Id) ?? Levelsim.Saved.None);
    public float length => Saved.Length;
  }

  // The component from before Animator, which plays one clip at a time.
  public sealed class Animation : Behaviour, IAnimated {
    [SerializeField] internal AnimationClip? m_Animation;
    [SerializeField] internal List<AnimationClip?> m_Animations = [];
    [SerializeField] internal bool m_PlayAutomatically;
    private List<(Binding? Binding, AnimationCurve Curve)> bindings = [];
    private Clip? playing;
    private float played;

    public AnimationClip? clip { get => Alive(m_Animation); set => m_Animation = value; }
    public bool isPlaying => Alive(playing) != null;

    public bool IsPlaying(string name) => playing?.Name == name;
    public void Stop(string? name = null) => playing = null;
    public void CrossFade(string animation, float fadeLength = 0) => Play(animation);

    public bool Play(string? animation = null) {
      Clip? next = (animation == null ? clip : Alive(m_Animations).Find(each => each?.Saved.Name == animation))?.Saved;
      if (next == null || next == playing) return next != null;
      (playing, played) = (next, -1e-6f);
      bindings = [.. next.Curves.Select(pair => (Binding.Of(pair.Key, gameObject), pair.Value))];
      return true;
    }

    internal override void TurnedOff() => World.Now.Animated.Remove(this);

    internal override void TurnedOn() {
      World.Now.Animated.Add(this);
      if (m_PlayAutomatically) Play();
    }

    void IAnimated.Advance() {
      if (playing is not { } current) return;
      float before = played;
      played += Time.deltaTime;
      if (!current.Loops && played >= current.Length) playing = null;
      bindings.ForEach(each => each.Binding?.Set(each.Curve.Evaluate(current.TimeAt(played))));
      current.SendEvents(Owner!, before, played);
    }
  }
}
