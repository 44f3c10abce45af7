levelmill_library(cards
  SOURCES anneal.cpp area.cpp cards.cpp connection.cpp dealer.cpp features.cpp generator.cpp identity.cpp layout.cpp
          level.cpp magnitude.cpp neighbourhood.cpp normal_form.cpp print_rules.cpp problem.cpp puzzle.cpp referee.cpp
          rules.cpp scorer.cpp soft_layout.cpp space.cpp walk.cpp
          solver/bound.cpp solver/fan.cpp solver/frontier.cpp solver/hands.cpp solver/merge.cpp
          solver/prices.cpp solver/route.cpp solver/search.cpp solver/solver.cpp solver/sweep.cpp solver/terms.cpp
          solver/trellis.cpp solver/watchers.cpp
  USES levelmill_contract levelmill_kernels)
levelmill_embed(levelmill_cards kGirlsLikeRobots ${PROJECT_SOURCE_DIR}/configs/rules/girls-like-robots.toml)
levelmill_embed(levelmill_cards kGirlsLikeRobotsFull ${PROJECT_SOURCE_DIR}/configs/rules/girls-like-robots-full.toml)
target_link_libraries(levelmill_games PRIVATE levelmill_cards)
