#include "sim/import/unity/binary.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "sim/base/input_error.h"

namespace levelsim::unity {
namespace {

constexpr std::uint32_t oldest_format = 14, newest_format = 23;

// The names that every file may use without holding them, by their offsets here.
constexpr std::string_view common_names =
    "AABB|AnimationClip|AnimationCurve|AnimationState|Array|Base|BitField|bitset|bool|char|ColorRGBA|"
    "Component|data|deque|double|dynamic_array|FastPropertyName|first|float|Font|GameObject|Generic Mono|"
    "GradientNEW|GUID|GUIStyle|int|list|long long|map|Matrix4x4f|MdFour|MonoBehaviour|MonoScript|"
    "m_ByteSize|m_Curve|m_EditorClassIdentifier|m_EditorHideFlags|m_Enabled|m_ExtensionPtr|m_GameObject|"
    "m_Index|m_IsArray|m_IsStatic|m_MetaFlag|m_Name|m_ObjectHideFlags|m_PrefabInternal|"
    "m_PrefabParentObject|m_Script|m_StaticEditorFlags|m_Type|m_Version|Object|pair|PPtr<Component>|"
    "PPtr<GameObject>|PPtr<Material>|PPtr<MonoBehaviour>|PPtr<MonoScript>|PPtr<Object>|PPtr<Prefab>|"
    "PPtr<Sprite>|PPtr<TextAsset>|PPtr<Texture>|PPtr<Texture2D>|PPtr<Transform>|Prefab|Quaternionf|Rectf|"
    "RectInt|RectOffset|second|set|short|size|SInt16|SInt32|SInt64|SInt8|staticvector|string|TextAsset|"
    "TextMesh|Texture|Texture2D|Transform|TypelessData|UInt16|UInt32|UInt64|UInt8|unsigned int|"
    "unsigned long long|unsigned short|vector|Vector2f|Vector3f|Vector4f|m_ScriptingClassIdentifier|"
    "Gradient|Type*|int2_storage|int3_storage|BoundsInt|m_CorrespondingSourceObject|m_PrefabInstance|"
    "m_PrefabAsset|FileSize|Hash128|RenderingLayerMask|";

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
  return value;
}

class ByteCursor {
 public:
  ByteCursor(std::string_view bytes, const std::string& path) : bytes_(bytes), path_(path) {}

  [[noreturn]] void fail() const { throw InputError({path_}, "this binary file is cut short or damaged"); }
  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - at_) fail();
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }
  template <class Number>
  Number number() {
    Number value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  // Of things that take a byte or more each.
  std::size_t count() {
    const auto value = number<std::uint32_t>();
    if (value > bytes_.size() - at_) fail();
    return value;
  }
  std::string_view name() {
    const std::string_view text = take(bytes_.find('\0', at_) - at_);
    take(1);
    return text;
  }
  void align() { at_ = std::min((at_ + 3) / 4 * 4, bytes_.size()); }

 private:
  std::string_view bytes_;
  const std::string& path_;
  std::size_t at_ = 0;
};

// A file describes each of its types as a tree of fields.
struct BinaryField {
  std::string_view type, name;
  std::int32_t size = 0;
  bool is_array = false, is_aligned = false, is_on_one_line = false;
  std::vector<BinaryField> parts;
};

std::string guid_text(std::string_view bytes) {
  std::string text;
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    text += fmt::format("{:x}{:x}", byte % 16, byte / 16);
  }
  return text;
}

std::string quoted_text(std::string_view text) {
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (std::ranges::all_of(text, [&](char letter) { return is_plain(letter) || letter == '.'; }))
    return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      quoted += fmt::format("\\x{:02x}", letter);
    } else {
      quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    }
  }
  return quoted + '"';
}

class ObjectWriter {
 public:
  ObjectWriter(ByteCursor bytes, std::span<const std::string> guids, std::string& text)
      : bytes_(bytes), guids_(guids), text_(text) {}

  // The first field goes on the line that has been begun if `continues`.
  void write_fields(const BinaryField& holder, std::size_t depth, bool continues = false) {
    for (const BinaryField& field : holder.parts) {
      // Its layout is in a further table. It comes last.
      if (field.type == "ManagedReferencesRegistry") return;
      text_ += std::exchange(continues, false) ? " " : "\n" + std::string(2 * depth, ' ');
      text_.append(field.name).push_back(':');
      write(field, depth, false);
    }
  }

