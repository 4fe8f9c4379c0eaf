using UnityEngine.Serialization;

namespace Levelsim;

// A component of the model that takes what it needs from its saved values by itself.
internal interface IReadsSaved {
  Saved Values { get; set; }
}

// Fills and copies the fields that Unity would save, of the game's classes and the model's alike.
internal static class Serializer {
  internal sealed record Field(FieldInfo Info, string[] Names, bool IsByReference);

  // Unity stops here in a class that holds itself.
  private const int MostDepth = 10;

  private static readonly Dictionary<Type, Field[]> Known = [];
  private static readonly Dictionary<Type, bool> Constructible = [];
  private static readonly Dictionary<Type, Type?> ItemTypes = [];
  // Vectors and colours are most of what a scene holds, and are the same each time that it is loaded.
  private static readonly Dictionary<(Saved, Type), object> PlainValues = [];

  public static bool CanConstruct(Type type) => Constructible.TryGetValue(type, out bool can) ? can
      : Constructible[type] = type.IsValueType
      || type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, []) != null;

  public static object New(Type type) => CanConstruct(type) ? Activator.CreateInstance(type, nonPublic: true)!
      : RuntimeHelpers.GetUninitializedObject(type);

  public static Field[] FieldsOf(Type type) {
    if (Known.TryGetValue(type, out Field[]? known)) return known;
    IEnumerable<Field> own = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.DeclaredOnly)
        .Where(field => !field.IsInitOnly && !field.IsDefined(typeof(NonSerializedAttribute))
        && (field.IsDefined(typeof(SerializeReference))
            || ((field.IsPublic || field.IsDefined(typeof(SerializeField)))
            && IsSaved(ItemType(field.FieldType) ?? field.FieldType))))
        .Select(field => new Field(field,
            [field.Name, .. field.GetCustomAttributes<FormerlySerializedAsAttribute>().Select(each => each.oldName)],
            field.IsDefined(typeof(SerializeReference))));
    return Known[type] = [.. type.BaseType == null ? [] : FieldsOf(type.BaseType), .. own];
  }

  public static Type? ItemType(Type type) => ItemTypes.TryGetValue(type, out Type? known) ? known
      : ItemTypes[type] = type.IsSZArray ? type.GetElementType()
      : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0] : null;

  private static bool IsSaved(Type type) =>
      type.IsPrimitive || type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type)
      || (type.IsDefined(typeof(SerializableAttribute), inherit: true) && !type.IsAbstract && !type.IsArray
      && type.Namespace?.StartsWith("System") != true);

  public static IList NewList(Type type, int count) {
    Array items = Array.CreateInstance(ItemType(type)!, count);
    return type.IsArray ? items : (IList)Activator.CreateInstance(type, items)!;
  }

  // A field that was not saved keeps its value, but is never left null unless it is a reference.
  public static void Read(object target, Saved saved, ObjectBuilder? file, Saved? registry = null, int depth = 0) {
    if (target is IReadsSaved reader) reader.Values = saved;
    registry ??= saved["references"];
    foreach (Field field in FieldsOf(target.GetType())) {
      Saved value = Saved.None;
      for (int i = 0; i < field.Names.Length && value == Saved.None; i++) value = saved[field.Names[i]];
      Type type = field.Info.FieldType;
      if (value == Saved.None && type.IsValueType) continue;
      object? old = value.Members.Count == 0 && value != Saved.None ? null : field.Info.GetValue(target);
      if (value != Saved.None || old == null)
        field.Info.SetValue(target, ReadValue(type, value, field.IsByReference, old, file, registry, depth));
    }
    if (target is ISerializationCallbackReceiver receiver)
      World.Now.Scripts.Guard(target as Object, receiver.OnAfterDeserialize);
  }

  private static object? ReadValue(Type type, Saved saved, bool isByReference, object? old, ObjectBuilder? file,
      Saved registry, int depth) {
    if (type == typeof(string)) return saved.Text;
    if (type == typeof(float)) return saved.Float;
    if (type == typeof(double)) return saved.Number;
    if (type.IsPrimitive || type.IsEnum) return Whole(type, saved.Long);
    if (type.IsValueType && type.Assembly == typeof(Object).Assembly && file != null
        && PlainValues.TryGetValue((saved, type), out object? plain)) return plain;
    if (ItemType(type) is { } itemType) {
      if (saved.Text != "" || saved.Has("bytes")) return ReadNumbers(type, itemType, saved);
      IList list = NewList(type, saved.Items.Count);
      for (int i = 0; i < list.Count; i++)
        list[i] = ReadValue(itemType, saved.Items[i], isByReference, null, file, registry, depth);
      return list;
    }
    // An unknown type may be one that is saved in place.
    if (typeof(Object).IsAssignableFrom(type) && (saved.Has("fileID") || !typeof(UnknownType).IsAssignableFrom(type)))
      return saved.Id == 0 ? null : file?.Resolve(saved, type);
    if (isByReference) {
      saved = registry["RefIds"].Items.Find(each => each["rid"].Text == saved["rid"].Text)
          ?? registry[$"{saved["id"].Int:x8}"];
      Saved name = saved["type"];
      string[] words = name.Text.Split(' ');
      string full = words.Length == 2 ? $"{words[1]}, {words[0]}"
          : $"{name["ns"].Text}.{name["class"].Text}, {name["asm"].Text}".TrimStart('.');
      if (full.StartsWith(',') || Type.GetType(full.Replace('/', '+')) is not { } actual
          || !type.IsAssignableFrom(actual)) return null;
      (type, saved, old) = (actual, saved["data"], null);
    }
    if (depth >= MostDepth || type.IsAbstract) return old;
    object value = old ?? New(type);
    Read(value, saved, file, registry, depth + 1);
    if (type.IsValueType && type.Assembly == typeof(Object).Assembly && file != null)
      PlainValues[(saved, type)] = value;
    return value;
  }

  private static object Whole(Type type, long value) => type.IsEnum ? Enum.ToObject(type, value)
      : type == typeof(bool) ? value != 0
      : type == typeof(int) ? (int)value : type == typeof(uint) ? (uint)value : Convert.ChangeType(value, type);

  // An array of whole numbers is saved as its bytes, and a prefab's instance may override some.
  private static IList ReadNumbers(Type type, Type itemType, Saved saved) {
    string text = saved.Text + saved["bytes"].Text;
    if (!(itemType.IsPrimitive || itemType.IsEnum) || text.Length % 2 != 0 || !text.All(char.IsAsciiHexDigit))
      return NewList(type, 0);
    int size = SizeOf(itemType);
    byte[][] items = [.. Convert.FromHexString(text).Chunk(size)];
    IList list = NewList(type, saved.Has("size") ? Math.Clamp(saved["size"].Int, 0, 100_000) : items.Length);
    for (int i = 0; i < list.Count; i++) {
      if (saved["items"].Items.ElementAtOrDefault(i) is { Text: not "" } changed)
        list[i] = Whole(itemType, changed.Long);
      else if (i < items.Length)
        list[i] = Whole(itemType, (long)new System.Numerics.BigInteger(items[i], isUnsigned: size == 1));
    }
    return list;
  }

  private static int SizeOf(Type type) =>
      Buffer.ByteLength(Array.CreateInstance(type.IsEnum ? Enum.GetUnderlyingType(type) : type, 1));

  public static void Copy(object from, object to, Dictionary<Object, Object> copies, int depth = 0) {
    if (from is ISerializationCallbackReceiver sender)
      World.Now.Scripts.Guard(from as Object, sender.OnBeforeSerialize);
    if (from is IReadsSaved reader) ((IReadsSaved)to).Values = reader.Values;
    foreach (Field field in FieldsOf(from.GetType()))
      field.Info.SetValue(to, CopyValue(field.Info.GetValue(from), copies, depth));
    if (to is ISerializationCallbackReceiver receiver)
      World.Now.Scripts.Guard(to as Object, receiver.OnAfterDeserialize);
  }

  private static object? CopyValue(object? value, Dictionary<Object, Object> copies, int depth) {
    if (value is Object used) return copies.GetValueOrDefault(used, used);
    if (value is null or string or Enum || value.GetType().IsPrimitive || depth >= MostDepth) return value;
    if (value is IList items && ItemType(value.GetType()) != null) {
      IList list = NewList(value.GetType(), items.Count);
      for (int i = 0; i < list.Count; i++) list[i] = CopyValue(items[i], copies, depth);
      return list;
    }
    object copy = New(value.GetType());
    Copy(value, copy, copies, depth + 1);
    return copy;
  }
}
