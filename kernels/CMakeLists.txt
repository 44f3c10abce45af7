levelmill_library(kernels SOURCES targets.cpp USES hwy::hwy)
add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
