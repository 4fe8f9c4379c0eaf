#pragma once

#include <cassert>

#include "sim/model/events.h"

namespace levelsim {

// Stamps events with the current frame and passes them on.
class Journal {
 public:
  Journal(Names& names, EventSink& sink) : names_(names), sink_(sink) {}

  void begin_frame(Time time, std::int64_t frame) {
    assert(time >= event_.time && frame >= event_.frame);
    event_.time = time;
    event_.frame = frame;
  }

  template <class What>
  void emit(const What& what) {
    ++emitted_;
    emit_unheard(what);
  }
  // For an event that the run itself must not notice: `emitted` leaves it out.
  template <class What>
  void emit_unheard(const What& what) {
    event_.what.emplace<What>(what);
    sink_.on(event_);
  }

  Time now() const { return event_.time; }
  std::int64_t frame() const { return event_.frame; }
  std::int64_t emitted() const { return emitted_; }
  Names& names() const { return names_; }

 private:
  Names& names_;
  EventSink& sink_;
  Event event_;
  std::int64_t emitted_ = 0;
};

}  // namespace levelsim
