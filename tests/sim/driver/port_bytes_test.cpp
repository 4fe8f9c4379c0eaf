#include "sim/driver/port_bytes.h"

#include <gtest/gtest.h>

#include "levelsim/c/fields.h"
#include "sim/driver/failure.h"

namespace levelsim::foreign {
namespace {

// Gives each field a value that is not its default.
struct FieldFiller {
  template <class Field>
  void operator()(const char* name, Field& field, const port::Rule& /*rule*/) {
    static constexpr StateEntry entries[] = {{SceneId(4), "door", {"o\0pen", 5}}, {SceneId(5), "", "x"}};
    if constexpr (c::Is<Field, Point>) {
      field = {1.5, -2, static_cast<double>(++next)};
    } else if constexpr (c::Is<Field, Counts>) {
      field = {1, 2, 3, ++next};
    } else if constexpr (c::Is<Field, std::string_view>) {
      field = name;
    } else if constexpr (c::Is<Field, std::span<const StateEntry>>) {
      field = entries;
    } else {
      c::decode(++next, field);
    }
  }

  std::int64_t next = 0;
};

template <class Value>
std::string printed(const Value& value) {
  std::string text;
  c::each_field(value, [&]<class Field>(const char* name, const Field& field, const port::Rule&) {
    using testing::PrintToString;
    text.append(name).append("=");
    if constexpr (c::Is<Field, std::span<const StateEntry>>) {
      for (const StateEntry& entry : field)
        text.append(PrintToString(entry.scene.index())).append(entry.key).append(":").append(entry.value);
    } else if constexpr (c::Is<Field, Point> || c::Is<Field, Counts> || c::Is<Field, std::string_view>) {
      text += PrintToString(field);
    } else {
      text += PrintToString(c::encode(field));
    }
  });
  return text;
}

template <class Variant>
void expect_every_kind_to_return(Variant (PortReader::*read)()) {
  for (std::int64_t kind = 0; kind < std::ssize(c::kinds_of<Variant>); ++kind) {
    Variant sent;
    c::choose(sent, kind);
    c::each_field(sent, FieldFiller());
    std::string bytes;
    write_bytes(sent, bytes);

    PortReader reader(bytes);
    const Variant received = (reader.*read)();
    EXPECT_EQ(received.index(), sent.index());
    EXPECT_EQ(printed(received), printed(sent));
    EXPECT_TRUE(reader.is_at_end());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      PortReader of_a_part(std::string_view(bytes).substr(0, size));
      EXPECT_THROW((of_a_part.*read)(), Failure) << c::kind_of(sent).name << " cut to " << size;
    }
  }
}

TEST(PortBytes, EveryInputReturnsWholeOrNotAtAll) { expect_every_kind_to_return(&PortReader::input); }

TEST(PortBytes, EveryCommandReturnsWholeOrNotAtAll) { expect_every_kind_to_return(&PortReader::command); }

TEST(PortBytes, TicksAndWakesReturnInOrder) {
  const Tick full{Time(3s), GameTime(2s), true, -4ms, 7_MB, true};
  std::string bytes;
  write_bytes(full, bytes);
  write_bytes(Wake{never, true}, bytes);
  write_bytes(Tick{}, bytes);

  PortReader reader(bytes);
  EXPECT_EQ(printed(reader.tick()), printed(full));
  const Wake wake = reader.wake();
  EXPECT_TRUE(wake.at == never && wake.routine);
  EXPECT_FALSE(reader.tick().ceiling);
}

TEST(PortBytes, HoldNoAddresses) {
  const std::string one = "hello", other = "hello";
  std::string of_one, of_other;
  write_bytes(Command(cmd::Send{PeerId(1), one, true}), of_one);
  write_bytes(Command(cmd::Send{PeerId(1), other, true}), of_other);
  EXPECT_EQ(of_one, of_other);
}

TEST(PortBytes, AnUnknownKindIsRefused) {
  const std::string bytes(64, '\x7f');
  EXPECT_THROW(PortReader(bytes).command(), Failure);
}

}  // namespace
}  // namespace levelsim::foreign
