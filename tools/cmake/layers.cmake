# A folder may include only from the folders that it links. This lists what each target links, and has
# check_layers.cmake fail the build for any other #include.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# Appends to `layers` the targets of a folder and of those within it.
function(levelmill_list_layers folder)
  get_property(own DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(inner DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  list(APPEND layers ${own})
  foreach(each ${inner})
    levelmill_list_layers(${each})
  endforeach()
  return(PROPAGATE layers)
endfunction()

# Appends to `linked` the layers that a target's property names, and those that they link as PUBLIC.
function(levelmill_list_linked target property)
  get_property(libraries TARGET ${target} PROPERTY ${property})
  foreach(library ${libraries})
    if(library IN_LIST layers AND NOT library IN_LIST linked)
      list(APPEND linked ${library})
      levelmill_list_linked(${library} INTERFACE_LINK_LIBRARIES)
    endif()
  endforeach()
  return(PROPAGATE linked)
endfunction()

block()
  set(layers "")
  levelmill_list_layers(${PROJECT_SOURCE_DIR}/kernels)
  levelmill_list_layers(${PROJECT_SOURCE_DIR}/src)
  set(manifest "set(root \"${PROJECT_SOURCE_DIR}\")\nset(layers ${layers})\n")
  foreach(layer ${layers})
    set(linked ${layer})
    levelmill_list_linked(${layer} LINK_LIBRARIES)
    string(APPEND manifest "set(${layer}_links ${linked})\n"
           "set(${layer}_folder \"$<TARGET_PROPERTY:${layer},SOURCE_DIR>\")\n"
           "set(${layer}_sources \"$<TARGET_PROPERTY:${layer},SOURCES>\")\n")
  endforeach()
  set(out ${PROJECT_BINARY_DIR}/layers)
  file(GENERATE OUTPUT ${out}/manifest.cmake CONTENT "${manifest}")

  set(script ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake)
  add_custom_command(OUTPUT ${out}/checked DEPENDS ${script} ${out}/manifest.cmake DEPFILE ${out}/checked.d
                     COMMAND ${CMAKE_COMMAND} -DOUT=${out} -P ${script} COMMENT "Checking the layers" VERBATIM)
  add_custom_target(check_layers DEPENDS ${out}/checked)
  add_dependencies(levelmill_base check_layers)
endblock()
