#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelsim {

// A dense index that cannot be mixed up with one of another kind. A default one means "none".
template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  constexpr std::uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != UINT32_MAX; }
  constexpr auto operator<=>(const Id&) const = default;

 private:
  std::uint32_t index_ = UINT32_MAX;
};

// Indices into the world.
using SpaceId = Id<struct SpaceTag>;
using SceneId = Id<struct SceneTag>;
using AssetId = Id<struct AssetTag>;
using VolumeId = Id<struct VolumeTag>;
using SwitcherId = Id<struct SwitcherTag>;
using LevelId = Id<struct LevelTag>;
using ObjectId = Id<struct ObjectTag>;

// Numbered by the host, from zero.
using PlayerId = Id<struct PlayerTag>;
using ParticipantId = Id<struct ParticipantTag>;
using RequestId = Id<struct RequestTag>;

// Every id of a table, in order.
template <class Key>
class IdRange {
 public:
  struct Iterator {
    std::size_t index;
    constexpr Key operator*() const { return Key(index); }
    constexpr void operator++() { ++index; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr explicit IdRange(std::size_t size) : size_(size) {}
  constexpr Iterator begin() const { return {0}; }
  constexpr Iterator end() const { return {size_}; }

 private:
  std::size_t size_;
};

// A vector that only one kind of id can index.
template <class Key, class Value>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t size, const Value& value = {}) : values_(size, value) {}

  Key add(Value value) {
    values_.push_back(static_cast<Value&&>(value));
    return Key(values_.size() - 1);
  }
  // The value at `key`, made along with those before it if need be.
  decltype(auto) grow_to(Key key) {
    if (!has(key)) values_.resize(std::size_t{key.index()} + 1);
    return (*this)[key];
  }

  decltype(auto) operator[](Key key) { return values_[key.index()]; }
  decltype(auto) operator[](Key key) const { return values_[key.index()]; }
  bool has(Key key) const { return key.index() < values_.size(); }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  IdRange<Key> ids() const { return IdRange<Key>(values_.size()); }

  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

 private:
  std::vector<Value> values_;
};

}  // namespace levelsim
