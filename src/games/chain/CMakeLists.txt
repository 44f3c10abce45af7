levelmill_library(chain
  SOURCES census.cpp chain.cpp draft.cpp features.cpp generator.cpp layout.cpp level.cpp notation.cpp
          planting.cpp recipe.cpp referee.cpp solver.cpp steering.cpp sweep.cpp
  USES levelmill_contract levelmill_kernels TBB::tbb)
target_link_libraries(levelmill_games PUBLIC levelmill_chain)
