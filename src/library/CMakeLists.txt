levelmill_library(library
  SOURCES collector.cpp exclusions.cpp inputs.cpp merge.cpp near_summary.cpp new_sets.cpp pack_source.cpp
          packed_levels.cpp repeats.cpp set_check.cpp split_rows.cpp stored_set.cpp
  USES levelmill_levels levelmill_pack)
target_sources(levelmill_library PRIVATE set_arrays.cpp set_audit.cpp unconfirmed.cpp)
