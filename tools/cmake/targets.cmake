# levelmill_library(NAME SOURCES a.cpp ... USES target ...): one folder's static library, levelmill_NAME.
# A folder compiles as one unit, which builds and lints several times faster. So the names that its files keep to
# themselves must differ.
function(levelmill_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(levelmill_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(levelmill_${name} PUBLIC ${ARG_USES})
  set_target_properties(levelmill_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# levelmill_embed(TARGET SYMBOL FILE): compiles FILE's text into TARGET. Declare it where it is used as
#   namespace levelmill::embedded { extern const std::string_view SYMBOL; }
function(levelmill_embed target symbol file)
  get_filename_component(file ${file} ABSOLUTE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()

# levelmill_test(NAME SOURCES a_test.cpp ... USES target ...): a GoogleTest program, build/tests/NAME_test.
# Its files too compile as one unit.
function(levelmill_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE levelmill_test_support ${ARG_USES})
  target_compile_options(${name}_test PRIVATE -O1)
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

# levelmill_bench(NAME SOURCES a.cpp ... USES target ...): build/bench/NAME, built by the target `benchmarks`.
function(levelmill_bench name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks ${name})
endfunction()
