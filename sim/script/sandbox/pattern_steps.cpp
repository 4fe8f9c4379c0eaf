#include "sim/script/sandbox/pattern_steps.h"

#include <cctype>
#include <optional>
#include <vector>

namespace levelsim::script {
namespace {

bool in_pattern_class(unsigned char letter, unsigned char name) {
  int member = 0;
  switch (std::tolower(name)) {
    case 'a': member = std::isalpha(letter); break;
    case 'c': member = std::iscntrl(letter); break;
    case 'd': member = std::isdigit(letter); break;
    case 'g': member = std::isgraph(letter); break;
    case 'l': member = std::islower(letter); break;
    case 'p': member = std::ispunct(letter); break;
    case 's': member = std::isspace(letter); break;
    case 'u': member = std::isupper(letter); break;
    case 'w': member = std::isalnum(letter); break;
    case 'x': member = std::isxdigit(letter); break;
    case 'z': member = letter == 0 ? 1 : 0; break;
    default: return letter == name;
  }
  return (member != 0) == (std::islower(name) != 0);
}

// `set` is what stands between the brackets.
bool in_pattern_set(unsigned char letter, std::string_view set) {
  const bool negated = set.starts_with('^');
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(i < set.size() ? set[i] : ']'); };
  for (std::size_t i = negated ? 1 : 0; i < set.size(); ++i) {
    bool member = letter == at(i);
    if (set[i] == '%') {
      member = in_pattern_class(letter, at(++i));
    } else if (i + 2 < set.size() && set[i + 1] == '-') {
      member = letter >= at(i) && letter <= at(i + 2);
      i += 2;
    }
    if (member) return !negated;
  }
  return negated;
}

// The leading part of `pattern` that stands for one character; empty if it is malformed.
std::string_view leading_item(std::string_view pattern) {
  std::size_t last = pattern.starts_with('%') ? 1 : 0;
  if (pattern.starts_with('[')) {
    last = pattern.starts_with("[^") ? 2 : 1;
    do {
      last += last < pattern.size() && pattern[last] == '%' ? 2 : 1;
    } while (last < pattern.size() && pattern[last] != ']');
  }
  return last < pattern.size() ? pattern.substr(0, last + 1) : std::string_view();
}

// Backtracks in the order that the Lua manual lays down, and counts.
class Rehearsal {
 public:
  using End = std::optional<std::size_t>;  // of a match

  Rehearsal(std::string_view subject, std::int64_t limit) : subject_(subject), limit_(limit) {}

  End match(std::size_t at, std::string_view pattern) {
    constexpr int deeper_than_lua_goes = 250;
    if (depth_ == deeper_than_lua_goes) return abandon();
    ++depth_;
    const End end = match_items(at, pattern);
    --depth_;
    return end;
  }

  End match_plain(std::size_t at, std::string_view text) {
    const bool begins = text.empty() || subject_.substr(at).starts_with(text.front());
    spend(begins ? 1 + text.size() / 32 : at % 16 == 0 ? 1 : 0);
    return begins && subject_.substr(at).starts_with(text) ? End(at + text.size()) : End();
  }

  void forget_captures() { captures_.clear(); }
  bool spend(std::size_t steps) {
    steps_ += static_cast<std::int64_t>(steps);
    return !over();
  }
  bool over() const { return abandoned_ || steps_ > limit_; }
  std::int64_t steps() const { return steps_; }

 private:
  struct Capture {
    std::size_t from;
    End to;
    bool position;  // written (), and never matched again
  };

  // Lua raises an error at this point, so no more work follows.
  End abandon() {
    abandoned_ = true;
    return {};
  }

  bool accepts(std::size_t at, std::string_view item) {
    if (!spend(1 + item.size() / 4) || at >= subject_.size()) return false;
    const auto letter = static_cast<unsigned char>(subject_[at]);
    if (item.size() == 1) return item[0] == '.' || item[0] == subject_[at];
    return item[0] == '%' ? in_pattern_class(letter, static_cast<unsigned char>(item[1]))
                          : in_pattern_set(letter, item.substr(1, item.size() - 2));
  }

