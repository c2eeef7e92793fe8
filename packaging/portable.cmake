# A toolchain for binaries that need only glibc 2.17. tools/dist.sh fills the folder that
# COMMGUARD_PORTABLE names, whose last part is the processor.
set(portable $ENV{COMMGUARD_PORTABLE})
get_filename_component(CMAKE_SYSTEM_PROCESSOR ${portable} NAME)
set(CMAKE_SYSTEM_NAME Linux)
set(triple ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_SYSROOT ${portable}/glibc/${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu/sysroot)

# Debian's compilers look in their own glibc first, whatever the sysroot.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=include
                OUTPUT_VARIABLE compiler_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_C_FLAGS_INIT "-nostdinc -isystem ${compiler_headers} -isystem ${CMAKE_SYSROOT}/usr/include")
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-B${CMAKE_SYSROOT}/usr/lib64 -L${CMAKE_SYSROOT}/lib64")
endforeach()

set(CMAKE_FIND_ROOT_PATH ${portable}/libraries)
set(CMAKE_LIBRARY_PATH /usr/lib/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)

set(COMMGUARD_SELF_CONTAINED ON CACHE BOOL "")
set(COMMGUARD_OLD_GLIBC ON)
