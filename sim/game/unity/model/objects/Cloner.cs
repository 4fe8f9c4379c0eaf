namespace Levelsim;

// Instantiate: copies saved fields, with references inside the original turned to the copy.
internal static class Cloner {
  public static T Instantiate<T>(T original, Transform? parent, Action<Transform> place) where T : Object {
    if (!original) throw new ArgumentException("the object to instantiate is null");
    var copies = new Dictionary<Object, Object>();
    GameObject? source = (original as Component)?.gameObject ?? original as GameObject;
    if (source is null) copies[original] = (Object)Serializer.New(original.GetType());
    foreach (GameObject each in source?.Tree() ?? []) {
      var copy = new GameObject(place: null) { Unread = each.Unread, File = each.File };
      copies[each] = copy;
      foreach (Component component in each.Components)
        copy.Attach((Component)(copies[component] = (Object)Serializer.New(component.GetType())));
      if (each != source) copy.Place.HangFrom((Transform)copies[each.Place.Parent!]);
    }
    foreach ((Object from, Object to) in copies) Serializer.Copy(from, to, copies);

    Object whole = copies[source ?? (Object)original];
    whole.m_Name += "(Clone)";
    whole.Source = original.Source;
    if (whole is GameObject root) {
      root.Place.HangFrom(parent ? parent : null);
      root.MoveTo(root.Place.Parent?.gameObject.Home ?? World.Now.Scenes.Active ?? World.Now.Scenes.Kept);
      place(root.Place);
      World.Now.Notes.Added(root.File, root.Tree());
      root.Refresh();
    } else {
      World.Now.Scripts.WakeAsset(whole);
    }
    return (T)copies[original];
  }
}
