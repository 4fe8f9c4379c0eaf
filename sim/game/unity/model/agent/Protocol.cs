using System.Buffers;
using System.IO;
using System.Text.Json;

namespace Levelsim;

// The messages of sim/game/protocol.h, on the standard input and output.
internal sealed class Protocol {
  private const int HeadSize = 10;

  private readonly Stream input = new BufferedStream(Console.OpenStandardInput()),
      output = Console.OpenStandardOutput();
  private readonly ArrayBufferWriter<byte> buffer = new(), view = new();
  private readonly Utf8JsonWriter json;
  private byte[] bytes = new byte[4096];

  public Protocol() => json = new(buffer, new() { SkipValidation = true });

  // Null once levelsim has gone. It is valid until the next call.
  public JsonDocument? Receive() {
    if (input.ReadAtLeast(bytes.AsSpan(0, HeadSize), HeadSize, throwOnEndOfStream: false) < HeadSize) return null;
    int size = int.Parse(bytes.AsSpan(2, HeadSize - 2), System.Globalization.NumberStyles.HexNumber);
    if (size > bytes.Length) bytes = new byte[size];
    input.ReadExactly(bytes, 0, size);
    return JsonDocument.Parse(bytes.AsMemory(0, size));
  }

  // Takes the view for the next report, and gives whether it is one to report.
  public bool Look(Action<Utf8JsonWriter> writeMembers, bool mustKeep) {
    buffer.ResetWrittenCount();
    json.Reset();
    json.WriteStartObject();
    writeMembers(json);
    json.WriteEndObject();
    json.Flush();
    if (!mustKeep && buffer.WrittenSpan.SequenceEqual(view.WrittenSpan)) return false;
    view.ResetWrittenCount();
    view.Write(buffer.WrittenSpan);
    return true;
  }

  public void Send(Action<Utf8JsonWriter> writeMembers) {
    buffer.ResetWrittenCount();
    buffer.Write("\x1e\x1f"u8 + "00000000"u8);
    json.Reset();
    json.WriteStartObject();
    json.WritePropertyName("view"u8);
    json.WriteRawValue(view.WrittenSpan, skipInputValidation: true);
    writeMembers(json);
    json.WriteEndObject();
    json.Flush();
    Span<byte> message = System.Runtime.InteropServices.MemoryMarshal.AsMemory(buffer.WrittenMemory).Span;
    (message.Length - HeadSize).TryFormat(message[2..HeadSize], out _, "x8");
    output.Write(message);
  }

  // An array of named values is an object.
  public static void Write(Utf8JsonWriter json, object? value) {
    switch (value) {
      case null: json.WriteNullValue(); break;
      case string text: json.WriteStringValue(text); break;
      case bool flag: json.WriteBooleanValue(flag); break;
      case int or long: json.WriteNumberValue(Convert.ToInt64(value)); break;
      case Vector3 point: Write(json, point); break;
      case (string Key, object Value)[] members:
        json.WriteStartObject();
        foreach ((string key, object member) in members) {
          json.WritePropertyName(key);
          Write(json, member);
        }
        json.WriteEndObject();
        break;
      case IEnumerable items:
        json.WriteStartArray();
        foreach (object? item in items) Write(json, item);
        json.WriteEndArray();
        break;
      default:
        json.WriteNumberValue(Convert.ToDouble(value) is var number && double.IsFinite(number) ? number
          : 0); break;
    }
  }

  // To a thousandth, which is quicker to write and hides the last bits of sums.
  public static void Write(Utf8JsonWriter json, Vector3 point) {
    json.WriteStartArray();
    for (int axis = 0; axis < 3; axis++)
      json.WriteNumberValue(new decimal((int)Math.Min(Math.Abs(point[axis]) * 1000 + 0.5, int.MaxValue) & int.MaxValue,
          0, 0, point[axis] < 0, 3));
    json.WriteEndArray();
  }

  // levelsim has z up in 3D, and y down in 2D.
  public static Vector3 Point(Vector3 own, bool is2D) => is2D ? new(own.x, -own.y) : new(own.x, -own.z, own.y);
  public static Vector3 Own(Vector3 point, bool is2D) =>
      is2D ? new(point.x, -point.y) : new(point.x, point.z, -point.y);

  public static (Vector3 Low, Vector3 High) Corners(Bounds box, bool is2D) =>
      (Vector3.Min(Point(box.min, is2D), Point(box.max, is2D)),
          Vector3.Max(Point(box.min, is2D), Point(box.max, is2D)));
}
