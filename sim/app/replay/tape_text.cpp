#include "sim/app/replay/replay_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "sim/world/fields.h"

namespace levelsim {
namespace {

constexpr std::string_view zeros_prefix = "0*";
constexpr std::size_t fewest_zeros_to_fold = 8, longest_choices_line = 90;
constexpr std::size_t most_draws = 20'000'000;  // so that a few bytes cannot ask for all memory

// A label must come back byte for byte, so what the format or YAML would spoil is written as %XX.
std::string percent_encoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool spoilt = byte < ' ' || byte > '~' || byte == '%' || byte == ',' || (byte == ' ' && i == 0);
    result += spoilt ? fmt::format("%{:02X}", byte) : std::string(1, text[i]);
  }
  return result;
}

template <class Number>
bool parse_whole(std::string_view text, Number& number, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const bool encoded =
        text[i] == '%' && i + 2 < text.size() && parse_whole(text.substr(i + 1, 2), byte, 16);
    result += encoded ? static_cast<char>(byte) : text[i];
    if (encoded) i += 2;
  }
  return result;
}

struct ChoicesLine {
  bool starts_step = false;
  std::string text;
  std::size_t times = 1;
};

// How many draws from here on are zero and in one step.
std::size_t zeros_at(std::span<const Draw> draws) {
  std::size_t count = 0;
  while (count < draws.size() && draws[count].value == 0 && (count == 0 || !draws[count].starts_step))
    ++count;
  return count;
}

std::vector<ChoicesLine> lines_of(const Tape& tape, const Tapes& tapes) {
  std::vector<ChoicesLine> lines;
  for (std::span<const Draw> rest = tape.draws; !rest.empty();) {
    const Draw& draw = rest.front();
    if (lines.empty() || draw.starts_step || lines.back().text.size() > longest_choices_line) {
      lines.push_back({draw.starts_step});
    } else {
      lines.back().text += ", ";
    }
    const std::size_t zeros = zeros_at(rest);
    const bool fold = zeros >= fewest_zeros_to_fold || (zeros > 0 && !draw.label);
    lines.back().text += fold ? fmt::format("{}{}", zeros_prefix, zeros)
                              : fmt::format("{}={}", percent_encoded(tapes.labels[draw.label]), draw.value);
    rest = rest.subspan(fold ? zeros : 1);
  }

  std::vector<ChoicesLine> folded;
  for (ChoicesLine& line : lines) {
    if (!folded.empty() && folded.back().starts_step == line.starts_step && folded.back().text == line.text) {
      ++folded.back().times;
    } else {
      folded.push_back(std::move(line));
    }
  }
  return folded;
}

struct EqualDraws {
  Draw draw;
  std::size_t count = 1;
};

struct FoldedLine {
  std::vector<EqualDraws> items;
  bool starts_step = false;
  std::size_t times = 1;
};

struct FoldedTape {
  std::string stream;
  std::vector<FoldedLine> lines;
  std::size_t length = 0;  // in draws, once unfolded
};

Tape unfolded(const FoldedTape& folded) {
  Tape tape{folded.stream, {}};
  tape.draws.reserve(folded.length);
  for (const FoldedLine& line : folded.lines) {
    for (std::size_t time = 0; time < line.times; ++time) {
      const std::size_t first = tape.draws.size();
      for (const EqualDraws& item : line.items) tape.draws.insert(tape.draws.end(), item.count, item.draw);
      tape.draws[first].starts_step = line.starts_step;
    }
  }
  return tape;
}

class ChoicesReader {
 public:
  // Nothing is unfolded until all is counted, so a file past the limit takes no more memory than its text.
  Tapes read(const Node& choices) {
    std::vector<FoldedTape> folded;
    for (const Node& stream : as_entries(choices)) {
      const std::size_t before = total_;
      FoldedTape tape{percent_decoded(stream.key), {}};
      for (const Node& line : as_items(stream)) tape.lines.push_back(read_line(line));
      tape.length = total_ - before;
      folded.push_back(std::move(tape));
    }
    for (const FoldedTape& tape : folded) tapes_.streams.push_back(unfolded(tape));
    return std::move(tapes_);
  }

 private:
  FoldedLine read_line(const Node& entry) {
    const Fields fields(entry, {"step", "draws", "times"});
    const Node& node = fields.require_one_of({"step", "draws"});
    FoldedLine line{{}, node.key == "step"};
    fields.read("times", line.times, as_count, 1, static_cast<std::int64_t>(most_draws));
    const std::string_view text = as_text(node);
    const std::size_t before = total_;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
      end = std::min(text.find(',', start), text.size());
      start = std::min(text.find_first_not_of(' ', start), end);
      line.items.push_back(read_item(node, text.substr(start, end - start)));
    }
    count_draws(node, (total_ - before) * (line.times - 1));
    return line;
  }

  void count_draws(const Node& node, std::size_t count) {
    if (count > most_draws - total_) node.fail(fmt::format("there are more than {} choices", most_draws));
    total_ += count;
  }

  EqualDraws read_item(const Node& node, std::string_view text) {
    EqualDraws item;
    const std::size_t equals = text.rfind('=');
    if (equals != std::string_view::npos && parse_whole(text.substr(equals + 1), item.draw.value)) {
      item.draw.label = label_for(percent_decoded(text.substr(0, equals)));
    } else if (!text.starts_with(zeros_prefix) ||
               !parse_whole(text.substr(zeros_prefix.size()), item.count) || item.count == 0) {
      node.fail(fmt::format("'{}' is neither LABEL=NUMBER nor a run of zeros such as 0*12", text));
    }
    count_draws(node, item.count);
    return item;
  }

  LabelId label_for(const std::string& text) {
    LabelId& label = labels_[text];
    if (!label) label = tapes_.labels.add(text);
    return label;
  }

  Tapes tapes_;
  std::map<std::string, LabelId> labels_;
  std::size_t total_ = 0;
};

}  // namespace

void emit_choices(YAML::Emitter& yaml, const Tapes& tapes) {
  if (tapes.streams.empty()) yaml << YAML::Flow;
  yaml << YAML::BeginMap;
  for (const Tape& tape : tapes.streams) {
    yaml << YAML::Key << YamlText{percent_encoded(tape.stream)} << YAML::Value << YAML::BeginSeq;
    for (const ChoicesLine& line : lines_of(tape, tapes)) {
      yaml << YAML::BeginMap << YAML::Key << (line.starts_step ? "step" : "draws") << YAML::Value
           << YamlText{line.text};
      if (line.times > 1) yaml << YAML::Key << "times" << YAML::Value << line.times;
      yaml << YAML::EndMap;
    }
    yaml << YAML::EndSeq;
  }
  yaml << YAML::EndMap;
}

Tapes read_choices(const Node& choices) { return ChoicesReader().read(choices); }

}  // namespace levelsim
