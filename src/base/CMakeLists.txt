levelmill_library(base
  SOURCES budget.cpp count.cpp digest.cpp field.cpp file.cpp folder.cpp id_set.cpp json.cpp json_writer.cpp
          lease.cpp machine.cpp output_file.cpp random.cpp
          rewrite.cpp rows.cpp serial_time.cpp text.cpp text_file.cpp toml.cpp value.cpp version.cpp work_file.cpp
  USES fmt::fmt TBB::tbb)
target_link_libraries(levelmill_base PRIVATE Boost::headers simdjson::simdjson PkgConfig::xxhash
                      PkgConfig::utf8proc tomlplusplus::tomlplusplus)
target_include_directories(levelmill_base SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS LEVELMILL_VERSION="${PROJECT_VERSION}")
