// A mixed integer program with whole coefficients, and its text in CPLEX LP format.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace levelmill::lp {

enum class Variable : uint32_t {};

// A linear expression.
class Sum {
 public:
  Sum(int64_t constant = 0) : constant_(constant) {}
  Sum(Variable variable) : terms_{{variable, 1}} {}

  int64_t constant() const { return constant_; }
  // No coefficient is 0.
  const std::map<Variable, int64_t>& terms() const { return terms_; }

  Sum& add(int64_t factor, const Sum& other);
  Sum& operator+=(const Sum& other) { return add(1, other); }
  bool operator==(const Sum&) const = default;

 private:
  int64_t constant_ = 0;
  std::map<Variable, int64_t> terms_;
};

inline Sum operator+(Sum a, const Sum& b) { return a.add(1, b); }
inline Sum operator-(Sum a, const Sum& b) { return a.add(-1, b); }
inline Sum operator*(int64_t factor, const Sum& sum) { return Sum().add(factor, sum); }

// The terms sum to at most `limit`, or to just that.
struct Row {
  std::vector<std::pair<Variable, int64_t>> terms;
  int64_t limit = 0;
  bool exactly = false;
};

Row at_most(const Sum& left, const Sum& right);
inline Row at_least(const Sum& left, const Sum& right) { return at_most(right, left); }
Row equal(const Sum& left, const Sum& right);

enum class Sense : uint8_t { minimize, maximize };
enum class Type : uint8_t { real, integer };

// Whatever adds to it throws InputError, without a place, once it has more than kMaxEntries coefficients.
class Program {
 public:
  static constexpr uint64_t kMaxEntries = 10'000'000;

  // Each line of `comment` is short, and holds no user's text.
  Program(Sense sense, std::string comment) : sense_(sense), comment_(std::move(comment)) {}

  // From 0 to `most`. Its name is new, of ASCII letters, digits and '_', and starts with a letter other than
  // 'e', which readers take for an exponent.
  Variable variable(std::string name, Type type, int64_t most = 1);
  // The same, named by a letter and a serial number.
  Variable auxiliary(char letter, Type type = Type::real, int64_t most = 1);

  // Throws now if so many more coefficients would not fit.
  void check_room(uint64_t entries) const;

  void require(Row row);
  void add_to_objective(const Sum& sum) { objective_ += sum; }

  // Makes the newest variable a function of older ones: the `ceilings` keep it from being higher, and the
  // `floors` from being lower. Each of the two is written only if the objective or a row could gain by
  // breaking it.
  void define(Variable variable, std::vector<Row> ceilings, std::vector<Row> floors);

  void write(std::ostream& out) const;

 private:
  struct Column {
    std::string name;
    Type type;
    int64_t most;
  };
  struct Definition {
    Variable variable;
    std::vector<Row> ceilings;
    std::vector<Row> floors;
  };

  void count(const Row& row);
  std::vector<const Row*> needed_rows() const;

  Sense sense_;
  std::string comment_;
  Sum objective_;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
  std::vector<Definition> definitions_;
  uint64_t entries_ = 0;
};

}  // namespace levelmill::lp
