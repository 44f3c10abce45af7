levelmill_library(lights_bulk SOURCES board_referee.cpp board_solver.cpp bulk.cpp frame_audit.cpp
  USES levelmill_lights levelmill_lights_audit)
target_link_libraries(levelmill_games PRIVATE levelmill_lights_bulk)
