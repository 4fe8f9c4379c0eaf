namespace Levelsim;

// Finds, reads and calls the game's objects for a scenario.
internal static class Inspector {
  private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public
      | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;

  public static (string, object?)[] Answer(Saved order) {
    string name = order["name"].Text, member = order["member"].Text;
    List<GameObject> all = World.Now.Scenes.Objects(includeInactive: true);
    GameObject? found = all.Find(each => ("/" + each.Path).EndsWith("/" + name))
        ?? all.Find(each => each.Components.Exists(part => part.GetType().Name == name));
    if (found is null) return [("has_no_object", true), ("error", $"there is no object '{name}'")];
    if (order["kind"].Text == "locate") return [("at", Protocol.Point(found.Place.position, World.Now.Player.Is2D))];

    // The game's own scripts come first.
    Object[] holders = [.. found.Components.OrderBy(part => !World.Project.IsGames(part.GetType().Assembly)), found];
    try {
      return order["kind"].Text == "read" ? Read(holders, member) : Call(holders, member, order["arguments"].Items);
    } catch (Exception error) when (error is TargetInvocationException or FormatException or InvalidCastException) {
      return [("error", $"{found.Path}: {member}: {(error.InnerException ?? error).Message}")];
    }
  }

  private static (string, object?)[] Read(Object[] holders, string path) {
    object?[] values = [.. holders];
    foreach (string name in path.Split(':', '.')) {
      values = [.. values.SelectMany(value =>
          value?.GetType().GetMember(name, Any).Where(each => each is FieldInfo or PropertyInfo).Take(1)
          .Select(each => each is FieldInfo field ? field.GetValue(value) : ((PropertyInfo)each).GetValue(value))
          ?? [null]).Take(1)];
    }
    return values.Length == 0 ? [("error", $"{holders[^1].name} has no field or property '{path}'")]
        : [("value", Plain(values[0]))];
  }

  private static (string, object?)[] Call(Object[] holders, string name, List<Saved> arguments) {
    foreach (Object holder in holders) {
      if (Array.Find(holder.GetType().GetMethods(Any),
          each => each.Name == name && each.GetParameters().Length == arguments.Count) is not { } method) continue;
      object? result = World.Now.Scripts.Invoke(method, holder,
          [.. method.GetParameters().Zip(arguments, (parameter, given) =>
          parameter.ParameterType == typeof(string) ? given.Text
              : parameter.ParameterType.IsEnum ? Enum.ToObject(parameter.ParameterType, given.Long)
              : Convert.ChangeType(given.Number, parameter.ParameterType))]);
      if (result is IEnumerator routine && holder is MonoBehaviour script) script.StartCoroutine(routine);
      return [("value", result is IEnumerator or Exception ? null : Plain(result))];
    }
    return [("error", $"{holders[^1].name} has no method '{name}' with {arguments.Count} parameters")];
  }

  private static object? Plain(object? value) => value switch {
    null or Object { IsDestroyed: true } => null,
    string or bool or int or long or float or double => value,
    _ => $"{value}",
  };
}
