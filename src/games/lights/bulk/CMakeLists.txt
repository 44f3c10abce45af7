levelmill_library(lights_bulk SOURCES board_referee.cpp board_solver.cpp bulk.cpp frame_audit.cpp
  like_reader.cpp row_printer.cpp run_solver.cpp
  USES levelmill_lights levelmill_lights_audit)
# g++ vectorises the loops over a grid's bytes only at this level.
target_compile_options(levelmill_lights_bulk PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
target_link_libraries(levelmill_games PRIVATE levelmill_lights_bulk)
