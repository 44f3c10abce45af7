levelmill_library(library
  SOURCES collector.cpp exclusions.cpp inputs.cpp merge.cpp pack_source.cpp repeats.cpp stored_set.cpp
  USES levelmill_levels levelmill_pack)
