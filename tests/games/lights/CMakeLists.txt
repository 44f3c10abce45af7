levelmill_test(lights SOURCES generator_test.cpp solver_test.cpp)
