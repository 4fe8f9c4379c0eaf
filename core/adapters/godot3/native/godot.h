#pragma once

// As much of GDNative 1.0 as it takes to pass numbers and arrays. Debian packages no headers for it, and the
// engine exports no symbols, so its functions are called by their place in the table that it hands over.

#include <cstdint>

namespace levelsim::godot {

struct RawVariant {
  alignas(8) unsigned char bytes[24];
};
struct RawArray {
  void* shared;
};

struct CoreApi {
  unsigned type, major, minor;
  const void* next;
  unsigned extension_count;
  const void* extensions;
  void (*functions[571])();  // only the start of the table
};

struct InitOptions {
  bool in_editor;
  std::uint64_t hashes[3];
  void* reporters[2];
  void* library;
  const CoreApi* api;
};

inline const CoreApi* api = nullptr;

enum class Slot {
  array_new = 323,
  array_at = 335,
  array_append = 336,
  array_size = 356,
  array_destroy = 361,
  new_int = 512,
  new_real = 513,
  new_array = 529,
  as_int = 539,
  as_real = 540,
  as_array = 556,
  variant_destroy = 570,
};

template <class Result = void, class... Arguments>
Result call(Slot slot, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(api->functions[static_cast<int>(slot)])(arguments...);
}

inline const RawVariant* item(const RawArray* array, int index) {
  return call<const RawVariant*>(Slot::array_at, array, index);
}
inline std::int64_t as_int(const RawVariant* value) { return call<std::int64_t>(Slot::as_int, value); }
inline double as_real(const RawVariant* value) { return call<double>(Slot::as_real, value); }

// A number owns nothing, so it need not be destroyed.
inline RawVariant from_int(std::int64_t number) {
  RawVariant value;
  call(Slot::new_int, &value, number);
  return value;
}

class Array {
 public:
  Array() { call(Slot::array_new, &raw_); }
  // A PoolByteArray is converted.
  explicit Array(const RawVariant* value) : raw_(call<RawArray>(Slot::as_array, value)) {}
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { call(Slot::array_destroy, &raw_); }

  int size() const { return call<int>(Slot::array_size, &raw_); }
  const RawVariant* operator[](int index) const { return item(&raw_, index); }

  void add_int(std::int64_t number) { add(from_int(number)); }
  void add_real(double number) {
    RawVariant value;
    call(Slot::new_real, &value, number);
    add(value);
  }
  void add_array(const Array& array) {
    RawVariant value = array.to_variant();
    add(value);
    call(Slot::variant_destroy, &value);
  }
  // For the caller to own.
  RawVariant to_variant() const {
    RawVariant value;
    call(Slot::new_array, &value, &raw_);
    return value;
  }

 private:
  void add(const RawVariant& value) { call(Slot::array_append, &raw_, &value); }

  RawArray raw_;
};

}  // namespace levelsim::godot
