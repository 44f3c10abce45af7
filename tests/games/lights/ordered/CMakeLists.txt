levelmill_test(lights_ordered SOURCES explain_test.cpp generator_test.cpp level_test.cpp solver_test.cpp)
