#include "sim/app/output/event_feeds.h"

#include <system_error>
#include <utility>

#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/pool.h"
#include "sim/search/workers/wire.h"

namespace levelsim {
namespace {

template <class SomeEvent, class Visit>
void visit_names(SomeEvent& event, const Visit& visit) {
  const auto if_name = [&]<class Value>(std::string_view /*key*/, Value& value) {
    if constexpr (std::is_same_v<std::remove_const_t<Value>, Name>) {
      if (value) visit(value);
    }
  };
  if_name("", event.peer);
  std::visit([&](auto& what) { what.fields(what, if_name); }, event.what);
}

// With the texts of its names, whose numbers mean nothing to the reader.
void pack_event(WireWriter& writer, const Event& event, const Names& names) {
  writer(event);
  visit_names(event, [&](Name name) { writer(std::string(names[name])); });
  if (const auto* frames = std::get_if<ev::Frames>(&event.what)) {
    for (const Cause& cause : frames->causes) writer(cause);
  }
  if (const auto* sent = std::get_if<ev::Sent>(&event.what)) writer(std::string(sent->data));
}

class EventUnpacker {
 public:
  explicit EventUnpacker(const EventObserver& observer) : observer_(observer) {}

  void unpack(WireReader& reader) {
    auto event = reader.next<Event>();
    visit_names(event, [&](Name& name) { name = names_.intern(reader.next<std::string>()); });
    if (auto* frames = std::get_if<ev::Frames>(&event.what)) {
      causes_.resize(frames->causes.size());
      for (Cause& cause : causes_) reader(cause);
      frames->causes = causes_;
    }
    if (auto* sent = std::get_if<ev::Sent>(&event.what)) {
      reader(message_);
      sent->data = message_;
    }
    observer_(event, names_);
  }

 private:
  const EventObserver& observer_;
  Names names_;
  std::vector<Cause> causes_;
  std::string message_;
};

void play_and_send(const ScenarioRunner& runner, ChoiceSource& choices, Worker& worker) {
  // What has not been sent is lost if the driver takes the worker down.
  const std::size_t batch_size = runner.has_foreign_driver() ? 1 : 500;
  WireWriter batch;
  std::size_t count = 0;
  const auto send = [&] {
    worker.send(to_wire(std::exchange(count, 0)) + std::exchange(batch, {}).take());
    worker.begin(0);  // a reader that takes its time is no hang
  };
  runner.run(choices, {[&](const Event& event, const Names& names) {
               pack_event(batch, event, names);
               if (++count == batch_size) send();
             }});
  send();
  worker.send({});
}

std::string play_in_worker(const ScenarioRunner& runner, ChoiceSource& choices, Duration watchdog,
                           const EventObserver& observer) {
  EventUnpacker unpacker(observer);
  bool complete = false;
  const auto receive = [&](std::string_view message) {
    complete = message.empty();
    if (complete) return;
    WireReader reader(message);
    for (auto left = reader.next<std::size_t>(); left > 0; --left) unpacker.unpack(reader);
  };
  const auto failure = run_workers(
      {.watchdog = watchdog, .quiet = true}, [&](Worker& worker) { play_and_send(runner, choices, worker); },
      receive);
  if (failure) return failure->message;
  return complete ? "" : "it was interrupted";
}

[[noreturn]] void fail_to_spool() {
  throw std::system_error(errno, std::generic_category(), "cannot keep the log's events in a temporary file");
}

}  // namespace

EventFeed feed_from_tapes(const ScenarioRunner& runner, Tapes tapes, Duration watchdog) {
  return [&runner, own = std::make_shared<const Tapes>(std::move(tapes)),
          watchdog](const EventObserver& observer) {
    TapePlayer player(*own);
    return play_in_worker(runner, player, watchdog, observer);
  };
}

EventFeed feed_from_seed(const ScenarioRunner& runner, std::uint64_t seed, Duration watchdog) {
  return [&runner, seed, watchdog](const EventObserver& observer) {
    RandomChoices choices(seed);
    return play_in_worker(runner, choices, watchdog, observer);
  };
}

EventSpool::EventSpool() : file_(std::tmpfile(), std::fclose) {
  if (!file_) fail_to_spool();
}

void EventSpool::add(const Event& event, const Names& names) {
  WireWriter writer;
  pack_event(writer, event, names);
  const std::string record = to_wire(writer.take());
  if (std::fwrite(record.data(), record.size(), 1, file_.get()) != 1) fail_to_spool();
}

EventFeed EventSpool::feed() const {
  return [file = file_.get()](const EventObserver& observer) {
    if (std::fseek(file, 0, SEEK_SET) != 0) fail_to_spool();
    EventUnpacker unpacker(observer);
    std::string record;
    for (std::size_t size = 0; std::fread(&size, sizeof size, 1, file) == 1;) {
      record.resize(size);
      if (std::fread(record.data(), size, 1, file) != 1) fail_to_spool();
      WireReader reader(record);
      unpacker.unpack(reader);
    }
    if (std::ferror(file) != 0) fail_to_spool();
    return std::string();
  };
}

}  // namespace levelsim
