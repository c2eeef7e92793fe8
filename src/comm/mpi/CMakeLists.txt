# One module for each family of MPI that this machine has; none is needed. They are built as
# `commguard build-mpi` builds them, by the MPI's own compiler wrapper.
option(COMMGUARD_MPI "Build modules for the MPIs that are found" ON)
set(folder ${PROJECT_BINARY_DIR}/lib/commguard)
configure_file(module.c ${folder}/mpi-source/module.c COPYONLY)
configure_file(module.h ${folder}/mpi-source/module.h COPYONLY)
if(NOT COMMGUARD_MPI OR CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(name mpicc mpicc.openmpi mpicc.mpich)
  find_program(COMMGUARD_${name} ${name})
  set(wrapper ${COMMGUARD_${name}})
  if(NOT wrapper)
    continue()
  endif()
  execute_process(COMMAND ${wrapper} -E -P ${CMAKE_CURRENT_SOURCE_DIR}/module.c
                  OUTPUT_VARIABLE expanded ERROR_QUIET)
  if(NOT expanded MATCHES "\\.family = \"([a-z]+)\"")
    continue()
  endif()
  set(family ${CMAKE_MATCH_1})
  if(TARGET mpi_${family})
    continue()
  endif()
  add_custom_command(OUTPUT ${folder}/mpi-${family}.so
                     COMMAND ${wrapper} -O2 -Wall -Wextra -shared -fPIC -o ${folder}/mpi-${family}.so
                             ${CMAKE_CURRENT_SOURCE_DIR}/module.c
                     DEPENDS module.c module.h
                     COMMENT "Building the module for ${family}")
  add_custom_target(mpi_${family} ALL DEPENDS ${folder}/mpi-${family}.so)
endforeach()
