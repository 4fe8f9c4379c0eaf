namespace UnityEngine;

public class Transform : Component, IEnumerable {
  internal readonly List<Transform> Children = [];
  internal Transform? Parent;
  // Those of its own object, which must hear when it moves.
  internal List<Shape>? Shapes;
  [SerializeField] internal Vector3 m_LocalPosition, m_LocalScale = Vector3.one;
  [SerializeField] internal Quaternion m_LocalRotation = Quaternion.identity;

  // While a transform is stale, so are all below it.
  private bool isStale = true;
  private (Vector3 Position, Quaternion Rotation, Vector3 Scale) pose;

  internal ref readonly (Vector3 Position, Quaternion Rotation, Vector3 Scale) Pose {
    get {
      if (Alive(isStale)) {
        pose = Parent is null ? (m_LocalPosition, m_LocalRotation, m_LocalScale)
            : (Parent.TransformPoint(m_LocalPosition), Parent.Pose.Rotation * m_LocalRotation,
                Vector3.Scale(Parent.Pose.Scale, m_LocalScale));
        isStale = false;
      }
      return ref pose;
    }
  }

  internal void Moved() {
    if (this is RectTransform) World.Now.Display.Layout++;
    if (isStale) return;
    isStale = true;
    Shapes?.ForEach(shape => shape.Changed());
    foreach (Transform child in Children) child.Moved();
  }

  private protected void Set<T>(ref T field, T value) where T : IEquatable<T> {
    if (Alive(field).Equals(value)) return;
    field = value;
    Moved();
  }

  public virtual Vector3 localPosition {
    get => Alive(m_LocalPosition); set =>
      Set(ref m_LocalPosition, value.IsFinite ? value : m_LocalPosition);
  }
  public Quaternion localRotation { get => Alive(m_LocalRotation); set => Set(ref m_LocalRotation, value.normalized); }
  public Vector3 localScale { get => Alive(m_LocalScale); set => Set(ref m_LocalScale, value); }
  public Vector3 position {
    get => Pose.Position; set =>
      localPosition = Parent?.InverseTransformPoint(value) ?? value;
  }
  public Quaternion rotation {
    get => Pose.Rotation; set =>
      localRotation = Parent is null ? value : Quaternion.Inverse(Parent.rotation) * value;
  }
  public Vector3 lossyScale => Pose.Scale;
  public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }
  public Vector3 localEulerAngles { get => localRotation.eulerAngles; set => localRotation = Quaternion.Euler(value); }
  public Vector3 forward { get => rotation * Vector3.forward; set => rotation = Quaternion.LookRotation(value); }
  public Vector3 right {
    get => rotation * Vector3.right; set =>
      rotation = Quaternion.FromToRotation(Vector3.right, value);
  }
  public Vector3 up { get => rotation * Vector3.up; set => rotation = Quaternion.FromToRotation(Vector3.up, value); }
  public bool hasChanged { get; set; } = true;

  public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
  public Vector3 TransformDirection(float x, float y, float z) => rotation * new Vector3(x, y, z);
  public Vector3 TransformVector(Vector3 vector) => rotation * Vector3.Scale(lossyScale, vector);
  public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
  public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;
  public Vector3 InverseTransformVector(Vector3 vector) => InverseTransformDirection(vector).Over(lossyScale);
  public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - this.position);

  public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
      (this.position, this.rotation) = (position, rotation);
  public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
      (this.localPosition, this.localRotation) = (localPosition, localRotation);
  public void Translate(Vector3 translation, Space relativeTo = Space.Self) =>
      position += relativeTo == Space.Self ? rotation * translation : translation;
  public void Translate(float x, float y, float z, Space relativeTo = Space.Self) =>
      Translate(new Vector3(x, y, z), relativeTo);
  public void Rotate(Vector3 eulers, Space relativeTo = Space.Self) => Turn(Quaternion.Euler(eulers), relativeTo);
  public void Rotate(float xAngle, float yAngle, float zAngle, Space relativeTo = Space.Self) =>
      Rotate(new Vector3(xAngle, yAngle, zAngle), relativeTo);
  public void Rotate(Vector3 axis, float angle, Space relativeTo = Space.Self) =>
      Turn(Quaternion.AngleAxis(angle, axis), relativeTo);
  public void LookAt(Vector3 worldPosition, Vector3? worldUp = null) =>
      rotation = Quaternion.LookRotation(worldPosition - position, worldUp);
  public void LookAt(Transform? target, Vector3? worldUp = null) =>
      LookAt(target ? target!.position : position + forward, worldUp);

  public void RotateAround(Vector3 point, Vector3 axis, float angle) {
    position = point + Quaternion.AngleAxis(angle, axis) * (position - point);
    Rotate(axis, angle, Space.World);
  }

  private void Turn(Quaternion by, Space relativeTo) =>
      rotation = relativeTo == Space.Self ? rotation * by : by * rotation;

  public Transform? parent { get => Alive(Parent); set => SetParent(value); }
  public Transform root => parent?.root ?? this;
  public int childCount => Alive(Children).Count;

  public void SetParent(Transform? parent, bool worldPositionStays = true) {
    parent = parent ? parent : null;
    if (this.parent == parent || (parent is not null && parent.IsChildOf(this))) return;
    (Vector3 at, Quaternion turned, Vector3 scale) = Pose;
    HangFrom(parent);
    if (worldPositionStays && this is not RectTransform)
      (position, rotation, localScale) = (at, turned, scale.Over(parent?.lossyScale ?? Vector3.one));
    gameObject.MoveTo(parent?.gameObject.Home ?? gameObject.Home);
    gameObject.Refresh();
  }

  internal void HangFrom(Transform? above) {
    Parent?.Children.Remove(this);
    (Parent = above)?.Children.Add(this);
    Moved();
  }

  public bool IsChildOf(Transform parent) => this == parent || (this.parent?.IsChildOf(parent) ?? false);
  public IEnumerator GetEnumerator() => ByIndex().GetEnumerator();
  public void DetachChildren() => Children.ToList().ForEach(child => child.SetParent(null));
  public int GetSiblingIndex() =>
      parent?.Children.IndexOf(this) ?? Math.Max(0, gameObject.Home?.Roots.IndexOf(gameObject) ?? 0);
  public void SetAsFirstSibling() => SetSiblingIndex(0);
  public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);

  public void SetSiblingIndex(int index) {
    if (parent?.Children.Remove(this) == true)
      Parent!.Children.Insert(Math.Clamp(index, 0, Parent.Children.Count), this);
  }

  public Transform GetChild(int index) => Alive(Children).ElementAtOrDefault(index) ?? UnreadChild("")
      ?? throw new UnityException($"'{name}' has no child number {index}");

  public Transform? Find(string n) {
    string[] names = n.Split('/', 2);
    Transform? child = names[0] == "" ? this
        : Alive(Children).Find(each => each.Owner!.m_Name == names[0]) ?? UnreadChild(names[0]);
    return names.Length == 1 ? child : child?.Find(names[1]);
  }

  private IEnumerable<Transform> ByIndex() {
    for (int i = 0; i < childCount; i++) yield return Children[i];
  }

  // A model may have any child.
  private Transform? UnreadChild(string name) {
    if (gameObject.Unread == null) return null;
    World.Now.Doubts.OfCurrentScript(gameObject.Unread);
    Transform child = new GameObject(name) { Unread = gameObject.Unread }.Place;
    child.SetParent(this, false);
    return child;
  }
}

public enum Space { World, Self }
