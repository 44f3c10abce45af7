add_subdirectory(page)
levelmill_library(export SOURCES csv.cpp format.cpp game_format.cpp html.cpp json_lines.cpp lp.cpp
                          markup.cpp sheet.cpp svg.cpp
                  USES levelmill_library levelmill_page)
target_include_directories(levelmill_export PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(levelmill_export PRIVATE ${CSV_LIBRARY} PkgConfig::utf8proc)
