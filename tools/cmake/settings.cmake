# Compiler settings for every target of this project.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No fused multiply-add: a pack's bytes must not depend on the instruction set.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# g++ 12 reports these inside libstdc++'s own string and vector code.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow;-Wno-maybe-uninitialized>")
# Clang reports this inside libstdc++ 12's stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(LEVELMILL_WERROR)
  add_compile_options(-Werror)
endif()
if(LEVELMILL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -gline-tables-only -UNDEBUG)
  add_link_options(-fsanitize=address,undefined)
endif()

# The allowed vector targets: fixed widths of 256 and 128 bits, and scalar. Every other one is disabled, whichever this
# version of Highway knows, and kernels/targets.cpp checks that. HWY_BROKEN_EMU128 makes scalar Highway's fallback.
add_compile_definitions("HWY_DISABLED_TARGETS=(~(HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_SCALAR))" HWY_BROKEN_EMU128=1)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
