levelmill_test(lights_ordered SOURCES generator_test.cpp level_test.cpp solver_test.cpp)
