levelmill_library(export SOURCES csv.cpp format.cpp json_lines.cpp USES levelmill_library)
