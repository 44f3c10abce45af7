levelmill_library(library
  SOURCES collector.cpp exclusions.cpp level_files.cpp merge.cpp models.cpp pack_source.cpp record.cpp repeats.cpp
          rule_change.cpp solving.cpp source.cpp stored_set.cpp verdict.cpp
  USES levelmill_games levelmill_pack)
