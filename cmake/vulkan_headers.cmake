# Declares Vulkan::Headers, unless the host has done so or there are no headers of Vulkan 1.3.
# FindVulkan declares it only if it also finds the loader, which cullis::cull does not link.

if(NOT TARGET Vulkan::Headers)
  find_package(Vulkan 1.3 QUIET)
endif()
if(NOT TARGET Vulkan::Headers AND Vulkan_INCLUDE_DIR AND Vulkan_VERSION VERSION_GREATER_EQUAL 1.3)
  add_library(Vulkan::Headers INTERFACE IMPORTED)
  target_include_directories(Vulkan::Headers INTERFACE "${Vulkan_INCLUDE_DIR}")
endif()
