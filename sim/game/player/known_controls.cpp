#include "sim/game/player/known_controls.h"

#include <cctype>

namespace levelsim::game {
namespace {

std::string family_of(const Control& trigger) {
  std::string family = trigger.name;
  std::erase_if(family, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  return family;
}

bool mentions(const Control& control, std::initializer_list<std::string_view> words) {
  std::string text = control.name + " " + control.path.substr(control.path.rfind('/') + 1);
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

}  // namespace

Effect KnownControls::effect_of(const Control& control) const {
  if (const auto own = effects.find(control.key); own != effects.end()) return own->second;
  if (control.kind != ControlKind::trigger) return {};
  const auto family = trigger_families.find(family_of(control));
  return family == trigger_families.end() ? Effect() : family->second;
}

void KnownControls::record(const Control& control, const Effect& effect) {
  const auto raise = [&](Effect& known) {
    if (effect.kind > known.kind) known = effect;
  };
  raise(effects[control.key]);
  if (control.kind == ControlKind::trigger) raise(trigger_families[family_of(control)]);
}

const Gait* KnownControls::gait_of(const View& view) const {
  const auto gait = view.player ? gaits.find(view.player->key) : gaits.end();
  return gait != gaits.end() && gait->second.can_walk() ? &gait->second : nullptr;
}

bool sounds_like_start(const Control& control) {
  return mentions(control, {"play", "start", "new", "continue", "begin", "level"});
}

bool sounds_like_exit(const Control& trigger) {
  return trigger.names_scene ||
         mentions(trigger, {"door", "exit", "portal", "gate", "goal", "finish", "stair", "level", "zone",
                            "room", "trans", "warp", "teleport", "next", "win"});
}

bool sounds_like_quit(const Control& control) {
  return control.kind != ControlKind::trigger && mentions(control, {"quit", "exit"}) &&
         !mentions(control, {"menu", "title"});
}

bool sounds_like_resume(const Control& control) {
  return mentions(control, {"resume", "continue", "back", "close", "cancel", "pause", "ok"});
}

bool sounds_like_confirm(const Control& input) {
  return input.uses_focus ||
         mentions(input, {"accept", "interact", "confirm", "skip", "next", "advance", "dialog"});
}

bool sounds_like_direction(const Control& input) {
  return mentions(input,
                  {"left", "right", "up", "down", "forward", "back", "north", "south", "east", "west"}) &&
         !mentions(input, {"click", "mouse", "look", "camera", "aim", "pick", "page", "zoom"});
}

bool sounds_like_jump(const Control& input) { return mentions(input, {"jump"}); }

}  // namespace levelsim::game
