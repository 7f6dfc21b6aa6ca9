# A host that can find no library, not even Vulkan's loader, and whose shader includes cull.glsl.
cmake_minimum_required(VERSION 3.25)
project(bare_host LANGUAGES CXX)

set(CMAKE_FIND_ROOT_PATH "${PROJECT_BINARY_DIR}/nothing")
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)

if(CULLIS_SOURCE)
  add_subdirectory("${CULLIS_SOURCE}" cullis)
else()
  find_package(cullis 0.1 REQUIRED)
endif()

if(Vulkan_LIBRARY)
  message(FATAL_ERROR "The loader was found")
endif()
if(TARGET cullis::scene)
  message(FATAL_ERROR "More than the culler was configured")
endif()
get_target_property(options cullis::cull COMPILE_OPTIONS)
if(CMAKE_BUILD_TYPE OR CMAKE_RUNTIME_OUTPUT_DIRECTORY OR CMAKE_COMPILE_WARNING_AS_ERROR OR options)
  message(FATAL_ERROR "Cullis chose a setting that is the host's")
endif()

find_program(glslc glslc REQUIRED)
add_custom_target(shader
  COMMAND "${glslc}" --target-env=vulkan1.3 "-I${cullis_SHADER_INCLUDE_DIR}" "${PROJECT_SOURCE_DIR}/packed.vert"
  VERBATIM)