  End match_items(std::size_t at, std::string_view pattern) {
    while (!pattern.empty()) {
      if (!spend(1)) return {};
      if (pattern == "$") return at == subject_.size() ? End(at) : End();
      if (pattern[0] == '(') return open_capture(at, pattern.substr(1));
      if (pattern[0] == ')') return close_capture(at, pattern.substr(1));
      const std::string_view item = leading_item(pattern);
      if (item.empty()) return abandon();
      pattern.remove_prefix(item.size());

      End next;
      if (item == "%b") {
        next = balanced(at, pattern);
      } else if (item == "%f") {
        next = frontier(at, pattern);
      } else if (item[0] == '%' && item[1] >= '0' && item[1] <= '9') {
        next = repeated_capture(at, static_cast<std::size_t>(item[1] - '1'));
      } else if (!pattern.empty() && std::string_view("*+-?").find(pattern[0]) != std::string_view::npos) {
        const char how = pattern[0];
        pattern.remove_prefix(1);
        if (accepts(at, item)) {
          if (how != '?')
            return how == '-' ? fewest(at, item, pattern) : most(how == '+' ? at + 1 : at, item, pattern);
          if (const End end = match(at + 1, pattern)) return end;
        }
        if (how != '+') next = at;
      } else if (accepts(at, item)) {
        next = at + 1;
      }
      if (!next) return {};
      at = *next;
    }
    return at;
  }

  End most(std::size_t first, std::string_view item, std::string_view rest) {
    std::size_t at = first;
    while (accepts(at, item)) ++at;
    for (;; --at) {
      const End end = match(at, rest);
      if (end || at == first || over()) return end;
    }
  }

  End fewest(std::size_t at, std::string_view item, std::string_view rest) {
    for (;; ++at) {
      const End end = match(at, rest);
      if (end || !accepts(at, item)) return end;
    }
  }

  End open_capture(std::size_t at, std::string_view rest) {
    captures_.push_back({at, {}, rest.starts_with(')')});
    const End end = match(at, rest);
    if (!end) captures_.pop_back();
    return end;
  }

  End close_capture(std::size_t at, std::string_view rest) {
    std::size_t open = captures_.size();
    while (open > 0 && captures_[open - 1].to) --open;
    if (open == 0) return abandon();
    captures_[open - 1].to = at;
    const End end = match(at, rest);
    if (!end) captures_[open - 1].to.reset();
    return end;
  }

  End repeated_capture(std::size_t at, std::size_t index) {
    if (index >= captures_.size() || !captures_[index].to) return abandon();
    const auto [from, to, position] = captures_[index];
    if (position) return {};
    const std::string_view text = subject_.substr(from, *to - from);
    spend(text.size() / 32);
    return subject_.substr(at).starts_with(text) ? End(at + text.size()) : End();
  }

  End balanced(std::size_t at, std::string_view& pattern) {
    if (pattern.size() < 2) return abandon();
    const char open = pattern[0], close = pattern[1];
    pattern.remove_prefix(2);
    if (!subject_.substr(at).starts_with(open)) return {};
    for (std::size_t i = at + 1, depth = 1; i < subject_.size() && spend(1); ++i) {
      if (subject_[i] == close) {
        if (--depth == 0) return i + 1;
      } else if (subject_[i] == open) {
        ++depth;
      }
    }
    return {};
  }

  End frontier(std::size_t at, std::string_view& pattern) {
    const std::string_view item = leading_item(pattern);
    if (!item.starts_with('[')) return abandon();
    pattern.remove_prefix(item.size());
    spend(item.size() / 2);
    const auto inside = [&](std::size_t i) {
      return in_pattern_set(i < subject_.size() ? static_cast<unsigned char>(subject_[i]) : 0,
                            item.substr(1, item.size() - 2));
    };
    return !inside(at - 1) && inside(at) ? End(at) : End();
  }

  std::string_view subject_;
  std::int64_t limit_;
  std::int64_t steps_ = 0;
  int depth_ = 0;
  bool abandoned_ = false;
  std::vector<Capture> captures_;
};

}  // namespace

std::int64_t pattern_steps(std::string_view subject, std::string_view pattern, const PatternSearch& search,
                           std::int64_t limit) {
  const bool anchored = !search.plain && search.can_anchor && pattern.starts_with('^');
  if (anchored) pattern.remove_prefix(1);
  Rehearsal rehearsal(subject, limit);
  Rehearsal::End last_end;
  std::int64_t matches = 0;
  for (std::size_t at = search.start;
       at <= subject.size() && matches < search.matches && !rehearsal.over();) {
    rehearsal.forget_captures();
    const Rehearsal::End end =
        search.plain ? rehearsal.match_plain(at, pattern) : rehearsal.match(at, pattern);
    if (end && end != last_end) {
      rehearsal.spend(static_cast<std::size_t>(search.steps_per_match));
      ++matches;
      last_end = end;
      at = *end;
    } else {
      ++at;
    }
    if (anchored) break;
  }
  return rehearsal.steps();
}

}  // namespace levelsim::script
