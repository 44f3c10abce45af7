levelmill_test(curate SOURCES allotment_test.cpp likeness_test.cpp USES levelmill_curate)
