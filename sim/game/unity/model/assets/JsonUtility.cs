using System.Text.Json;
using System.Text.Json.Nodes;

namespace UnityEngine;

// Games keep their saves with this, and a save often says which scene to load.
public static class JsonUtility {
  public static string ToJson(object? obj, bool prettyPrint = false) =>
      obj == null ? "" : FieldsOf(obj, 0).ToJsonString();
  public static T? FromJson<T>(string? json) => (T?)FromJson(json, typeof(T));

  public static object? FromJson(string? json, Type type) {
    if (string.IsNullOrEmpty(json)) return type.IsValueType ? Serializer.New(type) : null;
    object made = Serializer.New(type);
    FromJsonOverwrite(json, made);
    return made;
  }

  public static void FromJsonOverwrite(string? json, object objectToOverwrite) {
    try {
      if (!string.IsNullOrEmpty(json)) Serializer.Read(objectToOverwrite, Saved.Parse(json), null);
    } catch (JsonException) {
      throw new ArgumentException("JSON parse error");
    }
  }

  private static JsonObject FieldsOf(object value, int depth) {
    (value as ISerializationCallbackReceiver)?.OnBeforeSerialize();
    return new(Serializer.FieldsOf(value.GetType())
        .Where(field => field.Info.DeclaringType != typeof(Object) && field.Info.GetValue(value) is not (null or Object)
        && depth < 10)
        .DistinctBy(field => field.Names[0])
        .Select(field => KeyValuePair.Create(field.Names[0], NodeOf(field.Info.GetValue(value), depth + 1))));
  }

  private static JsonNode? NodeOf(object? value, int depth) => value switch {
    null or Object => new JsonObject(),
    string text => text,
    bool flag => flag,
    float number => float.IsFinite(number) ? number : 0,
    double number => double.IsFinite(number) ? number : 0,
    IConvertible number => number.ToInt64(null),
    IList items => new JsonArray([.. items.Cast<object>().Select(item => NodeOf(item, depth))]),
    _ => FieldsOf(value, depth),
  };
}
