levelmill_test(cards SOURCES generator_test.cpp identity_test.cpp lanes_test.cpp level_test.cpp
                             max_plus_test.cpp model_test.cpp rating_test.cpp solver_test.cpp walk_test.cpp
                             lp_test.cpp plain_solver_test.cpp competent_test.cpp memory_turn_test.cpp)
