# Stand-ins for the vendors' libraries, under their real names, in tests/comm of the build folder.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/comm)
add_library(fabric SHARED fabric.c)

function(comm_double file source)
  add_library(comm_${file} SHARED ${source})
  target_compile_definitions(comm_${file} PRIVATE ${ARGN})
  target_compile_options(comm_${file} PRIVATE -Wno-unused-parameter)
  target_link_libraries(comm_${file} PRIVATE fabric)
  set_target_properties(comm_${file} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
                                                C_VISIBILITY_PRESET default)
endfunction()
comm_double(libnccl.so.2 nccl.c)
comm_double(librccl.so.1 nccl.c)
comm_double(libcuda.so.1 gpu.c)
comm_double(libamdhip64.so gpu.c HIP)
comm_double(libhccl.so ascend.c HCCL)
comm_double(libascendcl.so ascend.c)

add_executable(comm_user comm_user.c)
target_link_libraries(comm_user PRIVATE commguard_shared commguard_options)
