find_package(GTest REQUIRED)
find_package(Python 3.12 REQUIRED)

# What the tests of several libraries share.
add_library(cullis_testing STATIC support/gpu_test.cpp)
target_include_directories(cullis_testing PUBLIC support/include)
target_link_libraries(cullis_testing PUBLIC cullis::gpu GTest::gtest)
cullis_warnings(cullis_testing)

find_package(PNG REQUIRED)
cullis_test(reference TOGETHER BUT "*Town*"
  SOURCES reference_test.cpp LIBRARIES cullis::render cullis_testing PNG::PNG)
target_compile_definitions(reference_test PRIVATE CULLIS_GOLDENS="${CMAKE_CURRENT_SOURCE_DIR}/goldens")

find_package(embree 4 REQUIRED)
add_library(cullis_embree STATIC embree/tracer.cpp)
target_include_directories(cullis_embree PUBLIC .)
target_link_libraries(cullis_embree PUBLIC cullis::scene embree)
cullis_warnings(cullis_embree)

cullis_test(shadows TOGETHER
  SOURCES shadows/embree_test.cpp shadows/stage.cpp shadows/traced_scene.cpp
  LIBRARIES cullis::render cullis_testing cullis_embree)
add_subdirectory(properties)
add_subdirectory(subgroups)

# cullis_pytests(NAME FOLDER VARIABLE=VALUE...) declares a ctest for each file of tests in a folder. One that skips all
# its tests says so, and counts as skipped.
function(cullis_pytests group folder)
  file(GLOB scripts CONFIGURE_DEPENDS "${folder}/test_*.py")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${group}.${name} COMMAND Python::Interpreter -m pytest -q -rs "${script}")
    set_tests_properties(${group}.${name} PROPERTIES
      ENVIRONMENT "${ARGN}"
      SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
  endforeach()
endfunction()

set(fault_layer_folder "${CMAKE_CURRENT_BINARY_DIR}/faults/layers")
add_subdirectory(faults)
cullis_pytests(cli "${CMAKE_CURRENT_SOURCE_DIR}/cli"
  "CULLIS_PROGRAM=$<TARGET_FILE:cullis>" "CULLIS_LAYERS=${fault_layer_folder}")
set_tests_properties(cli.test_models PROPERTIES COST 200) # the longest starts first
add_subdirectory(embed)
cullis_pytests(package "${CMAKE_CURRENT_SOURCE_DIR}/package"
  "CULLIS_BUILD=${PROJECT_BINARY_DIR}" "CULLIS_TOOLCHAIN=${CULLIS_VULKAN_DATA}/../..")
