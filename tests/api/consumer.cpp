// Uses all of the installed header, as a program written against the first release does. It runs in a scratch
// folder.
#include <levelmill/levelmill.h>

#include <fstream>
#include <iostream>

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (!holds) std::cerr << "failed: " << what << '\n';
  failures += holds ? 0 : 1;
}

void solve_a_level() {
  const levelmill::Puzzle level = levelmill::parse_level(R"(
    game = "cards"
    rules = "girls-like-robots"
    hand = { girl = 4, robot = 4, nerd = 3 }
    perfect = 26
    board = ["N...", "....", "...."])");
  const levelmill::Puzzle solved = levelmill::solve(level, {10.0, 1 << 30});
  expect(level.score() == 26 && !level.difficulty(), "a level as read has its claims");
  expect(solved.game() == "cards" && solved.solvable() == true, "it is solvable");
  expect(solved.score() == 30 && solved.solutions() == "2" && solved.difficulty(), "its results");
  expect(levelmill::parse_level(solved.json()).id() == level.id(), "its JSON reads back");
  expect(solved.picture().find('N') != std::string::npos, "its picture");
}

void run_a_job() {
  std::ofstream("job.toml") << "[[set]]\nname = 'all'\ngame = 'lights'\ncount = 'all'\nsize = [3, 3]\n";
  levelmill::JobOptions options;
  options.force = true;
  const std::vector<levelmill::SetInfo> sets = levelmill::generate("job.toml", "api.h5", options);
  expect(sets.size() == 1 && sets[0].count == 101 && sets[0].exhausted, "there are 101 levels of 3x3");
  expect(levelmill::pack_sets("api.h5").at(0).name == "all", "the pack's sets");
  int agreed = 0;
  levelmill::read_pack("api.h5", [&](const levelmill::Puzzle& level) {
    agreed += levelmill::solve(level).score() == level.score() ? 1 : 0;
  });
  expect(agreed == 101, "each stored par is the solver's");
  expect(levelmill::read_levels("api.h5").back().json().find("\"model\"") != std::string::npos,
         "a level outlives its pack");
}

void meet_an_error() {
  try {
    levelmill::parse_level("game = 'lihgts'");
    expect(false, "a bad level throws");
  } catch (const levelmill::Error& error) {
    expect(error.kind() == levelmill::Error::Kind::bad_input, "the error's kind");
  }
}

}  // namespace

int main() {
  try {
    solve_a_level();
    run_a_job();
    meet_an_error();
    std::cout << "The API of levelmill " << levelmill::version()
              << (failures == 0 ? " works.\n" : " fails.\n");
  } catch (const std::exception& error) {
    expect(false, error.what());
  }
  return failures;
}
