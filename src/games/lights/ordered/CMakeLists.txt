levelmill_library(lights_ordered
  SOURCES arena.cpp breadth_first.cpp exits.cpp features.cpp generator.cpp level.cpp monster_search.cpp
          ordered.cpp plain_solver.cpp press_sets.cpp referee.cpp solver.cpp state_space.cpp
          explain.cpp herding.cpp
  USES levelmill_lights)
target_link_libraries(levelmill_games PRIVATE levelmill_lights_ordered)
