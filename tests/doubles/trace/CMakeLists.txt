# Stand-ins for the vendors' libraries, and jobs that use them. Like users' programs, they are built
# without sanitizers.
set(folder ${PROJECT_BINARY_DIR}/tests/trace)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${folder})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${folder})
set(CMAKE_C_VISIBILITY_PRESET default)
set(CMAKE_BUILD_RPATH $ORIGIN)
add_compile_options(-Wno-unused-parameter)

function(trace_double target file)
  add_library(${target} SHARED ${ARGN})
  get_filename_component(subfolder ${file} DIRECTORY)
  get_filename_component(name ${file} NAME)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${folder}/${subfolder})
endfunction()

trace_double(trace_nccl libnccl.so.2 nccl.c)
trace_double(trace_other_nccl other/libnccl.so.2 nccl.c)
trace_double(trace_rccl librccl.so.1 nccl.c)
trace_double(trace_renamed libcollectives.so nccl.c)
target_compile_definitions(trace_renamed PRIVATE ANONYMOUS)
target_link_options(trace_renamed PRIVATE LINKER:--hash-style=sysv)
trace_double(trace_framework libframework.so framework.c nccl.c)
set_target_properties(trace_framework PROPERTIES C_VISIBILITY_PRESET hidden)

trace_double(trace_ascendcl libascendcl.so ascendcl.c)
trace_double(trace_hccl libhccl.so hccl.c)
target_link_libraries(trace_hccl PRIVATE trace_ascendcl)
trace_double(trace_plugin libplugin.so plugin.c)
target_link_libraries(trace_plugin PRIVATE trace_hccl trace_ascendcl)

add_executable(trace_act act.c)
set_target_properties(trace_act PROPERTIES OUTPUT_NAME act)
target_link_libraries(trace_act PRIVATE ${CMAKE_DL_LIBS})

add_executable(trace_hostile hostile.c)
set_target_properties(trace_hostile PROPERTIES OUTPUT_NAME hostile)
target_link_libraries(trace_hostile PRIVATE trace_nccl trace_ascendcl pthread ${CMAKE_DL_LIBS})
