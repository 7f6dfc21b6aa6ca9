find_package(GTest REQUIRED)
find_package(Python 3.12 REQUIRED)

# What the tests of several libraries share.
add_library(cullis_testing STATIC support/gpu_test.cpp)
target_include_directories(cullis_testing PUBLIC support/include)
target_link_libraries(cullis_testing PUBLIC cullis::gpu GTest::gtest)
cullis_warnings(cullis_testing)

# A ctest for each file of command-line tests. One that skips all its tests says so, and counts as skipped.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME cli.${name} COMMAND Python::Interpreter -m pytest -q -rs "${script}")
  set_tests_properties(cli.${name} PROPERTIES
    ENVIRONMENT "CULLIS_PROGRAM=$<TARGET_FILE:cullis>"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()
