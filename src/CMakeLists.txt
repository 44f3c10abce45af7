if(LEVELMILL_SANITIZE)
  # What the fuzzer steers by. The kernels go without, since it would slow every test.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

# A folder includes only from those above it.
add_subdirectory(base)
add_subdirectory(board)
add_subdirectory(rating)
add_subdirectory(games)
add_subdirectory(pack)
add_subdirectory(library)
add_subdirectory(mill)
add_subdirectory(cluster)
add_subdirectory(curate)
add_subdirectory(calibrate)
add_subdirectory(export)
add_subdirectory(cli)
add_subdirectory(api)
