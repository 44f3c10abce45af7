levelmill_library(mill
  SOURCES admission.cpp blocks.cpp forecast.cpp job.cpp mill.cpp pipeline.cpp recheck.cpp scheduler.cpp
          solution_key.cpp split.cpp spread.cpp stall.cpp taken_ids.cpp
  USES levelmill_levels)
