levelmill_library(base
  SOURCES budget.cpp count.cpp digest.cpp field.cpp json.cpp random.cpp rows.cpp text.cpp text_file.cpp toml.cpp
          value.cpp
  USES fmt::fmt TBB::tbb)
target_link_libraries(levelmill_base PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::xxhash
                      tomlplusplus::tomlplusplus)
target_include_directories(levelmill_base SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
