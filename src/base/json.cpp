// Reading JSON with simdjson. Its DOM interface takes plain JSON at full speed. Its On Demand interface knows
// where each token is, and so serves for comments, integers past 64 bits, outlines and errors.
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/outline.h"
#include "base/text.h"
#include "base/value.h"

namespace levelmill {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::string_view kJsonSpace = " \t\r\n";
constexpr size_t kNowhere = std::string_view::npos;

// A string or a comment that is broken, for which simdjson gives no place.
struct TokenFault {
  size_t token;
  size_t at;
  std::string_view reason;
};

// Moves `at` from a string's opening quote to its closing one.
std::optional<TokenFault> skip_string(std::string_view text, size_t& at) {
  const size_t start = at++;
  for (bool escaped = false; at < text.size() && (escaped || text[at] != '"'); ++at) {
    if (static_cast<uint8_t>(text[at]) < ' ') {
      return TokenFault{start, at,
                        "a string holds a line break, a tab or another control character; close the string "
                        "before it, or write it as \\n, \\t or \\u0001"};
    }
    escaped = !escaped && text[at] == '\\';
  }
  if (at == text.size()) return TokenFault{start, start, "this string has no closing quote"};
  if (!simdjson::validate_utf8(text.data() + start, at - start))
    return TokenFault{start, start, "this string is not in UTF-8; save the file as UTF-8"};
  return std::nullopt;
}

// Turns comments into spaces, as far as the first fault.
std::optional<TokenFault> blank_comments(std::string& text) {
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest.starts_with('"')) {
      if (const std::optional<TokenFault> fault = skip_string(text, at)) return fault;
    } else if (rest.starts_with("//") || rest.starts_with("/*")) {
      const size_t end =
          rest[1] == '*' ? rest.find("*/", 2) : std::min(rest.find_first_of("\r\n"), rest.size());
      if (end == kNowhere) return TokenFault{at, at, "this comment has no closing */"};
      std::fill_n(&text[at], rest[1] == '*' ? end + 2 : end, ' ');
    } else if (static_cast<uint8_t>(rest[0]) > 0x7F || rest[0] == '\\') {
      text[at] = '?';  // as wrong here, and simdjson then says where
    }
  }
  return std::nullopt;
}

// A whole number as JSON writes one.
bool is_json_integer(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  return !token.empty() && token[0] != '0' && token.find_first_not_of("0123456789") == kNowhere;
}

// False where it is nested too deeply. Flattened, since g++ otherwise calls simdjson's smallest getters.
[[gnu::flatten]] bool copy_element(simdjson::dom::element from, Value& to, uint32_t line, int depth) {
  using Type = simdjson::dom::element_type;
  to.line = to.last_line = line;
  size_t next = 0;
  switch (from.type()) {
    case Type::ARRAY: {
      if (depth == kMaxNesting) return false;
      auto& list = to.become<Value::List>();
      const simdjson::dom::array items = from.get_array().value_unsafe();
      if (list.empty()) list.reserve(items.size());
      for (const simdjson::dom::element item : items) {
        Value& own = next < list.size() ? list[next] : list.emplace_back();
        ++next;
        if (item.is_int64()) {  // the commonest, with no call
          own.line = own.last_line = line;
          own.become<int64_t>() = item.get_int64().value_unsafe();
        } else if (!copy_element(item, own, line, depth + 1)) {
          return false;
        }
      }
      if (next < list.size()) list.resize(next);
      return true;
    }
    case Type::OBJECT: {
      if (depth == kMaxNesting) return false;
      auto& table = to.become<Value::Table>();
      const simdjson::dom::object fields = from.get_object().value_unsafe();
      for (const simdjson::dom::key_value_pair field : fields) {
        auto& [key, own] = next < table.size() ? table[next] : table.emplace_back();
        ++next;
        if (key != field.key) key = field.key;
        if (!copy_element(field.value, own, line, depth + 1)) return false;
      }
      if (next < table.size()) table.resize(next);
      return true;
    }
    case Type::STRING: {
      const std::string_view text = from.get_string().value_unsafe();
      auto& own = to.become<std::string>();
      if (own.size() != text.size()) own.resize(text.size());
      text.copy(own.data(), text.size());
      return true;
    }
    case Type::INT64:
      to.become<int64_t>() = from.get_int64().value_unsafe();
      return true;
    case Type::UINT64:
      to.become<std::string>() = std::to_string(from.get_uint64().value_unsafe());
      return true;
    case Type::DOUBLE:
      to.become<double>() = from.get_double().value_unsafe();
      return true;
    case Type::BOOL:
      to.become<bool>() = from.get_bool().value_unsafe();
      return true;
    default:
      to.become<std::monostate>();
      return true;
  }
}

