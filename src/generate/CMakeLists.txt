levelmill_library(generate SOURCES checkpoint.cpp run.cpp USES levelmill_library levelmill_mill)
