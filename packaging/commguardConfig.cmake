# find_package(commguard) gives commguard::commguard, and commguard::static, which needs the
# development files of libyaml, json-c, PCRE2 and zlib.
get_filename_component(_commguard_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET commguard::commguard)
  add_library(commguard::commguard SHARED IMPORTED)
  set_target_properties(commguard::commguard PROPERTIES
    IMPORTED_LOCATION "${_commguard_prefix}/lib/libcommguard.so"
    INTERFACE_INCLUDE_DIRECTORIES "${_commguard_prefix}/include")

  add_library(commguard::static STATIC IMPORTED)
  set_target_properties(commguard::static PROPERTIES
    IMPORTED_LOCATION "${_commguard_prefix}/lib/libcommguard.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_commguard_prefix}/include"
    INTERFACE_LINK_LIBRARIES "yaml;json-c;pcre2-8;z;pthread;dl;rt")
endif()
unset(_commguard_prefix)
