# Installs the libraries, the package that find_package(cullis) reads, and the program.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cullis")

# cullis_install_component(NAME LIBRARY...) installs the libraries that a component of the package declares.
function(cullis_install_component component)
  foreach(library IN LISTS ARGN)
    set_target_properties(cullis_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS cullis_${library} EXPORT cullis-${component} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY libs/${library}/include/ TYPE INCLUDE)
  endforeach()
  install(EXPORT cullis-${component} NAMESPACE cullis:: FILE ${component}-targets.cmake DESTINATION "${package_folder}")
endfunction()

configure_package_config_file(cmake/cullis-config.cmake.in package/cullis-config.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# Before 1.0, a minor version may break the interface.
write_basic_package_version_file(package/cullis-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")
install(FILES cmake/vulkan_headers.cmake DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC COMPONENT program)

cullis_install_component(cull cull)
install(DIRECTORY "${cullis_SHADER_INCLUDE_DIR}/" TYPE INCLUDE)
if(CULLIS_CULL_ONLY)
  return()
endif()
cullis_install_component(scene core scene)
cullis_install_component(render gpu render)

# The installed programs go on using the shared libraries that they were built with, wherever those are.
set_target_properties(cullis cullis-view PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cullis cullis-view COMPONENT program)
