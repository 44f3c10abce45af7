levelmill_library(curate SOURCES allotment.cpp calendar.cpp campaign.cpp curve.cpp filter.cpp likeness.cpp picker.cpp
                  pool.cpp USES levelmill_library)
