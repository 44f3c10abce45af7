levelmill_test(fitting SOURCES fit_test.cpp USES levelmill_fitting)
