add_executable(levelmill_program
  analyse.cpp
  arguments.cpp
  calibrate.cpp
  console.cpp
  curate.cpp
  export.cpp
  generate.cpp
  generate_report.cpp
  import.cpp
  info.cpp
  level_inputs.cpp
  level_text.cpp
  main.cpp
  near_report.cpp
  merge.cpp
  progress.cpp
  proof_progress.cpp
  signals.cpp
  solve.cpp
  verify.cpp
  verify_report.cpp)
target_link_libraries(levelmill_program PRIVATE levelmill_calibrate levelmill_cluster levelmill_curate
                      levelmill_export levelmill_generate levelmill_kernels CLI11::CLI11)
set_target_properties(levelmill_program PROPERTIES OUTPUT_NAME levelmill RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# CLI11 is slow to compile, so it stands apart. It must be optimised like the rest: the linker may take this file's copy
# of any template, such as std::string's, for the whole program.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
