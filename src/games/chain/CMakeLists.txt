levelmill_library(chain
  SOURCES chain.cpp deducer.cpp draft.cpp enumeration.cpp features.cpp generator.cpp goal.cpp growing.cpp layout.cpp
          level.cpp narration.cpp notation.cpp plain_solver.cpp planting.cpp reasoning.cpp recipe.cpp referee.cpp
          rivals.cpp solver.cpp steering.cpp sweep.cpp
  USES levelmill_contract levelmill_kernels TBB::tbb)
target_link_libraries(levelmill_games PRIVATE levelmill_chain)
levelmill_library(chain_bulk SOURCES bulk.cpp USES levelmill_chain)
target_link_libraries(levelmill_games PRIVATE levelmill_chain_bulk)
