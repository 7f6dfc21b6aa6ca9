# Runs again, with subgroups of other sizes than lavapipe's usual 8, the tests that lean hardest on their size.
# docs/portability.md says what else lavapipe can run at each.

# cullis_test_with_lanes(LANES PROGRAM PATTERN...) requires one test to pass for each pattern.
function(cullis_test_with_lanes lanes program)
  math(EXPR bits "32 * ${lanes}")
  # Its cache of shaders does not tell widths apart, and would hand these to other programs.
  set(environment CULLIS_TEST_DEVICE=llvmpipe LP_NATIVE_VECTOR_WIDTH=${bits} MESA_SHADER_CACHE_DISABLE=true)
  list(JOIN ARGN ":" filter)
  list(LENGTH ARGN count)
  add_test(NAME ${program}.with_${lanes}_lanes COMMAND ${program}_test "--gtest_filter=${filter}")
  set_tests_properties(${program}.with_${lanes}_lanes PROPERTIES
    ENVIRONMENT "${environment}"
    PASS_REGULAR_EXPRESSION "PASSED  . ${count} test")
endfunction()

foreach(lanes IN ITEMS 4 16)
  cullis_test_with_lanes(${lanes} gpu *.lavapipe_has_the_subgroups_that_it_is_told_to)
  cullis_test_with_lanes(${lanes} cull Bins.an_unordered_list_holds_* Packed.the_full_level_drops_triangles_*)
endforeach()
cullis_test_with_lanes(4 render */Coverage.every_sample_is_the_oracles_*/1 */Coverage.full_queues_*/1)
