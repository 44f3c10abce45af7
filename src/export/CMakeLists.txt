add_subdirectory(page)
levelmill_library(export SOURCES csv.cpp format.cpp game_format.cpp html.cpp json_lines.cpp markup.cpp sheet.cpp svg.cpp
                  USES levelmill_library levelmill_page)
