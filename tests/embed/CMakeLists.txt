# The tests build the examples on their own. They are declared here so that the linter knows how they are compiled.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/embed" example EXCLUDE_FROM_ALL)
cullis_warnings(embed)
add_dependencies(cullis_shaders embed_shaders)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/capture" capture EXCLUDE_FROM_ALL)
cullis_warnings(capture)

# The toolchain's lavapipe and layers.
find_path(CULLIS_VULKAN_DATA icd.d PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/vulkan NO_DEFAULT_PATH)
string(REPLACE ";" ":" prefixes "${CMAKE_PREFIX_PATH}")
set(environment
  "CULLIS_BUILD=${PROJECT_BINARY_DIR}"
  "CULLIS_CMAKE=${CMAKE_COMMAND}"
  "CULLIS_VULKAN_DATA=${CULLIS_VULKAN_DATA}"
  "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
  "CMAKE_PREFIX_PATH=${prefixes}"
  "CXX=${CMAKE_CXX_COMPILER}")
cullis_pytests(embed "${CMAKE_CURRENT_SOURCE_DIR}" ${environment})