// One text. simdjson reads it inside a list's brackets, where a lone number or string needs no other calls,
// and where a missing bracket is reported at its place.
class JsonDocument {
 public:
  JsonDocument(std::string_view text, const std::string& file, uint32_t line)
      : source_(text), file_(file), line_(line) {
    std::string plain(text);
    if (plain.starts_with("\uFEFF")) plain.replace(0, 3, "   ");
    // What stands before a broken token is still parsed, since a fault there is the likelier cause.
    token_fault_ = blank_comments(plain);
    if (token_fault_) plain.resize(token_fault_->token);
    if (!start(plain)) fail(0, "the text cannot be split into values");
  }

  // Calls visit(value), which reads all of it.
  template <class Visit>
  void with_root(Visit visit) {
    ondemand::array brackets;
    if (document_.get_array().get(brackets) != simdjson::SUCCESS) fail_expecting(0, "a value");
    bool found = false;
    for (auto item : brackets) {
      ondemand::value root;
      if (std::move(item).get(root) != simdjson::SUCCESS) {
        const size_t at = position();
        fail_expecting(at, at < text_.size() ? "the end of the JSON" : "',' or ']'");
      }
      if (std::exchange(found, true)) fail_expecting(before(offset_of(root)), "the end of the JSON");
      visit(root);
    }
    const bool closed_early = document_.current_location().error() == simdjson::SUCCESS;
    if (closed_early || !found || token_fault_)
      fail_expecting(closed_early ? before(position()) : text_.size(),
                     found ? "the end of the JSON" : "a value");
  }

  void read(ondemand::value from, Value& to, int depth) {
    to.line = to.last_line = line_;
    switch (*from.raw_json_token().data()) {
      case '{':
        return read_table(from, to.become<Value::Table>(), depth + 1);
      case '[':
        return read_list(from, to.become<Value::List>(), depth + 1);
      case '"': {
        std::string_view text;
        if (from.get_string().get(text) != simdjson::SUCCESS) fail_escape(offset_of(from));
        to.become<std::string>() = text;
        return;
      }
      default:
        if (int64_t whole = 0; from.get_int64().get(whole) == simdjson::SUCCESS) {
          to.become<int64_t>() = whole;
          return;
        }
        return read_word(from, to);
    }
  }

  // The text is valid.
  Outline outline(ondemand::value from) {
    const size_t begin = offset_of(from);
    Outline result{.value = {begin, begin + trimmed(from.raw_json_token()).size()}};
    if (text_[begin] == '[') {
      for (ondemand::value item : from.get_array()) result.items.push_back(outline(item));
    } else if (text_[begin] == '{') {
      for (ondemand::field field : from.get_object()) {
        const size_t key = field.key().raw() - 1 - text_.data();
        std::string name(field.unescaped_key().value());
        Outline& item = result.items.emplace_back(outline(field.value()));
        item.name = std::move(name);
        item.key = {key, text_.rfind('"', item.value.begin - 1) + 1};
      }
    } else {
      return result;
    }
    result.value.end =
        text_.find_first_of("]}", result.items.empty() ? begin : result.items.back().value.end) + 1;
    return result;
  }

 private:
  bool start(const std::string& text) {
    padded_ = simdjson::padded_string('[' + text + ']');
    if (padded_.data() == nullptr) throw std::bad_alloc();
    text_ = {padded_.data() + 1, text.size()};
    const simdjson::error_code error = parser_.iterate(padded_).get(document_);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return error == simdjson::SUCCESS;
  }

  void check_depth(int depth) const {
    if (depth > kMaxNesting)
      throw InputError(fmt::format("{}:{}: nested too deeply; the limit is {}", file_, line_, kMaxNesting));
  }

  void read_list(ondemand::value from, Value::List& list, int depth) {
    check_depth(depth);
    ondemand::array items;
    if (from.get_array().get(items) != simdjson::SUCCESS) fail_expecting(position(), "a value");
    for (auto next : items) {
      ondemand::value item;
      if (std::move(next).get(item) != simdjson::SUCCESS) fail_expecting(position(), "',' or ']'");
      read(item, list.emplace_back(), depth);
    }
  }

  void read_table(ondemand::value from, Value::Table& table, int depth) {
    check_depth(depth);
    ondemand::object fields;
    if (from.get_object().get(fields) != simdjson::SUCCESS) fail_in_table(position());
    for (auto next : fields) {
      ondemand::field field;
      if (std::move(next).get(field) != simdjson::SUCCESS) fail_in_table(position());
      const char* key = field.key().raw();
      std::string_view name;
      if (field.unescaped_key().get(name) != simdjson::SUCCESS) fail_escape(key - 1 - text_.data());
      read(field.value(), table.emplace_back(name, Value()).second, depth);
    }
  }

