#include "games/integer_program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <ostream>
#include <ranges>
#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace levelmill::lp {
namespace {

// Readers differ on constants in the objective and on empty rows, so a variable that is 1 stands in.
constexpr std::string_view kOne = "one";

size_t index_of(Variable variable) { return static_cast<size_t>(variable); }

// One statement, wrapped: some readers take no line past 255 characters.
class Statement {
 public:
  explicit Statement(std::ostream& out) : out_(out) {}

  void word(std::string_view text) {
    constexpr size_t kWidth = 100;
    if (column_ > 0 && column_ + text.size() > kWidth) {
      out_ << "\n  ";
      column_ = 2;
    }
    out_ << ' ' << text;
    column_ += 1 + text.size();
  }

  void term(int64_t factor, std::string_view name) {
    const char sign = factor < 0 ? '-' : '+';
    word(std::abs(factor) == 1 ? fmt::format("{} {}", sign, name)
                               : fmt::format("{} {} {}", sign, std::abs(factor), name));
  }

  void end() {
    out_ << '\n';
    column_ = 0;
  }

 private:
  std::ostream& out_;
  size_t column_ = 0;
};

}  // namespace

Sum& Sum::add(int64_t factor, const Sum& other) {
  constant_ += factor * other.constant_;
  for (const auto& [variable, coefficient] : other.terms_) {
    const auto term = terms_.try_emplace(variable).first;
    term->second += factor * coefficient;
    if (term->second == 0) terms_.erase(term);
  }
  return *this;
}

Row at_most(const Sum& left, const Sum& right) {
  const Sum excess = left - right;
  return {{excess.terms().begin(), excess.terms().end()}, -excess.constant()};
}

Row equal(const Sum& left, const Sum& right) {
  Row row = at_most(left, right);
  row.exactly = true;
  return row;
}

Variable Program::variable(std::string name, Type type, int64_t most) {
  columns_.push_back({std::move(name), type, most});
  return static_cast<Variable>(columns_.size() - 1);
}

Variable Program::auxiliary(char letter, Type type, int64_t most) {
  return variable(fmt::format("{}{}", letter, columns_.size()), type, most);
}

void Program::check_room(uint64_t entries) const {
  if (entries_ + entries <= kMaxEntries) return;
  throw InputError(
      fmt::format("its integer program would have more than {} coefficients", with_commas(kMaxEntries)));
}

void Program::count(const Row& row) {
  check_room(row.terms.size());
  entries_ += row.terms.size();
}

void Program::require(Row row) {
  if (row.terms.empty() && (row.exactly ? row.limit == 0 : row.limit >= 0)) return;
  count(row);
  rows_.push_back(std::move(row));
}

void Program::define(Variable variable, std::vector<Row> ceilings, std::vector<Row> floors) {
  for (const Row& row : ceilings) count(row);
  for (const Row& row : floors) count(row);
  definitions_.push_back({variable, std::move(ceilings), std::move(floors)});
}

// Where nothing gains by a variable's being too high, setting it to its true value keeps a solution feasible
// and no worse, so its ceilings can go; likewise its floors. Only newer definitions use a variable, so going
// from the newest to the oldest meets all its uses first.
std::vector<const Row*> Program::needed_rows() const {
  std::vector<bool> gains_higher(columns_.size());
  std::vector<bool> gains_lower(columns_.size());
  for (const auto& [variable, factor] : objective_.terms())
    ((factor > 0) == (sense_ == Sense::maximize) ? gains_higher : gains_lower)[index_of(variable)] = true;
  std::vector<const Row*> needed;
  const auto keep = [&](const std::vector<Row>& rows) {
    for (const Row& row : rows) {
      needed.push_back(&row);
      for (const auto& [variable, factor] : row.terms) {
        if (row.exactly || factor < 0) gains_higher[index_of(variable)] = true;
        if (row.exactly || factor > 0) gains_lower[index_of(variable)] = true;
      }
    }
  };
  keep(rows_);
  for (const Definition& definition : definitions_ | std::views::reverse) {
    const bool higher = gains_higher[index_of(definition.variable)];
    const bool lower = gains_lower[index_of(definition.variable)];
    if (higher) keep(definition.ceilings);
    if (lower) keep(definition.floors);
  }
  return needed;
}

void Program::write(std::ostream& out) const {
  std::istringstream comment(comment_);
  for (std::string line; std::getline(comment, line);) out << "\\ " << line << '\n';

  Statement statement(out);
  std::vector<bool> used(columns_.size());
  const auto write_terms = [&](const auto& terms, int sign) {
    for (const auto& [variable, factor] : terms) {
      statement.term(sign * factor, columns_[index_of(variable)].name);
      used[index_of(variable)] = true;
    }
  };
  out << (sense_ == Sense::maximize ? "Maximize\n" : "Minimize\n");
  statement.word("score:");
  write_terms(objective_.terms(), 1);
  statement.term(objective_.constant(), kOne);
  statement.end();

  out << "Subject To\n c0: + " << kOne << " = 1\n";
  size_t rows = 0;
  for (const Row* row : needed_rows()) {
    statement.word(fmt::format("c{}:", ++rows));
    if (row->terms.empty()) {
      // 0 <= limit, or 0 = limit, with 1 added to each side.
      statement.word(fmt::format("+ {} {} {}", kOne, row->exactly ? "=" : "<=", row->limit + 1));
    } else {
      const int sign = row->terms.front().second < 0 ? -1 : 1;
      write_terms(row->terms, sign);
      statement.word(fmt::format("{} {}", row->exactly ? "=" : (sign < 0 ? ">=" : "<="), sign * row->limit));
    }
    statement.end();
  }

  out << "Bounds\n 0 <= " << kOne << " <= 1\n";
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (used[i]) out << fmt::format(" 0 <= {} <= {}\n", columns_[i].name, columns_[i].most);
  }
  out << "Generals\n";
  statement.word(kOne);
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (used[i] && columns_[i].type == Type::integer) statement.word(columns_[i].name);
  }
  statement.end();
  out << "End\n";
}

}  // namespace levelmill::lp
