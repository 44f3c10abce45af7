levelmill_library(curate
  SOURCES allotment.cpp calendar.cpp campaign.cpp chapters.cpp curve.cpp filter.cpp lessons.cpp likeness.cpp picker.cpp
          pool.cpp
  USES levelmill_library TBB::tbb)