  // true, false, null, or a number that is no int64_t.
  void read_word(ondemand::value from, Value& to) {
    const std::string_view token = trimmed(from.raw_json_token());
    if (token == "true" || token == "false") {
      to.become<bool>() = token == "true";
    } else if (token == "null") {
      to.become<std::monostate>();
    } else if (token.size() > std::numeric_limits<int64_t>::digits10 && is_json_integer(token)) {
      to.become<std::string>() = token;
    } else if (from.get_double().get(to.become<double>()) != simdjson::SUCCESS) {
      const bool numeric = !token.empty() && token.find_first_not_of("+-.0123456789eE") == kNowhere;
      fail_expecting(offset_of(from), numeric ? "a number such as 7, -0.5 or 1e300" : "a value");
    }
  }

  size_t offset_of(ondemand::value value) const { return value.raw_json_token().data() - text_.data(); }
  // Of the token at which the parser has stopped.
  size_t position() {
    const char* at = nullptr;
    return document_.current_location().get(at) == simdjson::SUCCESS ? at - text_.data() : text_.size();
  }
  // The last byte before `at` that is no space. There is one.
  size_t before(size_t at) const { return text_.find_last_not_of(kJsonSpace, at - 1); }

  [[noreturn]] void fail(size_t at, std::string_view reason) const {
    const std::string_view read = source_.substr(0, at);
    const size_t breaks = std::ranges::count(read, '\n');
    throw InputError(fmt::format("{}:{}: not valid JSON at column {}: {}{}", file_, line_ + breaks,
                                 read.size() - read.rfind('\n'), reason, paste_hint(source_, breaks + 1)));
  }

  [[noreturn]] void fail_expecting(size_t at, std::string_view expected) const {
    if (at >= text_.size() && token_fault_) fail(token_fault_->at, token_fault_->reason);
    if (at >= text_.size()) fail(text_.size(), fmt::format("expected {}, but the text ends", expected));
    const std::string_view rest = source_.substr(at);
    const size_t length = std::max<size_t>(rest.find_first_of(" \t\r\n,:[]{}"), 1);
    fail(at, fmt::format("expected {}, not '{}'", expected, printable(rest.substr(0, length), 40)));
  }

  [[noreturn]] void fail_escape(size_t at) const {
    fail(
        at,
        R"(this string has a bad escape; write \\ for a backslash, and \u with four hex digits of a character)");
  }

  [[noreturn]] void fail_in_table(size_t at) const {
    const auto starts_entry = [&](size_t last) { return text_[last] == '{' || text_[last] == ','; };
    size_t last = before(at);
    if (starts_entry(last)) fail_expecting(at, "a key in double quotes");
    if (text_[last] != '"') fail_expecting(at, "',' or '}'");
    do {  // inside a string, every quote follows a backslash
      last = text_.rfind('"', last - 1);
    } while (text_[last - 1] == '\\');
    fail_expecting(at, starts_entry(before(last)) ? "':' after the key" : "',' or '}'");
  }

  std::string_view source_;
  std::string_view text_;  // at the same offsets, with no comments
  const std::string& file_;
  uint32_t line_;
  simdjson::padded_string padded_;
  ondemand::parser parser_;
  ondemand::document document_;
  std::optional<TokenFault> token_fault_;
};

}  // namespace

Outline outline_json(std::string_view text) {
  const std::string no_file;
  JsonDocument document(text, no_file, 1);
  Outline outline;
  document.with_root([&](ondemand::value root) { outline = document.outline(root); });
  return outline;
}

void parse_json_over(Value& value, std::string_view text, const std::string& file, uint32_t line) {
  constexpr size_t kMostKeptBytes = size_t{1} << 16;
  thread_local simdjson::dom::parser kept;
  std::optional<simdjson::dom::parser> own;
  simdjson::dom::parser& parser = text.size() <= kMostKeptBytes ? kept : own.emplace();
  simdjson::dom::element plain;
  if (!text.empty() && parser.parse(text.data(), text.size()).get(plain) == simdjson::SUCCESS &&
      copy_element(plain, value, line, 0))
    return;
  own.reset();
  value = Value();
  JsonDocument document(text, file, line);
  document.with_root([&](ondemand::value root) { document.read(root, value, 0); });
}

Value parse_json(std::string_view text, const std::string& file, uint32_t line) {
  Value value;
  parse_json_over(value, text, file, line);
  return value;
}

}  // namespace levelmill
