# The Python package, at build/python/levelmill. Only module.cpp needs Python; the rest of the package is in python/.
levelmill_library(binding SOURCES board_calls.cpp job_calls.cpp level_calls.cpp pieces.cpp stream.cpp task.cpp
                  USES levelmill_cards levelmill_export levelmill_generate)
set_target_properties(levelmill_binding PROPERTIES EXCLUDE_FROM_ALL ON)
if(NOT LEVELMILL_PYTHON OR LEVELMILL_SANITIZE)
  return()
endif()

# The system's Python comes first, since it is the one that has the system's NumPy.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(NOT Python_FOUND OR NOT PYBIND11_INCLUDE_DIR)
  message(STATUS "The Python package is left out: it needs the headers of Python 3.10 or later, and pybind11")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/levelmill)
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/levelmill/*.py
     ${PROJECT_SOURCE_DIR}/python/levelmill/*.pyi ${PROJECT_SOURCE_DIR}/python/levelmill/py.typed)
list(TRANSFORM sources REPLACE "^.*/" ${package}/ OUTPUT_VARIABLE copies)
add_custom_command(OUTPUT ${copies} DEPENDS ${sources} VERBATIM COMMENT "Copying the Python package"
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${package}
                   COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package})

Python_add_library(levelmill_python MODULE WITH_SOABI module.cpp ${copies})
target_include_directories(levelmill_python SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(levelmill_python PRIVATE levelmill_binding)
set_target_properties(levelmill_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
add_dependencies(levelmill_program levelmill_python)
