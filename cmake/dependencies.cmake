# Two interface targets: commguard_dependencies for the shared library, and
# commguard_static_dependencies for the command, which starts faster with fewer libraries to load.
find_package(Threads REQUIRED)
add_library(commguard_headers INTERFACE)
add_library(commguard_dependencies INTERFACE)
add_library(commguard_static_dependencies INTERFACE)

function(commguard_require name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${name})
  find_library(${name}_ARCHIVE lib${name}.a)
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "lib${name} and its header ${header} are missing: install ${package}")
  endif()
  target_include_directories(commguard_headers SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(commguard_dependencies INTERFACE ${${name}_LIBRARY})
  if(${name}_ARCHIVE AND NOT COMMGUARD_SANITIZE)
    target_link_libraries(commguard_static_dependencies INTERFACE ${${name}_ARCHIVE})
  else()
    target_link_libraries(commguard_static_dependencies INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()

commguard_require(yaml yaml.h libyaml-dev)
commguard_require(json-c json-c/json.h libjson-c-dev)
commguard_require(pcre2-8 pcre2.h libpcre2-dev)
commguard_require(z zlib.h zlib1g-dev)

if(COMMGUARD_OLD_GLIBC)
  add_library(old_glibc STATIC packaging/old_glibc.c)
  target_link_libraries(commguard_static_dependencies INTERFACE old_glibc)
endif()

target_include_directories(commguard_headers INTERFACE ${PROJECT_SOURCE_DIR}/src
                                                       ${PROJECT_SOURCE_DIR}/include)
foreach(target commguard_dependencies commguard_static_dependencies)
  target_link_libraries(${target} INTERFACE Threads::Threads ${CMAKE_DL_LIBS} rt)
endforeach()

# What the library, the command and the unit tests share. The recorder is never sanitized.
add_library(commguard_options INTERFACE)
target_link_libraries(commguard_options INTERFACE commguard_headers)
target_compile_definitions(commguard_options INTERFACE CG_VERSION_TEXT="${PROJECT_VERSION}")
if(COMMGUARD_SANITIZE)
  target_compile_definitions(commguard_options INTERFACE CG_SANITIZED)
  target_compile_options(commguard_options INTERFACE -fsanitize=${COMMGUARD_SANITIZE} -O1 -g
                         -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(commguard_options INTERFACE -fsanitize=${COMMGUARD_SANITIZE})
endif()
if(COMMGUARD_FUZZ)
  target_compile_definitions(commguard_options INTERFACE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
