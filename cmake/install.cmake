# The installed layout is the build folder's: bin/, lib/ and lib/commguard/. The command and the
# library find their modules by that relative path, so an install can be moved.

if(SKBUILD)
  # The command goes straight onto the PATH, so that it starts without Python.
  install(TARGETS commguard DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(FILES $<TARGET_FILE:commguard_shared> DESTINATION commguard RENAME libcommguard.so)
  set(prefix ${SKBUILD_DATA_DIR})
else()
  set(prefix .)
  install(TARGETS commguard DESTINATION bin)
  install(TARGETS commguard_shared commguard_static DESTINATION lib)
  install(DIRECTORY include/ DESTINATION include)
  install(FILES LICENSE README.md DESTINATION share/doc/commguard)
  install(DIRECTORY docs DESTINATION share/doc/commguard)

  include(CMakePackageConfigHelpers)
  configure_file(packaging/commguard.pc.in commguard.pc @ONLY)
  write_basic_package_version_file(commguardConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES ${PROJECT_BINARY_DIR}/commguard.pc DESTINATION lib/pkgconfig)
  install(FILES packaging/commguardConfig.cmake ${PROJECT_BINARY_DIR}/commguardConfigVersion.cmake
          DESTINATION lib/cmake/commguard)
endif()

install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/commguard/ DESTINATION ${prefix}/lib/commguard
        USE_SOURCE_PERMISSIONS)
install(FILES packaging/commguard.1 DESTINATION ${prefix}/share/man/man1)
install(FILES packaging/commguard.bash DESTINATION ${prefix}/share/bash-completion/completions
        RENAME commguard)
install(FILES packaging/third-party.md DESTINATION ${prefix}/share/doc/commguard)
