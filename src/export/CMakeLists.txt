add_subdirectory(page)
levelmill_library(export SOURCES csv.cpp flip.cpp format.cpp html.cpp json_lines.cpp markup.cpp sheet.cpp svg.cpp
                  USES levelmill_library levelmill_page)
