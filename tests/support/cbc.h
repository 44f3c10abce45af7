// CBC's word on a level's integer program.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "games/game.h"

namespace levelmill::test {

// Nothing where it is infeasible. `command` is "solve", or "initialSolve" for the linear relaxation.
inline std::optional<double> run_cbc(const Level& level, std::string_view command) {
  const std::string stem = fmt::format("{}levelmill-cbc-{}", testing::TempDir(), getpid());
  {
    std::ofstream program(stem + ".lp");
    EXPECT_TRUE(level.write_lp(program));
  }
  // On small programs, cuts and heuristics take most of the time.
  const std::string line = fmt::format(
      "cbc '{0}.lp' cuts off heuristics off preprocess off {1} solution '{0}.txt' >/dev/null", stem, command);
  EXPECT_EQ(std::system(line.c_str()), 0) << "this test needs cbc, from Debian's coinor-cbc";
  std::string verdict;
  std::getline(std::ifstream(stem + ".txt"), verdict);
  std::filesystem::remove(stem + ".lp");
  std::filesystem::remove(stem + ".txt");
  if (verdict.starts_with("Optimal")) return std::stod(verdict.substr(verdict.rfind(' ')));
  EXPECT_TRUE(verdict.starts_with("Infeasible") || verdict.starts_with("Integer infeasible")) << verdict;
  return std::nullopt;
}

inline std::optional<int64_t> cbc_optimum(const Level& level) {
  const std::optional<double> optimum = run_cbc(level, "solve");
  return optimum ? std::optional<int64_t>(std::llround(*optimum)) : std::nullopt;
}

inline double cbc_relaxation(const Level& level) { return run_cbc(level, "initialSolve").value(); }

}  // namespace levelmill::test
