# The tests build the example on its own. It is declared here so that the linter knows how it is compiled.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/embed" example EXCLUDE_FROM_ALL)
cullis_warnings(embed)
add_dependencies(cullis_shaders embed_shaders)

string(REPLACE ";" ":" prefixes "${CMAKE_PREFIX_PATH}")
set(environment
  "CULLIS_BUILD=${PROJECT_BINARY_DIR}"
  "CULLIS_CMAKE=${CMAKE_COMMAND}"
  "CULLIS_VULKAN_DATA=${CULLIS_VULKAN_DATA}"
  "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
  "CMAKE_PREFIX_PATH=${prefixes}"
  "CXX=${CMAKE_CXX_COMPILER}")
cullis_pytests(embed "${CMAKE_CURRENT_SOURCE_DIR}" ${environment})
