levelmill_test(lights SOURCES analysis_test.cpp generator_test.cpp kernels_test.cpp level_test.cpp matrix_test.cpp
                              reach_test.cpp solver_test.cpp wiring_test.cpp
                              explain_test.cpp lessons_test.cpp lp_test.cpp)
add_subdirectory(ordered)
