levelmill_library(levels
  SOURCES answer_check.cpp correction.cpp explaining.cpp file_update.cpp level_files.cpp line_reader.cpp models.cpp
          record.cpp record_json.cpp rule_change.cpp solving.cpp source.cpp verdict.cpp
  USES levelmill_games)
target_sources(levelmill_levels PRIVATE board_reader.cpp boards.cpp like_lines.cpp memory_limit.cpp row_arrays.cpp)
target_link_libraries(levelmill_levels PRIVATE simdjson::simdjson)
