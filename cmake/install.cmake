# Installs cullis::cull, and the package that find_package(cullis) reads.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cullis")

set_target_properties(cullis_cull PROPERTIES EXPORT_NAME cull)
install(TARGETS cullis_cull EXPORT cullis INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY libs/cull/include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT cullis NAMESPACE cullis:: FILE cullis-targets.cmake DESTINATION "${package_folder}")

configure_package_config_file(cmake/cullis-config.cmake.in package/cullis-config.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# Before 1.0, a minor version may break the interface.
write_basic_package_version_file(package/cullis-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")
install(FILES cmake/vulkan_headers.cmake DESTINATION "${package_folder}")
