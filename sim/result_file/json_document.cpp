#include "sim/result_file/json_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

namespace levelsim {
namespace {

// yaml-cpp would read most JSON, but not characters that are escaped as two halves.
class JsonNodeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonNodeBuilder(std::string_view text, const std::string& name)
      : text_(text),
        stream_(std::string(text)),
        origin_(std::make_shared<const Origin>(Origin{.name = name})) {}

  Node build() {
    nlohmann::json::sax_parse(stream_, this);
    return std::move(root_);
  }

  bool null() override { return add(make(Node::Kind::null)); }
  bool boolean(bool value) override { return add_scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add_scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& digits) override { return add_scalar(digits); }
  bool string(string_t& value) override { return add_scalar(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& value) override {
    key_ = value;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Node::Kind::map); }
  bool start_array(std::size_t /*size*/) override { return open(Node::Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's own prefix repeats the line.
    const std::string_view what = error.what();
    const std::size_t start = what.find(what.find(": ") != std::string_view::npos ? ": " : "] ") + 2;
    fail(fmt::format("this is not valid JSON: {:.160}", what.substr(start)));
  }

 private:
  // The parser is up to one character past the value, which may be the end of its line.
  int line() {
    const auto read = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  [[noreturn]] void fail(const std::string& cause) { throw InputError({origin_->name, line()}, cause); }

  Node make(Node::Kind kind) {
    if (++values_ > max_json_values) fail(fmt::format("the file holds more than {} values", max_json_values));
    const bool in_list = !open_.empty() && open_.back().is_list();
    // The items of a list share its key, which only errors use.
    constexpr std::size_t longest_shared_key = 32;
    return {.kind = kind,
            .line = line(),
            .key = in_list ? open_.back().key.substr(0, longest_shared_key) : key_,
            .origin = origin_};
  }

  bool add_scalar(const std::string& text) {
    Node node = make(Node::Kind::scalar);
    node.text = text;
    return add(std::move(node));
  }

  bool add(Node node) {
    (open_.empty() ? root_ : open_.back().children.emplace_back()) = std::move(node);
    return true;
  }

  bool open(Node::Kind kind) {
    if (open_.size() == max_json_depth)
      fail(fmt::format("values are nested more than {} deep", max_json_depth));
    open_.push_back(make(kind));
    return true;
  }

  bool close() {
    Node closed = std::move(open_.back());
    open_.pop_back();
    return add(std::move(closed));
  }

  std::string_view text_;
  std::istringstream stream_;
  std::shared_ptr<const Origin> origin_;
  Node root_;
  std::vector<Node> open_;
  std::string key_;
  std::size_t values_ = 0, counted_ = 0;
  int line_ = 1;
};

}  // namespace

Node parse_json_document(std::string_view text, const std::string& name) {
  return JsonNodeBuilder(text, name).build();
}

}  // namespace levelsim
