levelmill_library(mill
  SOURCES blocks.cpp checkpoint.cpp scheduler.cpp forecast.cpp job.cpp pipeline.cpp run.cpp split.cpp spread.cpp
  USES levelmill_library)
