# How every library, program and test of the project is declared.

function(cullis_warnings target)
  if(NOT cullis_IS_TOP_LEVEL)
    return() # a host chooses its own, and may have made them errors
  endif()
  # Designated initialisers leave most fields of Vulkan's structs zero on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
endfunction()

# cullis_library(NAME STANDARD SOURCE...) declares cullis::NAME, whose public headers are in include/.
function(cullis_library name standard)
  add_library(cullis_${name} STATIC ${ARGN})
  add_library(cullis::${name} ALIAS cullis_${name})
  target_include_directories(cullis_${name}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
  target_compile_features(cullis_${name} PUBLIC cxx_std_${standard})
  cullis_warnings(cullis_${name})
endfunction()

# cullis_test(NAME [TOGETHER [BUT PATTERN]] SOURCES SOURCE... LIBRARIES TARGET...) declares a GoogleTest program, if
# tests are built. Each test runs in a process of its own, unless they are TOGETHER and it does not match the pattern.
function(cullis_test name)
  if(NOT CULLIS_BUILD_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "TOGETHER" "BUT" "SOURCES;LIBRARIES")
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  target_compile_options(${name}_test PRIVATE $<$<CONFIG:Release>:-O1>) # tests take longer to compile than to run
  cullis_warnings(${name}_test)
  if(arg_TOGETHER)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 "--gtest_filter=-${arg_BUT}")
  endif()
  if(NOT arg_TOGETHER OR arg_BUT)
    gtest_discover_tests(${name}_test TEST_PREFIX "${name}." TEST_FILTER ${arg_BUT} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  endif()
endfunction()
