#include "sim/game/session.h"

#include <fmt/format.h>

#include <utility>

namespace levelsim::game {
namespace {

constexpr double least_opaque = 0.9;

// The greater and the lesser of a box's sides on the ground.
std::pair<double, double> ground_sides(const Box& box) {
  const Point size = box.max - box.min;
  return {std::max(size.x, size.y), std::min(size.x, size.y)};
}

}  // namespace

Session::Session(const Game& game, const check::CalmPlay& calm, SessionOptions options, ChoiceSource& choices,
                 Names& names, EventSink& sink)
    : game_(game),
      calm_(calm),
      options_(options),
      choices_(choices),
      sink_(sink),
      journal_(names, *this),
      costs_(game, journal_, choices),
      faults_(options_.faults, choices, journal_) {}

void Session::on(const Event& event) {
  state_.on(event, journal_.names());
  sink_.on(event);
}

void Session::run(const std::function<void()>& play) {
  emit(ev::Log{});
  engine_ = game_.engine->start({options_.seed, game_.platform.frame.rate, game_.platform.costs,
                                 game_.settings.player, options_.is_clean});
  try {
    receive();
    play();
  } catch (const GameOver&) {
    // Its event has been sent.
  }
  engine_.reset();
  costs_.finish();
  emit(ev::Ended{Ending::settled, false});
}

Report Session::exchange(std::int64_t until, std::int64_t frames_between_looks) {
  if (has_quit_ || failure_) throw GameOver();
  frames_between_looks_ = frames_between_looks;
  engine_->send({until, std::exchange(orders_, {}), frames_between_looks});
  return receive();
}

Report Session::receive() {
  Report report;
  try {
    report = engine_->receive();
  } catch (const EngineFailure& failure) {
    if (failure.how.empty() && frame() > 0) {
      report = {.frame = frame(), .notes = {{frame(), note::Quit{}}}};
    } else {
      failure_ = failure;
      if (!has_ignored_quit_)
        emit(ev::EngineFailed{name(failure.how), name(failure.where), name(failure.text)});
      throw GameOver();
    }
  }
  if (!report.view) ignores_quit_until_ = -1;
  if (report.view && report.view->player) last_player_ = report.view->player;
  // Calm play learns from how a shader looked when a level went.
  auto move_to = [&, has_shaded = false](std::int64_t next) mutable {
    costs_.move_to(next);
    if (next == report.frame && report.view && !std::exchange(has_shaded, true)) see_shaders(*report.view);
  };
  for (const Note& note : report.notes) {
    move_to(note.frame);
    std::visit([this](const auto& what) { hear(what); }, note.what);
  }
  move_to(report.frame);
  if (has_quit_ || !report.view) throw GameOver();
  see(*report.view);
  return report;
}

Answer Session::ask(Order order) {
  orders_.push_back(std::move(order));
  return exchange(frame()).answer;
}

std::vector<Control> Session::controls() {
  order({Order::Kind::list});
  std::vector<Control> all = exchange(frame()).controls;
  const bool spares_focus = std::ranges::any_of(all, [&](const Control& control) {
    return control.kind == ControlKind::button && control.uses_focus && game_.leaves_alone(control);
  });
  std::erase_if(all, [&](const Control& control) {
    return game_.leaves_alone(control) || (spares_focus && control.uses_focus);
  });
  for (Control& control : all) {
    // An input may pause in play and quit in a menu.
    if (control.kind == ControlKind::input && !view_.player) control.key += " outside play";
    if (control.kind != ControlKind::input && offered_.insert(control.key).second)
      emit(ev::Offered{control.kind, name(control.key)});
  }
  return all;
}

bool Session::has_scene(const std::function<bool(std::string_view)>& is_wanted) {
  return std::ranges::any_of(game_.engine->scenes(), [&](const std::string& file) {
    return is_wanted(file) && ask({Order::Kind::find_scene, file}).value == GameValue(true);
  });
}

bool Session::wait(Duration limit, const std::function<bool()>& is_done, Duration between_looks) {
  const std::int64_t last = frame() + frames_in(limit);
  while (!is_done || !is_done()) {
    if (frame() >= last) return false;
    std::int64_t until = last;
    for (const std::int64_t due : {quiet_since_ + frames_in(quiet_time), count_due_.value_or(0)}) {
      if (due > frame()) until = std::min(until, due);
    }
    exchange(until, frames_in(between_looks));
    count_objects();
    if (!is_at_rest()) has_rested_ = false;
    if (is_at_rest() && !std::exchange(has_rested_, true)) emit(ev::Rested{});
  }
  return true;
}

bool Session::is_at_rest() const { return loads_.empty() && frame() - quiet_since_ >= frames_in(quiet_time); }

bool Session::wait_for_rest() {
  constexpr Duration longest = 10s;
  const auto has_something_to_do = [&] {
    const std::optional<Obstacle> blocked = obstacle();
    if (!blocked || *blocked >= Obstacle::frozen) return true;
    if (*blocked == Obstacle::covered && view_.buttons > 0 && view_.is_paused) return true;
    return *blocked == Obstacle::waiting && calm_.takes_steps_in(state_.place()) &&
           !calm_.has_left_unasked(state_.place());
  };
  // However slow the search has made a load, the game is given its time afterwards.
  wait(
      2 * longest, [&] { return loads_.empty(); }, 200ms);
  if (wait(
          longest, [&] { return is_at_rest() && has_something_to_do(); }, 200ms))
    return true;
  if (!is_at_rest()) {
    for (const auto& entry : faded_) restless_.insert(entry.first);
  }
  return false;
}

void Session::settle() {
  faults_.stop();
  options_.slows_loads = false;
  emit(ev::Settling{});
}

const Cover* Session::opaque_cover() const {
  const auto found = std::find_if(view_.covers.rbegin(), view_.covers.rend(), [&](const Cover& cover) {
    if (cover.opacity < least_opaque || !(cover.look.empty() || calm_.is_opaque(cover.path, cover.look)))
      return false;
    // With nothing to hide, a scene's own rectangle is its backdrop.
    const auto main = std::ranges::find_if(state_.levels, &check::GameLevel::is_main);
    return view_.player || view_.buttons > 0 || main == state_.levels.end() ||
           !cover.path.starts_with(main->object + "/");
  });
  return found == view_.covers.rend() ? nullptr : &*found;
}

std::optional<Obstacle> Session::obstacle() const {
  if (state_.levels.empty() && !view_.player && view_.buttons == 0) return Obstacle::no_scene;
  if (opaque_cover() != nullptr) return Obstacle::covered;
  if (!view_.player && (view_.buttons == 0 || calm_.passes_through(state_.place()))) return Obstacle::waiting;
  if (view_.is_frozen) return Obstacle::frozen;
  if (view_.is_paused) return Obstacle::paused;
  return std::nullopt;
}

std::optional<Duration> Session::time_to_load() const {
  std::optional<Duration> least;
  for (const auto& [id, load] : loads_)
    least = std::min(least.value_or(Duration::max()), (load.last_frame - frame()) * frame_time());
  return least;
}

std::optional<std::int64_t> Session::frames_to_scene_change(std::int64_t from) const {
  const auto next = scene_changes_.lower_bound(from);
  return next == scene_changes_.end() ? std::nullopt : std::optional(*next - from);
}

std::optional<std::int64_t> Session::entry_frame(const Control& trigger) const {
  const auto is_it = [&](const Entry& entry) { return entry.trigger.id == trigger.id; };
  const auto last = std::find_if(entries_.rbegin(), entries_.rend(), is_it);
  return last == entries_.rend() ? std::nullopt : std::optional(last->frame);
}

void Session::see_shaders(const View& view) {
  std::map<std::string, std::string> shaders;
  for (const Cover& cover : view.covers) {
    if (!cover.look.empty() && cover.opacity >= least_opaque && !restless_.contains(cover.path))
      shaders[cover.path] = cover.look;
  }
  for (const auto& [object, look] : shaders_) {
    if (!shaders.contains(object)) emit(ev::Shaded{name(object), {}});
  }
  for (const auto& [object, look] : shaders) {
    if (shaders_[object] != look) emit(ev::Shaded{name(object), name(look)});
  }
  shaders_ = std::move(shaders);
}

void Session::see(View view) {
  std::map<std::string, std::string> faded;
  for (const Cover& cover : view.covers) {
    if (!restless_.contains(cover.path))
      faded[cover.path] = fmt::format("{} {}", rounded(cover.opacity * 8), cover.look);
  }
  if (faded != faded_ || view.buttons != view_.buttons) note_change();
  faded_ = std::move(faded);
  if (view.is_paused != view_.is_paused || view.is_frozen != view_.is_frozen) {
    note_change();
    emit(ev::Halted{view.is_paused, view.is_frozen});
  }
  see_player(view);
  view_ = std::move(view);
  view_frame_ = frame();

  const Cover* cover = opaque_cover();
  if (state_.cover != (cover != nullptr ? cover->path : "")) {
    emit(cover != nullptr ? ev::Covered{name(cover->path), name(cover->where)} : ev::Covered{});
    if (cover != nullptr && !view_.is_paused) note_transition();
  }
  if (!state_.has_booted && (view_.player || view_.buttons > 0)) emit(ev::Booted{});
}

void Session::see_player(const View& view) {
  const std::optional<PlayerView>&now = view.player, &before = view_.player;
  const bool was_placed = std::exchange(expects_jump_, false);
  if (!now && !before) return;
  bool jumped = !now || !before || now->path != before->path;
  if (!jumped) {
    // No one runs at more than this many of their own widths a second.
    constexpr double top_speed = 40;
    const double seconds =
        std::chrono::duration<double>(std::min(frame() - view_frame_, frames_between_looks_) * frame_time())
            .count();
    const Point moved = now->at - before->at;
    jumped = was_placed || length({moved.x, moved.y}) > now->width() * (2 + top_speed * seconds);
    if (now->at == before->at && now->copies == before->copies) return;
  }
  if (jumped) {
    ++counts_.jumps;
    note_change();
  }
  emit(now ? ev::PlayerSeen{name(now->key), now->copies, now->at, now->size, jumped}
           : ev::PlayerSeen{.jumped = true});
}

void Session::note_transition() {
  ++counts_.transitions;
  note_change();
}

// A moment after a change, so that what was queued for freeing has gone.
void Session::count_objects() {
  if (!count_due_ || frame() < *count_due_ || !loads_.empty()) return;
  count_due_.reset();
  const GameValue commonest = view_.orphans > 0 ? ask({Order::Kind::name_orphans}).value : GameValue();
  const auto* text = std::get_if<std::string>(&commonest);
  emit(ev::Counted{view_.objects, view_.orphans, text != nullptr ? name(*text) : Name()});
}

void Session::hear(const note::SceneAdded& added) {
  if (const SceneId scene = game_.scene(added.file); scene && seen_.insert(scene).second)
    emit(ev::SceneSeen{scene});
  scenes_[added.id] = added;
  const double width = last_player_ ? last_player_->width() : usual_width(added.is_3d);
  const bool is_players_kind = !last_player_ || last_player_->is_3d == added.is_3d;
  const auto [longer, shorter] = ground_sides(is_players_kind ? added.ground : Box());
  if (added.is_level || added.is_main || added.holds_player || (longer >= 10 * width && shorter >= 4 * width))
    add_level(added);
}

void Session::add_level(const note::SceneAdded& added) {
  emit(ev::LevelAdded{name(added.file), added.id, name(added.path), added.is_main, added.is_authored,
                      added.holds_player, added.origin, added.ground.min, added.ground.max});
  count_due_ = frame() + frames_in(400ms);
  note_transition();
}

void Session::hear(const note::SceneRemoved& removed) {
  scenes_.erase(removed.id);
  const auto level = std::ranges::find(state_.levels, removed.id, &check::GameLevel::copy);
  if (level == state_.levels.end()) return;
  emit(ev::LevelRemoved{name(level->file), removed.id});
  scene_changes_.insert(frame());
  count_due_ = frame() + frames_in(400ms);
  note_transition();
}

void Session::hear(const note::MainScene& main) {
  const auto scene = scenes_.find(main.id);
  if (scene != scenes_.end() && !std::exchange(scene->second.is_main, true)) add_level(scene->second);
}

void Session::hear(const note::BlockingLoad& load) {
  costs_.charge_blocking_load(load.file, read_time(game_.platform.disk, load.bytes));
}

// A small project's loads would all end within a frame, and a full game's do not.
Duration Session::draw_slowness() {
  if (!options_.slows_loads) return 0s;
  constexpr std::array<Duration, 6> delays{0s, 100ms, 400ms, 800ms, 1600ms, 3s};
  constexpr std::array<std::uint64_t, 6> weights{3, 1, 2, 2, 2, 1};
  const StreamId stream = choices_.stream("loads");
  choices_.mark_step(stream);
  return delays.at(choices_.weighted(stream, "slowness", weights));
}

void Session::hear(const note::LoadBegan& load) {
  const Name file = name(load.file);
  const auto measured = game_.platform.scenes.find(load.file);
  disk_free_ = std::max(disk_free_, journal_.now()) + read_time(game_.platform.disk, load.bytes);
  const Time read_ends = disk_free_ + (measured == game_.platform.scenes.end() ? 0s : measured->second.load);
  Duration takes = read_ends - journal_.now() + draw_slowness();
  if (faults_.strikes(Fault::fast_disk, file)) takes = 0s;
  if (faults_.strikes(Fault::disk_stall, file)) takes += faults_.strength(Fault::disk_stall, 10) * 1s;
  const bool fails = load.may_fail && faults_.strikes(Fault::read_error, file);

  const std::int64_t frames = frames_in(takes);
  loads_[load.id] = {load.file, read_ends, frame() + frames};
  order({.kind = Order::Kind::time_load, .id = load.id, .frames = frames, .fails = fails});
  emit(ev::FileRequested{file, name(load.where), takes});
  scene_changes_.insert(frame());
  note_transition();
}

void Session::hear(const note::LoadEnded& ended) {
  const auto load = loads_.find(ended.id);
  if (load == loads_.end()) return;
  if (ended.blocked)
    costs_.charge_blocking_load(load->second.file,
                                std::max<Duration>(load->second.read_ends - journal_.now(), 0s));
  emit(ev::FileLoaded{name(load->second.file), ended.failed});
  loads_.erase(load);
  note_change();
}

void Session::hear(const note::Crossed& crossed) {
  const Control& trigger = crossed.trigger;
  if (crossed.is_inside ? !inside_.insert(trigger.id).second : inside_.erase(trigger.id) == 0) return;
  if (crossed.is_inside && view_.player) entries_.push_back({trigger, view_.player->at, frame()});
  emit(ev::Crossed{name(trigger.name), name(trigger.key), crossed.is_inside});
}

// What a game does after it has asked to quit, no player sees.
void Session::hear(const note::Error& error) {
  if (!has_quit_ && !has_ignored_quit_)
    emit(ev::GameError{name(error.where), name(error.text), error.source, name(error.doubt)});
}

void Session::hear(const note::Quit& /*quit*/) {
  if (frame() <= ignores_quit_until_) {
    has_ignored_quit_ = true;
  } else if (!std::exchange(has_quit_, true)) {
    emit(ev::GameQuit{});
  }
}

}  // namespace levelsim::game
