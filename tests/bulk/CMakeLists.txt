levelmill_test(bulk SOURCES audit_test.cpp boards_test.cpp USES levelmill_levels)
