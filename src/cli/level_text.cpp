#include "cli/level_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/console.h"

namespace levelmill::cli {
namespace {

std::string score_sentence(const Record& record) {
  const Game& game = *record.game;
  const Answer& answer = record.answer;
  if (answer.solvable == false) return "It has no solution (proven).";
  if (answer.score) return fmt::format("Proven {}: {}.", game.score_key, *answer.score);
  if (!answer.solution) return "Not proven: a limit ended the search before it found a solution.";
  if (game.objective == Objective::none) return "It can be solved.";
  std::string text =
      fmt::format("Not proven: a limit ended the search. The best found is {}", *answer.best_found);
  if (answer.score_bound) {
    text += fmt::format(", and {} is {} {}", game.score_key,
                        game.objective == Objective::lowest ? "at least" : "at most", *answer.score_bound);
  }
  return text + ".";
}

std::string solutions_sentence(const Game& game, const Answer& answer) {
  const std::optional<Count>& count = answer.solutions ? answer.solutions : answer.solutions_at_least;
  if (!count || *count == 0) return "";
  const std::string what = fmt::format("{} {}{}", digits(*count), game.solution_noun, *count == 1 ? "" : "s");
  return answer.solutions
             ? fmt::format(" It has exactly {}.", what)
             : fmt::format(" It has at least {}: the count is not proven, since a limit ended it.", what);
}

std::string histogram_text(const Histogram& histogram) {
  constexpr int64_t kBarWidth = 40;
  const Count most = std::ranges::max(histogram, {}, &Histogram::value_type::second).second;
  std::vector<std::vector<std::string>> rows{{"  score", "layouts", ""}};
  for (const auto& [score, count] : histogram) {
    rows.push_back({std::to_string(score), digits(count), bar((count * kBarWidth / most).saturated())});
  }
  return table_text(rows, "rrl");
}

}  // namespace

std::string picture_text(const Record& record, const Answer& answer) {
  return draw_text(record.level->draw(answer.solution ? &*answer.solution : nullptr), output_colour());
}

std::string listed_text(const Record& record) {
  const std::vector<ScoredSolution>& listed = record.answer.listed;
  std::string text;
  for (size_t i = 0; i < listed.size(); ++i) {
    text += fmt::format("\nLayout {} of {} scores {}:\n", i + 1, listed.size(), listed[i].score) +
            draw_text(record.level->draw(&listed[i].solution), output_colour());
  }
  return text;
}

std::string explanation_text(const Game& game, const std::optional<Explanation>& explanation) {
  if (game.techniques.empty()) return fmt::format("A {} level has no explanation.\n", game.name);
  if (!explanation) return "There is no explanation, since no solution was found.\n";
  std::string text;
  size_t number = 0;
  for (const Explanation::Step& step : explanation->steps)
    text += fmt::format("{:3}. [{}] {}\n", ++number, game.techniques[static_cast<size_t>(step.technique)],
                        step.text);
  return text;
}

std::string coverage_text(const Answer& answer) {
  if (!answer.layouts || !answer.score) return "";
  return fmt::format("That covers all {} layout{}.", digits(*answer.layouts),
                     *answer.layouts == 1 ? "" : "s");
}

std::string results_text(const Record& record) {
  const Answer& answer = record.answer;
  std::string text = score_sentence(record) + solutions_sentence(*record.game, answer);
  if (const std::string coverage = coverage_text(answer); !coverage.empty()) text += ' ' + coverage;
  text += '\n';
  if (const MedalScores& medals = record.medals; medals.pass && medals.good && medals.perfect) {
    text +=
        fmt::format("Medals: pass {}, good {}, perfect {}.\n", *medals.pass, *medals.good, *medals.perfect);
  }
  if (record.estimate) {
    text += fmt::format("Difficulty {} of 100, as the model {} estimates it.\n", record.estimate->difficulty,
                        printable(record.estimate->model->name()));
  }
  if (answer.histogram && !answer.histogram->empty()) text += histogram_text(*answer.histogram);
  return text;
}

std::string score_cell(const Game& game, const Answer& answer) {
  if (answer.solvable == false) return "none";
  if (answer.score) return std::to_string(*answer.score);
  if (!answer.score_bound) return "-";
  return fmt::format("{} {}", game.objective == Objective::lowest ? "≥" : "≤", *answer.score_bound);
}

std::string solutions_cell(const Answer& answer) {
  if (answer.solutions) return digits(*answer.solutions);
  return answer.solutions_at_least ? "≥ " + digits(*answer.solutions_at_least) : "-";
}

}  // namespace levelmill::cli