 private:
  void write(const BinaryField& field, std::size_t depth, bool is_item) {
    // A field may take no bytes, so the file's size alone does not bound the text.
    constexpr std::size_t most_text = 256'000'000;
    if (text_.size() > most_text) bytes_.fail();
    if (field.parts.empty()) {
      text_.append(" ").append(number_text(field));
    } else if (field.type == "GUID") {
      text_.append(" ").append(guid_text(bytes_.take(16)));
    } else if (field.type.starts_with("PPtr<")) {
      write_reference();
    } else if (field.type == "string") {
      text_.append(" ").append(quoted_text(bytes_.take(bytes_.count())));
      bytes_.align();
    } else if (field.is_array) {
      write_array(field, depth);
    } else if (field.parts.size() == 1 && field.parts[0].is_array) {
      write(field.parts[0], depth, is_item);
    } else if (field.is_on_one_line &&
               std::ranges::all_of(field.parts, [](const BinaryField& part) { return part.parts.empty(); })) {
      for (const BinaryField& part : field.parts)
        text_ += fmt::format("{} {}{}: {}", &part == field.parts.data() ? "" : ",",
                             &part == field.parts.data() ? "{" : "", part.name, number_text(part));
      text_ += '}';
    } else {
      write_fields(field, depth + 1, is_item);
    }
    if (field.is_aligned) bytes_.align();
  }

  void write_reference() {
    const auto file = bytes_.number<std::uint32_t>();
    if (file > guids_.size()) bytes_.fail();
    text_ += fmt::format(" {{fileID: {}{}{}}}", bytes_.number<std::int64_t>(), file > 0 ? ", guid: " : "",
                         file > 0 ? guids_[file - 1] : "");
  }

  void write_array(const BinaryField& array, std::size_t depth) {
    const BinaryField& item = array.parts.back();
    const std::size_t count = bytes_.count();
    if (item.parts.empty() && item.type != "float" && item.type != "double") {
      text_ += ' ';
      // A terrain has millions of these, which a formatting call for each would make slow.
      for (const unsigned char byte : bytes_.take(count * static_cast<std::uint32_t>(item.size))) {
        text_.push_back("0123456789abcdef"[byte / 16]);
        text_.push_back("0123456789abcdef"[byte % 16]);
      }
      return;
    }
    if (count == 0) text_ += " []";
    for (std::size_t i = 0; i < count; ++i) {
      text_.append("\n").append(2 * depth, ' ').push_back('-');
      write(item, depth, true);
    }
  }

  std::string number_text(const BinaryField& field) {
    if (field.type == "float") return fmt::to_string(bytes_.number<float>());
    if (field.type == "double") return fmt::to_string(bytes_.number<double>());
    if (field.size <= 0 || field.size > 8) return "";
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes_.take(field.size).data(), field.size);
    if (field.type.starts_with('U') || field.type.starts_with("unsigned")) return fmt::to_string(bits);
    const int unused = 64 - 8 * field.size;
    return fmt::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
  }

  ByteCursor bytes_;
  std::span<const std::string> guids_;
  std::string& text_;
};

class BinaryFile {
 public:
  BinaryFile(std::string_view bytes, const std::string& path)
      : bytes_(bytes), path_(path), cursor_(bytes, path) {}

  std::string text() {
    read_header();
    types_.resize(cursor_.count());
    for (Type& type : types_) read_type(type);
    std::vector<Entry> entries;
    for (std::size_t left = cursor_.count(); left > 0; --left) entries.push_back(read_entry());
    for (std::size_t scripts = cursor_.count(); scripts > 0; --scripts) {
      cursor_.take(4);
      cursor_.align();
      cursor_.take(8);
    }
    std::vector<std::string> guids;
    for (std::size_t left = cursor_.count(); left > 0; --left) {
      cursor_.name();
      guids.push_back(guid_text(cursor_.take(16)));
      cursor_.take(4);
      cursor_.name();
    }

    std::string text = "%YAML 1.1";
    for (const Entry& entry : entries) {
      text += fmt::format("\n--- !u!{} &{}{}\n{}:", entry.type->id, entry.id,
                          entry.is_stripped ? " stripped" : "", entry.type->root.type);
      ObjectWriter({entry.bytes, path_}, guids, text).write_fields(entry.type->root, 1);
    }
    return text + '\n';
  }

