levelmill_test(chain
  SOURCES circuit_test.cpp explainer_test.cpp features_test.cpp generator_test.cpp level_test.cpp solver_test.cpp
  USES TBB::tbb)
