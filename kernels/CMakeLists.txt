levelmill_library(kernels SOURCES fletcher.cpp targets.cpp USES hwy::hwy)
# Highway has each kernel file include itself once a target, so these compile apart.
set_target_properties(levelmill_kernels PROPERTIES UNITY_BUILD OFF)
add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
