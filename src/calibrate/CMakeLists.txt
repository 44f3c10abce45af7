levelmill_library(calibrate SOURCES attempts.cpp calibration.cpp saves.cpp USES levelmill_library levelmill_fitting)
target_include_directories(levelmill_calibrate PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(levelmill_calibrate PRIVATE ${CSV_LIBRARY} PkgConfig::utf8proc)
