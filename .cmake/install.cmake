# What `cmake --install` installs and `cpack` packs. Each component can be installed alone with --component.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/levelsim)

# Once installed, levelsim_NAME is levelsim::NAME unless it says otherwise.
function(levelsim_install_targets component)
  foreach(target IN LISTS ARGN)
    get_property(is_named TARGET ${target} PROPERTY EXPORT_NAME SET)
    if(NOT is_named)
      string(REGEX REPLACE "^levelsim_" "" name ${target})
      set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
    endif()
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${folders}>")
  endforeach()
  install(TARGETS ${ARGN} EXPORT levelsim-${component} ARCHIVE COMPONENT ${component} LIBRARY COMPONENT ${component}
          RUNTIME COMPONENT ${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT levelsim-${component} NAMESPACE levelsim:: DESTINATION ${package_folder} COMPONENT ${component})
endfunction()

levelsim_install_targets(core levelsim_core levelsim_c)
install(DIRECTORY core/include/ TYPE INCLUDE COMPONENT core)
write_basic_package_version_file(levelsim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES .cmake/levelsim-config.cmake .cmake/scenarios.cmake ${PROJECT_BINARY_DIR}/levelsim-config-version.cmake
        DESTINATION ${package_folder} COMPONENT core)

if(LEVELSIM_SIMULATOR)
  levelsim_install_targets(program levelsim)
  install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
  install(DIRECTORY docs scenarios TYPE DOC USE_SOURCE_PERMISSIONS COMPONENT program)

  # Its modules are installed only to be linked, so without their headers.
  get_property(modules GLOBAL PROPERTY LEVELSIM_MODULES)
  set_property(TARGET levelsim_library PROPERTY EXPORT_NAME sim)
  levelsim_install_targets(sim levelsim_library ${modules})
  install(DIRECTORY sim/app/library/include/ TYPE INCLUDE COMPONENT sim)
  install(FILES .cmake/libraries.cmake DESTINATION ${package_folder} COMPONENT sim)

  # So that whoever has built the program can install it. A debug build is for editing, and is spared.
  if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    add_dependencies(levelsim levelsim_c levelsim_library)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "levelsim maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of level streaming, transitions and restarts")
  set(CPACK_PACKAGE_DESCRIPTION "Runs a game's streaming logic against a simulated clock, disk and frame budget,
and searches for the hitches and soft locks that slip past testing.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
