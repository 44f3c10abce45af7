levelmill_test(chain SOURCES features_test.cpp generator_test.cpp level_test.cpp solver_test.cpp USES TBB::tbb)
