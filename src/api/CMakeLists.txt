# Shared, with every other folder linked in and hidden, so that a user needs one header and none of our dependencies.
add_library(levelmill SHARED api.cpp)
add_library(levelmill::levelmill ALIAS levelmill)
target_include_directories(levelmill PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:include>)
target_compile_features(levelmill PUBLIC cxx_std_17)
target_link_libraries(levelmill PRIVATE levelmill_generate)
# Ninja takes `--target levelmill` to mean the program's file. Building that must leave all that is installed.
if(PROJECT_IS_TOP_LEVEL)
  add_dependencies(levelmill_program levelmill)
endif()
set_target_properties(levelmill PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
