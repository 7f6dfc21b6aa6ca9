cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

set(CULLIS_GIT_URL "" CACHE STRING "A repository to fetch Cullis from. If empty, the installed package is used.")
set(CULLIS_GIT_TAG main CACHE STRING "The commit, tag or branch to fetch")

if(CULLIS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cullis GIT_REPOSITORY "${CULLIS_GIT_URL}" GIT_TAG "${CULLIS_GIT_TAG}")
  FetchContent_MakeAvailable(cullis)
elseif(NOT TARGET cullis::cull)
  find_package(cullis 0.1 REQUIRED)
endif()
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc)

add_executable(embed src/city.cpp src/engine.cpp src/gpu.cpp src/main.cpp src/pipeline.cpp)
target_link_libraries(embed PRIVATE cullis::cull Vulkan::Vulkan)
target_compile_features(embed PRIVATE cxx_std_20)

# Each shader becomes a list of SPIR-V words, which pipeline.cpp includes.
foreach(shader IN ITEMS mesh.vert lit.frag)
  add_custom_command(
    OUTPUT ${shader}.words
    COMMAND Vulkan::glslc --target-env=vulkan1.3 -mfmt=num -o ${shader}.words "${PROJECT_SOURCE_DIR}/shaders/${shader}"
    DEPENDS shaders/${shader} shaders/uniforms.glsl
    VERBATIM)
endforeach()
add_custom_target(embed_shaders DEPENDS mesh.vert.words lit.frag.words)
add_dependencies(embed embed_shaders)
target_include_directories(embed PRIVATE "${PROJECT_BINARY_DIR}")