 private:
  struct Type {
    std::int32_t id = 0;
    bool is_stripped = false;
    BinaryField root;
  };
  struct Entry {
    std::int64_t id = 0;
    std::string_view bytes;
    const Type* type = nullptr;
    bool is_stripped = false;
  };

  void read_header() {
    cursor_.take(8);
    format_ = big_endian(cursor_.take(4));
    data_at_ = big_endian(cursor_.take(4));
    const bool is_big_endian = cursor_.take(4)[0] != 0;
    if (format_ >= 22) data_at_ = big_endian(cursor_.take(28).substr(12, 8));
    cursor_.name();
    cursor_.take(4);
    if (cursor_.number<std::uint8_t>() == 0 || is_big_endian)
      throw InputError({path_}, "this is a file of a built game, which does not describe its objects");
  }

  void read_type(Type& type) {
    constexpr std::int32_t script = 114;
    type.id = cursor_.number<std::int32_t>();
    type.is_stripped = format_ >= 16 && cursor_.number<std::uint8_t>() != 0;
    if (format_ >= 17) cursor_.take(2);
    cursor_.take((format_ >= 16 ? type.id == script : type.id < 0) ? 32 : 16);
    const std::size_t count = cursor_.count(), names_size = cursor_.count(), row = format_ >= 19 ? 32 : 24;
    ByteCursor rows(cursor_.take(count * row), path_);
    const std::string_view names = cursor_.take(names_size);
    std::vector<BinaryField*> open;
    for (std::size_t i = 0; i < count; ++i) {
      ByteCursor columns(rows.take(row).substr(2), path_);
      const std::size_t depth = columns.number<std::uint8_t>();
      if (depth > open.size() || (depth == 0) != (i == 0)) cursor_.fail();
      open.resize(depth);
      open.push_back(depth == 0 ? &type.root : &open.back()->parts.emplace_back());
      *open.back() = read_field(columns, names);
    }
    if (format_ >= 21) cursor_.take(4 * cursor_.count());
  }

  static BinaryField read_field(ByteCursor& columns, std::string_view own_names) {
    const auto name = [&] {
      constexpr std::uint32_t common = 0x8000'0000;
      const auto offset = columns.number<std::uint32_t>();
      const std::string_view names = offset >= common ? common_names : own_names;
      const std::string_view rest = names.substr(std::min<std::size_t>(offset % common, names.size()));
      return rest.substr(0, rest.find(offset >= common ? '|' : '\0'));
    };
    BinaryField field{.is_array = (columns.number<std::uint8_t>() & 1U) != 0};
    field.type = name();
    field.name = name();
    field.size = columns.number<std::int32_t>();
    columns.take(4);
    const auto flags = columns.number<std::uint32_t>();
    field.is_aligned = (flags & 0x4000U) != 0;
    field.is_on_one_line = (flags & 0x20'0000U) != 0;
    return field;
  }

  Entry read_entry() {
    cursor_.align();
    Entry entry{.id = cursor_.number<std::int64_t>()};
    ByteCursor data(bytes_, path_);
    data.take(data_at_);
    data.take(format_ >= 22 ? cursor_.number<std::uint64_t>() : cursor_.number<std::uint32_t>());
    entry.bytes = data.take(cursor_.number<std::uint32_t>());
    const auto type = cursor_.number<std::int32_t>();
    const auto index = format_ >= 16 ? type : std::ranges::find(types_, type, &Type::id) - types_.begin();
    if (index < 0 || index >= std::ssize(types_)) cursor_.fail();
    entry.type = &types_[index];
    cursor_.take(format_ < 16 ? 4 : format_ == 16 ? 2 : 0);
    const bool has_own_flag = format_ == 15 || format_ == 16;
    entry.is_stripped = has_own_flag ? cursor_.number<std::uint8_t>() != 0 : entry.type->is_stripped;
    return entry;
  }

  std::string_view bytes_;
  const std::string& path_;
  ByteCursor cursor_;
  std::uint64_t format_ = 0, data_at_ = 0;
  std::vector<Type> types_;
};

}  // namespace

bool is_binary_asset(std::string_view head) {
  if (head.size() < 20) return false;
  const std::uint64_t format = big_endian(head.substr(8, 4));
  return format >= oldest_format && format <= newest_format;
}

std::string text_of_binary(std::string_view bytes, const std::string& path) {
  return BinaryFile(bytes, path).text();
}

}  // namespace levelsim::unity
