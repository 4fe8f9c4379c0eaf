#include "net/notes.h"

#include <bit>
#include <cmath>

namespace levelsim::core {
namespace {

// Numbers take seven bits a byte, the lowest first. An id is one more than its index, so that none is zero.
constexpr std::uint64_t more_bit = 0x80;

class NoteWriter {
 public:
  explicit NoteWriter(std::string& out) : out_(out) {}

  void operator()(const auto&... values) { (put(values), ...); }

 private:
  void put(std::uint64_t number) {
    for (; number >= more_bit; number >>= 7U) out_ += static_cast<char>(number | more_bit);
    out_ += static_cast<char>(number);
  }
  void put(double number) { put(std::bit_cast<std::uint64_t>(number)); }
  void put(const std::string& text) {
    put(std::uint64_t{text.size()});
    out_ += text;
  }
  template <class Tag>
  void put(Id<Tag> id) {
    put(id ? std::uint64_t{id.index()} + 1 : 0);
  }
  template <class Small>
  void put(Small value) {
    put(static_cast<std::uint64_t>(value));
  }

  std::string& out_;
};

// After an error the reader returns only zeros.
class NoteReader {
 public:
  NoteReader(std::string_view bytes, const World& world) : bytes_(bytes), world_(world) {}

  void operator()(auto&... values) { (get(values), ...); }
  bool is_good() const { return good_; }
  bool has_more() const { return good_ && !bytes_.empty(); }

  std::uint64_t number(std::uint64_t most = UINT64_MAX) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; has_more() && shift < 64; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      value |= (byte & ~more_bit) << shift;
      if (byte < more_bit) return (good_ = value <= most) ? value : 0;
    }
    good_ = false;
    return 0;
  }

 private:
  template <class Key>
  void get_id(Key& id, std::uint64_t count) {
    const std::uint64_t place = number(count);
    id = place == 0 ? Key{} : Key(static_cast<std::size_t>(place - 1));
  }
  template <class Small>
  void get_up_to(Small& value, Small last) {
    value = static_cast<Small>(number(static_cast<std::uint64_t>(last)));
  }

  void get(std::uint64_t& value) { value = number(); }
  void get(Generation& value) { value = Generation{number()}; }
  void get(bool& value) { get_up_to(value, true); }
  void get(Phase& value) { get_up_to(value, Phase::restart_done); }
  void get(Want& value) { get_up_to(value, Want::active); }
  void get(Trouble& value) { get_up_to(value, Trouble::timed_out); }
  void get(Epoch& id) { get_id(id, UINT32_MAX); }
  void get(SceneId& id) { get_id(id, world_.scenes.size()); }
  void get(LevelId& id) { get_id(id, world_.levels.size()); }
  void get(ObjectId& id) { get_id(id, world_.objects.size()); }
  void get(double& value) {
    value = std::bit_cast<double>(number());
    good_ = good_ && std::isfinite(value);
  }
  void get(std::string& text) {
    const std::uint64_t size = number();
    good_ = good_ && size <= bytes_.size();
    if (!good_) return;
    text = bytes_.substr(0, static_cast<std::size_t>(size));
    bytes_.remove_prefix(text.size());
  }

  std::string_view bytes_;
  const World& world_;
  bool good_ = true;
};

template <std::size_t Kind = 0>
Note blank_note(std::uint64_t kind) {
  if constexpr (Kind + 1 < std::variant_size_v<Note>) {
    if (kind != Kind) return blank_note<Kind + 1>(kind);
  }
  return Note(std::in_place_index<Kind>);
}

// True if the note has every id that its kind requires.
bool is_whole(const note::Status& status) {
  return (status.phase != Phase::transition_pre || status.incoming) &&
         (status.phase != Phase::transition_main || status.current);
}
bool is_whole(const note::Object& object) { return static_cast<bool>(object.object); }
bool is_whole(const note::Change& change) { return static_cast<bool>(change.scene); }
bool is_whole(const note::Need& need) { return static_cast<bool>(need.scene); }
bool is_whole(const auto& /*other*/) { return true; }

}  // namespace

void append_note(std::string& message, Note note) {
  NoteWriter write(message);
  if (message.empty()) write(protocol_version);
  write(note.index());
  std::visit([&](auto& what) { what.fields(write); }, note);
}

std::optional<std::vector<Note>> read_notes(std::string_view message, const World& world) {
  NoteReader read(message, world);
  if (read.number() != protocol_version) return std::nullopt;
  std::vector<Note> notes;
  while (read.has_more()) {
    const auto fill = [&](auto& what) {
      what.fields(read);
      return read.is_good() && is_whole(what);
    };
    if (!std::visit(fill, notes.emplace_back(blank_note(read.number(std::variant_size_v<Note> - 1)))))
      return std::nullopt;
  }
  return notes;
}

}  // namespace levelsim::core
