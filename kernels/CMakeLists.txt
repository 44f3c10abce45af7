levelmill_library(kernels SOURCES fletcher.cpp targets.cpp USES hwy::hwy)
add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
