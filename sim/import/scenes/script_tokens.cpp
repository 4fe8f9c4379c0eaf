#include "sim/import/scenes/script_tokens.h"

#include <algorithm>
#include <utility>

#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

bool is_script_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_name_letter(char letter) {
  return is_script_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
}

class StatementScanner {
 public:
  StatementScanner(std::string_view source, ScriptLanguage language)
      : rest_(source), is_csharp_(language == ScriptLanguage::csharp) {}

  std::vector<ScriptStatement> scan() {
    while (!rest_.empty()) {
      const char letter = rest_.front();
      if (letter == '#' || (is_csharp_ && rest_.starts_with("//"))) {
        take(rest_.find('\n'));
      } else if (is_csharp_ && rest_.starts_with("/*")) {
        take(rest_.find("*/", 2));
        take(2);
      } else if (letter == '"' || letter == '\'') {
        read_text();
      } else if (is_name_letter(letter)) {
        read_word();
      } else {
        read_sign();
      }
    }
    end_statement();
    return std::move(statements_);
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void end_statement() {
    if (!statement_.empty()) statements_.push_back(std::exchange(statement_, {}));
    assigns_ = false;
  }

  void read_text() {
    const bool is_long = rest_.starts_with(R"(""")") || rest_.starts_with("'''");
    const bool is_verbatim = std::exchange(after_at_sign_, false) && is_csharp_;
    const std::string_view quote = take(is_long ? 3 : 1);
    std::size_t end = 0;
    while (end < rest_.size() && !rest_.substr(end).starts_with(quote)) {
      if (rest_[end] == '\n' && !is_long && !is_verbatim) break;
      end += rest_[end] == '\\' && !is_verbatim ? 2 : 1;
    }
    statement_.push_back({ScriptToken::Kind::text, take(end)});
    if (rest_.starts_with(quote)) take(quote.size());
  }

  void read_word() {
    after_at_sign_ = false;
    const bool is_number = is_script_digit(rest_.front());
    const auto end = std::ranges::find_if_not(
        rest_, [&](char letter) { return is_name_letter(letter) || (is_number && letter == '.'); });
    const std::string_view word = take(static_cast<std::size_t>(end - rest_.begin()));
    std::string plain = in_lower_case(word);
    std::erase(plain, '_');
    statement_.push_back({is_number ? ScriptToken::Kind::number : ScriptToken::Kind::name, word, plain});
  }

  void read_sign() {
    if (rest_.starts_with("\\\n")) {
      take(2);
      return;
    }
    const bool is_pair = rest_.starts_with("==") || rest_.starts_with("!=") || rest_.starts_with("=>") ||
                         rest_.starts_with("<=") || rest_.starts_with(">=");
    const std::string_view sign = take(is_pair ? 2 : 1);
    if (sign == "(" || sign == "[" || sign == "{") ++depth_;
    if (sign == ")" || sign == "]" || sign == "}") depth_ = std::max(depth_ - 1, 0);
    after_at_sign_ = sign == "@" || (after_at_sign_ && sign == "$");
    assigns_ = assigns_ || sign == "=";
    // In C#, the braces that follow an assignment hold a list, and all others a block.
    const bool ends = is_csharp_ ? (sign == "{" || sign == "}") && !assigns_ : sign == "\n" && depth_ == 0;
    if (ends || sign == ";") {
      end_statement();
    } else if (sign.find_first_of(" \t\r\n@$") == sign.npos) {
      statement_.push_back({ScriptToken::Kind::sign, sign});
    }
  }

  std::string_view rest_;
  bool is_csharp_;
  std::vector<ScriptStatement> statements_;
  ScriptStatement statement_;
  int depth_ = 0;
  bool assigns_ = false, after_at_sign_ = false;
};

}  // namespace

std::vector<ScriptStatement> split_statements(std::string_view source, ScriptLanguage language) {
  return StatementScanner(source, language).scan();
}

}  // namespace levelsim
