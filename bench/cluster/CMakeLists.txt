# The baseline of the probe's benchmark, for each MPI that Debian's names find.
foreach(family openmpi mpich)
  find_program(COMMGUARD_mpicc.${family} mpicc.${family})
  if(COMMGUARD_mpicc.${family})
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/transfers-${family})
    add_custom_command(OUTPUT ${program}
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                       COMMAND ${COMMGUARD_mpicc.${family}} -O2 -o ${program}
                               ${CMAKE_CURRENT_SOURCE_DIR}/transfers.c
                       DEPENDS transfers.c)
    add_custom_target(transfers_${family} ALL DEPENDS ${program})
  endif()
endforeach()
