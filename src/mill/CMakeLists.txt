levelmill_library(mill
  SOURCES blocks.cpp forecast.cpp job.cpp mill.cpp pipeline.cpp recheck.cpp scheduler.cpp split.cpp spread.cpp
          stall.cpp
  USES levelmill_levels)
