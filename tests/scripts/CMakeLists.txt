if(NOT COMMGUARD_TESTS)
  return()
endif()

add_executable(script_launches script_launches.c)
target_link_libraries(script_launches PRIVATE commguard_static)
target_link_options(script_launches PRIVATE -Wl,--wrap=cg_command_read)
set_target_properties(script_launches PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
